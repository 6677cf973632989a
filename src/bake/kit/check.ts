import { type Diagnostic, invalid, warning } from '../../core/diagnostics.ts';
import { lostDoorsOf } from '../../model/enclosure.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';

/** What is wrong with pieces once the choices are made, whatever the layout. */
export function checkKit({ pieces }: Pick<Plan, 'pieces'>): Diagnostic[] {
  const found: Diagnostic[] = [];
  pieces.forEach((piece, index) => {
    const { id, min, max = Infinity, turn, shape } = piece;
    const badValue = (key: string, fault: string, help: string) =>
      found.push(invalid('bad-value', `\`${id}\` ${fault}`, { ...placeOf(piece, key), help }));
    if (pieces[index - 1]?.id === id) {
      const notes = [{ ...placeOf(pieces[index - 1]), message: 'the other is here' }];
      const help = 'rename one, or give it an `id` beside its `from`';
      found.push(invalid('repeated-id', `two pieces are called \`${id}\``, { ...placeOf(piece, 'id'), notes, help }));
    }
    if (min > max) badValue('min', `has a \`min\` of ${min} and a \`max\` of ${max}`, 'lower `min` or raise `max`');
    if (turn === 'free' && shape.cells)
      badValue('turn', 'is drawn in cells, which cannot turn freely', 'write `turn: true` for quarter turns');
    for (const { at } of lostDoorsOf(shape)) {
      const message = `the door of \`${id}\` at [${at[0]}, ${at[1]}] is always wall: half of it or more lies in corners, which stay shut`;
      found.push(warning('bad-door', message, { ...placeOf(piece), help: 'move it away from the corner' }));
    }
  });
  return found;
}
