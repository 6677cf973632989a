import { z } from 'zod';
import { color, declared, labels, number, object, range, refers, whole } from '../../schema/values.ts';

const MOST_DEPOSITS = 10_000;
const amount = range(1, 1e9).optional();

const resource = object({
  deposits: range(0, MOST_DEPOSITS).optional().describe('How many there are.'),
  amount: amount.describe('Of one deposit.'),
  total: amount.describe('Of all its deposits together.'),
  radius: number(0, 64).default(2).describe('How far from its centre a deposit spreads, in cells.'),
  basic: z.boolean().default(false).describe('The start lies near it.'),
  on: labels.default(['resource']).describe('Tags of sockets and names of masks, of which any will do.'),
  tiers: whole(1, 9).default(3).describe('How many grades of richness its cells have.'),
  biomes: z.array(refers('biome')).optional().describe('The only biomes that have it.'),
  color: color.optional().describe('In pictures.'),
});

export const resourceRecipeKeys = { resources: declared('resource', resource) };

export type Resource = z.output<typeof resource>;
