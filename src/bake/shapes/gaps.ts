import type { Door, Shape } from '../../model/shape.ts';
import { gapsInShell } from '../../space/shell.ts';
import type { RockSource } from './rock.ts';

/** How far the end of a gap may lie from a cell's corner. */
const SLACK = 0.1;

/** A door for each gap in the shell. A gap must run from one corner of a cell to another. */
export function doorsInGaps(shape: Shape, { id, place, baking }: RockSource): Door[] {
  return gapsInShell(shape).flatMap(({ at, facing, width }) => {
    if (width <= 2 * SLACK) return [];
    const axis = Number(facing[0] !== 0);
    const ends = [at[axis] - width / 2, at[axis] + width / 2];
    const [from, to] = ends.map(Math.round);
    if (ends.every((end) => Math.abs(end - Math.round(end)) <= SLACK))
      return { at: at.with(axis, (from + to) / 2) as Door['at'], facing, width: to - from };
    const where = `${'xy'[axis]} = ${ends.map((end) => Number(end.toFixed(2))).join(' to ')} at ${'yx'[axis]} = ${at[1 - axis]}`;
    const help = 'end the rock on whole cells on both sides of the gap, or close it';
    baking.reject(
      'gap-off-grid',
      `the shell of \`${id}\` has a gap from ${where}, which is off the cell grid`,
      place,
      help,
    );
    return [];
  });
}
