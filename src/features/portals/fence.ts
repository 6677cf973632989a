// Keeps the search of an aligned level near enough to its start, so that few layouts are thrown away afterwards.
import type { Diagnostic } from '../../core/diagnostics.ts';
import { type Bounds, boundsAround, placePoint, rectangle } from '../../core/geometry.ts';
import type { Stepper } from '../../core/stepper.ts';
import { endAreasOf } from '../../layouts/assemble/rules/edits.ts';
import type { ProofJob } from '../../layouts/assemble/solve.ts';
import { type Job, LayoutError } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import { layoutKindOf } from '../../model/modules.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { boxCorners } from '../../model/shape.ts';
import { leewayOf } from './rules/footprint.ts';
import type { SharedFootprint } from './rules.ts';

/** What is placed so far, and where in its first piece the start could be. */
interface Spread {
  hull: Bounds;
  start?: Bounds;
}

export function boxOfPlaced(plan: Plan, placement: Placement): Bounds {
  const { size, boxes } = pieceOf(plan, placement).shape;
  const corners = boxes?.flatMap(boxCorners) ?? rectangle(0, 0, size[0], size[1]);
  return boundsAround(corners.map((corner) => placePoint(placement, corner)));
}

/** From the edge of a piece to the middle of the first cell behind its wall. */
const BEHIND_WALL = 1.5;

/** Its socket, or else the middle half of the piece, where there is mostly floor; and more, if there is little `room`. */
function startIn(plan: Plan, placement: Placement, { min, max }: Bounds, room: number[]): Bounds {
  const mark = pieceOf(plan, placement).shape.sockets.find(({ tags }) => tags.includes('start'));
  if (mark) return boundsAround([placePoint(placement, mark.at)]);
  const [x, y] = room.map((most, axis) => {
    const side = max[axis] - min[axis];
    return Math.min(most, side / 4, most < side ? BEHIND_WALL : side);
  });
  return boundsAround(rectangle(min[0] + x, min[1] + y, max[0] - x, max[1] - y));
}

/** The job with the footprint among its rules. Only routes and graphs place piece by piece, so only they gain by it. */
export function fenced(job: Job, footprint: SharedFootprint): Job {
  const { plan, accept: ofGame } = job;
  const [first] = endAreasOf(plan.layout);
  const { bounds, before, after } = leewayOf(plan, footprint);
  if (first === undefined || bounds[0] === Infinity) return job;
  const room = before.map((side, axis) => Math.min(side, after[axis]));
  const spreads = new WeakMap<Placement, Spread>();
  const accept: Job['accept'] = (placement, placed) => {
    const so = spreads.get(placed.at(-1)!);
    const box = boxOfPlaced(plan, placement);
    const hull = so ? boundsAround([box.min, box.max, so.hull.min, so.hull.max]) : box;
    const isFirst = placement.area === first && (placement.role === 'path' || placement.role === 'room');
    const start = so?.start ?? (isFirst ? startIn(plan, placement, box, room) : undefined);
    spreads.set(placement, { hull, start });
    const fits = (axis: number) =>
      hull.max[axis] - hull.min[axis] <= bounds[axis] &&
      (!start || (start.min[axis] - hull.min[axis] <= before[axis] && hull.max[axis] - start.max[axis] <= after[axis]));
    return fits(0) && fits(1) && (ofGame?.(placement, placed) ?? true);
  };
  return { ...job, accept: Object.assign(accept, !ofGame && { isBounds: true }) };
}

/** A fenced search proves nothing. So where one fails, this looks whether the level is impossible wherever it starts. */
export function* proofWithoutFence(job: Job): Stepper<Diagnostic[] | undefined> {
  try {
    const trial: ProofJob = { ...job, accept: undefined, watch: undefined, isTrial: true };
    yield* layoutKindOf(job.plan).layOut(trial);
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error;
    if (error.diagnostics[0].kind === 'impossible') return error.diagnostics;
  }
}
