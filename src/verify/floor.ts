import { placePoint } from '../core/geometry.ts';
import { entryOf } from '../core/memo.ts';
import { memoByStem, type Plan } from '../model/plan.ts';
import { doorCells, GLYPHS } from '../model/shape.ts';
import { placedGlyphAt, type Placed, type Scene } from './scene.ts';
import { placedBounds } from './space.ts';

export const [OUTSIDE, OPEN, SOLID, PLATFORM] = [0, 1, 2, 3];

/** Where rock is drawn, a cell is looked at in this many parts a side, as long as that makes no more than `MOST_PARTS`. */
const ROCK_PARTS = 8;
const MOST_PARTS = 1 << 22;

/** What is solid in some pieces, once their parts are stamped and their unused doors walled. It has a border of one. */
export interface SolidCells {
  left: number;
  top: number;
  perCell: number;
  width: number;
  kinds: Uint8Array;
}

/** Any point off the floor gives 0, which is outside. */
export function indexAt({ left, top, perCell, width, kinds }: SolidCells, x: number, y: number): number {
  const column = Math.floor((x - left) * perCell) + 1;
  const index = (Math.floor((y - top) * perCell) + 1) * width + column;
  return column >= 0 && column < width && index >= 0 && index < kinds.length ? index : 0;
}

export function indexesIn(floor: SolidCells, at: readonly number[]): number[] {
  const first = indexAt(floor, Math.floor(at[0]), Math.floor(at[1]));
  const { perCell, width } = floor;
  if (perCell === 1) return first ? [first] : [];
  const all = Array.from(
    { length: perCell * perCell },
    (_, i) => first + Math.floor(i / perCell) * width + (i % perCell),
  );
  return all.filter((index) => floor.kinds[first] !== OUTSIDE && index < floor.kinds.length);
}

function paintRock(floor: SolidCells, polygon: number[][]): void {
  const { left, top, perCell, width, kinds } = floor;
  for (let row = 0; row < kinds.length / width - 2; row++) {
    const y = top + (row + 0.5) / perCell;
    const crossings: number[] = [];
    polygon.forEach(([ax, ay], i) => {
      const [bx, by] = polygon.at(i - 1)!;
      if (ay > y !== by > y) crossings.push((ax + ((y - ay) / (by - ay)) * (bx - ax) - left) * perCell);
    });
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) {
      const [from, to] = [i, i + 1].map((end) => Math.max(0, Math.min(width - 2, Math.round(crossings[end]))));
      kinds.fill(SOLID, (row + 1) * width + 1 + from, (row + 1) * width + 1 + to);
    }
  }
}

export function paintFloor(pieces: Placed[], min: readonly number[], max: readonly number[]): SolidCells {
  const layers = pieces.flatMap((placed) => [placed, ...placed.parts]);
  const [columns, rows] = [max[0] - min[0], max[1] - min[1]];
  const fine = Math.max(1, Math.min(ROCK_PARTS, Math.floor(Math.sqrt(MOST_PARTS / (columns * rows)))));
  const perCell = layers.some(({ source }) => source.shape.rock) ? fine : 1;
  const width = columns * perCell + 2;
  const floor = { left: min[0], top: min[1], perCell, width, kinds: new Uint8Array(width * (rows * perCell + 2)) };
  const paint = (x: number, y: number, kind: number) => {
    if (x < min[0] || x >= max[0] || y < min[1] || y >= max[1]) return;
    const first = indexAt(floor, x, y);
    for (let row = first; row < first + perCell * width; row += width)
      for (let index = row; index < row + perCell; index++) floor.kinds[index] = kind;
  };
  for (const placed of layers.filter(({ source }) => source.shape.cells)) {
    const bounds = placedBounds(placed);
    for (let y = Math.max(min[1], Math.floor(bounds.min[1])); y < Math.min(max[1], bounds.max[1]); y++) {
      for (let x = Math.max(min[0], Math.floor(bounds.min[0])); x < Math.min(max[0], bounds.max[0]); x++) {
        const glyph = placedGlyphAt(placed, x, y);
        if (glyph !== GLYPHS.outside)
          paint(x, y, glyph === GLYPHS.solid ? SOLID : glyph === GLYPHS.platform ? PLATFORM : OPEN);
      }
    }
  }
  for (const placed of pieces) {
    const { doors, ends, source } = placed;
    for (const door of source.shape.thin ? [] : doors) for (const cell of doorCells(door)) paint(...cell, SOLID);
    for (const cell of ends.flatMap(({ door }) => doorCells(door)))
      paint(...cell, placedGlyphAt(placed, ...cell) === GLYPHS.platform ? PLATFORM : OPEN);
  }
  for (const placed of layers)
    for (const polygon of placed.source.shape.rock ?? [])
      paintRock(
        floor,
        polygon.map((point) => placePoint(placed, point)),
      );
  return floor;
}

export interface PieceFloor extends SolidCells {
  /** The indexes in each door in use. */
  doorways: number[][];
  /** What `joinDoors` gives when nothing is blocked. */
  joined?: Uint8Array;
}

function paintPiece(placed: Placed): PieceFloor {
  const { min, max } = placedBounds(placed);
  const cells = paintFloor([placed], min, max);
  const doorways = placed.ends.map(({ door }) => doorCells(door).flatMap((cell) => indexesIn(cells, cell)));
  const floor = { ...cells, doorways };
  return { ...floor, joined: doorways.length ? joinDoors(floor) : undefined };
}

const KEPT = 2048;
const floorsOf = memoByStem((_: Plan) => new Map<string, PieceFloor>());

/** Pieces that are alike but for where they stand share all else. */
function findFloor(plan: Plan, placed: Placed): PieceFloor {
  const { min } = placedBounds(placed);
  let key = `${placed.turn} ${placed.mirror} ${placed.piece}`;
  for (const { door } of placed.ends) key = `${door.at[0] - min[0]},${door.at[1] - min[1]},${door.width} ${key}`;
  const { perCell, width, kinds, doorways, joined } = placed.parts.length
    ? paintPiece(placed)
    : entryOf(floorsOf(plan), key, () => paintPiece(placed), KEPT);
  return { left: min[0], top: min[1], perCell, width, kinds, doorways, joined };
}

export const floorOf = ({ plan }: Scene, placed: Placed) => (placed.floor ??= findFloor(plan, placed));

export const isPassable = (kind: number) => kind === OPEN || kind === PLATFORM;

/** 1 wherever open cells side by side lead from the starts, round what is blocked. */
export function floodFloor({ width, kinds }: SolidCells, starts: number[], blocked: number[] = []): Uint8Array {
  const marks = new Uint8Array(kinds.length);
  for (const index of blocked) marks[index] = 2;
  const stack: number[] = [];
  const enter = (index: number) => {
    if (marks[index] || !isPassable(kinds[index])) return;
    marks[index] = 1;
    stack.push(index);
  };
  starts.forEach(enter);
  for (let index; (index = stack.pop()) !== undefined;) {
    enter(index + 1);
    enter(index - 1);
    enter(index + width);
    enter(index - width);
  }
  return marks;
}

/** Whether some way leads through all the doors in use of a piece. If so, gives all that it leads to. */
export function joinDoors(floor: PieceFloor, blocked?: number[]): Uint8Array | undefined {
  const reached = floodFloor(floor, floor.doorways[0], blocked);
  return floor.doorways.every((doorway, i) => !i || doorway.some((index) => reached[index] === 1))
    ? reached
    : undefined;
}
