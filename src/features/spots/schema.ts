import { z } from 'zod';
import { number, type RuleOf } from '../../schema/values.ts';
import { SURFACES } from './rules.ts';

export const surfaceNeeds = {
  surface: z.enum(SURFACES).optional().describe('Floor and ceiling are within 45 degrees of level.'),
  clearance: number(0).optional().describe('Free cells straight out from the surface.'),
  ribbon: z.enum(['player', 'front', 'back']).optional().describe('Its depth in a side view. `player` by default.'),
  width: number(0, 1000).optional().describe('How many cells of one surface it takes.'),
};

export type SurfaceNeeds = RuleOf<typeof surfaceNeeds>;
