import { describe, expect, test } from 'vitest';
import { composeTiles, generate } from '../../src/index.ts';
import { bakeRoom, FLIP_X, layer, posed, POSES, sheet, tmj } from '../editors/drawings.js';
import { seeds } from '../helpers.js';
import { CHAIN, gidsOf, gridOf, rowsOf, WAYS } from './kit.js';

/** Clockwise from the top edge, as Tiled lists them. */
const PLACES = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];
const COUNTS = { corner: (place) => place % 2 === 1, edge: (place) => place % 2 === 0, mixed: () => true };

/** A wall's tile has a bit for each edge or corner that has only wall around it. */
const painterOf = (type) => (isWall, x, y) =>
  isWall(x, y)
    ? PLACES.reduce(
        (gid, [dx, dy], place) =>
          gid +
          (COUNTS[type](place) && isWall(x + dx, y) && isWall(x, y + dy) && isWall(x + dx, y + dy) ? 1 << place : 0),
        1,
      )
    : 0;

function tilesetOf(type, more) {
  const wangtiles = Array.from({ length: 256 }, (_, tileid) => ({
    tileid,
    wangid: PLACES.map((_, place) => (COUNTS[type](place) ? 1 + ((tileid >> place) & 1) : 0)),
  })).filter(({ tileid }) => PLACES.every((_, place) => COUNTS[type](place) || !((tileid >> place) & 1)));
  const colors = ['air', 'rock'].map((name) => ({ name, color: '#ff0000' }));
  return sheet('tiles', 1, [4, 4], {
    imagewidth: 64,
    imageheight: 64,
    wangsets: [{ name: 'cave', type, colors, wangtiles }],
    ...more,
  });
}

// It has no outer corner, and no wall with floor on both sides: only the terrain set knows those.
const BOX = ['########', ...Array(6).fill('#......#'), '########'];
const roomOf = (type, more) =>
  tmj([layer('Walls', gridOf(BOX, painterOf(type)))], { tilesets: [tilesetOf(type, more)] });

describe.each(['corner', 'edge', 'mixed'])('a terrain set of type %s', (type) => {
  test.each([0, 1])(
    'paints doors, corridors, seams and gaps of turned rooms, with an overlap of %i',
    async (overlap) => {
      const room = { from: 'room.tmj', turn: true, mirror: true, doors: { anywhere: { width: 2, margin: 1 } } };
      const bundle = await bakeRoom(
        roomOf(type),
        {},
        { pieces: [room, ...WAYS], layout: { ...CHAIN, overlap }, gaps: 'rock' },
      );
      for (const seed of seeds(8)) {
        const level = generate(bundle, { seed });
        expect(gidsOf(composeTiles(bundle, level), 'Walls')).toEqual(gridOf(rowsOf(bundle, level), painterOf(type)));
      }
    },
  );
});

test('a tile stays flipped if its tileset allows that', async () => {
  const bundle = await bakeRoom(roomOf('corner', { transformations: { hflip: true } }));
  const drawn = gridOf(BOX, painterOf('corner'));
  expect(gidsOf(composeTiles(bundle, posed(bundle, POSES[4])), 'Walls')).toEqual(
    drawn.map((row) => row.map((gid) => gid && gid + FLIP_X).reverse()),
  );
});
