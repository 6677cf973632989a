// What is in the way besides walls: hazards, door art, furniture, and doors that are shut or locked.
import { distance, type Pose, turnVector, unplacePoint, type Vec } from '../core/geometry.ts';
import { angleOf } from '../core/maths.ts';
import { own } from '../core/memo.ts';
import { standingActors } from '../features/spawn/verify/counts.ts';
import { UNTYPED } from '../model/door-types.ts';
import type { Actor, LevelDoor } from '../model/level.ts';
import { findPiece, type Plan } from '../model/plan.ts';
import { doorCells, GLYPHS } from '../model/shape.ts';
import { normalOf, seatOf } from '../space/blockers.ts';
import { furnitureOf } from '../space/furniture.ts';
import { isSolidAt, solidsOfPiece } from '../space/site-solids.ts';
import { fault, type Faults } from './check.ts';
import { placesOf } from './places.ts';
import { type End, near, type Placed, type Scene, SLACK, socketsOf, titleOf } from './scene.ts';

/** Art is drawn for a door that faces up the page: in the middle of the top edge of its cells, or else at its origin. */
function isInArt(plan: Plan, { at, facing, type = UNTYPED, link }: LevelDoor, [x, y, z]: number[]): boolean {
  const piece = findPiece(plan, own(plan.doors, type)?.[link === undefined ? 'shut' : 'open'] ?? '');
  if (!piece || facing[2] || (plan.view === 'top' && Math.abs(at[2] - z) >= 1)) return false;
  const pose: Pose = { at, turn: angleOf(facing[0], facing[1]) + 90, mirror: false };
  const [across, down] = unplacePoint(pose, [x, y]);
  const { cells, size } = piece.shape;
  if (cells)
    return (
      piece.cover?.kind !== 'decoration' && cells[Math.floor(down)]?.[Math.floor(across + size[0] / 2)] === GLYPHS.solid
    );
  return isSolidAt(solidsOfPiece(plan, { ...pose, piece: piece.id, role: 'part' }, at[2], -SLACK), x, y);
}

function isInDoorway(home: Placed, door: LevelDoor, [x, y, z]: number[]): boolean {
  if (home.source.shape.cells)
    return doorCells(door).some((cell) => cell[0] === Math.floor(x) && cell[1] === Math.floor(y));
  return distance(door.at, [x, y, z]) < Math.min(door.width / 2, 0.25);
}

/** Whether the boxes of a part fill a point of a piece's floor. */
const isInFurniture = (plan: Plan, { parts, source, doors }: Placed, [x, y, z]: number[]) =>
  parts.some((part) =>
    isSolidAt(furnitureOf(plan, { size: source.shape.size, doors }, part.source, part, z, -SLACK), x, y),
  );

const hasRock = ({ source, parts }: Placed): boolean => Boolean(source.shape.rock) || parts.some(hasRock);

/** No actor, start or goal is in any of these, or cut off by them. */
export function* checkSolids(scene: Scene): Faults {
  const { plan, level, all, laidOut, path } = scene;
  if (!path.length) return;
  const seat = (actor: Actor) => {
    const isOnCells = all[actor.in!].host.source.shape.cells;
    return isOnCells ? [...seatOf(plan.view, actor.at, normalOf(plan.view, actor)), actor.at[2]] : actor.at;
  };
  const places = placesOf(scene);
  const hasArt = Object.values(plan.doors).some(({ open, shut }) => open ?? shut);

  for (const [actor, { tags, surface = 'floor', ribbon = 'player' }] of standingActors(scene)) {
    const [home, point] = [all[actor.in!].host, seat(actor)];
    const isUnderfoot =
      surface === 'floor' &&
      ribbon === 'player' &&
      !tags?.length &&
      !socketsOf(home).some(({ at }) => near(at, actor.at));
    // Without a `player`, an actor on rock may stand too close to it for the point that is followed.
    const isFollowed =
      places?.start &&
      home.role !== 'fill' &&
      !own(plan.actors, actor.actor)?.blocks &&
      (plan.player ?? !hasRock(home));
    const isInLocked = ({ link, door }: End) => link.lock !== undefined && isInDoorway(home, door, point);
    const flaw =
      (hasArt && home.doors.some((door) => isInArt(plan, door, point)) && 'is in the art of a door') ||
      (actor.opens !== undefined && home.ends.some(isInLocked) && 'is in a locked doorway') ||
      (isUnderfoot && isInFurniture(plan, home, point) && 'is inside a part') ||
      (isUnderfoot && isFollowed && !places!.placesAt(actor.at).length && 'cannot be reached');
    if (flaw) yield fault('misplaced-actor', `\`${actor.actor}\` at [${actor.at}] ${flaw}`);
  }
  const drawn = level.actors.filter(({ source }) => source === 'drawn');
  for (const actor of drawn) {
    const home = all[actor.in!].host;
    const { cells, thin } = home.source.shape;
    const isShut = (door: LevelDoor) => door.link === undefined && isInDoorway(home, door, seat(actor));
    if (
      cells &&
      !thin &&
      home.doors.some(isShut) &&
      !home.ends.some(({ door }) => isInDoorway(home, door, seat(actor)))
    )
      yield fault('wrong-object', `the \`${actor.actor}\` drawn at [${actor.at}] is in a door that is shut`);
  }
  for (const [name, home] of [
    ['start', path[0]],
    ['goal', path.at(-1)!],
  ] as const) {
    const point = seat({ at: level[name]!, in: home.index } as Actor);
    if (home.doors.some((door) => isInArt(plan, door, point)) && !drawn.some(({ at }) => near(at, level[name]!)))
      yield fault('wrong-landmark', `the ${name} is in the art of a door`);
  }
  // Among cells the player is followed past the furniture. In a module, at least some of each doorway must be clear.
  for (const home of places ? [] : laidOut) {
    for (const { door } of home.ends) {
      const pose = { turn: angleOf(door.facing[0], door.facing[1]), mirror: false };
      const sill = [-0.4, -0.2, 0, 0.2, 0.4].map(
        (share) => turnVector(pose, [-0.25, share * door.width]).map((offset, axis) => offset + door.at[axis]) as Vec,
      );
      if (sill.every((point) => isInFurniture(plan, home, point)))
        yield fault('blocked-way', `a part of ${titleOf(home)} stands across the door at [${door.at}]`);
    }
  }
}
