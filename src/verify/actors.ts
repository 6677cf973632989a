import { distance, inPolygon, placePoint, SIDES } from '../core/geometry.ts';
import { hypot } from '../core/maths.ts';
import { entryOf, own } from '../core/memo.ts';
import type { Actor, LevelDoor } from '../model/level.ts';
import { placeOf } from '../model/origin.ts';
import type { Needs } from '../model/rules/actors.ts';
import { GLYPHS } from '../model/shape.ts';
import { fault, type Faults } from './check.ts';
import {
  doorwayOf,
  floodFloor,
  type Floor,
  floorOf,
  indexAt,
  indexesIn,
  isPassable,
  joinDoors,
  OPEN,
  OUTSIDE,
  paintFloor,
} from './floor.ts';
import { drawnPoint, glyphAt, inBoxes, near, type Placed, type Scene, SLACK, titleOf } from './scene.ts';
import { checkCounts, checkDrawn, placedActors } from './spawn.ts';

const misplaced = ({ actor, at }: Actor, how: string, needs?: Needs) =>
  fault('misplaced-actor', `\`${actor}\` at [${at}] ${how}`, placeOf(needs));

/** A point a little way out of the surface that an actor touches. */
function outFrom({ plan }: Scene, { at, normal }: Actor, length: number): [number, number] {
  const [x, y] = normal ?? [0, plan.view === 'side' ? -1 : 0];
  return [at[0] + x * length, at[1] + y * length];
}

const socketsOf = (home: Placed) =>
  [home, ...home.parts].flatMap((placed) =>
    placed.source.shape.sockets.map(({ at, tags }) => ({ tags, at: placePoint(placed, at) })),
  );

function holds(home: Placed, at: readonly number[]): boolean {
  const glyphBeside = ([dx, dy]: readonly number[]) =>
    glyphAt(home, Math.floor(at[0] + dx / 20), Math.floor(at[1] + dy / 20));
  return home.source.shape.boxes ? inBoxes(home, at) : SIDES.some((side) => glyphBeside(side) !== GLYPHS.outside);
}

function fromOpening([x, y]: readonly number[], { at, facing, width }: LevelDoor): number {
  const [dx, dy] = [x - at[0], y - at[1]];
  return hypot(dx * facing[0] + dy * facing[1], Math.max(0, Math.abs(dx * facing[1] - dy * facing[0]) - width / 2));
}

/** What is wrong with where an actor stands among cells and rock. */
function footingOf(scene: Scene, home: Placed, floor: Floor, actor: Actor, needs: Needs): string | undefined {
  const rocks = [home, ...home.parts].flatMap((placed) =>
    (placed.source.shape.rock ?? []).map((rock) => ({ placed, rock })),
  );
  const kindAt = (length: number) => floor.kinds[indexAt(floor, ...outFrom(scene, actor, length))];
  const isSolid = (length: number) => {
    const [x, y] = outFrom(scene, actor, length);
    const inRock = rocks.some(({ placed, rock }) =>
      inPolygon(...(drawnPoint(placed, x, y).slice(0, 2) as [number, number]), rock),
    );
    // The floor knows rock only roughly.
    return rocks.length ? inRock || (kindAt(length) !== OUTSIDE && glyphAt(home, Math.floor(x), Math.floor(y)) === GLYPHS.solid) : kindAt(length) !== OPEN && kindAt(length) !== OUTSIDE; // prettier-ignore
  };
  if (isSolid(0.02)) return 'is in a wall';
  const side = scene.plan.view === 'side';
  const { surface = 'floor', clearance = 0 } = needs;
  if (!side && surface === 'floor')
    return actor.at.slice(0, 2).every((value) => Math.abs((value % 1) - 0.5) < SLACK)
      ? undefined
      : 'is not at the centre of its cell';
  if (!actor.normal || Math.abs(hypot(...actor.normal) - 1) > 0.01) return 'has no unit normal';
  const up = side ? -actor.normal[1] : 0;
  const faces = { floor: up > 0.7, ceiling: up < -0.7, wall: Math.abs(up) < 0.72 }[surface];
  if (!faces || !(isSolid(-0.02) || kindAt(-0.02) === OUTSIDE || (rocks.length && kindAt(-0.2) !== OPEN)))
    return `is not on a ${surface}`;
  for (let length = 0.1; length < clearance - 0.06 && kindAt(length) !== OUTSIDE; length += 0.1)
    if (isSolid(length) && (rocks.length || !isPassable(kindAt(length)))) return `has less than ${clearance} clear`;
}

