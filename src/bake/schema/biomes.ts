// UNBUILT
import { z } from 'zod';
import { declares, object, selection } from './kit.ts';
import { missionBiomeKeys } from './missions.ts';
import { caveBiomeKeys } from './player.ts';
export const biomeRecipeKeys = {
  biomes: z.record(declares('biome'), object({ ...selection, ...caveBiomeKeys, ...missionBiomeKeys })).optional(),
};
