// The floor of a module, sampled finely enough to tell whether a body gets past what stands on it.
import {
  type Bounds,
  boundsAround,
  type Coordinates,
  nestPose,
  type Pose,
  SIDES,
  TOLERANCE,
  type Vec,
} from '../core/geometry.ts';
import { regionFrom } from '../core/grid/regions.ts';
import { memo, own } from '../core/memo.ts';
import type { Piece } from '../model/piece.ts';
import { memoByStem, type Plan } from '../model/plan.ts';
import { type Box, boxCorners, type ClearFloor, type Door, type Shape } from '../model/shape.ts';
import type { Crossings } from '../play/crossings.ts';
import { bars } from './blockers.ts';
import { distanceToDoor } from './door-distance.ts';
import { furnitureOf, type Holder } from './furniture.ts';
import { type Solid, solidOfBox } from './site-solids.ts';
import { emptyGrid, type Grid } from './spots/grid.ts';
import { insetIn, storeyOf } from './spots/in-boxes.ts';
import type { Standing } from './spots/ground.ts';
import type { Interior } from './spots/interior.ts';
import type { Variant } from './variants.ts';

/** Samples lie this far apart, so that a gap of one cell has one in it; or further, to keep to `SIDE` of them a side. */
const [STEP, SIDE] = [0.25, 256];

/** A `player` who gives none has one of 0.4 m. */
export const radiusOf = ({ player, unit }: Plan) => player?.radius ?? 0.4 / unit;

const solidOfBlocker = ([x, y]: number[], pose: Pose, margin: number) =>
  solidOfBox({ min: [-x / 2, -y / 2, 0], max: [x / 2, y / 2, 1] }, pose, margin);

/** The drawn blockers of a shape that are in the way of a player whose z is `floor`. */
export const blockersOf = (plan: Plan, { objects }: Shape, pose: Pose, floor: number, margin: number): Solid[] =>
  objects
    .filter(({ actor }) => bars(plan, actor))
    .map(({ actor, at, turn, size }) => {
      const width = own(plan.actors, actor)!.needs?.width ?? 1;
      return solidOfBlocker(size ?? [width, width], nestPose(pose, { at, turn, mirror: false }), margin);
    })
    .filter(({ min, max }) => min[2] < floor + 2 / plan.unit && max[2] > floor);

/** The first and the last column, or row, whose samples lie within some bounds. */
const firstIn = ({ origin, step }: Grid, min: Coordinates, axis: number) =>
  Math.max(0, Math.ceil((min[axis] - origin[axis]) / step - 0.5)) + 1;
const lastIn = ({ origin, step, width, cells }: Grid, max: Coordinates, axis: number) =>
  Math.min((axis ? cells.length / width : width) - 3, Math.floor((max[axis] - origin[axis]) / step - 0.5)) + 1;

function eachRowIn(grid: Grid, min: Coordinates, max: Coordinates, visit: (from: number, to: number) => void): void {
  const left = firstIn(grid, min, 0);
  const end = lastIn(grid, max, 0) + 1;
  for (let row = firstIn(grid, min, 1), bottom = lastIn(grid, max, 1); row <= bottom && left < end; row++)
    visit(row * grid.width + left, row * grid.width + end);
}

/** The samples within some bounds that have a value, and whose places pass a test. */
function samplesIn(grid: Grid, min: Coordinates, max: Coordinates, test?: Solid['holds'], value = 1): number[] {
  const { origin, step, width, cells } = grid;
  const left = firstIn(grid, min, 0);
  const right = lastIn(grid, max, 0);
  const samples: number[] = [];
  for (let row = firstIn(grid, min, 1), bottom = lastIn(grid, max, 1); row <= bottom; row++) {
    const y = origin[1] + (row - 0.5) * step;
    for (let column = left; column <= right; column++)
      if (cells[row * width + column] === value && (!test || test(origin[0] + (column - 0.5) * step, y)))
        samples.push(row * width + column);
  }
  return samples;
}

/** Where the middle of the player's body can be, in the module's drawn space. */
export class Deck {
  private readonly plan: Plan;
  private readonly shape: Shape;
  /** 1 where the body fits. */
  readonly grid: Grid;
  readonly margin: number;

  constructor(plan: Plan, shape: Shape, grid: Grid, margin: number) {
    [this.plan, this.shape, this.grid, this.margin] = [plan, shape, grid, margin];
  }

  /** The deck with a part on it: this one, if the part is not in the way at all. */
  withPart(part: Piece, pose: Pose, holder: Holder = this.shape): Deck {
    const { plan, grid, margin } = this;
    return this.without(furnitureOf(plan, holder, part, pose, grid.origin[2], margin)).withBlockers(part.shape, pose);
  }

  withBlockers(shape: Shape, pose: Pose, floor = this.grid.origin[2]): Deck {
    return this.without(blockersOf(this.plan, shape, pose, floor, this.margin));
  }

  /** The samples just inside a door. */
  private readonly thresholdOf = memo((door: Door) => {
    const depth = this.margin + this.grid.step;
    const clear = { ...door, width: Math.max(0, door.width - 2 * depth) };
    const [x, y] = door.at;
    const [halfX, halfY] = door.facing.map((way) => depth + (Math.abs(way) === 1 ? TOLERANCE : door.width / 2));
    const isNear = (u: number, v: number) => distanceToDoor([u, v], clear) <= depth;
    return samplesIn(this.grid, [x - halfX, y - halfY], [x + halfX, y + halfY], isNear);
  });

  private readonly reachFrom = memo((door: Door) =>
    regionFrom(this.grid.cells, this.grid.width, this.thresholdOf(door)),
  );

