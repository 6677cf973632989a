// Tiled's JSON formats. ./from-xml.ts gives TMX the same shape, with text for every value.
import { z } from 'zod';
import { FARTHEST, MOST_TILES_IN_A_SET } from '../drawing.ts';

const number = z.coerce.number().min(-FARTHEST).max(FARTHEST);
const count = number.int().min(0);
const pixels = count.max(1 << 20);
const tileId = count.max(MOST_TILES_IN_A_SET);
const gid = z.coerce.number().int().min(0).max(0xffffffff);
const flag = z.union([z.boolean(), z.enum(['0', '1', 'true', 'false']).transform((text) => /1|true/.test(text))]);
const unset = flag.default(false);
const text = z.string().optional();
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

export const property = z.object({
  name: z.string().default(''),
  type: z.string().default('string'),
  propertytype: text,
  /** As a project spells it. */
  propertyType: text,
  value: z.unknown().optional(),
  /** The members of a class, which XML gives with their types. */
  members: z.array(z.unknown()).optional(),
});

/** Before Tiled 1.2, properties were a plain mapping. */
const properties = z.union([z.array(property), z.record(z.string(), z.unknown())]).optional();
const described = { class: text, properties, line: z.number().optional() };
const points = z.array(z.object({ x: number, y: number })).optional();

/** Has no defaults, so that a template can show through. */
const object = z.object({
  ...described,
  id: count.optional(),
  name: text,
  type: text,
  template: text,
  gid: gid.optional(),
  x: number.optional(),
  y: number.optional(),
  width: number.optional(),
  height: number.optional(),
  rotation: number.optional(),
  opacity: number.optional(),
  visible: flag.optional(),
  point: flag.optional(),
  ellipse: flag.optional(),
  capsule: flag.optional(),
  polygon: points,
  polyline: points,
  text: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
});

const image = { image: text, imagewidth: pixels.default(0), imageheight: pixels.default(0), transparentcolor: text };
const cells = z.custom<string | unknown[]>((value) => typeof value === 'string' || Array.isArray(value));
const chunk = z.object({ x: number.int(), y: number.int(), width: count, height: count, data: cells });

const flatLayer = z.object({
  ...described,
  ...image,
  type: z.enum(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: z.string().default(''),
  opacity: number.default(1),
  visible: flag.default(true),
  offsetx: number.default(0),
  offsety: number.default(0),
  parallaxx: number.default(1),
  parallaxy: number.default(1),
  tintcolor: text,
  width: count.optional(),
  height: count.optional(),
  encoding: text,
  compression: text,
  data: cells.optional(),
  chunks: z.array(chunk).optional(),
  objects: list(object),
  draworder: text,
  color: text,
  repeatx: unset,
  repeaty: unset,
});

export type TiledLayer = z.output<typeof flatLayer> & { layers?: TiledLayer[] };
const layer: z.ZodType<TiledLayer> = flatLayer.extend({ layers: z.lazy(() => z.array(layer)).optional() });

const tile = z.object({
  ...described,
  ...image,
  id: tileId,
  type: text,
  x: pixels.default(0),
  y: pixels.default(0),
  width: pixels.optional(),
  height: pixels.optional(),
  probability: number.optional(),
  terrain: z.array(number).optional(),
  animation: list(z.object({ tileid: tileId, duration: count })),
  objectgroup: z.object({ objects: list(object) }).optional(),
});

const wangColor = z.object({
  ...described,
  name: z.string().default(''),
  color: z.string().default('#000000'),
  tile: number.default(-1),
  probability: number.default(1),
});

const wangSet = z.object({
  ...described,
  name: z.string().default(''),
  type: z.enum(['corner', 'edge', 'mixed']).optional(),
  tile: number.default(-1),
  colors: list(wangColor),
  edgecolors: list(wangColor),
  cornercolors: list(wangColor),
  wangtiles: list(z.object({ tileid: tileId, wangid: z.array(count).length(8) })),
});

/** Before Tiled 1.2, tiles were a mapping by id. */
const tilesById = z.preprocess(
  (tiles) =>
    tiles && typeof tiles === 'object' && !Array.isArray(tiles)
      ? Object.entries(tiles).map(([id, each]) => ({ id, ...each }))
      : tiles,
  list(tile),
);

export const tileset = z.object({
  ...described,
  ...image,
  name: z.string().default(''),
  tilewidth: pixels,
  tileheight: pixels,
  tilecount: tileId.optional(),
  columns: tileId.optional(),
  margin: pixels.default(0),
  spacing: pixels.default(0),
  objectalignment: text,
  tilerendersize: text,
  fillmode: z.enum(['stretch', 'preserve-aspect-fit']).default('stretch'),
  tileoffset: z.object({ x: number.default(0), y: number.default(0) }).optional(),
  transformations: z.object({ hflip: unset, vflip: unset, rotate: unset, preferuntransformed: unset }).optional(),
  tiles: tilesById,
  terrains: list(wangColor),
  wangsets: list(wangSet),
});

const tilesetUse = z.looseObject({ firstgid: gid.min(1), source: text, line: z.number().optional() });

export const map = z.object({
  ...described,
  orientation: z.string().default('orthogonal'),
  renderorder: text,
  backgroundcolor: text,
  infinite: unset,
  width: count,
  height: count,
  tilewidth: pixels.min(1),
  tileheight: pixels.min(1),
  tilesets: list(tilesetUse),
  layers: list(layer),
});

export const template = z.object({ tileset: tilesetUse.optional(), object });

const propertyType = z.object({
  name: z.string().default(''),
  type: text,
  /** Before Tiled 1.9, only properties had a class. */
  useAs: z.array(z.string()).default(['property']),
  members: list(property),
});

export const tiledProject = z.object({ propertyTypes: list(propertyType) });

export type TiledClass = z.output<typeof propertyType>;
export type TiledDescribed = Pick<TiledObject, 'class' | 'type' | 'properties' | 'line'>;
export type TiledImage = Pick<TiledLayer, keyof typeof image>;
export type TiledObject = z.output<typeof object>;
export type TiledTileset = z.output<typeof tileset>;
export type TiledTilesetUse = z.output<typeof tilesetUse>;
