import { flood } from '../../core/flood.ts';
import { distance, type Point, type Vec } from '../../core/geometry.ts';
import { regionFrom, neighbourSteps, widestRegion } from '../../core/grid/regions.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { fixedDoorCells, openedCells } from '../../model/doorways.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { type Door, doorCells, GLYPHS, isBarring } from '../../model/shape.ts';
import { seatOf } from '../blockers.ts';
import { clearWay } from '../clear-way.ts';
import { barriersIn, spaceOf } from '../space-of.ts';
import { type Variant, variantOf } from '../variants.ts';
import { cellAt, centreOf, type Grid, gridOfRows, HAZARD, OPEN, OUTSIDE, SOLID, wallRuns } from './grid.ts';

/** The inside of a variant, once it is known which doors are in use. */
export interface Interior extends Grid {
  plan: Plan;
  variant: Variant;
  /** The indexes of the doors in use. Undefined while no layout has decided, when every door may be open. */
  used?: number[];
  doorway: Uint8Array;
  /** 1 where open cells lead from the way in. */
  reach: Uint8Array;
}

/** The cell that an actor fills. */
export function cellOf(interior: Interior, at: Vec, normal?: Vec): number {
  const seat = seatOf(interior.plan.view, at, normal);
  return cellAt(interior, seat[0], seat[1]);
}

/** The cell of the player's way that an actor stands in, if any. On rock, that may be beyond one that the rock partly fills. */
export function wayCellOf(interior: Interior, at: Vec, normal?: Vec): number | undefined {
  if (!interior.variant.rock || !normal) {
    const cell = cellOf(interior, at, normal);
    return interior.reach[cell] ? cell : undefined;
  }
  for (let out = 0.5; out <= 1.5; out += 0.5) {
    const cell = cellAt(interior, at[0] + normal[0] * out, at[1] + normal[1] * out);
    if (interior.reach[cell]) return cell;
  }
}

/** Whether a cell was drawn open, and is wall since its opening was shut. */
export function isWalledUp({ variant, cells, width }: Interior, cell: number): boolean {
  const isSolidIn = (rows?: string[]) => rows?.[Math.floor(cell / width) - 1]?.[(cell % width) - 1] === GLYPHS.solid;
  if (cells[cell] !== SOLID) return false;
  // Cells tell only roughly where rock is.
  if (!isSolidIn(variant.cells)) return !variant.rock;
  const { cells: enclosed, drawn } = variantOf(variant.shape, variant.pose.turn, variant.pose.mirror);
  return drawn !== undefined && isSolidIn(enclosed) && !isSolidIn(drawn);
}

/** Whether the player gets to a cell; or to the wall or the barred cells that it is one of, as for a torch or a cup on a table. */
export function isTouched({ cells, reach, width }: Interior, cell: number): boolean {
  if (reach[cell] || cells[cell] === OPEN) return reach[cell] === 1;
  const beside = (from: number) => neighbourSteps(width).map((step) => from + step);
  const barred = (from: number) => beside(from).filter((next) => cells[from] === HAZARD && cells[next] === HAZARD);
  return [...flood([cell], barred)].some((each) => beside(each).some((next) => reach[next]));
}

const doorwayRadius = (door: Door) => door.width / 2 + 0.5;
export const inDoorway = (door: Door, at: Vec) => distance(door.at, at) < doorwayRadius(door);

function cellsOfDoor(grid: Grid, variant: Variant, door: Door): number[] {
  if (variant.cells) return doorCells(door).map(([x, y]) => cellAt(grid, x, y));
  const { cells, width, origin, step } = grid;
  const [first, last] = [-1, 1].map(
    (way) => Math.floor((door.at[1] + way * doorwayRadius(door) - origin[1]) / step) + 1,
  );
  const found: number[] = [];
  for (let cell = Math.max(0, first * width); cell < Math.min(cells.length, (last + 1) * width); cell++)
    if (cells[cell] === OPEN && inDoorway(door, centreOf(grid, cell))) found.push(cell);
  return found;
}

/** With `overlap`, a doorway goes through all the wall that two pieces share. */
function throughWall(plan: Plan, door: Door): Door {
  const depth = regionOf(plan).overlap ?? 0;
  return depth > (door.depth ?? 1) ? { ...door, depth } : door;
}

/** Whether a point lies in the doorway of one door, by its index. */
export function isInDoor(interior: Interior, index: number, at: Vec): boolean {
  const { plan, variant } = interior;
  const door = throughWall(plan, variant.doors[index]);
  return variant.cells ? cellsOfDoor(interior, variant, door).includes(cellOf(interior, at)) : inDoorway(door, at);
}

