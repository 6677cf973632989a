import { boundsAround, type Bounds, placePoint, type Pose, TOLERANCE, unplacePoint } from '../core/geometry.ts';
import type { Level, Placement } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { regionOf } from '../model/region.ts';
import { type Box, boxCorners, boxPose, GLYPHS } from '../model/shape.ts';
import { heightsOver } from './clear-floor.ts';
import { wallsOf } from './room-walls.ts';

/** Something that stands in the way of a player on the ground. */
export interface Solid extends Bounds {
  holds(x: number, y: number): boolean;
}

/** Whether a piece's boxes are only the room that it takes: those of a site's own piece, an inner room, or an unseen group of parts. */
export const isRoom = ({ shape, cover, greybox }: Piece, { role }: Placement) =>
  shape.boxes !== undefined && !cover && (role !== 'part' || !!shape.room || (greybox === false && !shape.mesh));

function boundsOf(points: number[][], pose: Pose, margin: number): Bounds {
  const { min, max } = boundsAround(points.map((point) => placePoint(pose, point)));
  return { min: [min[0] - margin, min[1] - margin, min[2]], max: [max[0] + margin, max[1] + margin, max[2]] };
}

export function solidOfBox(box: Box, placement: Pose, margin: number): Solid {
  const pose = boxPose(box);
  const [halfX, halfY] = [0, 1].map((axis) => (box.max[axis] - box.min[axis]) / 2 + margin);
  const holds = (x: number, y: number) => {
    const point = unplacePoint(pose, unplacePoint(placement, [x, y]));
    return Math.abs(point[0]) <= halfX && Math.abs(point[1]) <= halfY;
  };
  return { ...boundsOf(boxCorners(box), placement, margin), holds };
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
    return [{ ...boundsOf([[0, 0], shape.size], placement, margin), holds }];
  }
  if (isRoom(piece, placement) && !shape.room) return [];
  const [low, high] = bodyAlongZ(plan);
  return (shape.room ? wallsOf(shape) : shape.boxes!)
    .map((box) => solidOfBox(box, placement, margin))
    .filter(({ min, max }) => max[2] > ground + low && min[2] < ground + high);
}

/** The walls and furniture of an inner level's room, if they were measured. Only actors keep out of these. */
export function offFloor({ shape: { floor, boxes, doors, room } }: Piece, pose: Pose): Solid[] {
  if (!floor || !room) return [];
  const isClear = (x: number, y: number) =>
    heightsOver(floor, unplacePoint(pose, [x, y])).some((z) => Math.abs(z - doors[0].at[2]) <= floor.step);
  return boxes!
    .map((box) => solidOfBox(box, pose, 0))
    .map((solid) => ({ ...solid, holds: (x, y) => solid.holds(x, y) && !isClear(x, y) }));
}

/** The solids of each site's piece, parts included, by the piece's index. Boxes are grown by `margin`. */
export function siteSolids(plan: Plan, { pieces }: Pick<Level, 'pieces'>, margin: number): Map<number, Solid[]> {
  const solids = new Map<number, Solid[]>();
  const roots: number[] = [];
  pieces.forEach((placement, index) => {
    const root = (roots[index] = placement.parent === undefined ? index : roots[placement.parent]);
    if (root === index) solids.set(root, []);
    solids.get(root)!.push(...solidsOfPiece(plan, placement, pieces[root].at[2], margin));
  });
  return solids;
}

export const isSolidAt = (solids: Solid[], x: number, y: number) =>
  solids.some(({ min, max, holds }) => x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && holds(x, y));
