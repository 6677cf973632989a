import { flood } from '../core/flood.ts';
import { placePoint, reversed, turnVector } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import { typesJoin } from '../model/door-types.ts';
import type { LevelDoor } from '../model/level.ts';
import { joinsByDoors, regionOf } from '../model/region.ts';
import type { Door, Shape } from '../model/shape.ts';
import { fault, type Faults, groupBy } from './check.ts';
import { floorOf } from './floor.ts';
import { drawnPoint, near, type Placed, type Scene, SLACK, titleOf } from './scene.ts';

const spotKey = (at: number[]) => Math.round(at[0] * 2) * 1e5 + Math.round(at[1] * 2);

/** A piece may have thousands of places for a door. */
const doorsBySpot = memo((shape: Shape) => groupBy(shape.doors, ({ at }) => spotKey(at)));
const fixedDoors = memo((shape: Shape) => shape.doors.filter((door) => !door.optional));

function drawnDoor(placed: Placed, { at, facing, width, type, depth }: LevelDoor): Door | undefined {
  const { shape } = placed.source;
  const drawn = drawnPoint(placed, at[0], at[1], at[2]);
  return (shape.cells ? doorsBySpot(shape).get(spotKey(drawn)) : shape.doors)?.find(
    (door) =>
      door.width === width &&
      door.type === type &&
      (door.depth ?? 1) === (depth ?? 1) &&
      near(door.at, drawn) &&
      near(turnVector(placed, door.facing), facing),
  );
}

const shareAnOpening = (a: LevelDoor, b: LevelDoor, wall = 0) =>
  near(a.facing, b.facing) &&
  Math.abs((a.at[0] - b.at[0]) * a.facing[0] + (a.at[1] - b.at[1]) * a.facing[1]) < SLACK &&
  Math.abs(a.at[0] - b.at[0]) + Math.abs(a.at[1] - b.at[1]) < (a.width + b.width) / 2 + wall - SLACK;

/** `doors` lists each fixed door and each door in use, once. */
function* checkListed(placed: Placed): Faults {
  const listed = new Set<Door>();
  for (const door of placed.doors) {
    const drawn = drawnDoor(placed, door);
    if (!drawn || listed.has(drawn) || (drawn.optional && door.link === undefined))
      yield fault('wrong-door', `${titleOf(placed)} has no such door at [${door.at}]`);
    else listed.add(drawn);
    if (drawn?.optional && placed.ends.some((end) => end.door !== door && shareAnOpening(end.door, door)))
      yield fault('wrong-door', `two doors of ${titleOf(placed)} share the opening at [${door.at}]`);
  }
  for (const door of fixedDoors(placed.source.shape))
    if (!listed.has(door))
      yield fault('wrong-door', `the door of ${titleOf(placed)} at [${placePoint(placed, door.at)}] is not listed`);
}

/** Each link is two doors of one width, of types that join, at one point and facing each other. */
export function* checkDoors({ plan, level, all, overlap }: Scene): Faults {
  const hasDoors = joinsByDoors(plan);
  for (const placed of all) {
    if (hasDoors && placed.role !== 'part') yield* checkListed(placed);
    else if (placed.doors.length) yield fault('wrong-door', `${titleOf(placed)} can have no doors`);
  }
  const doorsOf = level.links.map((): LevelDoor[] => []);
  for (const door of level.doors) if (door.link !== undefined) doorsOf[door.link].push(door);
  for (let index = 0; index < level.links.length; index++) {
    const { from, to, at, facing, width } = level.links[index];
    const doorOf = (piece: number) => doorsOf[index].find((door) => door.piece === piece && door.width === width);
    const [out, into] = [doorOf(from), doorOf(to)];
    // A carved corridor shares no doorway, and has no type of door.
    const isCarved = all[from].map || all[to].map;
    const shared = isCarved ? 0 : overlap;
    const back = !shared ? at : at.map((value, axis) => value - facing[axis] * shared);
    const meet =
      out &&
      into &&
      near(out.at, at) &&
      near(into.at, back) &&
      near(out.facing, facing) &&
      near(into.facing, reversed(facing));
    if (!meet || from === to || doorsOf[index].length !== 2) {
      const message = `link ${index} at [${at}] is not two doors of ${titleOf(all[from])} and ${titleOf(all[to])} that meet`;
      yield fault('wrong-link', message);
    } else if (!isCarved && !typesJoin(plan, out.type, into.type)) {
      const message = `link ${index} at [${at}] joins doors of types that do not join`;
      yield fault('wrong-link', message, plan, 'doors');
    } else if (shared && all[from].ends.some((end) => end.link.from === to && shareAnOpening(end.door, out, 1))) {
      // The two lie on opposite faces of the shared wall, so one can walk between them.
      yield fault('wrong-link', `link ${index} at [${at}] has no wall between it and a link that leads back`);
    }
  }
}

/** The path is a way through the links, every piece hangs together with it, and no piece walls its doors off from each other. */
export function* checkJoined(scene: Scene): Faults {
  const { plan, level, laidOut, path } = scene;
  const { joins, shutIn, unused = 'wall' } = regionOf(plan);
  if (joins !== 'doors') return;
  if (!path.length || new Set(path).size < path.length)
    return yield fault('broken-path', 'the path is empty, or repeats a piece');
  for (let step = 1; step < path.length; step++) {
    const from = path[step - 1];
    if (!from.ends.some(({ link, to }) => to === path[step] && (!link.oneWay || link.from === from.index)))
      yield fault('broken-path', `no link leads the path on from ${titleOf(from)}`);
  }
  const joined = flood([path[0]], ({ ends }) => ends.map(({ to }) => to));
  for (const placed of laidOut) {
    if (!joined.has(placed) && placed.role !== shutIn)
      yield fault('not-joined', `${titleOf(placed)} is not joined to the path`);
    if (placed.ends.length < 2 || !placed.source.shape.cells) continue;
    if (!floorOf(scene, placed).joined)
      yield fault('walled-off', `the doors in use of ${titleOf(placed)} are walled off from each other`);
  }
  if (unused === 'wall') return;
  for (const { piece, at, link } of level.doors) {
    if (link === undefined) {
      const message = `the door of ${titleOf(scene.all[piece])} at [${at}] joins nothing`;
      yield fault('unused-door', message, plan.layout, 'unused');
    }
  }
}