/** With `overlap`, a neighbour's wall may stand on the outermost cells, and wherever a doorway could go. */
function sharedCellsOf(grid: Grid, doors: Door[], depth: number): number[] {
  const { width, cells } = grid;
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const rim = [...cells.keys()].filter((cell) => around.some((step) => cells[cell + step] === OUTSIDE));
  const doorways = doors.flatMap((door) => doorCells({ ...door, depth })).map(([x, y]) => cellAt(grid, x, y));
  return [...rim, ...doorways].filter((cell) => cells[cell] !== OUTSIDE);
}

/** Where the player is in a piece that no door leads into. */
function wayIn(interior: Interior, open: Uint8Array): number[] {
  const { plan, variant, width, cells } = interior;
  const start = variant.sockets.find(({ tags }) => tags.includes('start'));
  if (start && open[cellOf(interior, start.at)]) return [cellOf(interior, start.at)];
  const isGap = (cell: number) => open[cell] && neighbourSteps(width).some((step) => cells[cell + step] === OUTSIDE);
  const gaps = regionOf(plan).land ? [...cells.keys()].filter(isGap) : [];
  return gaps.length ? gaps : widestRegion(open, width);
}

/** The cells of a variant before its doors are decided. */
const bareGrid = memoByStem((plan: Plan) =>
  memo((variant: Variant): Grid => {
    if (!variant.cells) return spaceOf(plan, 'boxes').floorOfBoxes(variant.shape);
    const grid = gridOfRows(variant.cells);
    const { overlap } = regionOf(plan);
    if (overlap && !variant.shape.own)
      for (const cell of sharedCellsOf(grid, variant.doors, overlap)) grid.cells[cell] = SOLID;
    return grid;
  }),
);

function buildInterior(plan: Plan, variant: Variant, used: number[] | undefined): Interior {
  const { land, joins } = regionOf(plan);
  const { width, origin, step, cells: bare } = bareGrid(plan)(variant);
  const cells = bare.slice();
  const [doorway, reach] = [new Uint8Array(cells.length), new Uint8Array(cells.length)];
  const interior = { width, origin, step, cells, plan, variant, used, doorway, reach };
  const wall = (cell: number) => cells[cell] !== OUTSIDE && (cells[cell] = SOLID);

  const inUse = used?.map((index) => variant.doors[index]);
  const isWalled = variant.cells && !variant.thin && !land;
  if (inUse && isWalled) for (const [x, y] of fixedDoorCells(variant)) wall(cellAt(interior, x, y));
  const doors = (inUse ?? variant.doors).map((door) => throughWall(plan, door));
  const cellsOf = (door: Door) => cellsOfDoor(interior, variant, door).filter((cell) => cells[cell] !== OUTSIDE);
  const opened = inUse && isWalled ? openedCells(variant, doors) : undefined;
  for (const [x, y, glyph] of opened ?? []) if (isBarring(glyph)) cells[cellAt(interior, x, y)] = HAZARD;
  const doorways = opened?.map(([x, y]) => cellAt(interior, x, y)) ?? doors.flatMap(cellsOf);
  for (const cell of doorways) {
    if (cells[cell] === SOLID) cells[cell] = OPEN;
    doorway[cell] = Number(Boolean(used));
  }
  if (variant.rock)
    spaceOf(plan, 'player')
      .rockCells(variant.rock)
      .forEach((runs, y) => wallRuns(interior, runs, y));
  for (const [x, y] of (variant.cells && barriersIn(plan)?.barriersOf(plan, variant)) ?? []) {
    const cell = cellAt(interior, x, y);
    if (cells[cell] !== OUTSIDE && cells[cell] !== SOLID) cells[cell] = HAZARD;
  }

  // Until it is narrowed to what the doors lead to.
  const open = reach;
  for (let i = 0; i < cells.length; i++) open[i] = +(cells[i] !== OUTSIDE && cells[i] !== SOLID && cells[i] !== HAZARD);
  // Tiles open into one another, so their reach is judged over the whole level.
  const everywhere = !used || !variant.cells || joins === 'edges';
  const isBarred = ([x, y]: Point) => cells[cellAt(interior, x, y)] === HAZARD;
  const entrances = () => doors.flatMap((door) => cellsOf(clearWay(door, isBarred) ?? door));
  if (!everywhere) reach.set(regionFrom(open, width, doorways.length ? entrances() : wayIn(interior, open)));
  return interior;
}

/** Doors that may be anywhere seldom make the same combination twice. */
const keptFor = memo(({ doors }: Variant) => (doors.some((door) => door.optional) ? 4 : 128));
const builtFor = memoByStem((_: Plan) => memo((_: Variant) => new Map<string, Interior>()));
const undecided = memoByStem((plan: Plan) => memo((variant: Variant) => buildInterior(plan, variant, undefined)));

export const interiorOf = (plan: Plan, variant: Variant, used?: number[]) =>
  used
    ? entryOf(builtFor(plan)(variant), used.join(), () => buildInterior(plan, variant, used), keptFor(variant))
    : undecided(plan)(variant);
