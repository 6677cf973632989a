import { distance, nestPose, placePoint, tidyVec, turnVector, type Vec } from '../../core/geometry.ts';
import { neighbourSteps } from '../../core/grid/regions.ts';
import { entryOf, own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import { mergeData } from '../../model/data.ts';
import type { Tables } from '../../model/job.ts';
import type { Actor, Level, Placement } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { followsPlayer, progressIn, reachOf } from '../../play/crossings.ts';
import { regionOf } from '../../model/region.ts';
import { barriersIn, spaceOf } from '../space-of.ts';
import { canBlock, isOpen } from './floor.ts';
import { type Ground, groundOf, type Room } from './ground.ts';
import { type ActorSpot, spotsOf } from './table.ts';

export interface SpotRequest {
  actor: string;
  /** Indexes of laid-out pieces. The spots of their parts come with them. */
  pieces: readonly number[];
  /** 1 if left out. A function is told how many spots suit the needs. */
  count?: number | ((spots: number) => number);
  /** These two are the declared actor's, if left out. */
  needs?: Needs;
  blocks?: boolean;
  /** Never a doorway, a socket's cell, or right by the start or goal. Otherwise those are taken last. */
  choosy?: boolean;
  accept?(at: Vec, piece: number): boolean;
  /** With this, an actor that falls to a holder with no spot left goes nowhere else. It is told how many came before. */
  onFull?(placed: number): void;
}

export const NO_NEEDS: Needs = {};

/** Actors keep this far from the start and the goal where there is room. */
export const ELBOW_ROOM = 1.5;

/** The numbers below `total` in random order, each drawn only when asked for. */
function dealer(random: Random, total: number): () => number | undefined {
  const moved = new Map<number, number>();
  return () => {
    if (!total) return undefined;
    const place = random.below(total--);
    const dealt = moved.get(place) ?? place;
    moved.set(place, moved.get(total) ?? total);
    return dealt;
  };
}

/** The first index whose running total is past `value`. */
export function indexPast(totals: ArrayLike<number>, value: number): number {
  let [low, high] = [0, totals.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

const fromLandmarks = ({ start, goal }: Level, at: Vec) =>
  Math.min(start ? distance(start, at) : Infinity, goal ? distance(goal, at) : Infinity);

/** Whether the player must be able to get there: what hangs on a wall or stands in the scenery need only be seen. */
const isUnderfoot = ({ surface = 'floor', ribbon = 'player' }: Needs, { socket, cells }: ActorSpot) =>
  surface === 'floor' && ribbon === 'player' && (!socket || cells.length > 0);

/** Where walls are shared, the doorway is the neighbour's too. A blocker with nothing else beside it would shut the piece. */
function sealsRoom(ground: Ground, room: Room, { cells }: ActorSpot): boolean {
  if (!regionOf(ground.plan).overlap || !cells.length) return false;
  const { width, state } = ground.occupancy(room).floor;
  const beside = cells.flatMap((cell) => neighbourSteps(width).map((step) => cell + step));
  return !beside.some((cell) => isOpen(state[cell]) && !room.interior.doorway[cell] && !cells.includes(cell));
}

/** A blocker keeps out of an inner level's doorways; and out of one with locks, where it could leave only a locked way. */
function barsInnerWay({ insides = [], pieces }: Level, { index }: Room, at: Vec): boolean {
  const { barred, first = 0, count = 0 } = insides.find((inside) => inside.in === index) ?? {};
  const isInDoor = (part: Placement) =>
    part.inner!.open?.some(
      (door) => distance(placePoint(part, door.at), at) < door.width / 2 + (door.depth ?? 1) + 0.5,
    );
  return barred ?? pieces.slice(first, first + count).some(isInDoor);
}

export function isFree(ground: Ground, room: Room, spot: ActorSpot, at: Vec, needs: Needs, blocking = false): boolean {
  const { taken, floor, onFloor, standing } = ground.occupancy(room);
  if (spot.slots.some((slot) => taken.has(slot)) || !ground.crowd.hasRoom(at, needs.apart)) return false;
  const cells = spot.cells.map(onFloor);
  if (!cells.every((cell) => isOpen(floor.state[cell]))) return false;
  if (isUnderfoot(needs, spot) && !spot.socket) {
    if (room.inFurniture?.(at) || reachOf(ground.plan, ground.level)?.has(at) === false) return false;
  }
  if (blocking && room.bare && barsInnerWay(ground.level, room, at)) return false;
  if (blocking && (spot.doorway || !canBlock(floor, cells) || sealsRoom(ground, room, spot))) return false;
  if (blocking && !spot.socket && fromLandmarks(ground.level, at) < 0.5 + (needs.width ?? 1) / 2 - 0.01) return false;
  if (!blocking && !standing.some((other) => other.blocking)) return true;
  // Cells are too coarse to show the ways between the walls of a mesh.
  const all = room.interior.variant.shape.floor && [...standing, { at: spot.at, blocking, width: needs.width }];
  if (all && !spot.socket && barriersIn(ground.plan)?.leavesWay(room.interior, all) === false) return false;
  if (!followsPlayer(ground.plan)) return true;
  return (progressIn(ground.plan) ?? spaceOf(ground.plan, 'player')).keepsPlayerMoving(ground, room, {
    ...spot,
    blocking,
    width: needs.width,
  });
}

export function actorAt(
  { plan, level }: Ground,
  room: Room,
  { normal, socket }: ActorSpot,
  at: Vec,
  name: string,
): Actor {
  const actor: Actor = { id: `${name}:${level.actors.length}`, actor: name, at, turn: 0, in: room.index };
  if (normal) actor.normal = tidyVec(turnVector(room.pose, normal));
  if (socket?.turn !== undefined) {
    const { turn, mirror } = nestPose(level.pieces[room.index], {
      at,
      turn: socket.turn,
      mirror: socket.mirror ?? false,
    });
    Object.assign(actor, { turn }, mirror && { mirror });
  }
  const data = mergeData(own(plan.actors, name)?.data, socket?.data);
  if (data !== undefined) actor.data = data;
  return actor;
}

/** The rooms of all laid-out pieces. */
export function* tablesOfRooms(plan: Plan, level: Level): Tables {
  const ground = groundOf(plan, level);
  for (const [index, { role }] of level.pieces.entries()) if (role !== 'part') yield ground.room(index);
}

/** What `placeActors` will ask of these pieces. */
export function* tablesOfSpots(plan: Plan, level: Level, pieces: readonly number[], needs = NO_NEEDS): Tables {
  const ground = groundOf(plan, level);
  for (const index of pieces) yield spotsOf(ground.room(index).interior, needs);
}

/** How many spots a room counts for. A holder has its bare floor's, so that the recipe inside has no say in what lands elsewhere. */
export const shareOf = ({ bare, interior }: Room, needs: Needs) =>
  (bare && spotsOf(bare, needs).length) || spotsOf(interior, needs).length;

/**
 * Puts actors on free spots that suit them, each spot of the pieces as likely as any other, and adds them to the level.
 * Returns those that fitted. The caller may change their `id`, and add `source`, `opens` or `data`.
 */
export const placeActors = (...asked: Parameters<typeof placeActorSteps>) => runToEnd(placeActorSteps(...asked));

/** In a room with more spots than this, to follow the player past each actor takes long enough for a pause. */
const MANY_SPOTS = 256;
const PLACING = { stage: 'spawn', share: 0 };

export function* placeActorSteps(plan: Plan, level: Level, random: Random, order: SpotRequest): Stepper<Actor[]> {
  const ground = groundOf(plan, level);
  const declared = own(plan.actors, order.actor);
  const { needs = declared?.needs ?? NO_NEEDS, blocks = Boolean(declared?.blocks), count = 1, accept, onFull } = order;
  const rooms = order.pieces.map((index) => ground.room(index));
  const tables = rooms.map((room) => spotsOf(room.interior, needs));
  const shares = rooms.map((room, i) => (room.bare ? shareOf(room, needs) : tables[i].length));
  let total = 0;
  const totals = shares.map((share) => (total += share));
  let wanted = typeof count === 'number' ? count : count(total);

  const placed: Actor[] = [];
  const put = (room: Room, spot: ActorSpot, at: Vec) => {
    if (placed.length >= wanted || !isFree(ground, room, spot, at, needs, blocks)) return;
    if (accept && !accept(at, room.index)) return;
    placed.push(actorAt(ground, room, spot, at, order.actor));
    ground.add(room, spot, placed.at(-1)!, blocks, needs);
  };
  const lastResorts: Parameters<typeof put>[] = [];
  const offer = (room: Room, spot: ActorSpot) => {
    const at = tidyVec(placePoint(room.pose, spot.at));
    if (spot.lastResort || fromLandmarks(level, at) < ELBOW_ROOM) lastResorts.push([room, spot, at]);
    else put(room, spot, at);
  };
  const isSlow = followsPlayer(plan) && tables.some(({ length }) => length > MANY_SPOTS);
  const [deal, untried] = [dealer(random, total), new Map<Room, ActorSpot[]>()];
  for (let dealt; placed.length < wanted && (dealt = deal()) !== undefined;) {
    if (isSlow) yield PLACING;
    const which = indexPast(totals, dealt);
    const [room, table, before] = [rooms[which], tables[which], placed.length];
    const nth = totals[which] - 1 - dealt;
    if (!room.bare) {
      offer(room, table[nth]);
      continue;
    }
    // In a holder, the next free spot stands in for one that is not.
    const [left, resorts] = [entryOf(untried, room, () => [...table]), lastResorts.length];
    while (placed.length === before && left.length)
      offer(room, left.splice(Math.floor((nth * left.length) / shares[which]), 1)[0]);
    if (!onFull) continue;
    lastResorts.length = resorts;
    if (placed.length > before) continue;
    wanted--;
    onFull(before);
  }
  if (order.choosy) return placed;
  // The start and the goal themselves go last of all.
  const onLandmark = ([, , at]: Parameters<typeof put>) => Number(fromLandmarks(level, at) < 0.5);
  for (const resort of lastResorts.sort((a, b) => onLandmark(a) - onLandmark(b))) put(...resort);
  return placed;
}
