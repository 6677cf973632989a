import { entryOf, memo } from '../../../core/memo.ts';
import { sideFacing } from '../../../core/sides.ts';
import { type Door, doorCells, GLYPHS } from '../../../model/shape.ts';
import type { Variant } from '../../../space/variants.ts';
import { type CellBox, boxesWhere, collide, DUG, gapsFor, OPEN, SOLID } from './boxes.ts';
import { sweptBy, STEP_X, STEP_Y } from './path.ts';

/** A door that a corridor can leave by. */
export interface CarvedDoorway {
  door: Door;
  type: string | undefined;
  /** Its number among the variant's doors. */
  index: number;
  side: number;
  width: number;
  /** Where a corridor's path starts, just inside it. */
  x: number;
  y: number;
  /** How many steps the path goes straight before it may turn, and the floor that those sweep. */
  lead: number;
  porch: CellBox;
  /** How many doorways further round the next one is that can be used with this. */
  skip: number;
}

/** A variant as carving sees it. */
export interface PieceOutline {
  variant: Variant;
  width: number;
  height: number;
  boxes: CellBox[];
  /** Clockwise. */
  doorways: CarvedDoorway[];
}

const GAPS = gapsFor(0);

/** Whether two doorways of one piece are too close for each to have a corridor. */
export const tooClose = (a: CarvedDoorway, b: CarvedDoorway) => collide(GAPS, a.porch, b.porch, 0, 0);

const insideOf =
  ({ cells }: Variant) =>
  (x: number, y: number) =>
    (cells![y]?.[x] ?? GLYPHS.outside) !== GLYPHS.outside;

/** Whether the test holds for all of a square. */
function throughout(left: number, top: number, side: number, holds: (x: number, y: number) => boolean): boolean {
  for (let y = top; y < top + side; y++) for (let x = left; x < left + side; x++) if (!holds(x, y)) return false;
  return true;
}

/** Numbers the outer sides of cells clockwise round the piece. Those that face a courtyard have no number. */
function numberSides(variant: Variant) {
  const inside = insideOf(variant);
  const [width, height] = variant.size;
  const keyOf = (x: number, y: number, side: number) => (y * width + x) * 4 + side;
  const numbers = new Map<number, number>();
  const passed = new Set<number>();
  for (let cell = 0; cell < width * height; cell++) {
    let [x, y, side, turns] = [cell % width, Math.floor(cell / width), 3, 0];
    if (!inside(x, y) || inside(x, y - 1)) continue;
    const round: number[] = [];
    while (!passed.has(keyOf(x, y, side))) {
      passed.add(keyOf(x, y, side));
      round.push(keyOf(x, y, side));
      const along = (side + 1) & 3;
      const [aheadX, aheadY] = [x + STEP_X[along], y + STEP_Y[along]];
      if (!inside(aheadX, aheadY)) [side, turns] = [along, turns + 1];
      else if (!inside(aheadX + STEP_X[side], aheadY + STEP_Y[side])) [x, y] = [aheadX, aheadY];
      else [x, y, side, turns] = [aheadX + STEP_X[side], aheadY + STEP_Y[side], along ^ 2, turns - 1];
    }
    if (turns > 0) for (const key of round) numbers.set(key, numbers.size);
  }
  return ([x, y]: number[], side: number) => numbers.get(keyOf(x, y, side));
}

/** The cells within `depth` of the outside that are no wall. A door is wall until it is used, and then faces its corridor. */
function openEdgeOf(variant: Variant, depth: number): CellBox[] {
  const { cells, size, thin, doors } = variant;
  const inside = insideOf(variant);
  const walled = new Set<number>();
  for (const door of thin ? [] : doors) {
    const [dx, dy] = door.facing;
    for (const [x, y] of doorCells({ ...door, depth: Math.max(depth, door.depth ?? 1) }))
      if (inside(x + dy, y + dx) && inside(x - dy, y - dx)) walled.add(y * size[0] + x);
  }
  const isOpen = (x: number, y: number) =>
    inside(x, y) && cells![y][x] !== GLYPHS.solid && !walled.has(y * size[0] + x);
  return boxesWhere(
    OPEN,
    size[0],
    size[1],
    (x, y) => isOpen(x, y) && !throughout(x - depth, y - depth, 2 * depth + 1, inside),
  );
}

