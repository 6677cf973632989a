// Where picked things lie, in cells.
import {
  boundsAround,
  inPolygon,
  placePoint,
  type Point,
  type Polygon,
  type Pose,
  rectangle,
  unplacePoint,
} from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import { type ArtObject, objectCell, type Projection } from '../../model/art.ts';
import type { View } from '../../model/directions.ts';
import type { Picked } from './select.ts';

/** A rectangle of the drawing's cells. */
export interface Frame {
  corner: Point;
  size: Point;
}

const poseOf = ({ at, rotation }: ArtObject): Pose => ({ at: [...at, 0], turn: rotation, mirror: false });

/** A tile on an isometric map stands upright on one point. */
const standsOnPoint = (object: ArtObject, { isometric }: Projection) => isometric && object.shape === 'tile';

function inCells(object: ArtObject, point: Point, projection: Projection): Point {
  const [width, height] = objectCell(projection);
  const [x, y] = placePoint(poseOf(object), standsOnPoint(object, projection) ? [0, 0] : point);
  return [tidy(x / width), tidy(y / height)];
}

/** The points of a polygon or polyline, or else the corners of the object's box. */
export function polygonOf(object: ArtObject, projection: Projection): Polygon {
  const [width, height] = object.size;
  const points = object.points ?? rectangle(0, 0, width, height);
  return points.map((point) => inCells(object, point, projection));
}

/** Where an object touches the ground: its middle from above, and the middle of its foot from the side. */
export function footOf(object: ArtObject, projection: Projection, view: View): Point {
  const { min, max } = boundsAround(object.points?.length ? object.points : [[0, 0], object.size]);
  return inCells(object, [(min[0] + max[0]) / 2, view === 'side' ? max[1] : (min[1] + max[1]) / 2], projection);
}

export function frameAround(picked: Picked, projection: Projection): Frame | undefined {
  function* corners() {
    for (const { object } of picked.objects) yield* polygonOf(object, projection).map((point) => point.map(Math.round));
    for (const { cells } of picked.tiles) {
      for (let i = 0; i < cells.length; i += 2) yield* [cells.slice(i, i + 2), [cells[i] + 1, cells[i + 1] + 1]];
    }
  }
  const { min, max } = boundsAround(corners());
  return max[0] > min[0] && max[1] > min[1]
    ? { corner: [min[0] + 0, min[1] + 0], size: [max[0] - min[0], max[1] - min[1]] }
    : undefined;
}

function inEllipse(object: ArtObject, x: number, y: number, projection: Projection): boolean {
  const [width, height] = objectCell(projection);
  const [u, v] = unplacePoint(poseOf(object), [x * width, y * height]).map(
    (at, axis) => (2 * at) / object.size[axis] - 1,
  );
  return u * u + v * v <= 1;
}

/** The cells of a frame whose centres an object covers, as y × width + x. A point covers the cell that it is in. */
export function* cellsUnder(object: ArtObject, { corner, size }: Frame, projection: Projection): Generator<number> {
  const outline = polygonOf(object, projection);
  const { min, max } = boundsAround(outline);
  const isPoint = min[0] === max[0] && min[1] === max[1];
  if (object.shape === 'polyline') return;
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.floor(min[axis]) - corner[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.min(size[axis] - 1, Math.floor(max[axis]) - corner[axis]));
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const [atX, atY] = [corner[0] + x + 0.5, corner[1] + y + 0.5];
      const covers =
        object.shape === 'ellipse' ? inEllipse(object, atX, atY, projection) : inPolygon(atX, atY, outline);
      if (isPoint || covers) yield y * size[0] + x;
    }
  }
}

/** A byte for each cell of a frame: 1 where something picked lies. */
export function coverageOf(
  { objects = [], tiles = [] }: Partial<Picked>,
  frame: Frame,
  projection: Projection,
): Uint8Array {
  const [[left, top], [width, height]] = [frame.corner, frame.size];
  const covered = new Uint8Array(width * height);
  for (const { object } of objects) for (const cell of cellsUnder(object, frame, projection)) covered[cell] = 1;
  for (const { cells } of tiles) {
    for (let i = 0; i < cells.length; i += 2) {
      const [x, y] = [cells[i] - left, cells[i + 1] - top];
      if (x >= 0 && y >= 0 && x < width && y < height) covered[y * width + x] = 1;
    }
  }
  return covered;
}
