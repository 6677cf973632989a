// UNBUILT
import { z } from 'zod';
import { number, object } from './kit.ts';
export const surfaceNeeds = {
  surface: z.enum(['floor', 'wall', 'ceiling']).optional(),
  clearance: number(0).optional(),
  ribbon: z.enum(['player', 'front', 'back']).optional(),
};
export const caveRecipeKeys = { player: object({ slope: number(0, 90).default(45) }).optional() };
export const caveBiomeKeys = {};
