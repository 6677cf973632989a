// The cost of a walk for each square, which should not grow with its length; and of the nav grid on it.
import { bake, memoryFiles } from 'levelwright/bake';
import { composeNav, composeShapes, distanceField, findPath, generate } from 'levelwright';
import { dungeonPeer } from './dungeon-peer.mjs';
import { race, table } from './measure.mjs';

function square(sides) {
  const door = (side, wall = '#') => (sides.includes(side) ? '+' : wall);
  const map = [`##${door('n')}##`, '#...#', `${door('w')}...${door('e')}`, '#...#', `##${door('s')}##`];
  return { id: sides, turn: true, map };
}

function walkOf(pieces, keys = {}, kit = ['e', 'ew', 'nw', 'new', 'nesw']) {
  const recipe = { format: 1, pieces: kit.map(square), layout: { kind: 'walk', grid: 5, pieces, ...keys } };
  return bake('walk.json', memoryFiles({ 'walk.json': JSON.stringify(recipe) }));
}

const rows = [];
for (const squares of [10, 100, 1000, 10_000]) {
  const bundles = {
    'any way': await walkOf(squares),
    'never west': await walkOf(squares, { avoid: 'west' }),
    'no tee or crossing': await walkOf(squares, {}, ['e', 'ew', 'nw']),
  };
  const walks = Object.entries(bundles).map(([name, bundle]) => [name, (seed) => generate(bundle, { seed })]);
  const times = race({ ...Object.fromEntries(walks), ...(squares <= 1000 && { peer: dungeonPeer(squares) }) });
  const costs = Object.keys(bundles).map((name) => [name, (times[name] * 1000) / squares]);
  rows.push({
    squares,
    ...Object.fromEntries(costs),
    'times as fast as the peer': times.peer ? times.peer / times['any way'] : '',
  });
}
table('Walks: µs a square, against @mikewesthad/dungeon with as many rooms', rows);

const bundle = await walkOf(200);
const level = generate(bundle, { seed: 1 });
const grid = composeNav(bundle, level);
const times = race({
  composeNav: () => composeNav(bundle, level),
  composeShapes: () => composeShapes(bundle, level),
  findPath: () => findPath(grid, level.start, level.goal),
  distanceField: () => distanceField(grid, [level.goal]),
});
table(`Navigation on 200 squares, ${grid.width}×${grid.height} cells: ms`, [times]);
