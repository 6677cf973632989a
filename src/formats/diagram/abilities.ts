// Colours a level by what opens it.
import { entryOf } from '../../core/memo.ts';
import type { Mark, Sketch } from './marks.ts';
import { pieceMark } from './pieces.ts';
import { actorMark } from './signs.ts';

/** A wash over the whole piece, weak enough to show its walls, doors and ladders. */
const TINT = 0.35;

/** Each piece that needs abilities in the colour of the last of them, and each ability where it is found. */
export function abilityMarks(sketch: Sketch): Mark[] {
  const { level, palette } = sketch;
  const needs = new Map<number, string[]>();
  // One that opens less is found later.
  for (const [name, pieces] of Object.entries(level.gated ?? {}).sort(([, a], [, b]) => b.length - a.length))
    for (const piece of pieces) entryOf(needs, piece, () => []).push(name);
  const tints = [...needs].map(([piece, names]): Mark => {
    const { color } = palette.other('ability', names.at(-1)!, 'star');
    const mark = pieceMark(sketch, level.pieces[piece]);
    const [floor] = mark.figure!;
    return { ...mark, figure: [{ ...floor, opacity: TINT }], color, title: `needs ${names.join(' and ')}` };
  });
  const finds = level.actors.flatMap((actor, index): Mark | [] =>
    actor.gives === undefined
      ? []
      : { ...actorMark(sketch, actor), label: actor.gives, thing: { kind: 'actor', index } },
  );
  return [...tints, ...finds];
}
