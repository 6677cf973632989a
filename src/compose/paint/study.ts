// How one piece is painted: where its art shows wall, and how it uses each layer.
import { type Point, SIDES } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { GID_BITS } from '../../model/art.ts';
import { GLYPHS } from '../../model/shape.ts';
import { paintedRows } from '../tiles/as-painted.ts';
import type { PaintedLayer, Painting, Stroke } from '../tiles/painting.ts';
import { StateGrid, FLOOR, isVoid, isWall, stateOfGlyph } from './patterns.ts';
import { count, type Votes } from './tally.ts';

/** The tiles of one cell of one layer. Stacks that are alike are one object. */
export type Stack = readonly Stroke[];
export const EMPTY: Stack = [];
const stackedOn = memo((stack: Stack) => memo((stroke: Stroke): Stack => [...stack, stroke]));

type Stacks = Map<number, Stack>;

/** A layer goes with the walls if this share of its cells is regular. */
const REGULAR = 0.6;
/** A floor covers this share of the open cells. */
const COVERING = 0.9;
/** A second layer of walls, such as their tops, lies on this share of the outline. Furniture lies on none. */
const ON_OUTLINE = 0.15;
/** How many pieces of a kit are asked about a layer. */
const SAMPLE = 32;

/** How a piece uses a layer. */
interface Habit {
  painted: number;
  /** Of the painted cells, those where most cells with the same walls beside them are painted too. */
  regular: number;
  isFloor: boolean;
}

export interface Study {
  painting: Painting;
  width: number;
  /** As the shape has them, row by row. */
  glyphs: string;
  /** As painted: furniture that blocks is no wall. */
  states: Uint8Array;
  field: StateGrid;
  /** Cells that are left to chance. Their marks may have stood in the place of their art. */
  marked: Set<number>;
  /** The others that are not outside, as y × width + x. */
  cells: number[];
  /** By the key of a layer, then by cell. */
  stacks: Map<string, Stacks>;
  habits: Map<string, Habit>;
  /** The tiles on its walls. */
  masonry: Votes<number>;
}

export const stackAt = ({ stacks }: Study, key: string, cell: number) => stacks.get(key)?.get(cell) ?? EMPTY;

/** A tile that the game can tell from others may be one that it acts on. */
export const isOnlyPaint = ({ tile: { details } }: Stroke) =>
  !details?.class && !details?.collision && (details?.properties ?? []).every(({ name }) => name === 'upright');

/** A layer that is there for the game to read, such as an IntGrid or a hidden layer of collision. */
export const isData = ({ layer }: PaintedLayer) =>
  layer.kind === 'tiles' && !layer.auto && Boolean(layer.values || layer.hidden || !layer.opacity);

/** The solid cells that the art shows as wall, if its layers tell them from furniture. */
function wallsOf(layers: Stacks[], rows: string[]): ((cell: number) => boolean) | undefined {
  const [glyphs, width] = [rows.join(''), rows[0]?.length];
  const isOutline = (cell: number) =>
    SIDES.some(
      ([dx, dy]) => (rows[Math.floor(cell / width) + dy]?.[(cell % width) + dx] ?? GLYPHS.outside) === GLYPHS.outside,
    );
  const solids = [...glyphs].flatMap((glyph, cell) => (glyph === GLYPHS.solid ? cell : []));
  const outline = solids.filter(isOutline);
  const scores = layers.map((stacks) =>
    sum([...stacks.keys()].map((cell) => (glyphs[cell] === GLYPHS.solid ? 1 : -1))),
  );
  const best = Math.max(...scores);
  if (2 * best < solids.length) return undefined;
  const walls = layers.filter(
    (stacks, i) =>
      scores[i] === best ||
      (scores[i] > 0 && outline.filter((cell) => stacks.has(cell)).length > ON_OUTLINE * outline.length),
  );
  return (cell) => isOutline(cell) || walls.some((stacks) => stacks.has(cell));
}