/** Whether the cells that an actor's `width` takes up are open: a square of floor, or a run along its surface. */
function hasWidth(scene: Scene, floor: Floor, actor: Actor, { width = 1, surface = 'floor' }: Needs): boolean {
  const isFlat = scene.plan.view === 'top' && surface === 'floor';
  // Along a surface, a twentieth of the width is let go.
  const half = Math.ceil(((isFlat ? width : 0.95 * width) - 1) / 2);
  if (half <= 0 || floor.perCell > 1) return true;
  if (2 * half > Math.max(floor.width, floor.kinds.length / floor.width)) return false;
  const [x, y] = outFrom(scene, actor, 0.5);
  const [outX, outY] = [x - actor.at[0], y - actor.at[1]];
  const kindAt = (dx: number, dy: number) => floor.kinds[indexAt(floor, x + dx, y + dy)];
  const offsets = Array.from({ length: 2 * half + 1 }, (_, i) => i - half);
  return offsets.every((along) =>
    isFlat
      ? offsets.every((down) => kindAt(along, down) === OPEN)
      : kindAt(2 * along * outY, 2 * along * outX) === OPEN &&
        kindAt(2 * (along * outY - outX), 2 * (along * outX - outY)) !== OPEN,
  );
}

/** No two of them share a cell, and no blocker is in a doorway or shuts off a door or an actor. */
function* checkWay(scene: Scene, floor: Floor, home: Placed | undefined, actors: Actor[]): Faults {
  const { plan, level } = scene;
  const cellOf = (actor: Actor) => outFrom(scene, actor, actor.normal && floor.perCell > 1 ? 0.5 : 0.02);
  const standing = actors.filter(({ at }) => Math.abs(at[2] - (home?.at[2] ?? 0)) < 0.1);
  const blockers = new Set(standing.filter(({ actor }) => own(plan.actors, actor)?.blocks));
  const blocked = [...blockers].flatMap((actor) => indexesIn(floor, cellOf(actor)));
  const doorways = new Set(blockers.size ? home?.ends.flatMap(({ door }) => doorwayOf(floor, door)) : []);
  const start = level.start && indexAt(floor, level.start[0], level.start[1] - (plan.view === 'side' ? 0.02 : 0));
  const reached = home?.ends.length ? joinDoors(floor, home, blocked) : start && isPassable(floor.kinds[start]) && !blocked.includes(start) ? floodFloor(floor, [start], blocked) : null; // prettier-ignore
  if (reached === undefined)
    return yield fault('blocked-way', `an actor blocks the way between the doors of ${titleOf(home!)}`);
  const taken = new Set<number>();
  for (const actor of standing) {
    const [x, y] = cellOf(actor);
    const index = indexAt(floor, x, y);
    if (floor.perCell === 1 && index && taken.size === taken.add(index).size) yield misplaced(actor, 'shares its cell');
    if (blockers.has(actor) && doorways.has(index))
      yield fault('blocked-way', `\`${actor.actor}\` at [${actor.at}] stands in a doorway`);
    // What fills its cell or hangs in a wall is reached from beside it.
    const beside = blockers.has(actor) || floor.perCell > 1 || !isPassable(floor.kinds[index]) ? SIDES : [];
    // On a slope of rock, the cell straight out from it may lie at a corner.
    const beyond = floor.perCell > 1 && actor.normal ? [outFrom(scene, actor, 1)] : [];
    const points = [[x, y], ...beside.map(([dx, dy]) => [x + dx, y + dy]), ...beyond];
    const cells = points.flatMap((point) => indexesIn(floor, point));
    if (reached && !cells.some((cell) => reached[cell] === 1)) yield misplaced(actor, 'cannot be reached');
  }
}

