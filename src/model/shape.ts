import { placePoint, type Point, type Polygon, type Pose, rectangle, type Vec } from '../core/geometry.ts';
import type { Masks } from '../features/masks/rules.ts';
import type { Art } from './art.ts';
import type { Opening } from './doorways.ts';
import type { MeshArt } from './mesh-art.ts';

/** What a cell can be. */
export const GLYPHS = {
  outside: ' ',
  open: '.',
  solid: '#',
  platform: '=',
  ladder: 'H',
  hazard: '^',
  water: '~',
  harmful: '!',
  breakable: '%',
} as const;
export type CellKind = keyof typeof GLYPHS;

export const BARRING: string[] = [GLYPHS.hazard, GLYPHS.water, GLYPHS.harmful, GLYPHS.breakable];

/** A hazard, or a cell that takes an ability. It is no floor to put things on, and no wall to hang them on. */
export const isBarring = (glyph: string | undefined) => BARRING.includes(glyph!);

/** A door in use, in a composed level. A shape's own rows never hold it. */
export const DOOR_GLYPH = '+';

export interface Door {
  /** The middle of the opening; in 3D, of its sill. */
  at: Vec;
  /** A unit vector out of the piece. */
  facing: Vec;
  width: number;
  type?: string;
  /**
   * One of many places where a door may be cut, and these may overlap. Unused, it is wall like any other door,
   * but needs no cap and is not listed in the level.
   */
  optional?: true;
  /** How many cells of wall it goes through, if more than one. */
  depth?: number;
  /** It leads into a nook and not into the room, so it is joined only where no door may be walled. */
  blind?: true;
}

export interface Socket {
  at: Vec;
  tags: string[];
  turn?: number;
  data?: unknown;
}

/** Something that the designer drew in a piece. It comes through as an actor. */
export interface DrawnObject {
  actor: string;
  name?: string;
  at: Vec;
  turn: number;
  size?: Point;
  data?: unknown;
}

/** `turn` is about the box's own centre. */
export interface Box {
  min: Vec;
  max: Vec;
  turn?: number;
}

/** A cell that is left to chance: how often it is this glyph, and not the one that its shape has. */
export interface MaybeCell {
  x: number;
  y: number;
  glyph: string;
  chance: number;
}

/** Where in a module a body can stand, and get to from a door. Sample n is centred on n steps from the origin. */
export interface ClearFloor {
  step: number;
  /** The height of most of it. */
  z: number;
  /** Rectangles of samples, with their last column and row. */
  patches: [left: number, top: number, right: number, bottom: number, z: number][];
  /** Its doors are not all joined on foot: it takes a ladder or a jump. */
  isSplit?: true;
  /** If it has stairs, the `fixtureKey` of each part that was measured with it. */
  fixtures?: string[];
}

/** A piece as drawn, before any turn or mirror. It has `cells` or `boxes`. */
export interface Shape {
  /** With cells, the piece spans 0..size and z is 0. With boxes, the extent of the boxes. */
  size: Vec;
  /** Rows of `GLYPHS`, all of one length. A door's cells are as drawn: open, or solid where it cuts a wall. */
  cells?: string[];
  /** In a plan, the rows as they were drawn, if enclosing the piece changed them. */
  drawn?: string[];
  /** In a plan, the sides that are open air, as indexes of `SIDES`. */
  air?: number[];
  /** The outline is a wall of no thickness, so doors change no cells. */
  thin?: true;
  /** It is a placement's own. It lacks any wall that a neighbour has, so `overlap` takes no more of it. */
  own?: true;
  /** It was laid out in an inner level, so its boxes are rooms, with walls but for the doors that are `open`. */
  room?: { open?: Opening[] };
  /** Solid polygons over open cells. */
  rock?: Polygon[];
  boxes?: Box[];
  /** What baking measured on its meshes. Without it, the boxes are taken to be empty. */
  floor?: ClearFloor;
  doors: Door[];
  sockets: Socket[];
  objects: DrawnObject[];
  masks?: Masks;
  maybe?: MaybeCell[];
  /** Generation may ask whether a piece has art or a mesh, never what they hold: repainting changes no level. */
  art?: Art;
  mesh?: MeshArt;
}

/** The cells just inside a door that lies on the cell grid, in whatever space the door is given. */
export function doorCells({ at, facing, width, depth = 1 }: Pick<Door, 'at' | 'facing' | 'width' | 'depth'>): Point[] {
  const cells: Point[] = [];
  for (let inward = 0.5; inward < depth; inward++) {
    for (let along = 0.5 - width / 2; along < width / 2; along++) {
      const x = at[0] - facing[0] * inward + Math.abs(facing[1]) * along;
      const y = at[1] - facing[1] * inward + Math.abs(facing[0]) * along;
      cells.push([Math.floor(x), Math.floor(y)]);
    }
  }
  return cells;
}

/** Maps a point given from a box's centre, along its own axes, into its piece. */
export function boxPose({ min, max, turn = 0 }: Box): Pose {
  return { at: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2], turn, mirror: false };
}

/** The four corners of a box's bottom, in order round it, then the four of its top. */
export function boxCorners(box: Box): Vec[] {
  const [x, y, z] = box.max.map((high, axis) => (high - box.min[axis]) / 2);
  const pose = boxPose(box);
  return [-z, z].flatMap((height) => rectangle(-x, -y, x, y).map((corner) => placePoint(pose, [...corner, height])));
}

export const glyphIn = (rows: readonly ArrayLike<string>[], x: number, y: number) => rows[y]?.[x] ?? GLYPHS.outside;
