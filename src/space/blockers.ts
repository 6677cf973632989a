// The cells that actors with `blocks` close: to the player, to the route and to the nav grid alike.
import {
  boundsAround,
  placePoint,
  type Point,
  tidyVec,
  TOLERANCE,
  turnVector,
  unplacePoint,
  type Vec,
} from '../core/geometry.ts';
import { own } from '../core/memo.ts';
import type { View } from '../model/directions.ts';
import type { Actor } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { scopesOf, spawnId } from '../model/scopes.ts';

export const blocks = (plan: Plan, actor: string) => Boolean(own(plan.actors, actor)?.blocks);

/** Whether it blocks for good, as a gate does not. */
export const bars = (plan: Plan, actor: string) => own(plan.actors, actor)?.blocks === true;

/** A point in the cell that an actor fills. It touches a surface at `at`, and in side view stands on it. */
export function seatOf(view: View, at: readonly number[], normal?: Vec): Point {
  if (normal) return [at[0] + normal[0] / 2, at[1] + normal[1] / 2];
  return [at[0], at[1] - (view === 'side' ? 0.01 : 0)];
}

/** In side view, what was drawn stands out from its foot whichever way it is turned. */
export const normalOf = (view: View, { normal, source, turn }: Actor): Vec | undefined =>
  normal ??
  (view === 'side' && source === 'drawn' && turn ? tidyVec(turnVector({ turn, mirror: false }, [0, -1])) : undefined);

/** A square of floor or a run along a surface. What stands before or behind the player's ribbon fills nothing. */
export function cellsFilled(view: View, { at, normal }: Pick<Actor, 'at' | 'normal'>, width = 1): Point[] {
  if (view === 'side' && Math.abs(at[2]) >= 0.1) return [];
  const [x, y] = seatOf(view, at, normal);
  const [outX, outY] = normal ?? [0, view === 'side' ? -1 : 0];
  const isFlat = !outX && !outY;
  // Along a surface, a twentieth of the width is let go.
  const half = Math.max(0, Math.ceil(((isFlat ? width : 0.95 * width) - 1) / 2));
  if (!half) return [[Math.floor(x), Math.floor(y)]];
  const offsets = Array.from({ length: 2 * half + 1 }, (_, i) => i - half);
  const points = isFlat
    ? offsets.flatMap((dy) => offsets.map((dx) => [x + dx, y + dy]))
    : offsets.map((along) => [x + along * outY, y - along * outX]);
  return points.map((point) => [Math.floor(point[0]), Math.floor(point[1])]);
}

/** The `spawn` that placed an actor, which its id names, may have given it a width of its own. */
function widthOf(plan: Plan, { id, actor, source }: Actor): number | undefined {
  const scope = source ? undefined : scopesOf(plan).find(({ key }) => id.startsWith(spawnId(actor, key, '')));
  return own(scope?.spawn, actor)?.needs?.width ?? own(plan.actors, actor)?.needs?.width;
}

/** A drawn object may be of any size, and its cells are listed one by one. */
const WIDEST = 1024;

/** The cells whose middles lie in the rectangle of a drawn object, which in side view stands on `at`. */
function cellsCovered(view: View, { at, turn, size }: Actor): Point[] {
  const [width, height] = size!.map((side) => Math.min(side, WIDEST));
  const pose = { at, turn, mirror: false };
  const middle = view === 'side' ? -height / 2 : 0;
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((y) => [(x * width) / 2, middle + (y * height) / 2]));
  const { min, max } = boundsAround(corners.map((corner) => placePoint(pose, corner)));
  const cells: Point[] = [];
  for (let y = Math.floor(min[1]); y < max[1]; y++) {
    for (let x = Math.floor(min[0]); x < max[0]; x++) {
      const [across, down] = unplacePoint(pose, [x + 0.5, y + 0.5]);
      if (Math.max(Math.abs(across) - width / 2, Math.abs(down - middle) - height / 2) < TOLERANCE) cells.push([x, y]);
    }
  }
  return cells;
}

export function cellsOfActor(plan: Plan, actor: Actor): Point[] {
  const filled = cellsFilled(plan.view, { at: actor.at, normal: normalOf(plan.view, actor) }, widthOf(plan, actor));
  return filled.length && actor.size ? [...filled, ...cellsCovered(plan.view, actor)] : filled;
}

/** The cells that those of these actors that block fill. */
export const blockedCells = (plan: Plan, actors: Actor[]): Point[] =>
  actors.flatMap((actor) => (blocks(plan, actor.actor) ? cellsOfActor(plan, actor) : []));

/** Those that were drawn are part of their pieces, unless they are gates: see `barriers.ts`. */
export const placedBlockers = (plan: Plan, actors: Actor[]): Point[] =>
  actors.flatMap((actor) =>
    actor.source !== 'drawn' && blocks(plan, actor.actor) ? cellsFilled(plan.view, actor, widthOf(plan, actor)) : [],
  );
