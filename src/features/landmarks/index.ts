import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { distance, placePoint, tidyVec, unplacePoint, type Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { joiningOf } from '../../model/region.ts';
import { doorCells } from '../../model/shape.ts';
import { reachOf } from '../../play/crossings.ts';
import { hostOf } from '../../space/hosts.ts';
import { isOpen } from '../../space/spots/floor.ts';
import { cellAt, centreOf } from '../../space/spots/grid.ts';
import { type Ground, groundOf, type Room } from '../../space/spots/ground.ts';
import { isFree, NO_NEEDS } from '../../space/spots/index.ts';
import { cellOf, type Interior, isTouched } from '../../space/spots/interior.ts';
import { spotsOf } from '../../space/spots/table.ts';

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
  return [...spotsOf(interior, NO_NEEDS)].sort(
    (a, b) => Number(a.lastResort) - Number(b.lastResort) || distance(a.at, middle) - distance(b.at, middle),
  );
});

/** In a piece with nowhere to stand, such as a shaft or a stairwell. */
function anywhereIn(interior: Interior): Vec | undefined {
  const middle = middleOf(interior);
  const points = [...interior.reach.keys()]
    .filter((cell) => interior.reach[cell])
    .map((cell) => centreOf(interior, cell));
  const door = interior.variant.doors[interior.used![0]];
  const inside = door && (door.at.map((value, axis) => value - door.facing[axis] / 2) as Vec);
  return (
    points.sort((a, b) => distance(a, middle) - distance(b, middle))[0] ??
    inside ??
    (interior.variant.cells ? undefined : middle)
  );
}

/** Whether the player can be at a point of an interior. Cells tell only roughly where rock is. */
function canBeAt(interior: Interior, at: Vec): boolean {
  const { variant, reach } = interior;
  const cell = cellOf(interior, at);
  return !variant.cells || (variant.rock ? isTouched(interior, cell) : reach[cell] === 1);
}

/** Where the designer put it: a socket with its tag, or an object drawn with its name. Else the nearest spot to that. */
function marked(ground: Ground, room: Room, landmark: Landmark): Vec | undefined {
  const { interior, pose, index } = room;
  const named = (name?: string) => name?.toLowerCase() === landmark;
  const object = ground.level.actors.find((actor) => actor.in === index && (named(actor.actor) || named(actor.name)));
  const marks = spotsOf(interior, NEEDS[landmark]).map(({ at }) => tidyVec(placePoint(pose, at)));
  if (object) marks.push([...object.at]);
  if (!marks.length) return undefined;
  const mark = marks.find((at) => canBeAt(interior, unplacePoint(pose, at)));
  return mark ?? choose(ground, room, landmark, (at) => distance(at, marks[0]));
}

/** The free spot of the least cost, or else the one nearest to the middle. */
function choose(ground: Ground, room: Room, landmark: Landmark, cost?: (at: Vec) => number): Vec | undefined {
  const reach = reachOf(ground.plan, ground.level);
  const inLevel = (at: Vec) => tidyVec(placePoint(room.pose, at));
  let spots = bestSpots(room.interior);
  if (cost)
    spots = spots.toSorted(
      (a, b) => Number(a.doorway) - Number(b.doorway) || cost(inLevel(a.at)) - cost(inLevel(b.at)),
    );
  const suits = (at: Vec) => !reach || (landmark === 'start' ? reach.canStart(at) : reach.canEnd(at));
  const best =
    spots.find((spot) => suits(inLevel(spot.at)) && isFree(ground, room, spot, inLevel(spot.at), NO_NEEDS)) ??
    spots.find((spot) => suits(inLevel(spot.at)) && !room.inFurniture?.(inLevel(spot.at)));
  const at = best?.at ?? anywhereIn(room.interior);
  return at && inLevel(at);
}

/** A doorway that two pieces share lies on the near side of its lock, so it holds no goal. */
function unlessShared({ layout }: Plan, { interior, pose }: Room, at?: Vec): Vec | undefined {
  if (!at || !('overlap' in layout && layout.overlap)) return at;
  const cell = cellOf(interior, unplacePoint(pose, at));
  const shared = interior.used!.flatMap((door) =>
    doorCells({ ...interior.variant.doors[door], depth: layout.overlap }),
  );
  return shared.some(([x, y]) => cellAt(interior, x, y) === cell) ? undefined : at;
}

const markedPieces = memo(
  (plan: Plan) =>
    new Set(
      plan.pieces.filter(({ shape }) =>
        shape.sockets.some(({ tags }) => tags.includes('start') || tags.includes('goal')),
      ),
    ),
);

/** A level of tiles has no path, so only a socket can say where it starts or ends: the first that can be used. */
function markTiles(plan: Plan, level: Level): Diagnostic | undefined {
  if (!markedPieces(plan).size) return undefined;
  const ground = groundOf(plan, level);
  for (const landmark of ['start', 'goal'] as const) {
    if (level[landmark]) continue;
    const marks = level.pieces.flatMap((placement, index) =>
      pieceOf(plan, placement).shape.sockets.flatMap(({ tags, at }) =>
        tags.includes(landmark) ? { index, at: tidyVec(placePoint(placement, at)) } : [],
      ),
    );
    const mark = marks.find(({ index, at }) => {
      const room = ground.room(hostOf(level, index));
      const within = unplacePoint(room.pose, at);
      if (!canBeAt(room.interior, within)) return false;
      if (!level.start || !room.interior.variant.cells || room.interior.variant.rock) return true;
      const { floor, onFloor } = ground.occupancy(room);
      return isOpen(floor.state[onFloor(cellOf(room.interior, within))]);
    });
    if (mark) level[landmark] = mark.at;
    else if (marks.length) {
      const piece = pieceOf(plan, level.pieces[marks[0].index]);
      const help = 'move it clear of walls and parts, or `connect` the tiles that lead to it';
      return outOfBudget('no-open-cell', `no socket tagged \`${landmark}\` can be reached`, {
        ...placeOf(piece),
        help,
      });
    }
  }
  return undefined;
}

/** Says where the player starts and must get to, unless an earlier stage has. */
export const landmarks: Stage = {
  name: 'landmarks',
  phase: 'landmarks',
  after: ['drawn', 'resources'],
  run({ plan }, level) {
    if (joiningOf(plan) === 'edges') return markTiles(plan, level);
    if (!level.path.length) return undefined;
    const ground = groundOf(plan, level);
    const [first, last] = [level.path[0], level.path.at(-1)!].map((index) => ground.room(index));
    const goal = level.goal ?? unlessShared(plan, last, marked(ground, last, 'goal'));
    const awayFrom = (other?: Vec) => (other && first === last ? (at: Vec) => -distance(at, other) : undefined);
    level.start ??= marked(ground, first, 'start') ?? choose(ground, first, 'start', awayFrom(goal));
    level.goal = goal ?? unlessShared(plan, last, choose(ground, last, 'goal', awayFrom(level.start)));
    if (level.start && level.goal) return undefined;
    const piece = pieceOf(plan, level.pieces[(level.start ? last : first).index]);
    const message = `\`${piece.id}\` has no open cell for the ${level.start ? 'goal' : 'start'}`;
    return outOfBudget('no-open-cell', message, {
      ...placeOf(piece),
      help: 'open some of its cells, or check what `solid` selects',
    });
  },
};
