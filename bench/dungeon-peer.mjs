import { createRequire } from 'node:module';

const peer = createRequire(import.meta.url)('@mikewesthad/dungeon');
const Dungeon = peer.default ?? peer;

/**
 * The side of its map, for each square root of a room. Below 10 the rooms jam, and it takes up to twice as long. From
 * there to 16 it is about equally fast, as `route.bench.mjs` shows.
 */
export const PEER_SPACING = 11.5;

/** @mikewesthad/dungeon making `count` rooms of 5 to 11 cells a side, on the size of map on which it is fastest. */
export const dungeonPeer =
  (count, spacing = PEER_SPACING) =>
  (seed) => {
    const side = Math.ceil(Math.sqrt(count) * spacing);
    const sizes = { min: 5, max: 11 };
    const rooms = { width: sizes, height: sizes, maxRooms: count };
    const made = new Dungeon({ width: side, height: side, randomSeed: String(seed), doorPadding: 1, rooms }).rooms
      .length;
    if (made < count) throw new Error(`the peer placed only ${made} of ${count} rooms`);
  };
