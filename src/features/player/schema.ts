import { z } from 'zod';
import { number, object, whole } from '../../schema/values.ts';

/** Its body is an upright box in side view, and a disc in top view. */
export const playerKeys = {
  height: number(0.1, 100).default(1).describe('In cells.'),
  radius: number(0.05, 100).default(0.4).describe('Half its width, in cells.'),
  step: number(0, 100).default(0).describe('The highest ledge that it walks up.'),
  slope: number(0, 90).default(45).describe('The steepest ground that it walks, in degrees.'),
  jump: object({
    up: number(0, 1000).default(0).describe('The highest ledge that it reaches.'),
    across: number(0, 1000).default(0).describe('The widest gap that it clears on level ground.'),
  }).prefault({}),
  fall: number(0).optional().describe('How far below where it left the ground it may land. No limit by default.'),
  climbs: z.boolean().default(false).describe('It holds on to walls. Every player can use ladders.'),
  drops: z.boolean().default(false).describe('It can let itself down through a platform.'),
  airJumps: whole(0, 8).optional().describe('How many more jumps it can make before it lands.'),
  dash: number(0, 1000)
    .optional()
    .describe('How far a dash carries it, in cells: level, once before it lands. From above, over hazards.'),
  wallJumps: z.boolean().optional().describe('It jumps off walls, but not twice running off walls that face one way.'),
  crawl: number(0.1, 100)
    .optional()
    .describe('The lowest gap that it crawls through, in cells. From above, the narrowest.'),
  swims: z.boolean().optional().describe('It moves every way in water, which is otherwise a hazard.'),
  survives: z.boolean().optional().describe('It passes through harmful cells, which are otherwise hazards.'),
  breaks: z.boolean().optional().describe('It breaks breakable cells, which are otherwise solid.'),
  margin: number(0, 0.5)
    .optional()
    .describe('A gate must stop a player who is stronger by this share. 0.1 by default.'),
};

const player = object(playerKeys);

export const playerRecipeKeys = { player: player.optional().describe('Who must be able to finish the level.') };

/** `isStronger` is no key of a recipe: see `stronger`. */
export type Player = z.output<typeof player> & { isStronger?: true };
