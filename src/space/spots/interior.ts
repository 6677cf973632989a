import { distance, type Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { fixedDoorCells, openedCells } from '../../model/doorways.ts';
import type { Plan } from '../../model/plan.ts';
import { type Door, doorCells } from '../../model/shape.ts';
import { seatOf } from '../blockers.ts';
import { rockCells } from '../rock-cells.ts';
import { spaceOf } from '../space-of.ts';
import type { Variant } from '../variants.ts';
import {
  cellAt,
  centreOf,
  type Grid,
  gridOfRows,
  OPEN,
  OUTSIDE,
  regionFrom,
  SOLID,
  stepsOf,
  widestRegion,
} from './grid.ts';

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
  const [x, y] = seatOf(interior.plan.view, at, normal);
  return cellAt(interior, x, y);
}

/** The cell of the player's way that an actor stands in, if any. On rock, that may be beyond one that the rock partly fills. */
export function wayCellOf(interior: Interior, at: Vec, normal?: Vec): number | undefined {
  const outward = (out: number) => cellAt(interior, at[0] + normal![0] * out, at[1] + normal![1] * out);
  const cells = interior.variant.rock && normal ? [0.5, 1, 1.5].map(outward) : [cellOf(interior, at, normal)];
  return cells.find((cell) => interior.reach[cell]);
}

export const inDoorway = (door: Door, at: Vec) => distance(door.at, at) < door.width / 2 + 0.5;

function cellsOfDoor(grid: Grid, variant: Variant, door: Door): number[] {
  if (variant.cells) return doorCells(door).map(([x, y]) => cellAt(grid, x, y));
  return [...grid.cells.keys()].filter((cell) => grid.cells[cell] === OPEN && inDoorway(door, centreOf(grid, cell)));
}

/** The cells that the outline lies within `depth` of. With `overlap` they are wall, which a neighbour may share. */
function rimOf({ width, cells }: Grid, depth: number): number[] {
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const outer = cells.map((cell) => Number(cell === OUTSIDE));
  const rim: number[] = [];
  for (let ring = 0; ring < depth; ring++) {
    const next = [...outer.keys()].filter((cell) => !outer[cell] && around.some((step) => outer[cell + step]));
    for (const cell of next) {
      outer[cell] = 1;
      rim.push(cell);
    }
  }
  return rim;
}

/** Where the player is in a piece that no door leads into. */
function wayIn(interior: Interior, open: Uint8Array): number[] {
  const { plan, variant, width, cells } = interior;
  const start = variant.sockets.find(({ tags }) => tags.includes('start'));
  if (start && open[cellOf(interior, start.at)]) return [cellOf(interior, start.at)];
  const isGap = (cell: number) => open[cell] && stepsOf(width).some((step) => cells[cell + step] === OUTSIDE);
  const gaps = plan.layout.kind === 'terrain' ? [...cells.keys()].filter(isGap) : [];
  return gaps.length ? gaps : widestRegion(open, width);
}

/** The cells of a variant before its doors are decided. */
const bareGrid = memo((plan: Plan) =>
  memo((variant: Variant): Grid => {
    if (!variant.cells) return spaceOf(plan, 'boxes').floorOfBoxes(variant.shape);
    const grid = gridOfRows(variant.cells);
    if ('overlap' in plan.layout) for (const cell of rimOf(grid, plan.layout.overlap)) grid.cells[cell] = SOLID;
    return grid;
  }),
);

function buildInterior(plan: Plan, variant: Variant, used: number[] | undefined): Interior {
  const { layout } = plan;
  const { width, origin, step, cells: bare } = bareGrid(plan)(variant);
  const cells = bare.slice();
  const [doorway, reach] = [new Uint8Array(cells.length), new Uint8Array(cells.length)];
  const interior = { width, origin, step, cells, plan, variant, used, doorway, reach };
  const wall = (cell: number) => cells[cell] !== OUTSIDE && (cells[cell] = SOLID);

  const inUse = used?.map((index) => variant.doors[index]);
  const isWalled = variant.cells && !variant.thin && layout.kind !== 'terrain';
  if (inUse && isWalled) for (const [x, y] of fixedDoorCells(variant)) wall(cellAt(interior, x, y));
  const depthOf = (door: Door) => Math.max(door.depth ?? 1, 'overlap' in layout ? layout.overlap : 0);
  const doors = (inUse ?? variant.doors).map((door) => ({ ...door, depth: depthOf(door) }));
  const doorways = (
    inUse && isWalled
      ? openedCells(variant, doors).map(([x, y]) => cellAt(interior, x, y))
      : doors.flatMap((door) => cellsOfDoor(interior, variant, door))
  ).filter((cell) => cells[cell] !== OUTSIDE);
  for (const cell of doorways) {
    if (cells[cell] === SOLID) cells[cell] = OPEN;
    doorway[cell] = Number(Boolean(used));
  }
  for (const [x, y] of variant.rock ? rockCells(variant.rock) : []) wall(cellAt(interior, x, y));

  const open = cells.map((cell) => Number(cell !== OUTSIDE && cell !== SOLID));
  // Tiles open into one another, so their reach is judged over the whole level.
  const everywhere = !used || !variant.cells || layout.kind === 'tiles';
  reach.set(everywhere ? open : regionFrom(open, width, doorways.length ? doorways : wayIn(interior, open)));
  return interior;
}

/** Doors that may be anywhere seldom make the same combination twice. */
const keptFor = memo(({ doors }: Variant) => (doors.some((door) => door.optional) ? 4 : 128));
const builtFor = memo((_: Plan) => memo((_: Variant) => new Map<string, Interior>()));
const undecided = memo((plan: Plan) => memo((variant: Variant) => buildInterior(plan, variant, undefined)));

export const interiorOf = (plan: Plan, variant: Variant, used?: number[]) =>
  used
    ? entryOf(builtFor(plan)(variant), used.join(), () => buildInterior(plan, variant, used), keptFor(variant))
    : undecided(plan)(variant);
