import { z } from 'zod';
import { data, label, number, object, range, share } from '../../schema/values.ts';
import { orByDepth } from '../depth/schema.ts';
import { needs } from '../spawn/schema.ts';

const creature = object({
  actor: label,
  count: range(0, 100_000).optional(),
  density: orByDepth(share).optional().describe('The share of the fitting sockets that it takes.'),
  needs: needs.optional().describe("Put over the actor's own. By default, a socket tagged `creature`."),
  clear: number(0).default(16).describe('How many cells it keeps from every start.'),
  lighting: z.array(label).optional().describe("Names of the biome's lighting under which it comes out."),
  data,
});

export const creatureRecipeKeys = {
  creatures: z.array(creature).optional().describe('Actors on sockets, kept clear of the start.'),
};

export type CreatureRule = z.output<typeof creature>;
