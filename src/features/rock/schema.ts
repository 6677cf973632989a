import { z } from 'zod';
import { color, id, number, object, share } from '../../schema/values.ts';

const mood = object({
  color: color.optional().describe('Tints the rock.'),
  light: color.optional().describe('The colour of the light.'),
  brightness: number(0, 100).optional().describe('Of the light. 1 by default.'),
});

const rock = object({
  profile: z
    .enum(['flat', 'round', 'terraced', 'jagged'])
    .default('round')
    .describe('How the rock runs from the ribbons to the front and back.'),
  depth: number(3, 100).default(6).describe("Metres from the player's ribbon to the back wall."),
  roughness: number(0, 2).default(0.3).describe('The size of its bumps, in metres.'),
  color: color.default('#7d746b'),
  cover: color.optional().describe('The colour of what faces up: moss, snow, sand.'),
  gloss: share.default(0.1),
});

export const rockRecipeKeys = {
  moods: z.record(id, mood).optional().describe('What the names given as `mood` look like.'),
};

export const rockBiomeKeys = { rock: rock.optional().describe('How rock is meshed. Without it, as a greybox.') };

export type RockLook = z.output<typeof rock>;
export type Mood = z.output<typeof mood>;
