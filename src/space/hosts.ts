import type { Level } from '../model/level.ts';

/** The index of the laid-out piece that holds a part, or else the piece's own. */
export function hostOf({ pieces }: Pick<Level, 'pieces'>, index: number): number {
  while (pieces[index].parent !== undefined) index = pieces[index].parent!;
  return index;
}

/** The parts within each laid-out piece, in the order in which they are stamped. */
export function partsByHost(level: Level): number[][] {
  const parts: number[][] = [];
  level.pieces.forEach(({ role }, index) => role === 'part' && (parts[hostOf(level, index)] ??= []).push(index));
  return parts;
}
