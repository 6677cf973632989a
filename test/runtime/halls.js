import { placePoint } from '../../src/core/geometry.ts';
import { levelOf, ONE_PIECE } from '../gltf/files.js';
import { bakeRecipe } from '../helpers.js';

const SIDE = 10;
const POSTS = [[2, 2, 0], [8, 2, 0], [2, 8, 0], [8, 8, 0]]; // prettier-ignore

export const bundle = await bakeRecipe({
  // The boxes stop short of the doors, as a bend's may.
  pieces: [{ id: 'hall', boxes: [[[0.2, 0.2, 0], [9.8, 9.8, 3]]], sockets: POSTS.map((at) => ({ at, tags: 'post' })) }], // prettier-ignore
  actors: { robot: { needs: { tags: 'post' }, data: { health: 3 } }, rat: {}, crate: {} },
  layout: ONE_PIECE,
});

/** Halls at `[column, row, storey]`, joined in pairs. */
export function halls(squares, pairs, more) {
  const pieces = squares.map(([x, y, storey = 0]) => ({ piece: 'hall', at: [x * SIDE, y * SIDE, storey * 3] }));
  return levelOf(bundle, { pieces, links: pairs.map(([from, to]) => ({ from, to })), ...more });
}

export function row(length, more) {
  const indexes = [...Array(length).keys()];
  return halls(
    indexes.map((x) => [x, 0]),
    indexes.slice(1).map((x) => [x - 1, x]),
    more,
  );
}

export const middleOf = (level, piece) => placePoint(level.pieces[piece], [5, 5, 0]);
export const postsOf = (level, piece) => POSTS.map((post) => placePoint(level.pieces[piece], post));
export const actorIn = (piece, actor = 'crate', at = [piece * SIDE + 2, 2, 0]) => ({
  id: `${actor}${piece}`,
  actor,
  at,
  turn: 0,
  in: piece,
});
export const throughJson = (value) => JSON.parse(JSON.stringify(value));
