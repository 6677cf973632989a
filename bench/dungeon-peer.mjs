import { createRequire } from 'node:module';

const peer = createRequire(import.meta.url)('@mikewesthad/dungeon');
const Dungeon = peer.default ?? peer;

/** @mikewesthad/dungeon making `count` rooms, on the size of map on which it is fastest. */
export const dungeonPeer = (count) => (seed) => {
  const side = Math.ceil(Math.sqrt(count) * 16);
  const sizes = { min: 5, max: 11 };
  const rooms = { width: sizes, height: sizes, maxRooms: count };
  const made = new Dungeon({ width: side, height: side, randomSeed: String(seed), doorPadding: 1, rooms }).rooms.length;
  if (made < count * 0.99) throw new Error(`the peer placed only ${made} of ${count} rooms`);
};
