import { boundsAround, type Bounds, placePoint, type Pose, TOLERANCE, unplacePoint } from '../core/geometry.ts';
import { cosDegrees, sinDegrees } from '../core/maths.ts';
import type { Level, Placement } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { regionOf } from '../model/region.ts';
import { type Box, boxPose, GLYPHS } from '../model/shape.ts';
import { footingAt } from './clear-floor.ts';
import { wallsOf } from './room-walls.ts';

/** Something that stands in the way of a player on the ground. */
export interface Solid extends Bounds {
  holds(x: number, y: number): boolean;
}

/** Whether a piece's boxes are only the room that it takes: those of a site's own piece, an inner room, or an unseen group of parts. */
export const isRoom = ({ shape, cover, greybox }: Piece, { role }: Placement) =>
  shape.boxes !== undefined && !cover && (role !== 'part' || !!shape.room || (greybox === false && !shape.mesh));

/** A pose on the page as plain numbers. A site has hundreds of boxes, and each is asked about many samples. */
const frameOf = ({ at, turn, mirror }: Pose) => ({
  x: at[0],
  y: at[1],
  cos: cosDegrees(turn),
  sin: sinDegrees(turn),
  flip: mirror ? -1 : 1,
});

type Frame = ReturnType<typeof frameOf>;

/** The least and the greatest that a box's corners reach in the level, along the axis that is `[cos, sin]` in its piece. */
function spanOf(own: Frame, halfX: number, halfY: number, cos: number, sin: number): number[] {
  const reach = (x: number, y: number) =>
    (x * own.cos - y * own.sin + own.x) * cos + (x * own.sin + y * own.cos + own.y) * sin;
  const ends = [reach(-halfX, -halfY), reach(halfX, -halfY), reach(halfX, halfY), reach(-halfX, halfY)];
  return [Math.min(...ends), Math.max(...ends)];
}

export function solidOfBox(box: Box, placement: Pose, margin: number): Solid {
  const own = frameOf(boxPose(box));
  const outer = frameOf(placement);
  const halfX = (box.max[0] - box.min[0]) / 2;
  const halfY = (box.max[1] - box.min[1]) / 2;
  const across = spanOf(own, halfX, halfY, outer.flip * outer.cos, -outer.sin);
  const down = spanOf(own, halfX, halfY, outer.flip * outer.sin, outer.cos);
  const holds = (x: number, y: number) => {
    const u = outer.flip * ((x - outer.x) * outer.cos + (y - outer.y) * outer.sin) - own.x;
    const v = (y - outer.y) * outer.cos - (x - outer.x) * outer.sin - own.y;
    return (
      Math.abs(u * own.cos + v * own.sin) <= halfX + margin && Math.abs(v * own.cos - u * own.sin) <= halfY + margin
    );
  };
  return {
    min: [across[0] + outer.x - margin, down[0] + outer.y - margin, box.min[2] + placement.at[2]],
    max: [across[1] + outer.x + margin, down[1] + outer.y + margin, box.max[2] + placement.at[2]],
    holds,
  };
}

/** What the body fills along z, less what it steps over. Among pieces that are seen from the top, `player` has no say. */
function bodyAlongZ(plan: Plan): number[] {
  const { player, unit, view } = plan;
  if (view === 'side') return [-1, 1].map((side) => side * (player?.radius ?? 0.4));
  return player && regionOf(plan).land ? [player.step, player.height] : [0.5 / unit, 2 / unit];
}

/** What of a placed piece is in the way of a player whose z is `ground`. */
export function solidsOfPiece(
  plan: Plan,
  placement: Placement,
  ground: number,
  margin: number,
  piece = pieceOf(plan, placement),
): Solid[] {
  const { shape, cover } = piece;
  if (cover?.kind === 'decoration') return [];
  if (shape.cells) {
    // Land is sampled at the corners of cells, and a cell's middle rounds to its last. An inner level has ways one cell wide.
    const back = placement.inner ? TOLERANCE : 0;
    const holds = (x: number, y: number) => {
      const [column, row] = unplacePoint(placement, [x - back, y - back]);
      return shape.cells![Math.floor(row)]?.[Math.floor(column)] === GLYPHS.solid;
    };
    const { min, max } = boundsAround([[0, 0], shape.size].map((corner) => placePoint(placement, corner)));
    return [
      { min: [min[0] - margin, min[1] - margin, min[2]], max: [max[0] + margin, max[1] + margin, max[2]], holds },
    ];
  }
  if (isRoom(piece, placement) && !shape.room) return [];
  const [low, high] = bodyAlongZ(plan);
  return (shape.room ? wallsOf(shape) : shape.boxes!)
    .map((box) => solidOfBox(box, placement, margin))
    .filter(({ min, max }) => max[2] > ground + low && min[2] < ground + high);
}

/** The walls and furniture of a site's piece or an inner room, if they were measured. Only actors keep out of these. */
export function offFloor(piece: Piece, placement: Placement): Solid[] {
  const { floor, boxes, doors } = piece.shape;
  if (!floor || !isRoom(piece, placement)) return [];
  const isClear = (x: number, y: number) =>
    footingAt(floor, unplacePoint(placement, [x, y]), doors[0]?.at[2] ?? 0) !== undefined;
  return boxes!
    .map((box) => solidOfBox(box, placement, 0))
    .map((solid) => ({ ...solid, holds: (x, y) => solid.holds(x, y) && !isClear(x, y) }));
}

/** A box grown by this much holds the middle of every cell that it reaches into. */
export const ALMOST_HALF = 0.49;

/** A box in an inner level of cells fills those that it reaches into, as that level took it to, and leaves its ways open. */
function byCells({ min, max, holds }: Solid): Solid {
  const middle = (along: number) => Math.floor(along - TOLERANCE) + 0.5;
  return { min, max: [max[0] + 1, max[1] + 1, max[2]], holds: (x, y) => holds(middle(x), middle(y)) };
}

/** The solids of each site's piece, parts included, by the piece's index. Boxes are grown by `margin`. */
export function siteSolids(plan: Plan, { pieces }: Pick<Level, 'pieces'>, margin: number): Map<number, Solid[]> {
  const solids = new Map<number, Solid[]>();
  const roots: number[] = [];
  pieces.forEach((placement, index) => {
    const root = (roots[index] = placement.parent === undefined ? index : roots[placement.parent]);
    if (root === index) solids.set(root, []);
    const holder = placement.inner && pieces[placement.parent!];
    const isAmongCells = holder?.inner && pieceOf(plan, holder).shape.cells && !pieceOf(plan, placement).shape.cells;
    const own = solidsOfPiece(plan, placement, pieces[root].at[2], isAmongCells ? ALMOST_HALF : margin);
    solids.get(root)!.push(...(isAmongCells ? own.map(byCells) : own));
  });
  return solids;
}

export function isSolidAt(solids: Solid[], x: number, y: number): boolean {
  for (let i = 0; i < solids.length; i++) {
    const { min, max, holds } = solids[i];
    if (x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && holds(x, y)) return true;
  }
  return false;
}
