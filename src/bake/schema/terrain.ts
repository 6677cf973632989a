// UNBUILT
import { z } from 'zod';
import { area } from './area.ts';
import { declares, object } from './kit.ts';
export const terrainLayout = object({
  kind: z.literal('terrain'),
  sites: z.array(object({ id: declares('site'), ...area })),
});
export const terrainPieceKeys = {};
export const terrainRecipeKeys = {};
