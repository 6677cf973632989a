import { z } from 'zod';
import { LIMITS } from '../../model/limits.ts';
import { object, range, whole } from '../../schema/values.ts';

const style = object({
  width: whole(1, LIMITS.pieceSide).optional().describe('It takes only doors of this width.'),
  length: range(0, 1000).optional().describe('Cells from door to door, or with `use`, pieces.'),
  bends: whole(0, 1000).optional().describe('The most that it may have.'),
  hug: z.boolean().optional().describe('With false, the corridors of the level share no wall with a piece.'),
  winding: z.boolean().optional().describe('It bends to and fro where there is room.'),
});

export const carveKey = z.union([z.boolean(), style]).optional().describe('A search finds its way from door to door.');

export type CarveRules = z.output<typeof carveKey>;
