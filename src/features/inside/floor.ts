// What the floors of cells and of boxes have in common.
import { placePoint, type Pose, tidyVec, turnVector } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import { levelDoor } from '../../layouts/shared/result.ts';
import type { Level, LevelDoor, Link } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import type { Shape } from '../../model/shape.ts';
import { exitsOf, soonest } from '../../play/progress/passages.ts';
import type { Allotment } from './rules.ts';

/** Where an inner level lies on its holder's floor, and by which openings of its own it is entered. */
export interface Seating {
  pose: Pose;
  entrances: LevelDoor[];
}

export interface Lot extends Allotment {
  /** Undefined if the level cannot lie here so that it is entered and every way through the holder stays. */
  seat(plan: Plan, inner: Level, random: Random): Seating | undefined;
}

/** Gives the lot for each try at a holder's inside, from 0. */
export type HolderFloor = (round: number) => Lot;

export const isBarredLink = ({ lock, secret, oneWay }: Link) => lock !== undefined || Boolean(secret ?? oneWay);

/** Whether no one-way link keeps a player from getting back out. */
export function canBeLeft(inner: Level): boolean {
  const exits = exitsOf(inner);
  return inner.links.every(({ from, to, oneWay }) => {
    const found = oneWay && soonest(exits, [to], ({ lock }) => lock === undefined);
    return !found || found.has(from) || found.has(inner.path[0]);
  });
}

/**
 * The openings by which a level that doors join may be entered: a list of unused doors, and one of the `cuts` that
 * walls allow, each from the start onwards. None lies behind a lock, so none leads round one.
 */
export function entrancesOf(plan: Plan, inner: Level, cuts: (shape: Shape) => Shape['doors']): LevelDoor[][] {
  const free = [...soonest(exitsOf(inner), [inner.path[0]], ({ link }) => !isBarredLink(inner.links[link!])).keys()];
  const placed = (doorsOf: typeof cuts) => (piece: number) => {
    const pose = inner.pieces[piece];
    return doorsOf(pieceOf(plan, pose).shape).map((door) =>
      levelDoor(door, piece, tidyVec(placePoint(pose, door.at)), tidyVec(turnVector(pose, door.facing)), -1),
    );
  };
  const rooms = free.filter((piece) => !inner.pieces[piece].map);
  const unused = rooms.flatMap((piece) => [
    ...inner.doors.filter((door) => door.piece === piece && door.link === undefined),
    ...placed(({ doors }) => doors.filter(({ optional }) => optional))(piece),
  ]);
  const cut = rooms.flatMap(placed((shape) => (shape.mesh ? [] : cuts(shape))));
  return [unused, cut].map((list) => list.filter(({ facing }) => !facing[2]));
}
