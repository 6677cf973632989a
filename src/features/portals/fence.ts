// Keeps the search of an aligned level near enough to its start, so that few layouts are thrown away afterwards.
import { type Bounds, boundsAround, placePoint, rectangle } from '../../core/geometry.ts';
import { endAreasOf } from '../../layouts/assemble/rules/edits.ts';
import type { Job } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { leewayOf } from './rules/footprint.ts';
import type { SharedFootprint } from './rules.ts';

/** What is placed so far, and where in its first piece the start could be. */
interface Spread {
  hull: Bounds;
  start?: Bounds;
}

function boxOf(plan: Plan, placement: Placement): Bounds {
  const [width, height] = pieceOf(plan, placement).shape.size;
  return boundsAround(rectangle(0, 0, width, height).map((corner) => placePoint(placement, corner)));
}

/** Its socket, or else the middle half of the piece, where there is mostly floor. */
function startIn(plan: Plan, placement: Placement): Bounds {
  const { size, sockets } = pieceOf(plan, placement).shape;
  const mark = sockets.find(({ tags }) => tags.includes('start'));
  const points = mark ? [mark.at] : rectangle(size[0] / 4, size[1] / 4, 0.75 * size[0], 0.75 * size[1]);
  return boundsAround(points.map((point) => placePoint(placement, point)));
}

/** The job with the footprint among its rules. Only routes and graphs place piece by piece, so only they gain by it. */
export function fenced(job: Job, footprint: SharedFootprint): Job {
  const { plan, accept: ofGame } = job;
  const [first] = endAreasOf(plan.layout);
  const { bounds, before, after } = leewayOf(plan, footprint);
  if (first === undefined || bounds[0] === Infinity) return job;
  const spreads = new WeakMap<Placement, Spread>();
  const accept: Job['accept'] = (placement, placed) => {
    const so = spreads.get(placed.at(-1)!);
    const box = boxOf(plan, placement);
    const hull = so ? boundsAround([box.min, box.max, so.hull.min, so.hull.max]) : box;
    const isFirst = placement.area === first && (placement.role === 'path' || placement.role === 'room');
    const start = so?.start ?? (isFirst ? startIn(plan, placement) : undefined);
    spreads.set(placement, { hull, start });
    const fits = (axis: number) =>
      hull.max[axis] - hull.min[axis] <= bounds[axis] &&
      (!start || (start.min[axis] - hull.min[axis] <= before[axis] && hull.max[axis] - start.max[axis] <= after[axis]));
    return fits(0) && fits(1) && (ofGame?.(placement, placed) ?? true);
  };
  return { ...job, accept: Object.assign(accept, !ofGame && { isBounds: true }) };
}
