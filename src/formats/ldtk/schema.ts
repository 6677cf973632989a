// The parts of LDtk's JSON that a piece needs, from version 0.6 on.
import { z } from 'zod';
import { FARTHEST } from '../drawing.ts';

/** As in LDtk's editor. */
const MOST_PATTERN_SIDE = 9;

const number = z.number().min(-FARTHEST).max(FARTHEST);
const count = number.int().min(0);
const side = count.min(1);
const pair = z.tuple([number, number]);
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

const field = z.object({
  defUid: number.optional(),
  __identifier: z.string(),
  __type: z.string(),
  __value: z.unknown().optional(),
});
const tile = z.object({ px: pair, src: pair, f: count.default(0), a: number.default(1), d: list(number) });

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
  seed: number.default(0),
  optionalRules: list(number),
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

/** Far more tiles than anybody picks for one rule. */
const stamp = z.array(count).max(4096);

const rule = z.object({
  uid: number,
  active: z.boolean().default(true),
  size: side.max(MOST_PATTERN_SIDE),
  pattern: z.array(number),
  tileRectsIds: list(stamp),
  /** Before 1.5. */
  tileIds: stamp.nullish(),
  tileMode: z.enum(['Single', 'Stamp']).default('Single'),
  pivotX: number.default(0),
  pivotY: number.default(0),
  alpha: number.default(1),
  chance: number.default(1),
  breakOnMatch: z.boolean().default(false),
  flipX: z.boolean().default(false),
  flipY: z.boolean().default(false),
  checker: z.enum(['None', 'Horizontal', 'Vertical']).default('None'),
  xModulo: count.default(1),
  yModulo: count.default(1),
  xOffset: number.default(0),
  yOffset: number.default(0),
  tileXOffset: number.default(0),
  tileYOffset: number.default(0),
  tileRandomXMin: number.default(0),
  tileRandomXMax: number.default(0),
  tileRandomYMin: number.default(0),
  tileRandomYMax: number.default(0),
  outOfBoundsValue: count.nullable().default(null),
  perlinActive: z.boolean().default(false),
  perlinSeed: number.default(0),
  perlinScale: number.default(0.2),
  perlinOctaves: number.default(2),
});

const label = z.string().nullable().default(null);

const ruleGroup = z.object({
  uid: number,
  name: z.string().default(''),
  color: label,
  active: z.boolean().default(true),
  isOptional: z.boolean().default(false),
  usesWizard: z.boolean().default(false),
  requiredBiomeValues: list(z.string()),
  /** 0 for any of them, 1 for all. */
  biomeRequirementMode: count.default(0),
  rules: list(rule),
});

const layerDefinition = z.object({
  uid: count,
  identifier: z.string().default(''),
  type: z.string().optional(),
  /** Rules that cannot be read are not run: the tiles that they made are still good. */
  autoRuleGroups: list(ruleGroup).catch([]),
  autoSourceLayerDefUid: count.nullish(),
  autoTilesKilledByOtherLayerUid: count.nullish(),
  biomeFieldUid: count.nullish(),
  intGridValuesGroups: list(z.object({ uid: count, identifier: label, color: label })),
  tilePivotX: number.default(0),
  tilePivotY: number.default(0),
  parallaxFactorX: number.default(0),
  parallaxFactorY: number.default(0),
  tilesetDefUid: count.nullish(),
  autoTilesetDefUid: count.nullish(),
  intGridValues: list(
    z.object({
      value: count.optional(),
      identifier: z.string().nullish(),
      color: z.string(),
      groupUid: count.default(0),
    }),
  ),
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
  cachedPixelData: z.object({ opaqueTiles: z.string().nullish() }).nullish(),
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
export type LdtkLayerDefinition = z.output<typeof layerDefinition>;
export type LdtkLevel = z.output<typeof level>;
export type LdtkProject = z.output<typeof project>;
export type LdtkTileset = z.output<typeof tileset>;