function* checkHome(scene: Scene, home: Placed, actors: Actor[], needsOf: Map<Actor, Needs>): Faults {
  const { kind } = scene.plan.layout;
  const floor = home.source.shape.cells && kind !== 'terrain' ? floorOf(scene, home) : undefined;
  const sockets = socketsOf(home);
  for (const actor of actors) {
    const needs = needsOf.get(actor)!;
    const { tags = [], fromDoors = 0, ribbon = 'player' } = needs;
    const atSocket = sockets.some(
      (socket) => near(socket.at, actor.at) && tags.every((tag) => socket.tags.includes(tag)),
    );
    const footing = () =>
      holds(home, actor.at) ? floor && footingOf(scene, home, floor, actor, needs) : 'is outside its piece';
    const wrong = tags.length
      ? !atSocket && 'is on no socket for it'
      : kind !== 'terrain' && (floor || !atSocket) && footing();
    if (wrong) yield misplaced(actor, wrong, needs);
    else if (floor && !tags.length && !hasWidth(scene, floor, actor, needs))
      yield misplaced(actor, `has less than its width of ${needs.width}`, needs);
    if (home.ends.some(({ door }) => fromOpening(actor.at, door) < fromDoors - 2 * SLACK))
      yield misplaced(actor, 'is too near a door', needs);
    if (floor && !tags.length && Math.sign(actor.at[2] - home.at[2]) !== { player: 0, front: 1, back: -1 }[ribbon])
      yield misplaced(actor, `is not on the ${ribbon} ribbon`, needs);
  }
  if (floor && kind !== 'tiles') yield* checkWay(scene, floor, home, actors);
}

/** No actor stands on another, or nearer to another than either allows. */
function* checkApart({ level }: Scene, needsOf: Map<Actor, Needs>): Faults {
  let side = 1;
  for (const { apart = 0 } of needsOf.values()) side = Math.max(side, apart);
  const buckets = new Map<number, Actor[]>();
  const keyOf = ({ at }: Actor, dx = 0, dy = 0) =>
    Math.floor(at[0] / side) + dx + (Math.floor(at[1] / side) + dy) * 1e7;
  for (const actor of level.actors)
    if (needsOf.has(actor) || actor.source === 'drawn') entryOf(buckets, keyOf(actor), () => []).push(actor);
  for (const [actor, needs] of needsOf) {
    const least = Math.max(SLACK, (needs.apart ?? 0) - 2 * SLACK);
    const steps = needs.apart ? [-1, 0, 1] : [0];
    const others = steps.flatMap((dx) => steps.flatMap((dy) => buckets.get(keyOf(actor, dx, dy)) ?? []));
    const other = others.find((each) => each !== actor && distance(each.at, actor.at) < least);
    if (other) yield misplaced(actor, `is too near the \`${other.actor}\` at [${other.at}]`, needs);
  }
}

function* checkLandmarks(scene: Scene): Faults {
  const { level, path } = scene;
  for (const [name, home] of path.length
    ? ([
        ['start', path[0]],
        ['goal', path.at(-1)!],
      ] as const)
    : []) {
    const at = level[name];
    const isMarked =
      at &&
      [...socketsOf(home), ...level.actors.filter(({ source }) => source === 'drawn')].some((each) =>
        near(each.at, at),
      );
    const floor = at && home.source.shape.cells && floorOf(scene, home);
    const isOpen = !floor || floor.perCell > 1 || isPassable(floor.kinds[indexAt(floor, at[0], at[1] - (level.view === 'side' ? 0.02 : 0))]); // prettier-ignore
    const byDoor = at && home.ends.some(({ door }) => distance(door.at, at) <= 0.5 + SLACK);
    if (!at || !(isMarked || byDoor || (holds(home, at) && isOpen)))
      yield fault('wrong-landmark', `the ${name} is not in the open in ${titleOf(home)}`);
  }
}

export function* checkActors(scene: Scene): Faults {
  const { plan, level, all, laidOut } = scene;
  const ids = new Set<string>();
  for (const { id } of level.actors)
    if (ids.size === ids.add(id).size) yield fault('wrong-spawn', `two actors have the id \`${id}\``);
  const needsOf = placedActors(scene);
  yield* checkLandmarks(scene);
  yield* checkDrawn(scene);
  yield* checkCounts(scene, needsOf);
  const homes = new Map<Placed, Actor[]>();
  for (const [actor, { tags }] of needsOf) {
    if (actor.in !== undefined) entryOf(homes, all[actor.in].host, () => []).push(actor);
    else if (!level.terrain || tags?.length) yield misplaced(actor, 'is in no piece');
  }
  for (const [home, actors] of homes) yield* checkHome(scene, home, actors, needsOf);
  if (plan.layout.kind === 'tiles' && needsOf.size && laidOut.every(({ source }) => source.shape.cells))
    yield* checkWay(scene, paintFloor(laidOut, [0, 0], level.size), undefined, [...needsOf.keys()]);
  yield* checkApart(scene, needsOf);
}
