import { z } from 'zod';
import { LIMITS } from '../../model/limits.ts';
import { data, declares, number, object, range, refers, share, shorthand, tags } from '../../schema/values.ts';
import { decorActorKeys } from '../decor/schema.ts';
import { orByDepth } from '../depth/schema.ts';
import { surfaceNeeds } from '../spots/schema.ts';
import { threatActorKeys } from '../threat/schema.ts';

export const needs = object({
  tags: tags.optional().describe('It stands at a socket that has all these tags.'),
  ...surfaceNeeds,
  apart: number(0).optional().describe('The least distance from any other actor, in cells.'),
  fromDoors: number(0).optional().describe('The least distance from the doors in use of its piece, in cells.'),
});

const spawnRule = object({
  count: range(0, LIMITS.actors).optional().describe('How many, over all the pieces together. 1 by default.'),
  density: orByDepth(share).optional().describe('In place of `count`: the share of the fitting spots that get one.'),
  needs: needs.optional().describe("Put over the actor's own needs."),
  spread: z.enum(['random', 'even']).optional().describe('`even` spaces them out along the path, branch or loop.'),
});

export const spawnSchema = z
  .record(refers('actor'), shorthand('count', spawnRule))
  .describe('How many of each actor to place.');

const actor = object({
  needs: needs.optional().describe('Where it may stand. On any open cell that the player can reach, if left out.'),
  blocks: z
    .union([z.boolean(), z.literal('gate')])
    .default(false)
    .describe('The player cannot pass it, so no way leads through it. `gate`: until the game opens it.'),
  data,
  ...decorActorKeys,
  ...threatActorKeys,
});

export const actorRecipeKeys = {
  actors: z.record(declares('actor'), actor).default({}).describe('What can be placed in a level, by name.'),
  spawn: spawnSchema.optional(),
};

export type Needs = z.output<typeof needs>;
export type SpawnRule = z.output<typeof spawnRule>;
export type Spawn = z.output<typeof spawnSchema>;
