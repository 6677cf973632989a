import { z } from 'zod';
import { PLANT_FORMS, PROFILES, SURFACES } from './rules.ts';
import { color, id, number, object, share, span } from '../../schema/values.ts';

export const surfaceNeeds = {
  surface: z.enum(SURFACES).optional().describe('Floor and ceiling are within 45 degrees of level.'),
  clearance: number(0).optional().describe('Free cells straight out from the surface.'),
  ribbon: z.enum(['player', 'front', 'back']).optional().describe('Its depth in a side view. `player` by default.'),
  width: number(0, 1000).optional().describe('How many cells of one surface it takes.'),
};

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

const mood = object({
  color: color.optional().describe('Tints the rock.'),
  light: color.optional().describe('The colour of the light.'),
  brightness: number(0, 100).optional().describe('Of the light. 1 by default.'),
});

export const caveRecipeKeys = {
  player: player.optional().describe('Who must be able to finish the level.'),
  moods: z.record(id, mood).optional().describe('What the names given as `mood` look like.'),
};

const rock = object({
  profile: z.enum(PROFILES).default('round').describe('How the rock runs from the ribbons to the front and back.'),
  depth: number(3, 100).default(6).describe("Metres from the player's ribbon to the back wall."),
  roughness: number(0, 2).default(0.3).describe('The size of its bumps, in metres.'),
  color: color.default('#7d746b'),
  cover: color.optional().describe('The colour of what faces up: moss, snow, sand.'),
  gloss: share.default(0.1),
});

const plant = object({
  ...surfaceNeeds,
  density: share.default(0.2).describe('The share of the fitting sockets that get one.'),
  scale: span(0.01, 100).prefault('0.7..1.3'),
  form: z.enum(PLANT_FORMS).default('tuft').describe('What stands for it in a mesh.'),
  color: color.default('#5f9e3c'),
  glows: z.boolean().default(false),
});

export const caveBiomeKeys = {
  rock: rock.optional().describe('How rock is meshed. Without it, as a greybox.'),
  foliage: z.record(id, plant).optional().describe('What grows on which surface.'),
};
