import {
  boundsAround,
  placePoint,
  type Point,
  type Polygon,
  type Pose,
  samePoint,
  SIDES,
  turnVector,
  unplacePoint,
  type Vec,
} from '../core/geometry.ts';
import { entryOf, memo } from '../core/memo.ts';
import { sideFacing } from '../core/sides.ts';
import type { Piece } from '../model/piece.ts';
import { type Door, type Shape } from '../model/shape.ts';

/**
 * A shape, mirrored and given quarter turns. One drawn in cells is moved back to span 0..size; boxes keep their origin.
 * Doors and sockets keep the order of the drawn shape's.
 */
export interface Variant extends Pick<
  Shape,
  'size' | 'cells' | 'drawn' | 'air' | 'thin' | 'own' | 'rock' | 'doors' | 'sockets'
> {
  shape: Shape;
  /** Maps the drawn shape into this variant. A placement's `at` is the variant's corner plus `pose.at`. */
  pose: Pose;
}

const columnsOf = memo((rows: string[]) => Array.from(rows[0], (_, x) => rows.map((row) => row[x]).join('')));

export function turnCells(rows: string[], pose: Pose): string[] {
  const [across, down] = turnVector(pose, [1, 1]);
  const lines = pose.turn % 180 ? columnsOf(rows) : rows;
  const ordered = down < 0 ? lines.toReversed() : lines;
  return across < 0 ? ordered.map((line) => line.split('').reverse().join('')) : ordered;
}

function turnPolygon(polygon: Polygon, pose: Pose): Polygon {
  const [[left, top], [xx, xy], [yx, yy]] = [pose.at, turnVector(pose, [1, 0]), turnVector(pose, [0, 1])];
  const points = polygon.map((point): Point => [
    point[0] * xx + point[1] * yx + left,
    point[0] * xy + point[1] * yy + top,
  ]);
  return pose.mirror ? points.reverse() : points;
}

function buildVariant(shape: Shape, turn: number, mirror: boolean): Variant {
  const [width, height, depth] = shape.size;
  const { min } = boundsAround([[0, 0], turnVector({ turn, mirror }, shape.size)]);
  const pose: Pose = { at: shape.cells ? [0 - min[0], 0 - min[1], 0] : [0, 0, 0], turn, mirror };
  const size: Vec = turn % 180 ? [height, width, depth] : shape.size;
  return {
    shape,
    pose,
    size,
    cells: shape.cells && turnCells(shape.cells, pose),
    drawn: shape.drawn && turnCells(shape.drawn, pose),
    air: shape.air?.map((side) => sideFacing(turnVector(pose, SIDES[side]))).sort(),
    thin: shape.thin,
    own: shape.own,
    rock: !turn && !mirror ? shape.rock : shape.rock?.map((polygon) => turnPolygon(polygon, pose)),
    doors: shape.doors.map((door) => ({
      ...door,
      at: placePoint(pose, door.at),
      facing: turnVector(pose, door.facing),
    })),
    sockets: shape.sockets.map((socket) => ({ ...socket, at: placePoint(pose, socket.at) })),
  };
}

const builtFor = memo((_: Shape) => new Map<number, Variant>());

/** `turn` is 0, 90, 180 or 270. A mirror keeps the winding of `rock`. */
export const variantOf = (shape: Shape, turn: number, mirror: boolean) =>
  entryOf(builtFor(shape), mirror ? turn + 360 : turn, () => buildVariant(shape, turn, mirror));

/** Where a placed variant's corner lies in the level. */
export const cornerOf = (placement: Pose, { pose }: Variant): Vec => [
  placement.at[0] - pose.at[0],
  placement.at[1] - pose.at[1],
  placement.at[2] - pose.at[2],
];

/** Which door of a shape or variant, which `pose` maps into the level, a door of the level is. */
export function doorIndexOf({ doors }: Pick<Shape, 'doors'>, pose: Pose, { at, facing, width }: Door): number {
  const inside = unplacePoint(pose, at);
  return doors.findIndex(
    (own) => own.width === width && samePoint(own.at, inside) && samePoint(turnVector(pose, own.facing), facing),
  );
}

const unordered = (items: object[]) => items.map((item) => JSON.stringify(item)).sort();

/** Whether cells, doors and sockets are all there is to a piece, so that variants alike in those are one. */
function isPlain({
  shape,
  id,
  tags,
  weight,
  weightByDepth,
  min,
  max,
  turn,
  mirror,
  data,
  $at,
  ...more
}: Piece): boolean {
  const { size, cells, drawn, air, thin, doors, sockets, objects, ...extras } = shape;
  const hasExtras = [...Object.values(more), ...Object.values(extras)].some((value) => value !== undefined);
  return !hasExtras && objects.length === 0 && sockets.every((socket) => socket.turn === undefined);
}

/** The distinct variants that a piece allows. Each stands for as many as any other, so they share its weight evenly. */
export const variantsOf = memo((piece: Piece): Variant[] => {
  const turns = piece.turn ? [0, 90, 180, 270] : [0];
  const all = (piece.mirror ? [false, true] : [false]).flatMap((mirror) =>
    turns.map((turn) => variantOf(piece.shape, turn, mirror)),
  );
  if (all.length === 1 || !isPlain(piece)) return all;
  const looks = all.map(({ cells, drawn, air, doors, sockets }) =>
    JSON.stringify([cells, drawn, air, unordered(doors), unordered(sockets)]),
  );
  return all.filter((_, i) => looks.indexOf(looks[i]) === i);
});