  joins = (from: Door, to: Door) => this.thresholdOf(to).some((sample) => this.reachFrom(from)[sample]);

  /** Whether a player who comes in by the door gets to within arm's length of a point. */
  leads(from: Door, [x, y]: Vec): boolean {
    const arm = this.margin + this.grid.step;
    return samplesIn(this.grid, [x - arm, y - arm], [x + arm, y + arm]).some((sample) => this.reachFrom(from)[sample]);
  }

  /** Whether there is still floor, and all the ways between these doors that an earlier deck had. */
  keeps = (before: Deck, doors: Door[]) =>
    this === before ||
    (this.grid.cells.includes(1) &&
      doors.every((from) => doors.every((to) => this.joins(from, to) || !before.joins(from, to))));

  /** What is left where a floor was measured. */
  on({ step, patches }: ClearFloor): Deck {
    const { grid } = this;
    const cells = new Uint8Array(grid.cells.length);
    // A sample halfway between two of the floor's belongs to the later, as in `heightsOver`.
    const [before, after] = [-0.5 - 1e-9, 0.5 - 1e-9];
    for (const patch of patches) {
      const [min, max] = [
        [(patch[0] + before) * step, (patch[1] + before) * step],
        [(patch[2] + after) * step, (patch[3] + after) * step],
      ];
      eachRowIn(grid, min, max, (from, to) => cells.set(grid.cells.subarray(from, to), from));
    }
    return new Deck(this.plan, this.shape, { ...grid, cells }, this.margin);
  }

  without(solids: Solid[]): Deck {
    const covered = solids.flatMap(({ min, max, holds }) => samplesIn(this.grid, min, max, holds));
    if (!covered.length) return this;
    const cells = this.grid.cells.slice();
    for (const sample of covered) cells[sample] = 0;
    return new Deck(this.plan, this.shape, { ...this.grid, cells }, this.margin);
  }
}

/** All that these boxes cover on the page. */
export function deckOver(plan: Plan, shape: Shape, boxes: Box[], z: number): Deck {
  const { min, max } = boundsAround(boxes.flatMap(boxCorners));
  const step = Math.max(STEP, (max[0] - min[0]) / SIDE, (max[1] - min[1]) / SIDE);
  const [columns, rows] = [0, 1].map((axis) => Math.floor((max[axis] - min[axis]) / step) + 1);
  const grid = emptyGrid(columns, rows, [min[0] - step / 2, min[1] - step / 2, z], step);
  // Or a thin wall could slip between two samples.
  const margin = Math.max(radiusOf(plan), step / 2);
  const inner = (bounds: Bounds) => [
    bounds.min.map((low) => low + margin - TOLERANCE),
    bounds.max.map((high) => high - margin + TOLERANCE),
  ];
  grid.cells.fill(0);
  // Most samples lie well within a box that is not turned, and need no test.
  for (const [low, high] of boxes.filter(({ turn }) => !turn).map(inner))
    eachRowIn(grid, low, high, (from, to) => grid.cells.fill(1, from, to));
  const isInside = (at: Vec) => boxes.some((box) => insetIn(box, at) > -TOLERANCE);
  const fits = (x: number, y: number) =>
    SIDES.every((side) => isInside([x + side[0] * margin, y + side[1] * margin, z]));
  const [low, high] = inner({ min, max });
  if (boxes.length > 1 || boxes[0].turn)
    for (const sample of samplesIn(grid, low, high, fits, 0)) grid.cells[sample] = 1;
  return new Deck(plan, shape, grid, margin);
}

const emptyDeck = memoByStem((plan: Plan) =>
  memo((shape: Shape): Deck | undefined => {
    const { boxes, z } = storeyOf(shape);
    if (plan.view !== 'top' || !boxes.length) return undefined;
    const [empty, { floor, doors }] = [deckOver(plan, shape, boxes, z), shape];
    if (!floor) return empty;
    const clear = empty.on(floor);
    // Where the way is a jump, or too narrow for these samples, all the floor is kept open.
    return clear.keeps(empty, doors) ? clear : empty;
  }),
);

/** With the module's drawn blockers. Undefined where its floor is not known. */
export const deckOf = memoByStem((plan: Plan) =>
  memo((shape: Shape) => emptyDeck(plan)(shape)?.withBlockers(shape, { at: [0, 0, 0], turn: 0, mirror: false })),
);

/** Whether the blockers among these leave a way between a module's doors in use, and to all who stand there. */
export function leavesWay({ plan, variant: { shape }, used = [] }: Interior, standing: Standing[]): boolean {
  const before = deckOf(plan)(shape);
  if (!before || !used.length) return true;
  const after = before.without(
    standing.flatMap(({ at, blocking, width = 1 }) =>
      blocking ? solidOfBlocker([width, width], { at, turn: 0, mirror: false }, before.margin) : [],
    ),
  );
  const doors = used.map((door) => shape.doors[door]);
  return (
    after.keeps(before, doors) &&
    standing.every(({ at, blocking }) => blocking || after.leads(doors[0], at) || !before.leads(doors[0], at))
  );
}

/** Which doors of a module its drawn blockers leave joined. Undefined if they part none. */
export function crossingsInBoxes(plan: Plan, { shape }: Variant): Crossings | undefined {
  const { doors, objects } = shape;
  if (!objects.some(({ actor }) => bars(plan, actor))) return undefined;
  const [before, after] = [emptyDeck(plan)(shape), deckOf(plan)(shape)];
  if (!before || after!.keeps(before, doors)) return undefined;
  const joined = (from: number, to: number) =>
    after!.joins(doors[from], doors[to]) || !before.joins(doors[from], doors[to]);
  return { free: false, reaches: joined, safe: joined, isBarred: (door) => !joined(door, door) };
}
