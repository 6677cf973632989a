import { z } from 'zod';
import { area } from '../../schema/area.ts';
import { pinned } from '../../schema/pins.ts';
import {
  color,
  declares,
  id,
  label,
  number,
  object,
  pair,
  point,
  range,
  recipeFile,
  refers,
  share,
  shorthand,
  span,
  weight,
  whole,
} from '../../schema/values.ts';
import { COVER_KINDS, REGION_KINDS, SCATTER_SHAPES, STAMP_SHAPES, TERRAIN_LIMITS } from './rules.ts';

const length = number(0.01);
const region = z.enum(REGION_KINDS).optional().describe('Only in regions of this kind.');

const regions = object({
  count: range(1, 1024).optional().describe('About 12 to a million square cells if left out.'),
  subregions: whole(1, 32).default(6).describe('To each region. Each has its own height and ruggedness.'),
  highland: share.default(0.45).describe('The share of the regions that are highland.'),
  cliffs: share.default(0.3).describe('The step from lowland to highland, as a share of `relief`.'),
  ramps: share.default(0.3).describe('The share of that step that is a ramp and not a cliff.'),
});

const stamp = object({
  shape: z.enum(STAMP_SHAPES).optional(),
  profile: z.array(number(-10, 10)).min(2).max(256).optional().describe('Shares of `height`, from centre to rim.'),
  radius: span(0.01),
  height: span(0),
  stretch: span(1, 20).prefault(1).describe('How many times longer it is than wide.'),
  turn: span(-360, 360).prefault('0..360').describe('The direction of its length, in degrees.'),
  weight: weight.default(1),
});

const stampGroup = object({
  features: z.array(stamp).min(1).describe('Each spot gets one of these, by weight.'),
  density: number(0).describe('Spots to a million square cells.'),
  spacing: number(0).default(0).describe('The least distance between its spots.'),
  probability: share.default(1).describe('That a spot is stamped.'),
  region,
});

const displacement = object({
  kind: z.enum(['dig', 'raise', 'flatten']),
  at: point,
  to: point.optional().describe('Makes it a trench, bank or strip from `at` to here.'),
  radius: number(0).describe('It has its full effect this far out.'),
  blend: length.optional().describe('It fades over this much more. Equal to `radius` if left out.'),
  height: number().optional().describe('How far to dig or raise. For `flatten`, the height to flatten to.'),
});

const distances = z.record(refers('site'), number(0)).optional();

const site = object({
  id: declares('site'),
  count: range(0, TERRAIN_LIMITS.sites).prefault(1),
  radius: length.describe('No other site and no scatter comes within this.'),
  flat: number(0).default(0).describe('The ground is level this far out, and under all of its piece.'),
  start: z.boolean().default(false).describe('The level starts here. The first site does if none says so.'),
  goal: z.boolean().default(false).describe('The level ends here.'),
  region,
  awayFrom: distances.describe('Every such site is at least this far, centre to centre.'),
  near: distances.describe('Some such site is at most this far, centre to centre.'),
  inside: recipeFile('within').optional().describe('A recipe that is laid out on its flat, in place of a piece.'),
  ...area,
});

const road = object({
  between: z.array(refers('site')).min(1).describe('All sites with these ids are joined.'),
  kind: label.prefault('base').describe("A name for the game and the skin, such as a faction's."),
  width: number(0.01, 1000).default(8).describe('What can be driven on: the collision width.'),
  meshWidth: number(0.01, 1000).optional().describe('What is drawn, verges included. `width` if left out.'),
  slope: number(0.1, 60).default(12).describe('The grade that it tries to stay under, in degrees.'),
});

const ground = {
  height: span().optional().describe('Only between these heights.'),
  slope: span(0, 90).optional().describe('Only on these slopes, in degrees.'),
  region,
};

const patches = shorthand(
  'size',
  object({
    size: length.describe('Roughly how far across each is.'),
    share: share.default(0.4).describe('Of the land, that they cover.'),
  }),
).optional();

const skinLayer = object({
  id,
  color,
  ...ground,
  road: z.array(label).optional().describe('Only on roads of these kinds.'),
  site: z.array(refers('site')).optional().describe('Only on the level ground of these sites.'),
  patches: patches.describe('Only in patches.'),
});

export const terrainLayoutSchema = object({
  kind: z.literal('terrain'),
  size: pair(number(1)).describe('In cells. A whole number of `spacing` each way.'),
  spacing: length.default(1).describe('Between height samples.'),
  relief: number(0, 100_000).default(60).describe('Roughly, the highest ground less the lowest.'),
  regions: shorthand('count', regions).prefault({}),
  mountains: share.default(0.5).describe('How much of the relief is sharp ridges and not rolling hills.'),
  roughness: share.default(0.5).describe('Of the ground, seen from close by.'),
  erosion: share.default(0.5).describe('How deeply rain has cut gullies.'),
  water: shorthand('level', object({ level: number(), color: color.default('#3d7ea6') }))
    .optional()
    .describe('The height of its surface. The lowest land is at about 0.'),
  stamps: z.array(stampGroup).default([]).describe('Groups of features to press into the land.'),
  displace: z.array(displacement).max(10_000).default([]).describe('Digs, raises and flattens given places.'),
  sites: z.array(site).default([]),
  pins: z
    .array(object({ area: refers('site'), at: point.describe('Its centre.'), ...pinned }))
    .optional()
    .describe('Sites that every seed keeps.'),
  roads: z.array(road).max(64).default([]),
  skin: z.array(skinLayer).min(1).max(16).optional().describe('Layers of ground, each painted over those before.'),
});

const species = object({
  spacing: number(0.1).describe('No two are closer than this.'),
  biomes: z.array(refers('biome')).optional().describe('Only in these biomes.'),
  ...ground,
  density: share.default(1).describe('The share of its places that are filled.'),
  clumps: patches.describe('It grows only in these.'),
  clearings: patches.describe('It leaves these bare.'),
  underwater: z.boolean().default(false).describe('It grows only under water, in place of only above.'),
  radius: number(0, 1000)
    .optional()
    .describe('Finer species keep this far off. By default a twentieth of `spacing`, up to a metre.'),
  scale: span(0.01, 1000).prefault('0.8..1.2'),
  shape: z.enum(SCATTER_SHAPES).default('conifer').describe('Its stand-in mesh.'),
  tall: length.optional().describe('The height of its stand-in mesh.'),
  color: color.optional().describe('Of its stand-in mesh, and on the map.'),
});

export const terrainRecipeKeys = {
  scatter: z
    .record(refers('actor'), shorthand('spacing', species))
    .optional()
    .describe('Actors that fill the land of a terrain layout.'),
};

export const terrainPieceKeys = {
  cover: shorthand(
    'kind',
    object({
      kind: z.enum(COVER_KINDS).default('cover'),
      height: length.optional().describe('How high it shields. The top of the piece if left out.'),
    }),
  )
    .optional()
    .describe('What it is to someone under fire: `cover`, `solid` or `decoration`.'),
};

export type StampRule = z.output<typeof stamp>;
export type StampGroup = z.output<typeof stampGroup>;
export type Displacement = z.output<typeof displacement>;
export type SiteRule = z.output<typeof site>;
export type RoadRule = z.output<typeof road>;
export type SkinLayer = z.output<typeof skinLayer>;
export type Species = z.output<typeof species>;
export type TerrainRules = z.output<typeof terrainLayoutSchema>;
export type Patches = NonNullable<z.output<typeof patches>>;
export type SitePin = NonNullable<TerrainRules['pins']>[number];
