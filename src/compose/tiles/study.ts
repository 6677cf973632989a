// What a piece's art shows for each arrangement of wall and floor.
import { type Point, SIDES } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { GID_BITS } from '../../model/art.ts';
import { GLYPHS } from '../../model/shape.ts';
import { paintedRows } from './as-painted.ts';
import type { PaintedLayer, Painting, Stroke } from './painting.ts';

/** The cells that say what a cell should look like, and how much each says. Those two below count, for walls that show a face. */
export const AROUND: [dx: number, dy: number, weight: number][] = [
  [1, 0, 64], [0, 1, 64], [-1, 0, 64], [0, -1, 64], [1, 1, 16], [-1, 1, 16], [-1, -1, 16], [1, -1, 16],
  [0, 2, 6], [-1, 2, 4], [1, 2, 4], [2, 0, 1], [-2, 0, 1], [0, -2, 1],
]; // prettier-ignore

/** A layer goes with the walls if this share of its cells is regular. */
const REGULAR = 0.6;
/** How many pieces of a kit are asked about a layer. */
const SAMPLE = 32;

export type GlyphAt = (x: number, y: number) => string;
type Stacks = Map<number, Stroke[]>;

/** How a piece uses a layer. */
interface Habit {
  painted: number;
  /** Of the painted cells, those where most cells with the same walls beside them are painted too. */
  regular: number;
  /** It covers nearly all open cells. */
  isFloor: boolean;
}

export interface Study {
  painting: Painting;
  /** As painted: furniture that blocks is no wall. */
  glyphAt: GlyphAt;
  /** By the key of a layer, then by cell. */
  stacks: Map<string, Stacks>;
  /** The cells that have each pattern. */
  examples: Map<string, number[]>;
  habits: Map<string, Habit>;
  /** The tiles on its walls. */
  masonry: Set<number>;
}

const neighbourOf = (glyph: string) => (glyph === GLYPHS.solid || glyph === GLYPHS.outside ? glyph : GLYPHS.open);
export const surroundingsOf = (glyphAt: GlyphAt, x: number, y: number) =>
  glyphAt(x, y) + AROUND.map(([dx, dy]) => neighbourOf(glyphAt(x + dx, y + dy))).join('');

/** The IntGrid values of a cell, so that water stays water. */
export const valuesAt = ({ painting, stacks }: Study, cell: number) =>
  painting.layers
    .flatMap(({ key, layer }) =>
      layer.kind === 'tiles' && layer.values ? (stacks.get(key)!.get(cell)?.[0].gid ?? []) : [],
    )
    .join();

function habitOf(filled: Stacks, examples: Study['examples']): Habit {
  const bySides = new Map<string, [painted: number, all: number]>();
  for (const [pattern, cells] of examples) {
    const tally = entryOf(bySides, pattern.slice(0, 5).replaceAll(GLYPHS.outside, GLYPHS.solid), (): Point => [0, 0]);
    tally[0] += cells.filter((cell) => filled.has(cell)).length;
    tally[1] += cells.length;
  }
  let [regular, paintedOpen, open] = [0, 0, 0];
  for (const [sides, [painted, all]] of bySides) {
    if (2 * painted > all) regular += painted;
    if (sides[0] !== GLYPHS.solid) [paintedOpen, open] = [paintedOpen + painted, open + all];
  }
  return { painted: filled.size, regular, isFloor: paintedOpen > 0.9 * open };
}

/** The layer that best tells solid cells from others, if any has tiles on half of the solid ones. */
function wallLayerOf(layers: Iterable<Stacks>, glyphs: string): Stacks | undefined {
  let [best, highest]: [Stacks | undefined, number] = [undefined, glyphs.split(GLYPHS.solid).length / 2 - 1];
  for (const stacks of layers) {
    let score = 0;
    for (const cell of stacks.keys()) score += glyphs[cell] === GLYPHS.solid ? 1 : -1;
    if (score > highest) [best, highest] = [stacks, score];
  }
  return best;
}

export const studyOf = memo((painting: Painting): Study => {
  const [cells, [width, height]] = [paintedRows(painting.shape), painting.shape.size];
  const isOutside = (x: number, y: number) => (cells[y]?.[x] ?? GLYPHS.outside) === GLYPHS.outside;
  const stacks = new Map(painting.layers.map(({ key }) => [key, new Map() as Stacks]));
  for (const { key, strokes } of painting.layers) {
    for (const { x, y, stroke } of strokes)
      if (!isOutside(x, y)) entryOf(stacks.get(key)!, y * width + x, () => []).push(stroke);
  }
  const walls = wallLayerOf(stacks.values(), cells.join(''));
  const isFurniture = (x: number, y: number) =>
    walls && !walls.has(y * width + x) && !SIDES.some(([dx, dy]) => isOutside(x + dx, y + dy));
  const glyphAt: GlyphAt = (x, y) => {
    const glyph = cells[y]?.[x] ?? GLYPHS.outside;
    return glyph === GLYPHS.solid && isFurniture(x, y) ? GLYPHS.open : glyph;
  };

  const study: Study = { painting, glyphAt, stacks, examples: new Map(), habits: new Map(), masonry: new Set() };
  for (let cell = 0; cell < width * height; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if (isOutside(x, y)) continue;
    entryOf(study.examples, surroundingsOf(glyphAt, x, y) + valuesAt(study, cell), () => []).push(cell);
  }
  for (const { key, strokes } of painting.layers) {
    study.habits.set(key, habitOf(stacks.get(key)!, study.examples));
    for (const { x, y, stroke } of isRegular([study.habits.get(key)!]) ? strokes : []) {
      if (glyphAt(x, y) === GLYPHS.solid && !stroke.tile.tileset.values) study.masonry.add(stroke.gid & GID_BITS);
    }
  }
  return study;
});

const isRegular = (habits: Habit[]) => sum(habits.map(({ painted, regular }) => regular - REGULAR * painted)) >= 0;

/** Whether a layer of a piece is placed freely. In a small room two torches look like a rule, so the kit has a say. */
export const decorOf = memo((kit: Painting[]) =>
  memo(({ key, layer }: PaintedLayer) => {
    if (layer.kind === 'tiles' && layer.values) return false;
    const users = kit.filter(({ layers }) => layers.some((each) => each.key === key && each.strokes.length));
    return !isRegular(users.slice(0, SAMPLE).map((painting) => studyOf(painting).habits.get(key)!));
  }),
);
