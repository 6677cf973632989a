import { distance, SIDES } from '../../../core/geometry.ts';
import { LAND_SLACK } from '../../../layouts/terrain/verify/ground.ts';
import { groundHeight } from '../../../model/land.ts';
import { hypot } from '../../../core/maths.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Actor, LevelDoor } from '../../../model/level.ts';
import { regionOf } from '../../../model/region.ts';
import { blocks } from '../../../space/blockers.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import {
  floodFloor,
  type PieceFloor,
  floorOf,
  indexAt,
  indexesIn,
  isPassable,
  joinDoors,
  paintFloor,
} from '../../../verify/floor.ts';
import { footingFault, hasWidth, isWithinPiece, isStandingRoom, outFrom } from '../../../verify/footing.ts';
import { apart, near, type Placed, type Scene, SLACK, socketsOf, titleOf } from '../../../verify/scene.ts';
import type { Needs } from '../schema.ts';
import { checkSpawnCounts, checkDrawn, checkLooks, placedActors, standingActors } from './counts.ts';

const misplaced = ({ actor, at }: Actor, how: string, needs?: Needs) =>
  fault('misplaced-actor', `\`${actor}\` at [${at}] ${how}`, needs);

function fromOpening([x, y]: readonly number[], { at, facing, width }: LevelDoor): number {
  const [dx, dy] = [x - at[0], y - at[1]];
  return hypot(dx * facing[0] + dy * facing[1], Math.max(0, Math.abs(dx * facing[1] - dy * facing[0]) - width / 2));
}

/** No two of them share a cell, and no blocker is in a doorway or shuts off a door or an actor. */
function* checkWay(scene: Scene, floor: PieceFloor, home: Placed | undefined, actors: Actor[]): Faults {
  const { plan, level } = scene;
  const cellOf = (actor: Actor) => outFrom(scene, actor, actor.normal && floor.perCell > 1 ? 0.5 : 0.02);
  const standing = actors.filter(({ at }) => Math.abs(at[2] - (home?.at[2] ?? 0)) < 0.1);
  const blocked: number[] = [];
  for (const actor of standing) if (blocks(plan, actor.actor)) blocked.push(...indexesIn(floor, cellOf(actor)));
  const fromStart = () => {
    const start = level.start && indexAt(floor, level.start[0], level.start[1] - (plan.view === 'side' ? 0.02 : 0));
    return start && isPassable(floor.kinds[start]) && !blocked.includes(start)
      ? floodFloor(floor, [start], blocked)
      : null;
  };
  const reached = !floor.doorways.length ? fromStart() : blocked.length ? joinDoors(floor, blocked) : floor.joined;
  if (reached === undefined)
    return yield fault('blocked-way', `an actor blocks the way between the doors of ${titleOf(home!)}`);
  const isReached = (point: readonly number[]) => indexesIn(floor, point).some((cell) => reached![cell] === 1);
  const taken = new Set<number>();
  for (const actor of standing) {
    const point = cellOf(actor);
    const [index, isBlocker] = [indexAt(floor, point[0], point[1]), blocks(plan, actor.actor)];
    if (floor.perCell === 1 && index && taken.size === taken.add(index).size) yield misplaced(actor, 'shares its cell');
    if (isBlocker && floor.doorways.some((doorway) => doorway.includes(index)))
      yield fault('blocked-way', `\`${actor.actor}\` at [${actor.at}] stands in a doorway`);
    if (!reached || isReached(point)) continue;
    // What fills its cell or hangs in a wall is reached from beside it.
    const beside = isBlocker || floor.perCell > 1 || !isPassable(floor.kinds[index]) ? SIDES : [];
    if (beside.some((side) => isReached([point[0] + side[0], point[1] + side[1]]))) continue;
    // On a slope of rock, the cell straight out from it may lie at a corner.
    if (!(floor.perCell > 1 && actor.normal && isReached(outFrom(scene, actor, 1))))
      yield misplaced(actor, 'cannot be reached');
  }
}

function* checkHome(scene: Scene, home: Placed, actors: Actor[], needsOf: Map<Actor, Needs>): Faults {
  const { land, joins } = regionOf(scene.plan);
  const floor = home.source.shape.cells && !land ? floorOf(scene, home) : undefined;
  const sockets = socketsOf(home);
  for (const actor of actors) {
    const needs = needsOf.get(actor)!;
    const { tags = [], fromDoors = 0, ribbon = 'player' } = needs;
    const atSocket = sockets.some(
      (socket) => near(socket.at, actor.at) && tags.every((tag) => socket.tags.includes(tag)),
    );
    const footing = () =>
      isWithinPiece(home, actor.at) ? floor && footingFault(scene, home, floor, actor, needs) : 'is outside its piece';
    const wrong = tags.length
      ? !atSocket && 'is on no socket for it'
      : (!land || actor.source === 'prop') && (floor || !atSocket) && footing();
    if (wrong) yield misplaced(actor, wrong, needs);
    else if (floor && !tags.length && !hasWidth(scene, floor, actor, needs))
      yield misplaced(actor, `has less than its width of ${needs.width}`, needs);
    if (fromDoors && home.ends.some(({ door }) => fromOpening(actor.at, door) < fromDoors - 2 * SLACK))
      yield misplaced(actor, 'is too near a door', needs);
    if (floor && !tags.length && Math.sign(actor.at[2] - home.at[2]) !== { player: 0, front: 1, back: -1 }[ribbon])
      yield misplaced(actor, `is not on the ${ribbon} ribbon`, needs);
  }
  if (floor && joins !== 'edges') yield* checkWay(scene, floor, home, actors);
}

