// The floor of a module, sampled finely enough to tell whether a body gets past what stands on it.
import { boundsAround, nestPose, type Pose, SIDES, TOLERANCE, type Vec } from '../core/geometry.ts';
import { regionFrom } from '../core/grid/regions.ts';
import { memo, own } from '../core/memo.ts';
import type { Piece } from '../model/piece.ts';
import { memoByStem, type Plan } from '../model/plan.ts';
import { type Box, boxCorners, type Door, type Shape } from '../model/shape.ts';
import type { Crossings } from '../play/crossings.ts';
import { bars } from './blockers.ts';
import { heightsOver } from './clear-floor.ts';
import { distanceToDoor } from './door-distance.ts';
import { furnitureOf, type Holder } from './furniture.ts';
import { type Solid, solidOfBox } from './site-solids.ts';
import { centreOf, emptyGrid, type Grid } from './spots/grid.ts';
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
    const half = door.width / 2 + depth;
    return this.samplesIn([x - half, y - half], [x + half, y + half]).filter(
      (sample) => distanceToDoor(centreOf(this.grid, sample), clear) <= depth,
    );
  });

  private readonly reachFrom = memo((door: Door) =>
    regionFrom(this.grid.cells, this.grid.width, this.thresholdOf(door)),
  );

  joins = (from: Door, to: Door) => this.thresholdOf(to).some((sample) => this.reachFrom(from)[sample]);

  /** Whether a player who comes in by the door gets to within arm's length of a point. */
  leads(from: Door, [x, y]: Vec): boolean {
    const arm = this.margin + this.grid.step;
    return this.samplesIn([x - arm, y - arm], [x + arm, y + arm]).some((sample) => this.reachFrom(from)[sample]);
  }

  /** Whether there is still floor, and all the ways between these doors that an earlier deck had. */
  keeps = (before: Deck, doors: Door[]) =>
    this === before ||
    (this.grid.cells.includes(1) &&
      doors.every((from) => doors.every((to) => this.joins(from, to) || !before.joins(from, to))));

  /** Those where the body fits. */
  private samplesIn(min: readonly number[], max: readonly number[]): number[] {
    const { grid } = this;
    const { origin, step, width, cells } = grid;
    const rangeOf = (axis: number, count: number) => [
      Math.max(0, Math.ceil((min[axis] - origin[axis]) / step - 0.5)),
      Math.min(count - 3, Math.floor((max[axis] - origin[axis]) / step - 0.5)),
    ];
    const [[left, right], [top, bottom]] = [rangeOf(0, width), rangeOf(1, cells.length / width)];
    const samples: number[] = [];
    for (let row = top + 1; row <= bottom + 1; row++) {
      for (let sample = row * width + left + 1; sample <= row * width + right + 1; sample++)
        if (cells[sample]) samples.push(sample);
    }
    return samples;
  }

  without(solids: Solid[]): Deck {
    const covered = solids.flatMap(({ min, max, holds }) =>
      this.samplesIn(min, max).filter((sample) => {
        const at = centreOf(this.grid, sample);
        return holds(at[0], at[1]);
      }),
    );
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
  const isInside = (at: Vec, by: number) => boxes.some((box) => insetIn(box, at) > by);
  const fits = (at: Vec) =>
    isInside(at, margin) ||
    SIDES.every((side) => isInside([at[0] + side[0] * margin, at[1] + side[1] * margin, z], -TOLERANCE));
  grid.cells = grid.cells.map((_, sample) => Number(fits(centreOf(grid, sample))));
  return new Deck(plan, shape, grid, margin);
}

const emptyDeck = memoByStem((plan: Plan) =>
  memo((shape: Shape): Deck | undefined => {
    const { boxes, z } = storeyOf(shape);
    if (plan.view !== 'top' || !boxes.length) return undefined;
    const [empty, { floor, doors }] = [deckOver(plan, shape, boxes, z), shape];
    if (!floor) return empty;
    const { min, max } = boundsAround(boxes.flatMap(boxCorners));
    const clear = empty.without([{ min, max, holds: (x, y) => !heightsOver(floor, [x, y]).length }]);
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
