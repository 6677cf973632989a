import { possibleEntries } from '../../model/choices.ts';
import type { Piece } from '../../model/piece.ts';
import { INSIDE_KEYS } from '../inside/rules.ts';

const hasStairs = ({ parts, shape }: Piece) => parts && shape.doors.some(({ at }) => at[2] !== shape.doors[0].at[2]);

export const partModuleKeys = {
  parts: ['pieces.parts', 'pieces.shape.maybe', ...INSIDE_KEYS],
  climbs: [
    'view=side&pieces.parts&pieces.shape.boxes',
    ({ pieces }: { pieces?: unknown }) => (possibleEntries(pieces) as Piece[]).some(hasStairs),
  ],
};
