// The cells that actors with `blocks` close: to the player, to the route and to the nav grid alike.
import type { Point, Vec } from '../core/geometry.ts';
import { own } from '../core/memo.ts';
import type { View } from '../model/directions.ts';
import type { Actor } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { scopesOf, spawnId } from '../model/scopes.ts';

export const blocks = (plan: Plan, actor: string) => own(plan.actors, actor)?.blocks ?? false;

/** A point in the cell that an actor fills. It touches a surface at `at`, and in side view stands on it. */
export function seatOf(view: View, at: readonly number[], normal?: Vec): Point {
  if (normal) return [at[0] + normal[0] / 2, at[1] + normal[1] / 2];
  return [at[0], at[1] - (view === 'side' ? 0.01 : 0)];
}

/** A square of floor or a run along a surface. What stands before or behind the player's ribbon fills nothing. */
export function cellsFilled(view: View, { at, normal }: Pick<Actor, 'at' | 'normal'>, width = 1): Point[] {
  if (view === 'side' && Math.abs(at[2]) >= 0.1) return [];
  const [x, y] = seatOf(view, at, normal);
  const [outX, outY] = normal ?? [0, view === 'side' ? -1 : 0];
  const isFlat = !outX && !outY;
  // Along a surface, a twentieth of the width is let go.
  const half = Math.max(0, Math.ceil(((isFlat ? width : 0.95 * width) - 1) / 2));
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

/** The cells that those of these actors that block fill. */
export const blockedCells = (plan: Plan, actors: Actor[]): Point[] =>
  actors.flatMap((actor) => (blocks(plan, actor.actor) ? cellsFilled(plan.view, actor, widthOf(plan, actor)) : []));

/** A blocker that the designer drew may bar the way on purpose, as a gate does. No other may. */
export const placedBlockers = (plan: Plan, actors: Actor[]) =>
  blockedCells(
    plan,
    actors.filter(({ source }) => source !== 'drawn'),
  );
