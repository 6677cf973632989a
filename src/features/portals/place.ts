// Gives each portal its place.
import { isFailure, outOfBudget } from '../../core/diagnostics.ts';
import { distance, unplacePoint, type Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { byText } from '../../core/words.ts';
import { at as atRule } from '../../layouts/shared/faults.ts';
import { blaming, type Job, type Stage } from '../../model/job.ts';
import type { Actor, Level, LevelDoor, Link } from '../../model/level.ts';
import { moduleOf } from '../../model/modules.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { openPieces, regionOf } from '../../model/region.ts';
import { reachOf } from '../../play/crossings.ts';
import { exitsOf, soonest } from '../../play/progress/passages.ts';
import { type Ground, groundOf, type Room } from '../../space/spots/ground.ts';
import { actorAt, ELBOW_ROOM } from '../../space/spots/index.ts';
import { spotAt } from '../../space/spots/table.ts';
import { KEY_ACTOR } from '../locks/rules.ts';
import { siteGroundOf } from '../missions/ground.ts';
import type { placeOnLand } from '../spawn/land.ts';
import type { SpawnOrder } from '../spawn/orders.ts';
import { checkPortals } from './check.ts';
import { checkCarried, checkReturn } from './check-return.ts';
import { pickupsNamed } from './rules/crossing.ts';
import {
  bundleOfRule,
  hasObjectives,
  nameOfPickup,
  type Pickup,
  type Portal,
  PORTAL_ACTOR,
  portalActorId,
  portalRulesOf,
} from './rules.ts';
import { leavesRoom, roomAt } from './rules/footprint.ts';
import type { PortalRule } from './schema.ts';
import { type FreeSpot, freeSpots, needsOfArt } from './spots.ts';

/** In cells. A door's own art may keep a portal off the first row of floor. */
const DOORSTEP = 1.51;

/** So many layouts are tried for one whose aligned portals have much room around them, and as many for some. */
const CHOOSY_FOR = 8;

type Stand = FreeSpot & Pick<Portal, 'door'>;

/**
 * The pieces in which it may stand, the best first: from the end of the path backwards, and then its side ways.
 * One that something is fetched from must come before what needs it, so its order is the reverse, and what
 * lies behind a secret or such a lock comes last.
 */
function piecesOf(plan: Plan, level: Level, rule: PortalRule, random: Random): number[] {
  const { pieces, path } = level;
  const area = rule.in ?? pieces[path.at(-1)!]?.area;
  const inOrder = new Set([...path.toReversed(), ...random.shuffle(openPieces(plan, level))]);
  const within = [...inOrder].filter(
    (index) => (area === undefined || pieces[index].area === area) && !['cap', 'corridor'].includes(pieces[index].role),
  );
  if (!rule.fetch?.length) return within;
  const waysOut = (piece: number) => level.links.filter(({ from, to }) => from === piece || to === piece).length;
  const isOpen = ({ secret, lock }: Link) => !secret && !rule.fetch!.includes(lock!);
  const inSight = soonest(exitsOf(level), path.slice(0, 1), ({ link }) => isOpen(level.links[link!]));
  const rankOf = (piece: number) =>
    !inSight.has(piece) ? Infinity : path.includes(piece) ? level.links.length + 1 : waysOut(piece);
  return within.reverse().sort((a, b) => Math.sign(rankOf(a) - rankOf(b)) || 0);
}

/** Whether a portal is the way on: it alone stands where the path ends. */
function endsPath(plan: Plan, { pieces, path, terrain }: Level, piece: number): boolean {
  if (terrain || piece !== path.at(-1)) return false;
  return portalRulesOf(plan).filter(([, rule]) => (rule.in ?? pieces[piece].area) === pieces[piece].area).length === 1;
}

function isBefore(plan: Plan, { at: door, facing, width, depth = 1 }: LevelDoor, at: Vec): boolean {
  const [dx, dy] = [door[0] - at[0], door[1] - at[1]];
  const [along, across] = [dx * facing[0] + dy * facing[1], Math.abs(dx * facing[1] - dy * facing[0])];
  const isLevel = plan.view === 'side' || Math.abs(door[2] - at[2]) < 0.5;
  return isLevel && along > 0 && along <= depth + DOORSTEP && across <= width / 2 + 0.01;
}

function atDoors(ground: Ground, room: Room, type: PortalRule['door'], random: Random): Stand[] {
  const { plan, level } = ground;
  const spots = freeSpots(ground, room, {});
  const stands = level.doors.flatMap((each, door) => {
    const isSpare = each.piece === room.index && each.link === undefined && !each.facing[2];
    if (!isSpare || (type !== true && each.type !== type) || level.portals?.some((other) => other.door === door))
      return [];
    const before = spots.filter(({ at }) => isBefore(plan, each, at));
    return before.length
      ? { ...before.sort((a, b) => distance(a.at, each.at) - distance(b.at, each.at))[0], door }
      : [];
  });
  return random.shuffle(stands);
}

/** The places that suit a portal in a piece, the best first. */
function standsIn(ground: Ground, room: Room, rule: PortalRule, isOnward: boolean, random: Random): Stand[] {
  const { plan, level } = ground;
  if (rule.door !== undefined) return atDoors(ground, room, rule.door, random);
  if (rule.socket) return random.shuffle(freeSpots(ground, room, { tags: rule.socket }));
  const needs = needsOfArt(plan, rule.art);
  let spots = freeSpots(ground, room, needs);
  // Nobody passes through a dead end, so there its own doorway will do.
  if (!spots.length && room.doors.size === 1 && !regionOf(plan).overlap) spots = freeSpots(ground, room, needs, true);
  if (isOnward) {
    const goal = level.goal!;
    const isDrawn = level.actors.some(({ source, at }) => source === 'drawn' && distance(at, goal) === 0);
    if (isDrawn) return [{ spot: spotAt(room.interior, unplacePoint(room.pose, goal)), at: goal }];
    return spots.sort((a, b) => distance(a.at, goal) - distance(b.at, goal));
  }
  const others = [level.start, level.goal, ...(level.portals ?? []).map(({ at }) => at)];
  const isCramped = ({ spot, at }: FreeSpot) =>
    Number(spot.lastResort || others.some((other) => other && distance(other, at) < ELBOW_ROOM));
  return random.shuffle(spots).sort((a, b) => isCramped(a) - isCramped(b));
}

type Accept = (at: Vec) => boolean;

interface Placed extends Pick<Portal, 'door' | 'onward'> {
  actor: Actor;
}

function inPieces(plan: Plan, level: Level, rule: PortalRule, random: Random, accept?: Accept): Placed | undefined {
  const [ground, reach] = [groundOf(plan, level), reachOf(plan, level)];
  for (const piece of piecesOf(plan, level, rule, random)) {
    const [room, isOnward] = [ground.room(piece), endsPath(plan, level, piece)];
    const suits = ({ at }: Stand) =>
      (!level.start || distance(level.start, at) > 0) &&
      (isOnward || !level.goal || distance(level.goal, at) > 0) &&
      (accept?.(at) ?? reach?.has(at) ?? true) &&
      (!isOnward || (reach?.canEnd(at) ?? true));
    const stands = standsIn(ground, room, rule, isOnward, random);
    const roomOf = memo(({ at }: Stand) => roomAt(plan, level, at, rule));
    const stand = (rule.align ? stands.sort((a, b) => roomOf(b) - roomOf(a)) : stands).find(suits);
    if (!stand) continue;
    const actor = actorAt(ground, room, stand.spot, [...stand.at], PORTAL_ACTOR);
    ground.add(room, stand.spot, actor, false, {});
    return { actor, door: stand.door, onward: isOnward || undefined };
  }
}

function onLand(plan: Plan, level: Level, rule: PortalRule, random: Random): Placed | undefined {
  const { sites = [], goal } = level;
  const fromGoal = ({ at }: { at: Vec }) => (goal ? distance(at, goal) : 0);
  const named = sites.filter(({ site }) => site === rule.in);
  const site = rule.in === undefined ? sites.toSorted((a, b) => fromGoal(a) - fromGoal(b))[0] : named[0];
  if (rule.in !== undefined && !site) return undefined;
  const order = {
    actor: PORTAL_ACTOR,
    needs: { apart: needsOfArt(plan, rule.art).width },
    blocks: false,
  } as SpawnOrder;
  const terrain = moduleOf<{ placeOnLand: typeof placeOnLand }>(plan, 'terrain');
  const [actor] = terrain.placeOnLand(plan, level, random, order, site && siteGroundOf(plan, site), () => 1);
  return actor && { actor };
}

/** `accept` stands in for asking whether the player can get there. */
export function placePortal({ plan, stream }: Job, level: Level, id: string, accept?: Accept): Portal | undefined {
  const rule = plan.portals![id];
  const place = level.terrain && !rule.socket ? onLand : inPieces;
  const placed = place(plan, level, rule, stream('layout', 'portal', id), accept);
  if (!placed) return undefined;
  const { actor, door, onward } = placed;
  Object.assign(actor, { id: portalActorId(id), source: 'portal' });
  if (onward) level.goal = [...actor.at];
  const portal: Portal = {
    id,
    at: [...actor.at],
    ...(actor.in !== undefined && { in: actor.in }),
    ...(door !== undefined && { door }),
    ...(rule.carry?.length && { carry: pickupsNamed(plan, rule.carry) }),
    ...(rule.fetch?.length && { fetch: pickupsNamed(plan, rule.fetch) }),
    ...(hasObjectives(bundleOfRule(plan, rule)) && { mission: true as const }),
    ...(onward && { onward }),
  };
  level.portals = [...(level.portals ?? []), portal].sort((a, b) => byText(a.id, b.id));
  return portal;
}

/** Puts a key or ability of another level where the player gets it: at a portal, or else at the start. */
export function noteElsewhere(level: Level, pickup: Pickup, portal?: Portal): void {
  const [name, home] = [nameOfPickup(pickup), portal ? portal.in : level.path.at(0)];
  (level.elsewhere ??= []).push({
    id: `${name}!elsewhere#0`,
    actor: pickup.gives ?? KEY_ACTOR,
    at: [...(portal?.at ?? level.start!)],
    turn: 0,
    ...(home !== undefined && { in: home }),
    ...pickup,
  });
}

export const portalStage: Stage = {
  name: 'portals',
  phase: 'landmarks',
  after: ['entrance', 'abilities'],
  check(plan) {
    const faults = checkPortals(plan);
    if (faults.some(isFailure)) return faults;
    return [
      ...faults,
      ...portalRulesOf(plan).flatMap(([id, rule]) => checkReturn(plan, id, rule) ?? [...checkCarried(plan, id, rule)]),
    ];
  },
  run(job, level) {
    for (const [id, rule] of portalRulesOf(job.plan)) {
      if (level.portals?.some((placed) => placed.id === id) || placePortal(job, level, id)) continue;
      const what = rule.door !== undefined ? 'spare door' : rule.socket ? 'free socket' : 'free floor';
      const help = rule.door !== undefined ? 'use pieces with more doors there' : 'use pieces that have one there';
      const message = `no layout that was tried had ${what === 'free floor' ? what : `a ${what}`} for the portal \`${id}\``;
      const misfit = outOfBudget('portal-does-not-fit', message, atRule(rule, 'in', help));
      const [piece] = piecesOf(job.plan, level, rule, job.stream('layout', 'portal', id));
      return piece === undefined ? misfit : blaming(misfit, pieceOf(job.plan, level.pieces[piece]));
    }
    const cramped = level.portals?.find(({ id, at }) => {
      const rule = job.plan.portals![id];
      return (
        rule.align && job.attempt < 2 * CHOOSY_FOR && !leavesRoom(job.plan, level, at, rule, job.attempt < CHOOSY_FOR)
      );
    });
    if (cramped) {
      const message = `the portal \`${cramped.id}\` lies at the edge of the \`bounds\` that the floors share`;
      return outOfBudget('outside-footprint', message, atRule(job.plan.layout, 'bounds', 'widen `bounds`'));
    }
    const keysIn = (pickups: Pickup[] = []) => pickups.filter(({ opens }) => opens !== undefined);
    for (const key of keysIn(level.entrance?.carry)) noteElsewhere(level, key);
    for (const portal of level.portals ?? []) for (const key of keysIn(portal.fetch)) noteElsewhere(level, key, portal);
  },
};