function solidOf(variant: Variant, shared: number): CellBox[] {
  const inside = insideOf(variant);
  return boxesWhere(SOLID, variant.size[0], variant.size[1], (x, y) => throughout(x, y, shared + 1, inside));
}

/** Whether a piece has so many cells of wall all round, and no part so thin that it is all shared. */
export function canShare(variant: Variant, shared: number): boolean {
  const solid = solidOf(variant, shared);
  const inside = insideOf(variant);
  const isCovered = (x: number, y: number) =>
    solid.some(({ left, top, right, bottom }) => x >= left && y >= top && x < right + shared && y < bottom + shared);
  const bare = boxesWhere(SOLID, variant.size[0], variant.size[1], (x, y) => inside(x, y) && !isCovered(x, y));
  return !bare.length && !openEdgeOf(variant, shared).length;
}

function doorwayOf(door: Door, index: number, boxes: CellBox[], shared: number): CarvedDoorway | undefined {
  const { at, facing } = door;
  const side = sideFacing(facing);
  const corner = [0, 1].map((axis) => at[axis] - (door.width * (1 + facing[axis])) / 2);
  if (side < 0 || ![...corner, door.width].every(Number.isInteger)) return undefined;
  // The engine keeps them as floats otherwise, and with them every box that is made from them.
  const [x, y, width] = [corner[0] | 0, corner[1] | 0, door.width | 0];
  const gaps = gapsFor(shared);
  const [dx, dy] = [STEP_X[side], STEP_Y[side]];
  for (let lead = width; ; lead++) {
    const [left, top] = [x + lead * dx, y + lead * dy];
    const square = { kind: DUG, left, top, right: left + width, bottom: top + width };
    const hit = boxes.find((box) => collide(gaps, square, box, 0, 0));
    if (hit?.kind === SOLID) return undefined;
    if (hit) continue;
    const [porch] = sweptBy([x, y, left + width * dx, top + width * dy], width);
    return { door, type: door.type, index, side, width, x, y, lead, porch, skip: 1 };
  }
}

function buildOutline(variant: Variant, shared: number, hugs: boolean): PieceOutline {
  const solid = solidOf(variant, shared);
  const boxes = [...solid, ...(hugs ? openEdgeOf(variant, 1) : solid.map((box) => ({ ...box, kind: OPEN })))];
  const numberOf = numberSides(variant);
  const placeOf = ({ door, side }: CarvedDoorway) => numberOf(doorCells(door)[Math.floor(door.width / 2)], side);
  const doorways = variant.doors
    .flatMap((door, index) => doorwayOf(door, index, boxes, shared) ?? [])
    .map((doorway) => ({ doorway, place: placeOf(doorway) }))
    .filter(({ place }) => place !== undefined)
    .sort((a, b) => a.place! - b.place!)
    .map(({ doorway }) => doorway);
  doorways.forEach((doorway, place) => {
    while (doorway.skip < doorways.length && tooClose(doorway, doorways[(place + doorway.skip) % doorways.length]))
      doorway.skip++;
  });
  return { variant, width: variant.size[0] | 0, height: variant.size[1] | 0, boxes, doorways };
}

/** The most corridors that a piece can have at once. */
export const mostCorridors = memo(({ doorways }: PieceOutline) => {
  const countFrom = (first: number) => {
    let count = 0;
    for (let round = 0; (round += doorways[(first + round) % doorways.length].skip) <= doorways.length;) count++;
    return count;
  };
  return doorways.reduce((most, _, first) => Math.max(most, countFrom(first)), 0);
});

const builtFor = memo((_: Variant) => new Map<number, PieceOutline>());

/** Unless corridors may hug it, all of a piece is like an open edge to them. Then it shares no walls. */
export const outlineOf = (variant: Variant, shared: number, hugs: boolean) =>
  entryOf(builtFor(variant), hugs ? shared : -1, () => buildOutline(variant, shared, hugs));
