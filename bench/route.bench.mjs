import { generate } from 'levelwright';
import { bakeRecipe, bytesHeld, generating, heapBytes } from './assembly.mjs';
import { dungeonPeer, PEER_SPACING } from './dungeon-peer.mjs';
import { race, table } from './measure.mjs';

/** A walled room with a door in the middle of each side. */
function room(width, height) {
  const cell = (x, y) => {
    if (x > 0 && y > 0 && x < width - 1 && y < height - 1) return '.';
    return x === width >> 1 || y === height >> 1 ? '+' : '#';
  };
  const map = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)).join(''));
  return { id: `room-${width}x${height}`, map };
}

// The peer's rooms are 5 to 11 cells a side too.
const pieces = [5, 7, 9, 11].flatMap((width) => [5, 7, 9, 11].map((height) => room(width, height)));
const routeOf = (count) =>
  bakeRecipe({ pieces, layout: { kind: 'route', sections: [{ id: 'halls', pieces: count }] } });

/** What the search holds when it places its last room. */
function searchBytes(bundle, count) {
  // The first collection after a race leaves garbage that only the second frees.
  heapBytes();
  const before = heapBytes();
  let bytes = 0;
  const accept = (_, placed) => {
    if (placed.length === count - 1) bytes ||= heapBytes() - before;
    return true;
  };
  generate(bundle, { seed: 1, accept });
  return bytes;
}

const rows = [];
for (const [count, target] of [[500, 4], [5000, 40], [50_000]]) {
  const bundle = await routeOf(count);
  const contestants = { ours: generating(bundle), ...(target && { peer: dungeonPeer(count) }) };
  const { ours, peer } = race(contestants, count > 500 ? { rounds: 5, warmUp: 1, batchMs: 300 } : { batchMs: 150 });
  rows.push({
    rooms: String(count),
    ms: ours,
    'µs a room': (1000 * ours) / count,
    'search, bytes a room': searchBytes(bundle, count) / count,
    'level, bytes a room':
      bytesHeld(() => Array.from({ length: 50_000 / count }, (_, seed) => generate(bundle, { seed }))) / 50_000,
    'peer ms': peer ?? '',
    'times as fast': peer ? peer / ours : '',
    target: target ?? '',
  });
}
table('A route of rooms, beside @mikewesthad/dungeon', rows);

// By now the engine has compiled both sides further, which can halve the peer's time.
const spacings = [10, PEER_SPACING, 13, 16];
const peers = Object.fromEntries(spacings.map((spacing) => [spacing, dungeonPeer(500, spacing)]));
const times = race({ ...peers, ours: generating(await routeOf(500)) }, { batchMs: 150 });
table(
  "500 rooms again, by the size of the peer's map",
  spacings.map((spacing) => ({
    'cells for each square root of a room': spacing,
    'peer ms': times[spacing],
    ms: times.ours,
    'times as fast': times[spacing] / times.ours,
  })),
);
