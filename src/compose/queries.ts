import {
  type Bounds,
  boundsAround,
  type Coordinates,
  placePoint,
  type Pose,
  rectangle,
  tidyVec,
  TOLERANCE,
  turnVector,
  unplacePoint,
} from '../core/geometry.ts';
import { sum } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { pieceOf, planFor } from '../model/plan.ts';
import { boxCorners, boxPose, GLYPHS, type Shape } from '../model/shape.ts';

const cornersOf = memo(({ boxes, size: [x, y] }: Shape) => boxes?.flatMap(boxCorners) ?? rectangle(0, 0, x, y));

export function boundsOfShape(shape: Shape, pose: Pose): Bounds {
  const corners = cornersOf(shape);
  const { min, max } = boundsAround(corners.map((corner) => placePoint(pose, corner)));
  return { min: tidyVec(min), max: tidyVec(max) };
}

/** The box around the piece with this index, along the level's axes. */
export function boundsOf(bundle: Bundle, level: Level, index: number): Bounds {
  const placement = level.pieces[index];
  return boundsOfShape(pieceOf(planFor(bundle, level), placement).shape, placement);
}

function holds(shape: Shape, pose: Pose, [x, y, z]: readonly number[]): boolean {
  if (shape.cells) {
    // Asking for the cell's middle keeps a point on an edge with one piece, however the two are turned.
    const [column, row] = unplacePoint(
      pose,
      pose.at.every(Number.isInteger) && pose.turn % 90 === 0 ? [Math.floor(x) + 0.5, Math.floor(y) + 0.5] : [x, y],
    );
    return (shape.cells[Math.floor(row)]?.[Math.floor(column)] ?? GLYPHS.outside) !== GLYPHS.outside;
  }
  const within = unplacePoint(pose, [x, y, z]);
  return shape.boxes!.some((box) => {
    const offset = unplacePoint(boxPose(box), within);
    return offset.every(
      (value, axis) =>
        (axis === 2 && z === undefined) || Math.abs(value) <= (box.max[axis] - box.min[axis]) / 2 + TOLERANCE,
    );
  });
}

const indexFor = memo((bundle: Bundle) =>
  memo((level: Level) => {
    const plan = planFor(bundle, level);
    const shapes = level.pieces.map((placement) => pieceOf(plan, placement).shape);
    const bounds = level.pieces.map((placement, i) => boundsOfShape(shapes[i], placement));
    const widths = bounds.map(({ min, max }) => Math.max(max[0] - min[0], max[1] - min[1]));
    const side = Math.max(1, sum(widths) / widths.length || 1);
    const keyOf = (column: number, row: number) => column * 0x400000 + row;
    const buckets = new Map<number, number[]>();
    bounds.forEach(({ min, max }, index) => {
      if (level.pieces[index].role === 'part') return;
      for (let row = Math.floor(min[1] / side); row <= max[1] / side; row++) {
        for (let column = Math.floor(min[0] / side); column <= max[0] / side; column++)
          entryOf(buckets, keyOf(column, row), () => []).push(index);
      }
    });
    return {
      shapes,
      near: (x: number, y: number) => buckets.get(keyOf(Math.floor(x / side), Math.floor(y / side))) ?? [],
    };
  }),
);

/** The index of the piece that holds a point; never that of a part. Without z, any storey will do. */
export function pieceAt(bundle: Bundle, level: Level, point: readonly number[]): number | undefined {
  const { shapes, near } = indexFor(bundle)(level);
  const holders = near(point[0], point[1]).filter((index) => holds(shapes[index], level.pieces[index], point));
  // On a floor that is also a ceiling, the upper piece is the one stood in.
  return holders.reduce<number | undefined>(
    (best, index) => (best === undefined || level.pieces[index].at[2] > level.pieces[best].at[2] ? index : best),
    undefined,
  );
}

/**
 * The 4×4 matrix, column by column, that places a piece or actor. It works in the level's own space; or, given the
 * level, in glTF's and three.js's: y up, in metres.
 */
export function matrixOf(
  thing: Pick<Pose, 'at' | 'turn'> & { mirror?: boolean; scale?: number },
  level?: Pick<Level, 'view' | 'unit'>,
): number[] {
  const { at, turn, mirror = false, scale = 1 } = thing;
  // Either swap of axes is its own inverse.
  const swap = ([x, y, z]: number[]) => (!level ? [x, y, z] : level.view === 'top' ? [x, z, y] : [x, -y, z]);
  const unitAlong = (axis: number) => [0, 1, 2].map((each) => Number(each === axis));
  const axes = [0, 1, 2].map((axis) => swap(turnVector({ turn, mirror }, swap(unitAlong(axis)))));
  return [
    ...axes.flatMap((axis) => [...axis.map((value) => value * scale + 0), 0]),
    ...swap(at).map((value) => value * (level?.unit ?? 1) + 0),
    1,
  ];
}

/** Feet are looked up this many metres higher, since a floor is also the top of the storey below. */
const ANKLE = 0.1;

/** The piece that someone stands in. The first call builds a table of the level. */
export function pieceUnder(bundle: Bundle, level: Level, [x, y, z]: Coordinates): number | undefined {
  const lift = ANKLE / level.unit;
  const ankle = level.view === 'side' ? [x, y - lift, z] : z === undefined ? [x, y] : [x, y, z + lift];
  return pieceAt(bundle, level, ankle) ?? pieceAt(bundle, level, [x, y, z]);
}
