import { z } from 'zod';
import { data, number, object, selection, share, use, vec, withRole } from '../../schema/values.ts';
import { orByDepth } from '../depth/schema.ts';

const any = z.literal('any');

const part = object({
  ...selection,
  use: use.describe('Ids, tags or sets. One of the pieces that match is picked by weight.'),
  at: vec.prefault([0, 0, 0]).describe("Where the part's origin lies in this piece."),
  turn: withRole(z.union([number(-360, 360), any]), { expected: 'degrees, or `any`' })
    .default(0)
    .describe("Degrees clockwise about the part's origin, or `any` to let the seed choose."),
  mirror: withRole(z.union([z.boolean(), any]), { expected: '`true`, `false` or `any`' })
    .default(false)
    .describe('Whether the part is mirrored, or `any` to let the seed choose.'),
  chance: orByDepth(share).default(1).describe('How often it is there, rolled each time this piece is placed.'),
  data,
});

export const partPieceKeys = { parts: z.array(part).optional().describe('Pieces nested in this one.') };

export type PartRule = z.output<typeof part>;
