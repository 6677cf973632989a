import type { Body, Legs } from './body.ts';
import type { RunField } from './field.ts';
import type { Leeway } from './leeway.ts';
import { firstRunFrom, holds, intersect, NO_RUNS, type Runs, TOUCH, unite } from './runs.ts';

/** A stretch of one line on which the body can stay, and move from end to end. */
export interface Tread {
  /** On `steep` ground it slides, and from a `kick` it must jump at once. A `mark` only notes that the body came by. */
  kind: 'ground' | 'steep' | 'ladder' | 'wall' | 'crawl' | 'kick' | 'mark';
  line: number;
  low: number;
  high: number;
}

export const isPlace = ({ kind }: Tread) => kind !== 'steep' && kind !== 'mark';

/** Whether the body is against something on that side. */
export const isStopped = (free: Runs, x: number, side: number) => !holds(free, x + side * 3 * TOUCH);

/** Of the borne run at `i`. Where a slope curves into a steep one, its last tread is walkable only on average. */
function isSteep(room: Leeway, line: number, i: number, narrowest: number, mayBeBrink: boolean): boolean {
  const [low, high] = [room.borne[line][i], room.borne[line][i + 1]];
  if (!(high - low < 2 * narrowest)) return false;
  const fallsRight = isStopped(room.free[line], low, -1);
  if (fallsRight === isStopped(room.free[line], high, 1)) return false;
  if (high - low < narrowest || !mayBeBrink) return high - low < narrowest;
  return [1, -1].some((down) => {
    const [runs, end] = [room.borne[line + down], fallsRight === down > 0 ? high : low];
    return holds(runs, end) && isSteep(room, line + down, firstRunFrom(runs, end - TOUCH), narrowest, false);
  });
}

export function wallHolds(
  legs: Legs,
  { halfWidths, radius }: Body,
  field: RunField,
  { free }: Leeway,
  line: number,
): Tread[] {
  return free[line].flatMap((x, end): Tread[] => {
    const side = end % 2 ? 1 : -1;
    const isCeiling =
      !holds(free[line - 1], x - side * legs.lean) && holds(free[line + 1], x + side * (legs.lean + 3 * TOUCH));
    const hurts = halfWidths.some((_, up) => holds(field.hazards[line - 1 - up], x + side * radius));
    return isCeiling || hurts ? [] : [{ kind: 'wall', line, low: x, high: x }];
  });
}

/** The treads of one line, in no order. */
export function treadsOnLine(body: Body, field: RunField, room: Leeway, line: number): Tread[] {
  const { legs } = body;
  const [free, borne] = [room.free[line], room.borne[line]];
  const treads: Tread[] = [];
  for (let i = 0; i < borne.length; i += 2) {
    const [low, high] = [borne[i], borne[i + 1]];
    treads.push({ kind: legs && isSteep(room, line, i, legs.narrowest, true) ? 'steep' : 'ground', line, low, high });
  }
  if (!legs || !free.length) return treads;
  const [above, below] = [field.ladders[line - 1], field.ladders[line]];
  const rungs = above.length || below.length ? intersect(unite([...above, ...below]), free) : NO_RUNS;
  for (let i = 0; i < rungs.length; i += 2) treads.push({ kind: 'ladder', line, low: rungs[i], high: rungs[i + 1] });
  return legs.climbs ? [...treads, ...wallHolds(legs, body, field, room, line)] : treads;
}
