// Rooms that a known painter drew, and corridors of text between them.
import { composeCollision } from '../../src/index.ts';

export const WAYS = [
  { id: 'straight', map: ['#######', '+.....+', '+.....+', '#######'] },
  { id: 'bend', map: ['#######', '+.....#', '+.....#', '####..#', '___#..#', '___#..#', '___#++#'] },
].map((piece) => ({ ...piece, tags: 'way', turn: true, mirror: true }));

export const CHAIN = {
  kind: 'route',
  sections: ['room', 'way', 'room', 'way', 'room'].map((use, index) => ({ id: `s${index}`, use, pieces: 1 })),
};

/** Whether a cell of some rows is wall. Beyond them it is as the nearest cell is. */
export const wallsIn = (rows) => (x, y) =>
  !'.+'.includes(rows[Math.max(0, Math.min(rows.length - 1, y))][Math.max(0, Math.min(rows[0].length - 1, x))]);

export const gridOf = (rows, paint) => rows.map((row, y) => [...row].map((_, x) => paint(wallsIn(rows), x, y)));

export function rowsOf(bundle, level) {
  const { cells, width } = composeCollision(bundle, level);
  return String.fromCharCode(...cells).match(new RegExp(`.{${width}}`, 'g'));
}

export function gidsOf({ layers, width, height }, name) {
  const { gids } = layers.find((layer) => layer.name === name);
  return Array.from({ length: height }, (_, y) => [...gids.subarray(y * width, (y + 1) * width)]);
}
