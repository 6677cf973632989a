import type { Level } from './level.ts';
import type { Plan } from './plan.ts';

/** Nothing leads into the fill around a walk, nor to its parts. */
export function isShutIn(plan: Plan, level: Level, index: number): boolean {
  const { role, parent } = level.pieces[index];
  return parent === undefined ? role === 'fill' && plan.layout.kind === 'walk' : isShutIn(plan, level, parent);
}

/** The indexes of the laid-out pieces that a player can get into. */
export const openPieces = (plan: Plan, level: Level): number[] =>
  [...level.pieces.keys()].filter((index) => level.pieces[index].role !== 'part' && !isShutIn(plan, level, index));
