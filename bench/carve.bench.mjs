import { generate } from 'levelwright';
import { graphOf, mixed, scattered } from '../test/carve/kit.js';
import { bakeRecipe, generating } from './assembly.mjs';
import { dungeonPeer } from './dungeon-peer.mjs';
import { race, table } from './measure.mjs';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const cellsOf = (pieces, glyphs) =>
  pieces
    .map(({ map = [] }) => map.join(''))
    .join('')
    .match(glyphs)?.length ?? 0;

const rows = [];
for (const [rooms, loops, peerRooms] of [
  [30, 8, 500],
  [1000, 100, 5000],
]) {
  const layout = graphOf(scattered(rooms, loops));
  const bundle = await bakeRecipe({ pieces: mixed(), layout });
  // The engine takes a few hundred small levels to compile either side fully.
  const turns = rooms > 30 ? { rounds: 5, warmUp: 1, batchMs: 300 } : { warmUp: 15, batchMs: 150 };
  const { ours, peer } = race({ ours: generating(bundle), peer: dungeonPeer(peerRooms) }, turns);
  const levels = Array.from({ length: Math.ceil(3000 / rooms) }, (_, seed) => generate(bundle, { seed }));
  rows.push({
    rooms: String(rooms),
    loops: String(layout.links.length - rooms + 1),
    ms: ours,
    'cells of corridor a link': mean(levels.map(({ pieces }) => cellsOf(pieces, /[.+]/g) / layout.links.length)),
    "peer's rooms": String(peerRooms),
    'peer ms': peer,
    'times as fast': peer / ours,
    target: 1,
  });
}
table('A graph with carved corridors, beside @mikewesthad/dungeon', rows);
