import type { Point } from '../core/geometry.ts';
import type { AutoLayer, GridRules } from './auto-rules.ts';

/** A custom property of Tiled, or a field of LDtk. */
export interface Property {
  name: string;
  /**
   * `class` and `list` hold properties, `point` a point in pixels, `file` a path from the recipe's folder, and `none` null.
   * `object` holds an object's id, or the `ENTITY_IID` of one in another piece.
   */
  type: 'string' | 'int' | 'float' | 'bool' | 'color' | 'file' | 'object' | 'class' | 'list' | 'point' | 'none';
  value: string | number | boolean | null | Point | Property[];
  /** The name of the designer's own class or enum. */
  custom?: string;
}

/** The property by which other pieces know an object. */
export const ENTITY_IID = 'entityIid';

export interface Described {
  class?: string;
  properties?: Property[];
}

export interface Image {
  /** One of the bundle's `assets`. */
  path: string;
  /** In pixels; 0 where neither the editor's file nor the image tells. */
  size: Point;
  /** A colour, `#rrggbb`, that stands for no paint. */
  transparent?: string;
}

export type Rectangle = [x: number, y: number, width: number, height: number];

export interface TileDetails extends Described {
  id: number;
  /** In a collection of images, the tile's own, and the part of it that shows. */
  image?: Image;
  crop?: Rectangle;
  /** In a set of values, the tile is a square of this colour. */
  color?: string;
  probability?: number;
  animation?: { tile: number; duration: number }[];
  collision?: ArtObject[];
}

export interface WangSet extends Described {
  name: string;
  type: 'corner' | 'edge' | 'mixed';
  tile: number;
  colors: (Described & { name: string; color: string; tile: number; probability: number })[];
  /** Eight colours, clockwise from the top edge, counted from 1; 0 is unset. */
  tiles: { tile: number; colors: number[] }[];
}

export interface Tileset extends Described {
  /** Tilesets that are alike in everything have one id, wherever they were written. */
  id: string;
  name: string;
  tileSize: Point;
  /** One more than the highest tile id. */
  count: number;
  columns: number;
  margin: number;
  spacing: number;
  image?: Image;
  /** Its tiles stand for the values of an IntGrid: a tile's id is the value, and its class the value's name. */
  values?: true;
  rules?: GridRules;
  /** For rules that paint with it: a `1` for each tile that hides what is under it, as LDtk numbers them. */
  opaque?: string;
  /** Added to where each tile is drawn, in pixels. */
  offset?: Point;
  objectAlignment?: string;
  /** Tiles are scaled to the map's cell, stretched or keeping their shape. */
  fit?: 'stretch' | 'preserve-aspect-fit';
  /** Only those with something to say. */
  tiles: TileDetails[];
  wangSets?: WangSet[];
  /** How Tiled's terrain brush may change a tile. */
  transformations?: { hflip: boolean; vflip: boolean; rotate: boolean; preferuntransformed: boolean };
}

/** A gid is a tileset's `firstGid` plus a tile's id, with these flags. The diagonal flip comes first. */
export const FLIP = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000 } as const;
export const GID_BITS = 0x0fffffff;

export interface NumberedTileset {
  firstGid: number;
  tileset: Tileset;
}

export interface Text {
  text: string;
  /** Tiled's own attributes, such as `fontfamily`, `wrap` and `halign`. */
  style: Record<string, string | number | boolean>;
}

/** Measured in pixels. On an isometric map those run along the grid, and a cell is as wide as it is high. */
export interface ArtObject extends Described {
  id: number;
  name?: string;
  shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  /** What it rotates about: the top left corner of its box. For a tile on an isometric map, Tiled's own anchor. */
  at: Point;
  size: Point;
  /** Degrees clockwise. */
  rotation: number;
  hidden?: true;
  /** In a level, it is hidden because a wall now stands there. */
  walledUp?: true;
  opacity?: number;
  /** From `at`, before rotation. */
  points?: Point[];
  text?: Text;
  gid?: number;
  /** Of an LDtk entity. */
  pivot?: Point;
  color?: string;
  tags?: string[];
  /** What the piece took it for, if not an actor. */
  marks?: string;
  line?: number;
}

/** What a group sets is already part of each layer in it. */
export interface LayerBase extends Described {
  /** The names of its groups, then its own. */
  path: string[];
  opacity: number;
  hidden?: true;
  tint?: string;
  parallax?: Point;
  line?: number;
}

export interface GroupLayer extends LayerBase {
  kind: 'group';
}

export interface TileLayer extends LayerBase {
  kind: 'tiles';
  /**
   * x, y and gid, repeated, in the order of drawing. A tile's bottom left corner is that of the cell at x, y, which
   * need not be whole, and a cell may hold many tiles.
   */
  tiles: number[];
  /** It is an IntGrid. */
  values?: true;
  /** One for each tile, if any is less than 1. */
  alphas?: number[];
  /** In pixels. It moves the picture, and not the cell that a tile counts for. */
  offset?: Point;
  auto?: AutoLayer;
}

export interface ObjectLayer extends LayerBase {
  kind: 'objects';
  objects: ArtObject[];
  /** Drawn in the order of the list, not from the top of the page down. */
  ordered?: true;
  color?: string;
}

export type ArtLayer = GroupLayer | TileLayer | ObjectLayer;

export interface Projection {
  /** Pixels a cell. */
  cell: Point;
  isometric?: true;
  /** Tiled's name for the order in which cells are drawn, if not `right-down`. */
  renderOrder?: string;
  background?: string;
}

/** How a piece looks, measured from its own origin. */
export interface Art extends Projection, Described {
  tilesets: { firstGid: number; id: string }[];
  /** From the bottom up. */
  layers: ArtLayer[];
  /** Only in bundles of revision 1: cells, as y × width + x, that are solid in the shape although painted open. */
  sealed?: number[];
  /** For each of the shape's `objects`, the id of the object that it was drawn as. */
  actors?: number[];
}

/** The pixels that objects count to a cell. */
export const objectCell = ({ cell, isometric }: Projection): Point => (isometric ? [cell[1], cell[1]] : cell);

/** The entry, of a list in the order of `firstGid`, that a gid belongs to. */
export const entryFor = <Entry extends { firstGid: number }>(entries: Entry[], gid: number) =>
  entries.findLast(({ firstGid }) => firstGid <= (gid & GID_BITS));

/** A tile object with no class, name or property is only paint. */
export const isPaint = (object: ArtObject) => object.gid && !object.class && !object.name && !object.properties;
