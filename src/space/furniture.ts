// What a part puts in the way of the player, other than the cells that it stamps.
import { type Point, type Pose, tidyVec, TOLERANCE } from '../core/geometry.ts';
import { entryOf, memo } from '../core/memo.ts';
import type { Layout } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { memoByStem, pieceOf, type Plan } from '../model/plan.ts';
import { type Door, GLYPHS, type Shape } from '../model/shape.ts';
import { type BarredVariant, drawnBarriers } from './barriers.ts';
import { bars } from './blockers.ts';
import { hostOf } from './hosts.ts';
import { ALMOST_HALF, isSolidAt, type Solid, solidsOfPiece } from './site-solids.ts';
import { stampedVariants } from './stamped.ts';
import { cornerOf, type Variant } from './variants.ts';

/** The holder of a part, in the space in which the part's pose is given. */
export type Holder = Pick<Shape, 'size' | 'doors'>;

const mayBar = (plan: Plan, { shape }: Piece) =>
  Boolean(shape.boxes) || shape.objects.some(({ actor }) => bars(plan, actor));

/**
 * The solids of a part made of boxes, grown by `margin`. One with doors is walked through. So is a model that is taken
 * for the room's shell, its stairs or a door's frame: its boxes are only its bounds.
 */
export function furnitureOf(
  plan: Plan,
  holder: Holder,
  part: Piece,
  pose: Pose,
  floor: number,
  margin: number,
): Solid[] {
  const { boxes, doors, mesh, size, room } = part.shape;
  if (!boxes || (doors.length && !room)) return [];
  const solids = (by: number) => solidsOfPiece(plan, { ...pose, role: 'part' }, floor, by, part);
  if (mesh && !room) {
    const within = solids(-TOLERANCE);
    const isFramed = ({ at }: Door) => isSolidAt(within, at[0], at[1]);
    const sills = holder.doors.filter(({ facing }) => !facing[2]).map(({ at }) => at[2]);
    const rise = Math.max(...sills) - Math.min(...sills);
    if (rise > TOLERANCE && size[2] > rise - TOLERANCE) return [];
    if (size[0] * size[1] >= (holder.size[0] * holder.size[1]) / 2 || holder.doors.some(isFramed)) return [];
  }
  return solids(margin);
}

function cellsUnderBoxes(plan: Plan, holder: Variant, part: Piece, pose: Pose): Point[] {
  const cells: Point[] = [];
  // A part may lie anywhere, and be of any size.
  const [width, height] = holder.size;
  for (const { min, max, holds } of furnitureOf(plan, holder, part, pose, 0, ALMOST_HALF)) {
    for (let y = Math.floor(Math.max(min[1], 0)); y < Math.min(max[1], height); y++) {
      for (let x = Math.floor(Math.max(min[0], 0)); x < Math.min(max[0], width); x++)
        if (holder.cells![y][x] !== GLYPHS.outside && holds(x + 0.5, y + 0.5)) cells.push([x, y]);
    }
  }
  return cells;
}

/** The cells of its holder that a part bars, with its boxes and its drawn blockers. */
export const cellsBarredBy = (plan: Plan, holder: Variant, part: Piece, pose: Pose): Point[] => [
  ...drawnBarriers(plan, part.shape, pose),
  ...cellsUnderBoxes(plan, holder, part, pose),
];

/** Each part that may bar cells, with the index of the laid-out piece that holds it, and its pose in that one's variant. */
const barringParts = (plan: Plan, level: Layout, variants: Variant[]) =>
  level.pieces.flatMap(({ role, at, turn, mirror }, index) => {
    const part = role === 'part' && pieceOf(plan, level.pieces[index]);
    if (!part || !mayBar(plan, part)) return [];
    const host = hostOf(level, index);
    const corner = cornerOf(level.pieces[host], variants[host]);
    const pose = { at: tidyVec(at.map((value, axis) => value - corner[axis])), turn, mirror };
    return variants[host].cells ? { part, host, corner, pose } : [];
  });

const KEPT = 256;
const barringsOf = memoByStem((_: Plan) => memo((_: Variant) => new Map<string, BarredVariant>()));

/** `stampedVariants`, with the cells that their parts bar. Equal ones are one object. */
export function barredVariants(plan: Plan, level: Layout): BarredVariant[] {
  const variants: BarredVariant[] = stampedVariants(plan, level);
  for (const { part, host, pose } of barringParts(plan, level, variants)) {
    const holder = variants[host];
    const build = () => {
      const cells = cellsBarredBy(plan, holder, part, pose);
      return cells.length ? { ...holder, barred: [...(holder.barred ?? []), ...cells] } : holder;
    };
    const key = `${pose.at} ${pose.turn} ${pose.mirror} ${part.id}`;
    variants[host] = entryOf(barringsOf(plan)(holder), key, build, KEPT);
  }
  return variants;
}

/** The cells of a level that the boxes of its parts fill. */
export function cellsUnderParts(plan: Plan, level: Layout): Point[] {
  if (level.pieces.at(-1)?.role !== 'part') return [];
  const variants = stampedVariants(plan, level);
  return barringParts(plan, level, variants).flatMap(({ part, host, corner: [left, top], pose }) =>
    cellsUnderBoxes(plan, variants[host], part, pose).map(([x, y]): Point => [x + left, y + top]),
  );
}
