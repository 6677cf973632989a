import { z } from 'zod';
import {
  asset,
  color,
  data,
  declared,
  label,
  number,
  object,
  range,
  refers,
  selection,
  shorthand,
  weight,
} from '../../schema/values.ts';
import { foliageBiomeKeys } from '../foliage/schema.ts';
import { missionBiomeKeys } from '../missions/schema.ts';
import { rockBiomeKeys } from '../rock/schema.ts';

const odds = weight.default(1).describe('How often it is rolled, against the others.');

const poolOf = <Keys extends z.ZodRawShape>(keys: Keys) =>
  z.array(shorthand('name', object({ ...keys, weight: odds }))).min(1);

const drawOf = <Count extends z.ZodType>(name: typeof label, count: Count) =>
  shorthand(
    'pool',
    object({ pool: poolOf({ name }), count: count.describe('How many different ones a level draws.') }),
  );

const some = range(0, 1000);

const material = object({
  color,
  texture: asset.optional().describe('An image that repeats.'),
  repeat: number(0.01, 4096).optional().describe('How many cells one copy of the texture spans. 16 by default.'),
  glows: z.boolean().optional().describe('It gives off light, as lava does.'),
  liquid: z.boolean().optional().describe('On a hazard it lies level, where any other material drops away.'),
  data,
});

const lighting = {
  name: label,
  color: color.optional().describe('Of the sun.'),
  ambient: color.optional().describe('Of the light in shadow.'),
  direction: number(-360, 360).optional().describe('Where the sun stands, in degrees clockwise from +x.'),
  elevation: number(1, 90).optional().describe('Of the sun, in degrees above the horizon.'),
  data,
};

const biome = object({
  weight: odds,
  ...selection,
  extras: drawOf(refers('use'), some.prefault(1))
    .optional()
    .describe('Ids, tags or sets that are usable only in the levels that draw them.'),
  ground: z
    .record(label, poolOf({ name: refers('material') }))
    .optional()
    .describe('For each zone (A, B, C and any of your own), the materials of which a level rolls one.'),
  sky: poolOf({ name: label, color: color.optional(), data }).optional().describe('A level rolls one.'),
  lighting: poolOf(lighting).optional().describe('A level rolls one.'),
  weather: drawOf(label, some.prefault(1)).optional().describe('A level rolls one, or `count`.'),
  creatures: drawOf(label, some.optional()).optional().describe('A level has all of them, or rolls `count`.'),
  data,
  ...rockBiomeKeys,
  ...foliageBiomeKeys,
  ...missionBiomeKeys,
});

export const biomeRecipeKeys = {
  materials: declared('material', shorthand('color', material)).describe(
    "Ground materials, for biomes' pools and for masks.",
  ),
  biomes: declared('biome', biome).describe(
    'Pools from which each level rolls its look and content. The option `biome` chooses one.',
  ),
};

export type Biome = z.output<typeof biome>;
export type Draw = NonNullable<Biome['creatures']>;
export type GroundMaterial = z.output<typeof material>;
