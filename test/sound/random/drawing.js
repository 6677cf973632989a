// A drawing is a piece that is not yet written in any format: `{ keys, rows, marks }`. `rows` hold the characters of a
// `map`, and each mark is `{ at, actor }` or `{ at, socket }`.

export const OUT = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const drawingOf = (keys, [width, height], glyphAt) => ({
  keys,
  rows: times(height, (y) => times(width, (x) => glyphAt(x, y))),
  marks: [],
});

export const sizeOf = ({ rows }) => [rows[0].length, rows.length];

export const cellsOf = ({ rows }, glyphs) =>
  rows.flatMap((row, y) => row.flatMap((glyph, x) => (glyphs.includes(glyph) ? [[x, y]] : [])));

export function paint({ rows }, cells, glyph) {
  for (const [x, y] of cells) rows[y][x] = glyph;
}

/** The cells along one side, without its corners. */
export function sideOf(drawing, side) {
  const [width, height] = sizeOf(drawing);
  if (OUT[side][0]) return times(height - 2, (i) => [side === 'e' ? width - 1 : 0, i + 1]);
  return times(width - 2, (i) => [i + 1, side === 's' ? height - 1 : 0]);
}

/** Puts a mark on a cell of one of these kinds that has none. */
export function mark(random, drawing, what, glyphs = '.') {
  const free = cellsOf(drawing, glyphs).filter((cell) => !drawing.marks.some(({ at }) => `${at}` === `${cell}`));
  if (free.length) drawing.marks.push({ at: random.pick(free), ...what });
}

/** The drawings that features may spoil. The others stay plain, so that most kits still make a level. */
export const someOf = ({ random, drawings }, share = 0.5) =>
  drawings.filter(({ plain }) => !plain && random.chance(share));
