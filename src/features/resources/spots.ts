import { distance, placePoint, type Point, tidyVec, unplacePoint, type Vec } from '../../core/geometry.ts';
import { entryOf, memo, own, scratchMemo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { isShutIn, joiningOf, joinsByDoors } from '../../model/region.ts';
import { doorCells, type Shape } from '../../model/shape.ts';
import type { BarredVariant } from '../../space/barriers.ts';
import { hostOf } from '../../space/hosts.ts';
import { barriersIn } from '../../space/space-of.ts';
import { stampedVariants } from '../../space/stamped.ts';
import { cornerOf } from '../../space/variants.ts';
import { maskOf } from '../masks/rules.ts';
import { levelCellOf, isWalkableGlyph } from './country.ts';

/** Where a deposit or a start can be. */
export interface DepositSpot {
  at: Vec;
  /** The cell that it is in. Seen from the side, a socket on a floor is in the cell above. */
  cell: Point;
  /** An index into the level's pieces. */
  piece: number;
  /** In a painted area, the mask that the deposit keeps to: a byte for each cell of the piece as drawn. */
  within?: Uint8Array;
}

type Drawn = Pick<DepositSpot, 'at' | 'within'>;

/** For each of the painted cells, which are in order, how many steps it lies inside its area. */
function depthsOf(painted: number[], width: number, count: number): Int32Array {
  const depths = new Int32Array(count);
  const inward = (cell: number, step: number, edge: number) =>
    1 + Math.min(cell % width === edge ? 0 : depths[cell - step], depths[cell - step * width] ?? 0);
  for (const cell of painted) depths[cell] = inward(cell, 1, 0);
  for (const cell of painted.toReversed()) depths[cell] = Math.min(depths[cell], inward(cell, -1, width - 1));
  return depths;
}

/** The innermost cells of a painted area, far enough apart that each has room for a deposit. */
function centresOf(shape: Shape, name: string, radius: number): Drawn[] {
  const [width] = shape.size;
  const glyphs = shape.cells!.join('');
  const within = maskOf(shape, name);
  const painted: number[] = [];
  for (let cell = -1; (cell = within.indexOf(1, cell + 1)) >= 0;) {
    if (isWalkableGlyph(glyphs[cell])) painted.push(cell);
    else within[cell] = 0;
  }
  const depths = depthsOf(painted, width, within.length);
  const around = [-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1];
  const isRidge = (cell: number) =>
    depths[cell] > radius || around.every((step) => !(depths[cell + step] > depths[cell]));
  const cells = painted.filter(isRidge).sort((a, b) => depths[b] - depths[a]);
  const gap = radius * 2 + 1;
  const buckets = new Map<string, Vec[]>();
  return cells.flatMap((cell) => {
    const at: Vec = [(cell % width) + 0.5, Math.floor(cell / width) + 0.5, 0];
    const bucket = (dx: number, dy: number) =>
      entryOf(buckets, `${Math.floor(at[0] / gap) + dx},${Math.floor(at[1] / gap) + dy}`, () => []);
    if ([-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => bucket(dx, dy).some((other) => distance(at, other) < gap))))
      return [];
    bucket(0, 0).push(at);
    return { at, within };
  });
}

const drawnSpots = memo((_: Shape) => new Map<string, Drawn[]>());

/** A shape's sockets with any of these tags and, for a deposit of some `radius`, its areas painted with any of them. */
export const spotsIn = (shape: Shape, names: string[], radius?: number): Drawn[] =>
  entryOf(drawnSpots(shape), JSON.stringify([names, radius]), () => [
    ...shape.sockets.filter(({ tags }) => tags.some((tag) => names.includes(tag))).map(({ at }) => ({ at })),
    ...names.flatMap((name) => (radius !== undefined && own(shape.masks, name) ? centresOf(shape, name, radius) : [])),
  ]);

const variantsIn = scratchMemo((level: Level) =>
  memo((plan: Plan): BarredVariant[] => barriersIn(plan)?.barredVariants(plan, level) ?? stampedVariants(plan, level)),
);

const underBoxes = scratchMemo((level: Level) =>
  memo((plan: Plan) => new Set(level.terrain ? [] : barriersIn(plan)?.cellsUnderParts(plan, level).map(String))),
);

/** Whether a part has put something in the way on a cell of floor. Among tiles, the `Country` knows all but boxes. */
export function isCovered(plan: Plan, level: Level, piece: number, [x, y]: Point): boolean {
  if (level.pieces.at(-1)!.role !== 'part') return false;
  if (!joinsByDoors(plan)) return Boolean(barriersIn(plan)) && underBoxes(level)(plan).has(`${x},${y}`);
  const [placement, host] = [level.pieces[piece], hostOf(level, piece)];
  const [column, row] = unplacePoint(placement, [x + 0.5, y + 0.5]).map(Math.floor);
  const variant = variantsIn(level)(plan)[host];
  if (!variant.cells || !isWalkableGlyph(pieceOf(plan, placement).shape.cells?.[row]?.[column])) return false;
  const [left, top] = cornerOf(level.pieces[host], variant);
  return (
    !isWalkableGlyph(variant.cells[y - top]?.[x - left]) ||
    Boolean(variant.barred?.some((cell) => cell[0] === x - left && cell[1] === y - top))
  );
}

/** A gap that was drawn open is wall unless it is a door in use, and then it is to be kept clear. */
function isInOpening({ cells, drawn = cells, doors, thin }: Shape, x: number, y: number): boolean {
  if (thin || !isWalkableGlyph(drawn?.[y]?.[x])) return false;
  return (
    !isWalkableGlyph(cells![y][x]) ||
    doors.some((door) => doorCells(door).some((cell) => cell[0] === x && cell[1] === y))
  );
}

export function findSpots(plan: Plan, level: Level, names: string[], radius?: number): DepositSpot[] {
  const byShape = new Map<Shape, Drawn[]>();
  const lift = plan.view === 'side' && joiningOf(plan) !== 'edges' ? 0.01 : 0;
  const clearSpotsIn = (shape: Shape) =>
    spotsIn(shape, names, radius).filter(
      ({ at }) => !joinsByDoors(plan) || !isInOpening(shape, Math.floor(at[0]), Math.floor(at[1] - lift)),
    );
  const spots: DepositSpot[] = [];
  level.pieces.forEach((placement, piece) => {
    if (isShutIn(plan, level, piece)) return;
    const { shape } = pieceOf(plan, placement);
    for (const drawn of entryOf(byShape, shape, () => clearSpotsIn(shape))) {
      const at = tidyVec(placePoint(placement, drawn.at));
      const cell = levelCellOf(level, [at[0], at[1] - lift]);
      if (!isCovered(plan, level, piece, cell)) spots.push({ at, cell, piece, within: drawn.within });
    }
  });
  return spots;
}
