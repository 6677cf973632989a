// How the level inside a piece goes into the whole, and comes out of it again.
import {
  nestPose,
  NO_POSE,
  placePoint,
  type Pose,
  tidyVec,
  turnVector,
  unplacePoint,
  type Vec,
} from '../core/geometry.ts';
import { modulo } from '../core/maths.ts';
import { narrowToBiome } from '../features/biomes/rules.ts';
import type { Light } from '../features/decor/rules.ts';
import type { Allotment, Inside } from '../features/inside/rules.ts';
import type { Actor, Level, LevelDoor, Link, Placement } from './level.ts';
import { memo } from '../core/memo.ts';
import { allPiecesOf, derivePlan, innerPlansOf, type Plan, stemOf, withOwnLayout } from './plan.ts';
import { joinsByDoors, regionOf } from './region.ts';

/** An inner recipe's plan, with what it takes from the plan around it: the biome, and the player who comes in. */
export function inheriting(inner: Plan, outer: Plan, biome = outer.outerBiome): Plan {
  const player = (joinsByDoors(outer) && joinsByDoors(inner) && outer.player) || inner.player;
  const narrowed = narrowToBiome(inner, biome === undefined ? undefined : { id: biome });
  const key = JSON.stringify(['inheriting', biome, player]);
  return derivePlan(narrowed, key, () => ({ player, biomes: undefined, outerBiome: biome }));
}

/** An inner recipe's plan, with its holder's floor in place of its own `size` or `bounds`. */
export function allotted(plan: Plan, { floor, openings, holes }: Allotment): Plan {
  const allotment = { floor, openings, holes };
  const layout = () => regionOf(plan).within!(plan.layout, allotment);
  if (stemOf(plan) !== plan) return withOwnLayout(allotted(stemOf(plan), allotment), layout());
  return derivePlan(plan, JSON.stringify(['allotted', floor, openings, holes]), () => ({ layout: layout() }));
}

const freedomOf = memo((inner: Plan) => {
  const laidOut = allPiecesOf(inner).filter(({ shape, edges }) => shape.doors.length || edges);
  // A carved corridor is written unturned.
  const allow = (key: 'turn' | 'mirror') => !makesAnyShapes(inner) && laidOut.every((piece) => piece[key]);
  return { turns: inner.view === 'top' && allow('turn'), mirrors: allow('mirror') };
});

const makesAnyShapes = (plan: Plan): boolean => regionOf(plan).makesShapes || innerPlansOf(plan).some(makesAnyShapes);

/** An inner level turns and mirrors with its holder if all its pieces may. Else it is laid out upright on the turned floor. */
export function turningWith(inner: Plan, { turn, mirror }: Pose): Pose {
  const { turns, mirrors } = freedomOf(inner);
  return { ...NO_POSE, turn: turns || turn % 90 ? turn : 0, mirror: mirrors && mirror };
}

export type Contents = Pick<
  Level,
  'pieces' | 'links' | 'doors' | 'actors' | 'path' | 'start' | 'goal' | 'lights' | 'usedUp' | 'insides'
>;

export interface Move {
  pose: Pose;
  /** What is added to the indexes of pieces and of links. */
  pieces: number;
  links: number;
  /** For the names of locks and the ids of actors. */
  rename(name: string): string;
}

/** What a level holds, in another space and under other numbers. */
export function moved(contents: Contents, { pose, rename, ...by }: Move): Contents {
  const point = (at: Vec) => tidyVec(placePoint(pose, at));
  const vector = (along: Vec) => tidyVec(turnVector(pose, along));
  const piece = (index: number) => index + by.pieces;
  /** Changes those of the keys that are there. */
  const changing =
    <Item extends object>(changes: { [Key in keyof Item]?: (value: NonNullable<Item[Key]>) => Item[Key] }) =>
    (item: Item): Item => {
      const changed = { ...item };
      for (const key in changes) if (item[key] !== undefined) changed[key] = changes[key]!(item[key]!);
      return changed;
    };
  const posed = <Item extends Pose>(item: Item): Item => ({ ...item, ...nestPose(pose, item) });
  const actor = ({ mirror, ...rest }: Actor): Actor => {
    const { mirror: isMirrored, ...placed } = posed({ ...rest, mirror: Boolean(mirror) });
    // The id of a drawn actor holds the index of its piece.
    const id =
      rest.source === 'drawn' ? rest.id.replace(/\d+(?=:\d+$)/, (index) => `${piece(+index)}`) : rename(rest.id);
    return { ...placed, id, ...(isMirrored ? { mirror: true as const } : {}) };
  };
  const path = (indexes: number[]) => indexes.map(piece);
  const ends = { path, start: point, goal: point };
  const insides = (list: Inside[]): Inside[] =>
    list.map(posed).map(changing<Inside>({ ...ends, in: piece, first: piece, insides }));
  return changing<Contents>({
    ...ends,
    insides,
    pieces: (list) => list.map(posed).map(changing<Placement>({ parent: piece })),
    links: (list) => list.map(changing<Link>({ from: piece, to: piece, at: point, facing: vector, lock: rename })),
    doors: (list) =>
      list.map(changing<LevelDoor>({ piece, at: point, facing: vector, link: (link) => link + by.links })),
    actors: (list) => list.map(actor).map(changing<Actor>({ in: piece, normal: vector, opens: rename })),
    lights: (list) => list.map(changing<Light>({ in: piece, at: point, direction: vector })),
    usedUp: (list) => list.map(rename),
  })(contents);
}

/** The pose that undoes another. */
export const inversePose = (pose: Pose): Pose => ({
  at: unplacePoint(pose, NO_POSE.at),
  turn: pose.mirror ? pose.turn : modulo(-pose.turn, 360),
  mirror: pose.mirror,
});

/** It stands before the names of the locks and actors inside a piece, so that no two holders share one. */
export const prefixOf = (holder: number) => `${holder}/`;

/** The level as its own recipe made it. Inner pieces stay, as parts, and indexes keep their meaning. */
export function outerOf(level: Level): Level {
  if (!level.insides) return level;
  const isOuter = (piece = -1) => !level.pieces[piece]?.inner;
  const isInnerLock = (lock: string) => level.insides!.some((inside) => lock.startsWith(prefixOf(inside.in)));
  const [lights, usedUp] = [
    level.lights?.filter((light) => isOuter(light.in)),
    level.usedUp?.filter((lock) => !isInnerLock(lock)),
  ];
  return {
    ...level,
    links: level.links.filter(({ to }) => isOuter(to)),
    doors: level.doors.filter(({ piece }) => isOuter(piece)),
    actors: level.actors.filter((actor) => isOuter(actor.in)),
    lights: lights?.length ? lights : undefined,
    usedUp: usedUp?.length ? usedUp : undefined,
  };
}
