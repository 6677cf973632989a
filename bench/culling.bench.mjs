// What a frame costs the runtime, as the level grows.
import { bake, memoryFiles } from 'levelwright/bake';
import { boundsOf, generate } from 'levelwright';
import { createCulling, createRespawner } from 'levelwright/runtime';
import { race, table, timeOnce } from './measure.mjs';

const SIZES = [50, 500, 5000];
const UPDATES = 1000;

const recipe = (size) => `
format: 1
pieces:
  - id: hall
    turn: free
    boxes: [[[0, 0, 0], [9.2, 6.7, 3]]]
    sockets: [{ at: [1.5, 5.2], tags: post }, { at: [7.5, 1.2], tags: post }]
    doors: [{ at: [0, 1.9], facing: west }, { at: [9.2, 4.1], facing: east }, { at: [3.3, 0], facing: north }]
  - id: bend
    turn: free
    boxes: [[[0, 0, 0], [3, 3, 3]]]
    doors: [{ at: [0, 1.5], facing: west }, { at: [4.1, 2.1], facing: 30 }]
actors: { robot: { needs: { tags: post } } }
layout:
  kind: route
  sections: [{ id: all, pieces: ${size * 0.8}, branches: { count: ${size / 10}, pieces: 2 }, spawn: { robot: ${size / 5} } }]
`;

/** Players pace the whole path, some way apart. They take `stride` updates to cross a module. */
function game(bundle, level, stride, players) {
  const culling = createCulling(bundle, level);
  const respawner = createRespawner(culling, { actors: 'robot' });
  const middles = level.path
    .map((piece) => boundsOf(bundle, level, piece))
    .map(({ min, max }) => min.map((low, axis) => (low + max[axis]) / 2));
  const lap = [...middles, ...middles.slice(1, -1).reverse()];
  let frame = 0;
  return () => {
    for (const last = frame + UPDATES; frame < last; frame++) {
      const positions = Array.from(
        { length: players },
        (_, i) => lap[(Math.floor(frame / stride) + i * 19) % lap.length],
      );
      respawner.update(culling.update(positions));
    }
  };
}

const levels = [];
for (const size of SIZES) {
  const bundle = await bake('level.yaml', memoryFiles({ 'level.yaml': recipe(size) }));
  levels.push([bundle, generate(bundle, { seed: 1 })]);
}

const rows = [
  ['one player, within a module', 1e9, 1],
  ['one player, a new module every 60 updates', 60, 1],
  ['one player, a new module every update', 1, 1],
  ['four players, a new module every update', 1, 4],
].map(([title, stride, players]) => {
  const times = Object.values(
    race(Object.fromEntries(SIZES.map((size, i) => [size, game(...levels[i], stride, players)]))),
  );
  const columns = SIZES.map((size, i) => [`${size} modules`, (times[i] * 1000) / UPDATES]);
  return { update: title, ...Object.fromEntries(columns), '5000 ÷ 50': times[2] / times[0] };
});
table('Microseconds for one update of culling and respawner', rows);

table(
  'Setting up, once a level',
  levels.map(([bundle, level]) => ({
    modules: level.pieces.length,
    ms: timeOnce(() => createRespawner(createCulling(bundle, { ...level }), { actors: 'robot' })),
  })),
);
