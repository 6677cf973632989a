// Carries tiles and objects through a piece's turn and mirror.
import { boundsAround, placePoint, type Point, type Pose, turnVector } from '../../core/geometry.ts';
import { modulo, tidy } from '../../core/maths.ts';
import { type ArtObject, FLIP, GID_BITS, objectCell, type Projection } from '../../model/art.ts';
import { mapProperties, sourceOf, type Tile } from '../../model/tilesets.ts';
import { isUpright, type Stroke } from './painting.ts';

type Turn = Omit<Pose, 'at'>;

const tidyPoint = ([x, y]: number[]): Point => [tidy(x), tidy(y)];
const rotated = (point: Point, turn: number) => turnVector({ turn, mirror: false }, point);

/** The gid that shows a tile mirrored and then given quarter turns. */
function turnGid(gid: number, { turn, mirror }: Turn): number {
  let [x, y, diagonal] = [Boolean(gid & FLIP.x) !== mirror, Boolean(gid & FLIP.y), Boolean(gid & FLIP.diagonal)];
  for (let turned = 0; turned < turn; turned += 90) [x, y, diagonal] = [!y, x, !diagonal];
  return (gid & GID_BITS) + (x ? FLIP.x : 0) + (y ? FLIP.y : 0) + (diagonal ? FLIP.diagonal : 0);
}

/** A stroke as it lies in a turned piece. */
export interface Turned {
  gid: number;
  alpha: number;
  /** In pixels, from the cell that it counts for. */
  offset: Point;
  stroke: Stroke;
  pose: Turn;
  /** What is left of a turn that is no quarter turn. */
  rotation: number;
}

const sizeFor = (gid: number, [width, height]: Point): Point =>
  gid & FLIP.diagonal ? [height, width] : [width, height];

/** From the middle of a tile's cell to the middle of its picture, in pixels. */
function middleOf({ gid, offset, stroke }: Pick<Turned, 'gid' | 'offset' | 'stroke'>, cell: Point): Point {
  const [width, height] = sizeFor(gid, stroke.size);
  const [x, y] = stroke.tile.tileset.offset ?? [0, 0];
  return [offset[0] + x + (width - cell[0]) / 2, offset[1] + y + (cell[1] - height) / 2];
}

export function turnStroke(stroke: Stroke, layerOffset: Point, pose: Turn, { cell, isometric }: Projection): Turned {
  const { alpha, shift, upright, tile } = stroke;
  const offset: Point = [layerOffset[0] + shift[0] * cell[0], layerOffset[1] + shift[1] * cell[1]];
  if (isometric) {
    // Seen at an angle, no flip turns a picture; but one from left to right swaps the grid's axes.
    const gid = turnGid(stroke.gid, { turn: 0, mirror: pose.turn % 180 === 90 && !upright });
    return { gid, alpha, offset, stroke, pose, rotation: 0 };
  }
  const rotation = upright ? 0 : pose.turn % 90;
  const turn = { turn: upright ? 0 : pose.turn - rotation, mirror: pose.mirror };
  const gid = tile.tileset.values ? stroke.gid : turnGid(stroke.gid, turn);
  const wanted = turnVector(turn, middleOf({ gid: stroke.gid, offset, stroke }, cell));
  const unmoved = middleOf({ gid, offset: [0, 0], stroke }, cell);
  return { gid, alpha, offset: tidyPoint([wanted[0] - unmoved[0], wanted[1] - unmoved[1]]), stroke, pose, rotation };
}

