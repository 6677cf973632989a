// The parts of LDtk's JSON that a piece needs, from version 0.6 on.
import { z } from 'zod';
import { FARTHEST } from '../drawing.ts';

const number = z.number().min(-FARTHEST).max(FARTHEST);
const count = number.int().min(0);
const side = count.min(1);
const pair = z.tuple([number, number]);
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

const field = z.object({ __identifier: z.string(), __type: z.string(), __value: z.unknown().optional() });
const tile = z.object({ px: pair, src: pair, f: count.default(0), a: number.default(1) });

const entity = z.object({
  line: number.optional(),
  __identifier: z.string(),
  __pivot: pair.optional(),
  __tags: list(z.string()),
  __smartColor: z.string().optional(),
  __tile: z.object({ tilesetUid: count, x: count, y: count, w: count, h: count }).partial().nullish(),
  iid: z.string().optional(),
  defUid: count,
  px: pair,
  width: number.optional(),
  height: number.optional(),
  fieldInstances: list(field),
});

const layer = z.object({
  line: number.optional(),
  __identifier: z.string(),
  __type: z.enum(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  __cWid: count,
  __cHei: count,
  __gridSize: side,
  __opacity: number.default(1),
  __pxTotalOffsetX: number.default(0),
  __pxTotalOffsetY: number.default(0),
  __tilesetDefUid: count.nullish(),
  layerDefUid: count,
  visible: z.boolean().default(true),
  intGridCsv: z.array(count).optional(),
  /** Before 0.8. Its values count from 0. */
  intGrid: z.array(z.object({ coordId: count, v: count })).nullish(),
  gridTiles: list(tile),
  autoLayerTiles: list(tile),
  entityInstances: list(entity),
});

export const level = z.object({
  identifier: z.string(),
  pxWid: side,
  pxHei: side,
  __bgColor: z.string().optional(),
  bgRelPath: z.string().nullish(),
  __bgPos: z.object({ topLeftPx: pair, scale: pair, cropRect: z.tuple([number, number, number, number]) }).nullish(),
  externalRelPath: z.string().nullish(),
  fieldInstances: list(field),
  layerInstances: z.array(layer).nullish(),
});

const layerDefinition = z.object({
  uid: count,
  tilePivotX: number.default(0),
  tilePivotY: number.default(0),
  parallaxFactorX: number.default(0),
  parallaxFactorY: number.default(0),
  tilesetDefUid: count.nullish(),
  autoTilesetDefUid: count.nullish(),
  intGridValues: list(z.object({ value: count.optional(), identifier: z.string().nullish(), color: z.string() })),
});

const entityDefinition = z.object({
  uid: count,
  width: number,
  height: number,
  pivotX: number.default(0),
  pivotY: number.default(0),
  color: z.string().optional(),
});

const tileset = z.object({
  uid: count,
  identifier: z.string(),
  relPath: z.string().nullish(),
  pxWid: count,
  pxHei: count,
  tileGridSize: side,
  spacing: count.default(0),
  padding: count.default(0),
  customData: list(z.object({ tileId: count, data: z.string() })),
  enumTags: list(z.object({ enumValueId: z.string(), tileIds: z.array(count) })),
});

export const project = z.object({
  defaultGridSize: side.default(16),
  defs: z.object({ layers: list(layerDefinition), entities: list(entityDefinition), tilesets: list(tileset) }),
  levels: list(level),
  worlds: list(z.object({ identifier: z.string(), levels: list(level) })),
});

export type LdtkEntity = z.output<typeof entity>;
export type LdtkField = z.output<typeof field>;
export type LdtkLayer = z.output<typeof layer>;
export type LdtkLevel = z.output<typeof level>;
export type LdtkProject = z.output<typeof project>;
export type LdtkTileset = z.output<typeof tileset>;
