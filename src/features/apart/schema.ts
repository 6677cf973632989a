import { z } from 'zod';
import { object, use, whole } from '../../schema/values.ts';

const rule = object({
  use: use.describe('Ids, tags or sets.'),
  from: use.describe('The pieces that they keep away from.'),
  pieces: whole(1, 1000).describe('How many pieces must lie between the two. Corridors and caps do not count.'),
});

export const apartLayoutKeys = { apart: z.array(rule).optional().describe('Pieces that keep their distance.') };

export type ApartRule = z.output<typeof rule>;
