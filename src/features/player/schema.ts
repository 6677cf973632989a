import { z } from 'zod';
import { number, object } from '../../schema/values.ts';

/** Its body is an upright box in side view, and a disc in top view. */
const player = object({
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
});

export const playerRecipeKeys = { player: player.optional().describe('Who must be able to finish the level.') };

export type Player = z.output<typeof player>;
