// Each level is made alone, and the whole must not strand the player. So whatever another level may send the player back
// for is a hub: a point that they can get to from everywhere, whatever they have done.
import { outOfBudget } from '../../core/diagnostics.ts';
import type { Vec } from '../../core/geometry.ts';
import { at as atRule, tooLarge } from '../../layouts/shared/faults.ts';
import type { Stage } from '../../model/job.ts';
import { type Actor, type Level, pickupsIn } from '../../model/level.ts';
import { moduleOf } from '../../model/modules.ts';
import { derivePlan, type Plan } from '../../model/plan.ts';
import { reachOf } from '../../play/crossings.ts';
import { keyOfAbility } from '../../play/progress/inventory.ts';
import { type Maze, mazeOf } from '../../play/progress/maze.ts';
import { linkPassages } from '../../play/progress/passages.ts';
import { IN_HAND, type Key, play } from '../../play/progress/play-through.ts';
import { misfitOf } from '../player/misfit.ts';
import type { waysBack } from './on-foot.ts';
import { withBrought } from './rules/brought.ts';
import { type Hub, hubsOf, includesPickup } from './rules.ts';

/** The keys and abilities that a player can get who has nothing to carry through a portal. */
export function withoutCarried(level: Level): Actor[] {
  const dependent = level.portals?.flatMap(({ carry = level.entrance?.carry, fetch = [] }) => (carry ? fetch : []));
  return pickupsIn(level).filter((pickup) => !includesPickup(dependent, pickup));
}

export const keysInZones = (maze: Maze, level: Level, pickups: Actor[]): Key[] =>
  pickups.map((pickup) => ({
    lock: pickup.opens ?? keyOfAbility(pickup.gives!),
    zone: pickup.in === level.path[0] && !level.elsewhere?.includes(pickup) ? IN_HAND : maze.zoneOf[pickup.in!],
  }));

function isHub(plan: Plan, level: Level, { at, in: piece }: { at: Vec; in?: number }, pickups: Actor[]): boolean {
  if (level.links.some(({ lock, oneWay, secret }) => lock ?? oneWay ?? secret)) {
    const maze = mazeOf(level.pieces.length, linkPassages(level), level.path[0], [piece!], level);
    const keys = keysInZones(maze, level, pickups);
    const { stranded, gaveUp } = play(maze, keys, true);
    if (gaveUp || stranded.size) return false;
    if (maze.hasSecrets && !play(maze, keys, false).seen.has(maze.zoneOf[piece!])) return false;
  }
  if (!plan.player || !reachOf(plan, level)) return true;
  return !moduleOf<typeof waysBack>(plan, 'waysBack').faultOnWayTo(plan, level, at, pickups);
}

export const hubStage: Stage = {
  name: 'ways-back',
  phase: 'clutter',
  after: ['scatter', 'props', 'prefabs', 'overflow', 'unblocked', 'unblocked-gates'],
  run({ plan }, level) {
    const [all, independent] = [pickupsIn(level), withoutCarried(level)];
    const holds = (hub: Hub) =>
      isHub(plan, level, hub, all) &&
      (!hub.isCarried || independent.length === all.length || isHub(plan, level, hub, independent));
    const lost = hubsOf(level).find((hub) => !holds(hub));
    if (!lost) return undefined;
    const help = 'leave a way back from each drop and one-way link, or let nothing be needed across the portal';
    const message = `in every layout that was tried, the player could be cut off from ${lost.title}`;
    return outOfBudget('no-way-back', message, atRule(plan, 'layout', help));
  },
};

/** The level is surveyed for each set of them. */
const MOST_BROUGHT = 8;

export const broughtStage: Stage = {
  name: 'brought-abilities',
  phase: 'clutter',
  after: ['ways-back'],
  run(job, level) {
    const brought = reachOf(job.plan, level) && withBrought(job.plan, level);
    if (!brought) return undefined;
    const { gifts } = brought;
    const count = new Set(gifts.map(({ gives }) => gives)).size;
    if (count > MOST_BROUGHT) {
      const help = 'name some in `carry` or `fetch`, and list those under `abilities`';
      return tooLarge(`other levels give ${count} abilities`, MOST_BROUGHT, atRule(job.plan, 'player', help));
    }
    const [plan, pickups] = [job.equip(brought.plan), [...pickupsIn(level), ...gifts]];
    for (const at of [level.goal!, ...hubsOf(level).map((hub) => hub.at)]) {
      const fault = moduleOf<typeof waysBack>(job.plan, 'waysBack').faultOnWayTo(plan, level, at, pickups);
      if (fault) return misfitOf(job, level, fault);
    }
  },
};

/** So many layouts may have drops, round which a loop may well lead back. */
const WITH_DROPS = 4;

/** The plan for the next layout, once chance has not given a level whose hubs are in reach. */
export function withoutDrops(plan: Plan, level: Level, tried: number): Plan | undefined {
  const hasHubs =
    level.entrance?.returns ?? level.portals?.some(({ carry, fetch, mission }) => carry ?? fetch ?? mission);
  if (!hasHubs || !plan.player || plan.twoWay || tried < WITH_DROPS) return undefined;
  return derivePlan(plan, 'two-way', () => ({ twoWay: true as const }));
}
