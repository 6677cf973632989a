import type { Coordinates } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import { memo } from '../core/memo.ts';
import type { Terrain } from '../layouts/terrain/rules.ts';
import { gradeOf, walkableSlope } from '../model/land.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { siteSolids, type Solid } from '../space/site-solids.ts';

/** The left, top, right and bottom of a part of the map. */
type Box = number[];

/** Where a player can be on a terrain, sample by sample. */
export interface LandWalking {
  /** 1 for each sample in something solid. */
  solid: Uint8Array;
  /** In the units of the samples: the most that one step climbs, and the lowest dry ground. */
  rise: number;
  shore: number;
  /** Dry, and in nothing solid. */
  canStand(sample: number): boolean;
  /** Between samples side by side. */
  canStep(from: number, to: number): boolean;
}

/** Grown by half a cell, so that a thin wall does not slip between samples a cell apart. */
const grownSolids = (plan: Plan, level: Level) => siteSolids(plan, level, 0.5);

const solidsOf = memo((level: Level) => memo((plan: Plan) => grownSolids(plan, level)));

/** The solids of each site's piece, once for all who ask about one level. */
export const solidsOnLand = (plan: Plan, level: Level) => solidsOf(level)(plan);

function markSolid(solid: Uint8Array, { columns, rows, spacing }: Terrain, { min, max, holds }: Solid): void {
  const left = Math.max(0, Math.ceil(min[0] / spacing));
  for (let row = Math.max(0, Math.ceil(min[1] / spacing)); row < rows && row * spacing <= max[1]; row++) {
    for (let column = left; column < columns && column * spacing <= max[0]; column++)
      if (holds(column * spacing, row * spacing)) solid[row * columns + column] = 1;
  }
}

export function walkingOn(plan: Plan, level: Level, solids = grownSolids(plan, level)): LandWalking {
  const { heights, spacing, min, max, water = -Infinity } = level.terrain!;
  const perCell = 65535 / (max - min);
  const [rise, shore] = [gradeOf(walkableSlope(plan)) * spacing * perCell, (water - min) * perCell];
  const solid = new Uint8Array(heights.length);
  for (const each of [...solids.values()].flat()) markSolid(solid, level.terrain!, each);
  return {
    solid,
    rise,
    shore,
    canStand: (sample) => heights[sample] >= shore && !solid[sample],
    canStep: (from, to) => Math.abs(heights[from] - heights[to]) <= rise,
  };
}

const known = memo((level: Level) => memo((plan: Plan) => walkingOn(plan, level, solidsOnLand(plan, level))));

/** `walkingOn`, once for all who ask about one level. */
export const landWalking = (plan: Plan, level: Level) => known(level)(plan);

const [OPEN, SHUT, REACHED] = [0, 1, 2];

/** The samples of a box that can be walked to from some points, without leaving it. They have a shut border. */
export class LandReach {
  private readonly spacing: number;
  /** The sample at the corner of the border. */
  private readonly left: number;
  private readonly top: number;
  private readonly width: number;
  private readonly states: Uint8Array;

  constructor(plan: Plan, level: Level, from: Coordinates[], box: Box = [0, 0, level.size[0], level.size[1]]) {
    const { heights, columns, spacing } = level.terrain!;
    const { solid, rise, shore } = landWalking(plan, level);
    const [left, top, right, bottom] = box.map((along) => Math.round(along / spacing));
    const width = right - left + 3;
    this.spacing = spacing;
    this.left = left - 1;
    this.top = top - 1;
    this.width = width;
    const states = (this.states = new Uint8Array(width * (bottom - top + 3)).fill(SHUT));
    const ground = new Uint16Array(states.length);
    for (let row = top, place = width + 1; row <= bottom; row++, place += width) {
      states.set(solid.subarray(row * columns + left, row * columns + right + 1), place);
      ground.set(heights.subarray(row * columns + left, row * columns + right + 1), place);
    }
    const starts = from.map(([x, y]) => this.placeOf(x, y));
    const open = starts.filter((place) => states[place] === OPEN && ground[place] >= shore);
    for (const place of open) states[place] = REACHED;
    // Along the row last, and so first off the stack, which keeps to neighbouring memory.
    const steps = Int32Array.of(width, -width, 1, -1);
    while (open.length) spread(states, ground, steps, rise, shore, open);
  }

  has(x: number, y: number): boolean {
    return this.states[this.placeOf(x, y)] === REACHED;
  }

  /** Any point outside the box gives a place in the border. */
  private placeOf(x: number, y: number): number {
    const { spacing, width } = this;
    const row = clamp(Math.round(y / spacing) - this.top, 0, this.states.length / width - 1);
    return row * width + clamp(Math.round(x / spacing) - this.left, 0, width - 1);
  }
}

/** Walks on from a few of the `open` places. A long loop would be compiled twice: as it runs, and for the next call. */
function spread(
  states: Uint8Array,
  ground: Uint16Array,
  steps: Int32Array,
  rise: number,
  shore: number,
  open: number[],
) {
  for (let left = 100; left > 0 && open.length; left--) {
    const place = open.pop()!;
    for (let side = 0; side < 4; side++) {
      const next = place + steps[side];
      if (states[next] !== OPEN || ground[next] < shore || Math.abs(ground[next] - ground[place]) > rise) continue;
      states[next] = REACHED;
      open.push(next);
    }
  }
}

const fromStart = memo((level: Level) =>
  memo((plan: Plan) => {
    const reach = level.start && new LandReach(plan, level, [level.start]);
    if (reach) return (x: number, y: number) => reach.has(x, y);
    const { columns, spacing } = level.terrain!;
    const { canStand } = landWalking(plan, level);
    return (x: number, y: number) => canStand(Math.round(y / spacing) * columns + Math.round(x / spacing));
  }),
);

/** Whether a point of a terrain can be walked to from the start; or without one, be stood on. */
export const walkableLand = (plan: Plan, level: Level) => fromStart(level)(plan);