const AROUND = [-1, 0, 1];

/** No actor stands on another, or nearer to another than either allows. */
function* checkApart({ level }: Scene, needsOf: Map<Actor, Needs>): Faults {
  let side = 1;
  for (const needs of needsOf.values()) side = Math.max(side, needs.apart ?? 0);
  const buckets = new Map<number, Actor[]>();
  const keyOf = ({ at }: Actor, dx = 0, dy = 0) =>
    Math.floor(at[0] / side) + dx + (Math.floor(at[1] / side) + dy) * 1e7;
  for (const actor of level.actors)
    if (needsOf.has(actor) || actor.source === 'drawn') entryOf(buckets, keyOf(actor), () => []).push(actor);
  for (const [actor, needs] of needsOf) {
    const least = Math.max(SLACK, (needs.apart ?? 0) - 2 * SLACK);
    const others = needs.apart
      ? AROUND.flatMap((dx) => AROUND.flatMap((dy) => buckets.get(keyOf(actor, dx, dy)) ?? []))
      : buckets.get(keyOf(actor))!;
    const other = others.find((each) => each !== actor && distance(each.at, actor.at) < least);
    if (other) yield misplaced(actor, `is too near the \`${other.actor}\` at [${other.at}]`, needs);
  }
}

function* checkLandmarks(scene: Scene): Faults {
  const { level, path, laidOut } = scene;
  for (const name of ['start', 'goal'] as const) {
    const [at, home] = [level[name], path.at(name === 'start' ? 0 : -1)];
    if (!home) {
      // With no path, only a socket or the middle of a site can be one.
      const marks = at
        ? [...laidOut.flatMap(socketsOf).filter(({ tags }) => tags.includes(name)), ...(level.sites ?? [])]
        : [];
      // One that a site's piece walls in moves to open ground of its site.
      const isInSite =
        at &&
        level.sites?.some((site) => site.piece !== undefined && apart(site.at, at) <= site.radius) &&
        Math.abs(groundHeight(level.terrain!, at[0], at[1]) - at[2]) <= LAND_SLACK;
      // Behind a portal, tiles with no socket for it start on any floor.
      const isEntrance =
        at &&
        name === 'start' &&
        level.entrance &&
        !marks.length &&
        laidOut.some((tile) => isStandingRoom(scene, tile, at));
      if (at && !marks.some((mark) => near(mark.at, at)) && !isInSite && !isEntrance)
        yield fault('wrong-landmark', `the ${name} is on no socket or site for it`);
      continue;
    }
    const isMarked =
      at &&
      [...socketsOf(home), ...level.actors.filter(({ source }) => source === 'drawn')].some((each) =>
        near(each.at, at),
      );
    const byDoor = at && home.ends.some(({ door }) => distance(door.at, at) <= 0.5 + SLACK);
    if (!at || !(isMarked || byDoor || isStandingRoom(scene, home, at)))
      yield fault('wrong-landmark', `the ${name} is not in the open in ${titleOf(home)}`);
  }
}

function* checkActors(scene: Scene): Faults {
  const { plan, level, all, laidOut } = scene;
  const needsOf = standingActors(scene);
  yield* checkLooks(scene);
  yield* checkLandmarks(scene);
  yield* checkDrawn(scene);
  yield* checkSpawnCounts(scene, placedActors(scene));
  const homes = new Map<Placed, Actor[]>();
  for (const [actor, { tags }] of needsOf) {
    if (actor.in !== undefined) entryOf(homes, all[actor.in].host, () => []).push(actor);
    else if (!level.terrain || tags?.length) yield misplaced(actor, 'is in no piece');
  }
  for (const [home, actors] of homes) yield* checkHome(scene, home, actors, needsOf);
  if (regionOf(plan).joins === 'edges' && needsOf.size && laidOut.every(({ source }) => source.shape.cells))
    yield* checkWay(scene, { ...paintFloor(laidOut, [0, 0], level.size), doorways: [] }, undefined, [
      ...needsOf.keys(),
    ]);
  yield* checkApart(scene, needsOf);
}

export const actorVerifier = { contents: [checkActors] };