/** A tile as an object, for where no tile layer can hold it. `at` is the middle of its cell. */
export function looseTile(turned: Turned, [x, y]: number[], projection: Projection): ArtObject {
  const { size, tile } = turned.stroke;
  const [width, height] = objectCell(projection);
  const object = { id: 0, shape: 'tile', size, rotation: 0, gid: turned.gid } as const;
  if (projection.isometric) return { ...object, at: [(x + 0.5) * width, (y + 0.5) * height] };
  // An object has no diagonal flip: it takes a quarter turn instead.
  const diagonal = turned.gid & FLIP.diagonal;
  const rotation = turned.rotation + (diagonal ? 90 : 0);
  const middle = rotated(middleOf(turned, projection.cell), turned.rotation);
  const back = rotated(size.map((side, axis) => side / 2 + (tile.tileset.offset?.[axis] ?? 0)) as Point, rotation);
  const gid = diagonal ? turnGid(turned.gid, { turn: 270, mirror: false }) : turned.gid;
  return {
    ...object,
    gid,
    rotation,
    at: tidyPoint([x * width + middle[0] - back[0], y * height + middle[1] - back[1]]),
  };
}

const OTHER_SIDE: Record<string, string> = { left: 'right', right: 'left' };

function placeBody(
  object: ArtObject,
  pose: Pose,
  tile: Tile | undefined,
  { isometric }: Projection,
): Partial<ArtObject> {
  const { at, size, points, gid, text, shape } = object;
  const placed = (point: Point) => {
    const [x, y] = rotated(point, object.rotation);
    return placePoint(pose, [at[0] + x, at[1] + y]);
  };
  const rotation = tidy(modulo(pose.turn + (pose.mirror ? -object.rotation : object.rotation), 360));
  if (shape === 'point' || (gid && isometric))
    return { at: tidyPoint(placed([0, 0])), rotation: gid ? object.rotation : rotation };
  if (points) {
    const turned = points.map((point) => tidyPoint(turnVector(pose, rotated(point, object.rotation))));
    return { at: tidyPoint(placed([0, 0])), rotation: 0, points: turned };
  }
  const flipped = gid ? { gid: turnGid(gid, { turn: 0, mirror: pose.mirror }) } : {};
  // A flip leaves the tileset's offset as it is, so the box makes up for that.
  const slip =
    tile && pose.mirror ? (2 * (tile.tileset.offset?.[0] ?? 0) * size[0]) / (sourceOf(tile).crop[2] || 1) : 0;
  if (tile && (object.pivot || isUpright(tile))) {
    // It keeps standing on the square at its foot.
    const foot: Point = [size[0] / 2, size[1] - Math.min(...size) / 2];
    const [x, y] = placed([foot[0] + slip, foot[1]]);
    const kept = pose.mirror ? 0 - object.rotation : object.rotation;
    const back = rotated(foot, kept);
    return { ...flipped, rotation: kept, at: tidyPoint([x - back[0], y - back[1]]) };
  }
  if (!gid && !text && !object.rotation && rotation % 90 === 0) {
    // Many engines ignore the rotation of a rectangle.
    const { min, max } = boundsAround([placed([0, 0]), placed(size)]);
    return { at: tidyPoint(min), size: tidyPoint([max[0] - min[0], max[1] - min[1]]) };
  }
  const halign = String(text?.style.halign ?? 'left');
  const aligned =
    text && pose.mirror ? { text: { ...text, style: { ...text.style, halign: OTHER_SIDE[halign] ?? halign } } } : {};
  return { ...flipped, ...aligned, rotation, at: tidyPoint(placed([pose.mirror ? size[0] + slip : 0, 0])) };
}

/** An object of a piece, in the pixels of the level. */
export function placeObject(object: ArtObject, pose: Pose, tile: Tile | undefined, projection: Projection): ArtObject {
  const [width, height] = objectCell(projection);
  const inPixels: Pose = { ...pose, at: [pose.at[0] * width, pose.at[1] * height, 0] };
  const placed = { ...object, ...placeBody(object, inPixels, tile, projection) };
  placed.properties &&= mapProperties(placed.properties, (property) =>
    property.type === 'point'
      ? { ...property, value: tidyPoint(placePoint(inPixels, property.value as Point)) }
      : property,
  );
  return placed;
}
