import { possibleEntries } from '../../model/choices.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { INSIDE_KEYS } from '../inside/rules.ts';

export const hasStairs = ({ parts, shape }: Piece) =>
  parts && shape.doors.some(({ at }) => at[2] !== shape.doors[0].at[2]);

export const partModuleKeys = {
  parts: ['pieces.parts', 'pieces.shape.maybe', ...INSIDE_KEYS],
  climbs: [
    'view=side&pieces.parts&pieces.shape.boxes',
    ({ pieces }: { pieces?: unknown }) => (possibleEntries(pieces) as Piece[]).some(hasStairs),
  ],
};

/** The heights at which a body may stand between the lowest and highest of these. */
export function heightsBetween({ unit }: Plan, sills: number[]): number[] {
  const [low, high] = [Math.min(...sills), Math.max(...sills)];
  // Bodies a metre apart overlap. A shaft of any depth is tried at no more than 64 heights.
  const count = Math.min(64, Math.ceil((high - low) * unit));
  return [...sills, ...Array.from({ length: count }, (_, i) => low + ((high - low) * i) / count)];
}
