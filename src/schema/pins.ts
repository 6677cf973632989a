import { z } from 'zod';
import { label, number, type RuleOf, selection } from './values.ts';

/** What a pin asks of its piece, in every layout. */
export const pinned = {
  ...selection,
  piece: label.optional().describe('The id of the one piece that it takes.'),
  turn: number(0, 360).optional().describe('The turn of its piece, in degrees clockwise.'),
  mirror: z.boolean().optional().describe('Whether its piece is mirrored.'),
  inside: label.optional().describe('The seed of the level inside its piece.'),
};

export type Pinned = RuleOf<typeof pinned>;
