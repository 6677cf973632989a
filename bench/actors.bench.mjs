// What actors, locks and verification add to a route, which should grow no faster than its length.
import { bake, memoryFiles } from 'levelwright/bake';
import { generate, verify } from 'levelwright';
import { dungeonPeer } from './dungeon-peer.mjs';
import { race, table } from './measure.mjs';

const ROOMS = [
  { id: 'cell', turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] },
  { id: 'hall', turn: true, map: ['###+###', '#.....#', '#.#...#', '+.....+', '#...#.#', '#.....#', '###+###'] },
];

function routeOf(pieces, spawn, locks) {
  const sections = [{ id: 'way', pieces, spawn, branches: [{ count: pieces / 10, pieces: 1 }] }];
  const actors = { rat: {}, crate: { blocks: true } };
  const recipe = { format: 1, pieces: ROOMS, actors, layout: { kind: 'route', sections, locks } };
  return bake('route.json', memoryFiles({ 'route.json': JSON.stringify(recipe) }));
}

const rows = [];
for (const pieces of [50, 500, 5000]) {
  const bare = await routeOf(pieces);
  const stocked = await routeOf(pieces, { rat: pieces * 0.6, crate: pieces * 0.4 });
  const locked = await routeOf(pieces, undefined, 4);
  const level = generate(stocked, { seed: 1 });
  const times = race({
    'layout alone': (seed) => generate(bare, { seed }),
    'an actor a piece': (seed) => generate(stocked, { seed }),
    'four locks': (seed) => generate(locked, { seed }),
    verify: () => verify(stocked, level),
    peer: dungeonPeer(500),
  });
  const { peer, ...ours } = times;
  rows.push({ pieces, ...ours, "with actors, as a share of the peer's 500 rooms": ours['an actor a piece'] / peer });
}
table('Actors and locks on a route: ms, against @mikewesthad/dungeon', rows);