function habitOf(filled: Stacks, bySides: Map<number, number[]>, states: Uint8Array): Habit {
  let [regular, paintedOpen, open] = [0, 0, 0];
  for (const cells of bySides.values()) {
    const painted = cells.filter((cell) => filled.has(cell)).length;
    if (2 * painted > cells.length) regular += painted;
    if (states[cells[0]] === FLOOR) [paintedOpen, open] = [paintedOpen + painted, open + cells.length];
  }
  return { painted: filled.size, regular, isFloor: paintedOpen > COVERING * open };
}

const isRegular = (habits: Habit[]) => sum(habits.map(({ painted, regular }) => regular - REGULAR * painted)) >= 0;

export const pointOfCell = ({ width }: { width: number }, cell: number): Point => [
  cell % width,
  Math.floor(cell / width),
];

export const studyOf = memo((painting: Painting): Study => {
  const [rows, [width, height]] = [paintedRows(painting.shape), painting.shape.size];
  const glyphs = rows.join('');
  const stacks = new Map(painting.layers.map(({ key }) => [key, new Map() as Stacks]));
  for (const { key, strokes } of painting.layers) {
    const layer = stacks.get(key)!;
    for (const { x, y, stroke } of strokes) {
      if ((rows[y]?.[x] ?? GLYPHS.outside) !== GLYPHS.outside)
        layer.set(y * width + x, stackedOn(layer.get(y * width + x) ?? EMPTY)(stroke));
    }
  }
  // An IntGrid says what is wall, and a hidden layer of collision holds the furniture too.
  const telling = painting.layers.filter((each) => !isData(each) || (each.layer.kind === 'tiles' && each.layer.values));
  const showsWall = wallsOf(
    telling.map(({ key }) => stacks.get(key)!),
    rows,
  );
  const states = Uint8Array.from(glyphs, (glyph, cell) =>
    glyph === GLYPHS.solid && showsWall && !showsWall(cell) ? FLOOR : stateOfGlyph(glyph),
  );
  const field = new StateGrid(width, height, (cell) => states[cell]);
  const marked = new Set(painting.shape.maybe?.map(({ x, y }) => y * width + x));
  const cells = [...states.keys()].filter((cell) => !isVoid(states[cell]) && !marked.has(cell));

  const bySides = new Map<number, number[]>();
  for (const cell of cells) {
    const [x, y] = pointOfCell({ width }, cell);
    const sides = SIDES.reduce(
      (key, [dx, dy]) => 2 * key + Number(isWall(field.states[field.indexOf(x + dx, y + dy)])),
      states[cell],
    );
    entryOf(bySides, sides, () => []).push(cell);
  }
  const habits = new Map([...stacks].map(([key, filled]) => [key, habitOf(filled, bySides, states)]));
  const masonry: Votes<number> = new Map();
  for (const { key } of painting.layers.filter((layer) => !isData(layer) && isRegular([habits.get(layer.key)!]))) {
    const tiles = [...stacks.get(key)!];
    const onFloor = new Set(tiles.flatMap(([cell, stack]) => (isWall(states[cell]) ? [] : [stack])));
    for (const [, stack] of tiles) if (!onFloor.has(stack)) for (const { gid } of stack) count(masonry, gid & GID_BITS);
  }
  return { painting, width, glyphs, states, field, marked, cells, stacks, habits, masonry };
});

/** The keys of the layers that are placed freely. In a small room two torches look like a rule, so the kit has a say. */
export function decorIn(studies: Study[]): Set<string> {
  const habits = new Map<string, Habit[]>();
  for (const study of studies) {
    for (const layer of study.painting.layers)
      if (layer.strokes.length && !isData(layer))
        entryOf(habits, layer.key, () => []).push(study.habits.get(layer.key)!);
  }
  return new Set([...habits].filter(([, all]) => !isRegular(all.slice(0, SAMPLE))).map(([key]) => key));
}
