// Walls that are drawn as objects follow the doors, as those of tiles do: cut where one opens, and added where one shuts.
import { filled, within, without, withoutHoles } from '../../core/clip.ts';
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
import { cosDegrees, sinDegrees, tidy } from '../../core/maths.ts';
import { type ArtObject, objectCell } from '../../model/art.ts';
import { GLYPHS } from '../../model/shape.ts';
import type { Painting } from './painting.ts';
import type { Stamp } from './stamps.ts';

/** An ellipse that is cut becomes a polygon of this many corners, which strays by under 1% of its radius. */
const ELLIPSE_CORNERS = 24;

const poseOf = ({ at, rotation }: ArtObject): Pose => ({ at: [...at, 0], turn: rotation, mirror: false });
const flat = ([x, y]: number[]): Point => [tidy(x), tidy(y)];
const isBox = ({ shape }: ArtObject) => shape === 'rectangle' || shape === 'tile';

/** In pixels from its `at`, before rotation. */
function ringOf({ shape, points, size: [width, height] }: ArtObject): Polygon {
  if (shape !== 'ellipse') return points ?? rectangle(0, 0, width, height);
  return Array.from({ length: ELLIPSE_CORNERS }, (_, i): Point => {
    const angle = (360 * i) / ELLIPSE_CORNERS;
    return [((1 + cosDegrees(angle)) * width) / 2, ((1 + sinDegrees(angle)) * height) / 2];
  });
}

/** Rectangles in pixels over some cells, each as long as it can be along a row, or else a column. */
function boxesOver(cells: number[], { art, shape }: Painting): Polygon[] {
  const [left, [width], [across, down]] = [new Set(cells.toSorted((a, b) => a - b)), shape.size, objectCell(art)];
  const boxes: Polygon[] = [];
  for (const first of left) {
    const [x, y] = [first % width, Math.floor(first / width)];
    let [columns, rows] = [1, 1];
    while (x + columns < width && left.delete(first + columns)) columns++;
    while (columns === 1 && left.delete(first + rows * width)) rows++;
    boxes.push(rectangle(x * across, y * down, (x + columns) * across, (y + rows) * down));
  }
  return boxes;
}

/** Up to four rectangles around a hole. */
function around(box: Polygon, hole: Polygon): Polygon[] {
  const [{ min, max }, cut] = [boundsAround(box), boundsAround(hole)];
  const [left, top] = [0, 1].map((axis) => Math.max(min[axis], cut.min[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.min(max[axis], cut.max[axis]));
  if (left >= right || top >= bottom) return [box];
  return [
    rectangle(min[0], min[1], left, max[1]),
    rectangle(right, min[1], max[0], max[1]),
    rectangle(left, min[1], right, top),
    rectangle(left, bottom, right, max[1]),
  ].filter(([from, , to]) => from[0] < to[0] && from[1] < to[1]);
}

/** What is left of a wall beside some holes. */
function split(wall: ArtObject, holes: Polygon[]): ArtObject[] {
  const pose = poseOf(wall);
  const cuts = holes.map((hole) => hole.map((point) => flat(unplacePoint(pose, point))));
  if (wall.shape === 'point') return cuts.some((cut) => inPolygon(0, 0, cut)) ? [] : [wall];
  const region = filled([ringOf(wall)]);
  if (wall.shape === 'polyline' || !within(region, cuts).length) return [wall];
  if (!isBox(wall) || wall.rotation % 90) {
    const { gid, text, ...plain } = wall;
    return withoutHoles(without(region, cuts)).map((points) => ({ ...plain, shape: 'polygon', size: [0, 0], points }));
  }
  return cuts
    .reduce((boxes, cut) => boxes.flatMap((box) => around(box, cut)), [ringOf(wall)])
    .map(([from, , to]) => ({
      ...wall,
      at: flat(placePoint(pose, from)),
      size: flat([to[0] - from[0], to[1] - from[1]]),
    }));
}

/** The wall that new ones are modelled on: the longest. */
function modelOf(painting: Painting): ArtObject | undefined {
  const lengthOf = (wall: ArtObject) => {
    const { min, max } = boundsAround(ringOf(wall));
    return Math.max(max[0] - min[0], max[1] - min[1]);
  };
  const walls = painting.layers.flatMap(({ objects }) => objects).filter(({ marks }) => marks === 'solid');
  return walls.toSorted((a, b) => lengthOf(b) - lengthOf(a))[0];
}

/** Gives what stands in the level for an object of a piece: itself, unless it is a wall. */
export function wallMender({ painting, changes, unseen }: Stamp): (object: ArtObject) => ArtObject[] {
  const model = modelOf(painting);
  if (!model) return (object) => [object];
  const cellsMade = (glyph: string) => [...changes.keys()].filter((cell) => changes.get(cell) === glyph);
  const holes = boxesOver(
    [...changes.keys()].filter((cell) => (changes.get(cell) ?? GLYPHS.solid) !== GLYPHS.solid),
    painting,
  );
  const plugOf = ([from, , to]: Polygon, isSeen: boolean): ArtObject => {
    const { gid, points, text, ...plain } = model;
    const look =
      gid && isSeen && !painting.art.isometric ? ({ shape: 'tile', gid } as const) : ({ shape: 'rectangle' } as const);
    return { ...plain, ...look, at: from, size: [to[0] - from[0], to[1] - from[1]], rotation: 0 };
  };
  const plugs = [
    ...boxesOver(cellsMade(GLYPHS.solid), painting).map((box) => plugOf(box, true)),
    ...boxesOver([...unseen], painting).map((box) => plugOf(box, false)),
  ];
  return (object) =>
    object.marks === 'solid' ? [...split(object, holes), ...(object === model ? plugs : [])] : [object];
}
