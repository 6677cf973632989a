// Aligned floors lie within one `bounds` together.
import { type Point, tidyVec, TOLERANCE, type Vec } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import type { Level } from '../../../model/level.ts';
import type { Plan } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import { type Portal, portalRulesOf, type SharedFootprint } from '../rules.ts';
import type { PortalRule } from '../schema.ts';

/** In metres, from one floor of cells to the next. */
const STOREY = 4;

const byAxis = (value: (axis: number) => number): Point => [value(0), value(1)];

const heightOf = ({ size, terrain, unit }: Level) => terrain?.max ?? (size[2] || STOREY / unit);

/** The most that a level and the floors before it may span. Land has no `bounds`, and is its own footprint. */
function boundsFor({ layout }: Plan, footprint?: SharedFootprint, level?: Level): Point | undefined {
  const own = level?.terrain ? level.size : (layout as { bounds?: number[] }).bounds;
  const covered = (axis: number) => (footprint ? footprint.max[axis] - footprint.min[axis] : 0);
  return footprint?.bounds ?? (own && byAxis((axis) => Math.max(own[axis], covered(axis))));
}

/** How far a level may reach from its start, towards the least coordinates and towards the greatest. */
export function leewayOf(plan: Plan, footprint: SharedFootprint) {
  const bounds = boundsFor(plan, footprint) ?? [Infinity, Infinity];
  return {
    bounds,
    before: byAxis((axis) => bounds[axis] - footprint.max[axis]),
    after: byAxis((axis) => bounds[axis] + footprint.min[axis]),
  };
}

/** Whether a level keeps within the footprint if it starts at this point, or at some point from there to `last`. */
export function fitsFrom(plan: Plan, footprint: SharedFootprint, size: Vec, start: number[], last = start): boolean {
  const { bounds, before, after } = leewayOf(plan, footprint);
  return [0, 1].every(
    (axis) =>
      size[axis] <= bounds[axis] + TOLERANCE &&
      start[axis] <= before[axis] + TOLERANCE &&
      size[axis] - last[axis] <= after[axis] + TOLERANCE,
  );
}

/** What the level behind a portal has to keep to. */
export function footprintBehind(
  plan: Plan,
  level: Level,
  { at }: Pick<Portal, 'at'>,
  { align }: PortalRule,
): SharedFootprint {
  const shared = level.entrance?.footprint;
  const bounds = boundsFor(plan, shared, level);
  let min = byAxis((axis) => Math.min(0, shared ? level.start![axis] + shared.min[axis] : 0));
  let max = byAxis((axis) => Math.max(level.size[axis], shared ? level.start![axis] + shared.max[axis] : 0));
  // Floors that know nothing of each other cannot both take what is left, so it is shared out now.
  if (bounds && portalRulesOf(plan).filter(([, rule]) => rule.align).length > 1) {
    min = byAxis((axis) => min[axis] - Math.floor((bounds[axis] - max[axis] + min[axis]) / 2));
    max = byAxis((axis) => min[axis] + bounds[axis]);
  }
  const fromPortal = (corner: Point) => tidyVec(byAxis((axis) => corner[axis] - at[axis])).slice(0, 2) as Point;
  const lies = align === 'over' ? align : 'under';
  const height = lies === 'over' ? heightOf(level) : (level.terrain?.min ?? 0);
  return { at: [...at], height, lies, min: fromPortal(min), max: fromPortal(max), ...(bounds && { bounds }) };
}

/** Where an aligned level's (0, 0, 0) lies in the level that leads to it. */
export function originOf(level: Level): Vec | undefined {
  const { start, entrance } = level;
  if (!entrance?.footprint || !start) return undefined;
  const { at, height, lies } = entrance.footprint;
  return tidyVec([at[0] - start[0], at[1] - start[1], lies === 'over' ? height : height - heightOf(level)]);
}

/** In cells: half a large room. A small footprint can spare only a share of its side: its middle, or all but its rim. */
const MARGIN = 12;
const MARGIN_SHARES = { middle: 3 / 8, rim: 1 / 8 };

/** By axis, the shared `bounds`, and how far the level behind a portal at this point can reach on its nearer side. */
function marginsAt(plan: Plan, level: Level, at: Vec, rule: PortalRule): { side: number; margin: number }[] {
  const { bounds, min, max } = footprintBehind(plan, level, { at }, rule);
  // Seen from the side, a portal stands at the foot of its room, and so does the start behind it.
  const sides = bounds?.slice(0, plan.view === 'side' ? 1 : 2) ?? [];
  return sides.map((side, axis) => ({ side, margin: Math.min(MARGIN, side - Math.max(max[axis], -min[axis])) }));
}

/** The further from the edges of the shared `bounds`, the more ways the level behind a portal has to go. */
export const roomAt = (...place: Parameters<typeof marginsAt>) => sum(marginsAt(...place).map(({ margin }) => margin));

/** Whether a portal at this point leaves the level behind it room for its first pieces on every side. */
export function leavesRoom(plan: Plan, level: Level, at: Vec, rule: PortalRule, isChoosy: boolean): boolean {
  const [margins, { leastSize, grid }] = [marginsAt(plan, level, at, rule), regionOf(plan)];
  // A level that fills the bounds cannot slide up to a ledge. Where this one starts shows how high its floors lie.
  if (margins.length && plan.view === 'side' && leastSize && grid && level.start && (at[1] - level.start[1]) % grid[1])
    return false;
  const share = MARGIN_SHARES[isChoosy ? 'middle' : 'rim'];
  return margins.every(({ side, margin }) => margin >= Math.min(MARGIN, side * share));
}
