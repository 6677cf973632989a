// The player has to jump or squeeze past a blocker, so open cells round it are not enough.
import { type Point, SIDES, unplacePoint, type Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Plan } from '../../model/plan.ts';
import { type Door, glyphIn, GLYPHS } from '../../model/shape.ts';
import { cellsFilled } from '../../space/blockers.ts';
import { asMet } from '../../space/space-of.ts';
import type { Ground, Occupancy, Room, Standing } from '../../space/spots/ground.ts';
import type { Variant } from '../../space/variants.ts';
import { keepsCrossings } from '../crossings.ts';
import { bodyOf } from './body.ts';
import { playerCanTouch, playerCrossings, trialOf } from './crossings.ts';
import { isParted, Surroundings } from './surroundings.ts';
import type { Survey } from './survey.ts';

function withSolid(variant: Variant, solid: Point[]): Variant {
  const rows = variant.cells!.map((row) => [...row]);
  for (const [x, y] of solid) if (glyphIn(rows, x, y) !== GLYPHS.outside) rows[y][x] = GLYPHS.solid;
  return { ...variant, cells: rows.map((row) => row.join('')) };
}

const cellsOf = ({ view }: Plan, each: Standing) => cellsFilled(view, each, each.width);
const filledBy = (plan: Plan, all: Standing[]) => all.flatMap((each) => (each.blocking ? cellsOf(plan, each) : []));
const isWithin = (a: Vec, b: Vec, most: number) => Math.abs(a[0] - b[0]) <= most && Math.abs(a[1] - b[1]) <= most;

/** The index of a door, or a point on the ground. */
type End = number | Vec;

/** 2 if the player gets from one to the other whatever they do, 1 if they may get stuck, and 0 if there is no way. */
function easeOf(plan: Plan, variant: Variant, ends: [from: End, to: End]): number {
  const trial = trialOf(plan, variant, ...ends.filter((end) => typeof end === 'number'));
  const [from, to] = ends.map((end) => (typeof end === 'number' ? variant.doors[end] : end));
  const { arrives, traps } = trial.cross(from, to);
  return arrives ? (traps.length ? 1 : 2) : 0;
}

/** The ways within a room that begin at the level's start or end at its goal. */
function waysOfLandmarks({ level: { start, goal, path } }: Ground, { index, pose, interior }: Room): [End, End][] {
  const from = start && index === path[0] ? [unplacePoint(pose, start)] : [];
  const to = goal && index === path.at(-1) ? [unplacePoint(pose, goal)] : [];
  return [
    ...from.flatMap((point) => [...interior.used!, ...to].map((end): [End, End] => [point, end])),
    ...to.flatMap((point) => interior.used!.map((door): [End, End] => [door, point])),
  ];
}

/** A blocker is touched from on top or from beside it. Who has legs stands at the foot of a cell. */
function touchesOf(plan: Plan, each: Standing): Vec[] {
  const [cells, foot] = [cellsOf(plan, each), bodyOf(plan).legs ? 1 : 0.5];
  const around = ([x, y]: Point) => SIDES.map(([dx, dy]): Vec => [x + 0.5 + dx, y + foot + dy, 0]);
  return each.blocking ? cells.flatMap(around) : cells.length ? [each.at] : [];
}

function keepsWholeRoom(ground: Ground, room: Room, newcomer: Standing): boolean {
  const { plan, variant, used = [] } = room.interior;
  const all = [...ground.occupancy(room).standing, newcomer];
  const changed = withSolid(variant, filledBy(plan, all));
  const isStillTouched = (each: Standing) => {
    const points = touchesOf(plan, each);
    const isKept = (door: number) =>
      !playerCanTouch(plan, variant, door, each.at) ||
      points.some((point) => playerCanTouch(plan, changed, door, point));
    return !points.length || used.every(isKept);
  };
  if (!newcomer.blocking) return isStillTouched(newcomer);
  return (
    keepsCrossings(playerCrossings(plan, variant), playerCrossings(plan, changed), used) &&
    all.every(isStillTouched) &&
    waysOfLandmarks(ground, room).every((way) => easeOf(plan, changed, way) >= easeOf(plan, variant, way))
  );
}

/** A room with the blockers that may have parted it, and the places of all that it accounts for. */
const partedIn = memo((_: Occupancy) => memo((_: Plan) => ({}) as { variant?: Variant; known?: Set<Vec> }));

function keepsSurroundings(ground: Ground, room: Room, newcomer: Standing, reach: number): boolean {
  const { plan, variant, used = [] } = room.interior;
  const occupancy = ground.occupancy(room);
  const [{ standing }, parted] = [occupancy, partedIn(occupancy)(plan)];
  if (!parted.known || standing.some(({ blocking, at }) => blocking && !parted.known!.has(at))) {
    parted.variant = withSolid(variant, filledBy(plan, standing));
    parted.known = new Set(standing.map(({ at }) => at));
  }
  const around = new Surroundings(bodyOf(plan), asMet(plan, variant), newcomer.at, reach);
  const near = standing.filter(({ at, width = 1 }) => isWithin(at, newcomer.at, reach + 1 + width / 2));
  const after = around.surveyWith(filledBy(plan, [...near, newcomer]));
  let without: Survey | undefined;
  const before = () => (without ??= around.surveyWith(filledBy(plan, near)));
  const isTouched = (each: Standing, survey: Survey, door: number) =>
    touchesOf(plan, each).some((point) => {
      const at = around.standAt(survey, point);
      return at && playerCanTouch(plan, parted.variant!, door, at);
    });
  const isKept = (door: number) =>
    (isTouched(newcomer, after, door) || !playerCanTouch(plan, variant, door, newcomer.at)) &&
    (!newcomer.blocking || near.every((each) => isTouched(each, after, door) || !isTouched(each, before(), door)));
  if (!used.every(isKept) || (newcomer.blocking && isParted(before, after))) return false;
  if (newcomer.blocking) parted.known.add(newcomer.at);
  return true;
}

/** In cells. A way round a blocker that is not found so much further out counts as none. */
const DETOUR = 1;

/** Up to so many cells, a whole room takes little longer to survey than the surroundings of an actor. */
const SMALL_ROOM = 256;

/** Whether, with this actor too, all can still be got to in a room that could be without any blocker. */
export function keepsPlayerMoving(ground: Ground, room: Room, newcomer: Standing): boolean {
  const { plan, variant, used = [] } = room.interior;
  const body = bodyOf(plan);
  // A body that fits in a cell and does not fall goes wherever open cells lead.
  if (!variant.cells || (!body.legs && body.perCell === 1)) return true;
  if (body.legs || body.moves || variant.rock || variant.size[0] * variant.size[1] <= SMALL_ROOM)
    return keepsWholeRoom(ground, room, newcomer);
  // So far from its middle, an actor has a say in where the body can be at a door, the start or the goal.
  const sway = (newcomer.width ?? 1) / 2 + 2 * body.radius + 1;
  const isByDoor = ({ at, width, depth = 1 }: Door) => isWithin(at, newcomer.at, sway + Math.max(width / 2, depth));
  const isByEnd = (end: End) => typeof end !== 'number' && isWithin(end, newcomer.at, sway);
  return used.some((door) => isByDoor(variant.doors[door])) || waysOfLandmarks(ground, room).flat().some(isByEnd)
    ? keepsWholeRoom(ground, room, newcomer)
    : keepsSurroundings(ground, room, newcomer, Math.ceil(sway) + DETOUR);
}
