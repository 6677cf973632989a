import { z } from 'zod';
import { color, data, label, labels, number, object, range, refers, share, span, weight } from '../../schema/values.ts';

const look = object({
  color: color.optional(),
  rayleigh: number(0, 1000).optional().describe('Scattering by air; 1 is a clear day on Earth.'),
  mie: number(0, 1000).optional().describe('Scattering by dust and droplets, likewise.'),
  fog: share.optional(),
  fogColor: color.optional(),
  cloud: share.optional().describe('The share of the sky that is covered.'),
  cloudColor: color.optional(),
  wetness: share.optional().describe('Of surfaces.'),
  stars: share.optional().describe('How bright they are.'),
  values: z.record(label, number()).optional().describe("The game's own numbers, which blend like the others."),
}).optional();

const weather = object({
  weight: weight.default(1).describe('How often it comes, against the others.'),
  biomes: z.array(refers('biome')).min(1).optional().describe('Only in these.'),
  regions: labels.optional().describe('Only in `lowland` or `highland`, or in these sections or rooms.'),
  lasts: range(10, 86_400).prefault('180..420').describe('In seconds.'),
  sky: look.describe("Put over the sky's own values."),
  data,
});

export const weatherRecipeKeys = {
  weather: z.record(label, weather).optional().describe("The pool from which a level's schedule is drawn."),
  skies: z
    .record(label, object({ day: look, dusk: look, night: look }))
    .optional()
    .describe('Values for the skies that biomes roll. `default` serves the rest.'),
  climate: object({
    hour: span(0, 24).optional().describe('When a mission starts. 8..16 by default.'),
    day: number(1, 1e9).optional().describe('Seconds a day. 7,200 by default.'),
    period: number(1, 86_400)
      .optional()
      .describe('The schedule covers this many seconds, then repeats. 3,600 by default.'),
    blend: number(0, 86_400).optional().describe('Seconds that one weather takes to follow another. 20 by default.'),
  }).optional(),
};

export type SkyValues = Required<Omit<SkyLook, '$at'>>;

export type SkyLook = NonNullable<z.output<typeof look>>;
