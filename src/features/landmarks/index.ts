import { outOfBudget } from '../../core/diagnostics.ts';
import { distance, placePoint, tidyVec, unplacePoint, type Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { blaming, type Stage } from '../../model/job.ts';
import { layoutKindOf } from '../../model/modules.ts';
import { placeOf } from '../../model/origin.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { doorCells } from '../../model/shape.ts';
import { reachOf } from '../../play/crossings.ts';
import type { Reaching } from '../../play/reach.ts';
import { barriersIn } from '../../space/space-of.ts';
import { cellAt, centreOf } from '../../space/spots/grid.ts';
import { type Ground, groundOf, type Room } from '../../space/spots/ground.ts';
import { isFree, NO_NEEDS } from '../../space/spots/index.ts';
import { cellOf, type Interior, isTouched } from '../../space/spots/interior.ts';
import { type ActorSpot, spotsOf } from '../../space/spots/table.ts';

type Landmark = 'start' | 'goal';

const NEEDS = { start: { tags: ['start'] }, goal: { tags: ['goal'] } };

function middleOf({ variant: { size, shape } }: Interior): Vec {
  const box = shape.boxes?.[0];
  return box
    ? [(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2, box.min[2]]
    : [size[0] / 2, size[1] / 2, 0];
}

/** From the middle of the piece outwards, and out of the doorways if possible. */
const bestSpots = memo((interior: Interior) => {
  const middle = middleOf(interior);
  return spotsOf(interior, NO_NEEDS)
    .map((spot) => ({ spot, off: distance(spot.at, middle) }))
    .sort((a, b) => Number(a.spot.lastResort) - Number(b.spot.lastResort) || a.off - b.off)
    .map(({ spot }) => spot);
});

/** The first of `bestSpots`, unless that is a last resort. It nearly always will do, which saves sorting the others. */
const middleSpot = memo((interior: Interior) => {
  const middle = middleOf(interior);
  let [best, least] = [undefined as ActorSpot | undefined, Infinity];
  for (const spot of spotsOf(interior, NO_NEEDS)) {
    const off = spot.lastResort ? Infinity : distance(spot.at, middle);
    if (off < least) [best, least] = [spot, off];
  }
  return best;
});

/** In a piece with nowhere to stand, such as a shaft or a stairwell. */
function anywhereIn(interior: Interior, suits?: (at: Vec) => boolean): Vec | undefined {
  const middle = middleOf(interior);
  const points = [...interior.reach.keys()]
    .filter((cell) => interior.reach[cell])
    .map((cell) => centreOf(interior, cell));
  const isInArt = barriersIn(interior.plan)?.doorArtIn(interior);
  const clear = points.filter((at) => !isInArt?.({ at }));
  clear.sort((a, b) => distance(a, middle) - distance(b, middle));
  // A `player` may find footing where no actor has a spot, as between platforms.
  const underfoot = ([x, y, z]: Vec): Vec => [x, interior.plan.view === 'side' ? y + 0.5 : y, z];
  if (points.length) return (suits && clear.map(underfoot).find(suits)) ?? clear[0];
  const door = interior.variant.doors[interior.used![0]];
  const inside = door && (door.at.map((value, axis) => value - door.facing[axis] / 2) as Vec);
  return inside ?? (interior.variant.cells ? undefined : middle);
}

/** Whether the player can be at a point of an interior. Cells tell only roughly where rock is. */
export function canBeAt(interior: Interior, at: Vec): boolean {
  const { variant, reach } = interior;
  const cell = cellOf(interior, at);
  return !variant.cells || (variant.rock ? isTouched(interior, cell) : reach[cell] === 1);
}

const serves = (reach: Reaching | undefined, landmark: Landmark, at: Vec) =>
  !reach || (landmark === 'start' ? reach.canStart(at) : reach.canEnd(at));

/** Where the designer put it: a socket with its tag, or an object drawn with its name. Else the nearest spot to that. */
function marked(ground: Ground, room: Room, landmark: Landmark): Vec | undefined {
  const { interior, pose, index } = room;
  const named = (name?: string) => name?.toLowerCase() === landmark;
  const object = ground.level.actors.find((actor) => actor.in === index && (named(actor.actor) || named(actor.name)));
  const sockets = interior.variant.sockets.length ? spotsOf(interior, NEEDS[landmark]) : [];
  const marks = sockets.map(({ at }) => tidyVec(placePoint(pose, at)));
  if (object) marks.push([...object.at]);
  if (!marks.length) return undefined;
  const reach = reachOf(ground.plan, ground.level);
  // The player's way was found without the drawn object, and is followed again from there.
  const isUsable = (at: Vec, nth: number) => serves(reach, landmark, at) || (nth === sockets.length && reach!.has(at));
  const mark = marks.find((at, nth) => canBeAt(interior, unplacePoint(pose, at)) && isUsable(at, nth));
  return mark ?? choose(ground, room, landmark, (at) => distance(at, marks[0]));
}

const holdsPortal = ({ plan, level }: Ground, { index }: Room) =>
  Object.values(plan.portals ?? {}).some((rule) => rule.in && rule.in === level.pieces[index].area);

/** The free spot of the least cost, or else the one nearest to the middle. */
function choose(ground: Ground, room: Room, landmark: Landmark, cost?: (at: Vec) => number): Vec | undefined {
  const reach = reachOf(ground.plan, ground.level);
  const inLevel = (at: Vec) => tidyVec(placePoint(room.pose, at));
  const suits = (at: Vec) => serves(reach, landmark, at);
  const isFit = (spot: ActorSpot) => suits(inLevel(spot.at)) && isFree(ground, room, spot, inLevel(spot.at), NO_NEEDS);
  // A portal needs a spot, and the start only a place to be.
  const only = reach && landmark === 'start' && holdsPortal(ground, room) ? bestSpots(room.interior) : [];
  const isAside = (at: Vec) => suits(inLevel(at)) && distance(at, only[0].at) >= 1;
  const aside = only.length === 1 && anywhereIn(room.interior, isAside);
  if (aside && isAside(aside)) return inLevel(aside);
  const middle = cost ? undefined : middleSpot(room.interior);
  if (middle && isFit(middle)) return inLevel(middle.at);
  let spots = bestSpots(room.interior);
  if (cost)
    spots = spots.toSorted(
      (a, b) => Number(a.doorway) - Number(b.doorway) || cost(inLevel(a.at)) - cost(inLevel(b.at)),
    );
  const best =
    spots.find(isFit) ?? spots.find((spot) => suits(inLevel(spot.at)) && !room.inFurniture?.(inLevel(spot.at)));
  const at = best?.at ?? anywhereIn(room.interior, reach && ((point) => suits(inLevel(point))));
  return at && inLevel(at);
}

/** A doorway that two pieces share lies on the near side of its lock, so it holds no goal. */
function unlessShared(plan: Plan, { interior, pose }: Room, at?: Vec): Vec | undefined {
  const { overlap } = regionOf(plan);
  if (!at || !overlap) return at;
  const cell = cellOf(interior, unplacePoint(pose, at));
  const shared = interior.used!.flatMap((door) => doorCells({ ...interior.variant.doors[door], depth: overlap }));
  return shared.some(([x, y]) => cellAt(interior, x, y) === cell) ? undefined : at;
}

/** Says where the player starts and must get to, unless an earlier stage has. */
export const landmarkStage: Stage = {
  name: 'landmarks',
  phase: 'landmarks',
  after: ['drawn', 'resources'],
  tablesForRun: (plan, level) => reachOf(plan, level)?.tablesOfEnds?.() ?? [],
  run({ plan }, level) {
    if (!level.path.length) return layoutKindOf(plan).markEnds?.(plan, level);
    const ground = groundOf(plan, level);
    const [first, last] = [level.path[0], level.path.at(-1)!].map((index) => ground.room(index));
    const goal = level.goal ?? unlessShared(plan, last, marked(ground, last, 'goal'));
    const awayFrom = (other?: Vec) => (other && first === last ? (at: Vec) => -distance(at, other) : undefined);
    level.start ??= marked(ground, first, 'start') ?? choose(ground, first, 'start', awayFrom(goal));
    level.goal = goal ?? unlessShared(plan, last, choose(ground, last, 'goal', awayFrom(level.start)));
    if ((level.start && level.goal) || plan.isLonePiece) return undefined;
    const piece = pieceOf(plan, level.pieces[(level.start ? last : first).index]);
    const message = `\`${piece.id}\` has no open cell for the ${level.start ? 'goal' : 'start'}`;
    const help = 'open some of its cells, or check what `solid` selects';
    return blaming(outOfBudget('no-open-cell', message, { ...placeOf(piece), help }), piece);
  },
};
