import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import type { Plan } from '../../model/plan.ts';
import { at } from '../shared/faults.ts';
import { misfitsOf, squareSizeOf } from './check-kit.ts';
import { checkWalk } from './check.ts';
import { explainMissing, missingClasses } from './classes.ts';
import { type WalkSpec, walkSpecOf } from './spec.ts';
import type { WalkRules } from './schema.ts';

function* wrongSizes(spec: WalkSpec): Generator<Diagnostic> {
  for (const piece of misfitsOf(spec).filter(({ shape }) => shape.doors.length)) {
    const message = `\`${piece.id}\` is ${squareSizeOf(piece).join('×')}, and a square is ${spec.rules.grid.join('×')}, so the walk never uses it`;
    yield warning('off-grid', message, at(piece, '', 'draw it at the size of a square, or name it in `except`'));
  }
}

function* detours(spec: WalkSpec): Generator<Diagnostic> {
  for (const name of missingClasses(spec)) {
    const { text, help, notes } = explainMissing(spec, [name]);
    const message = `${text}, so the walk steers around squares that need one`;
    yield warning('missing-class', message, at(spec.rules, 'use', help, notes));
  }
}

export function adviseOnWalk(plan: Plan): Diagnostic[] {
  if (plan.layout.kind !== 'walk') return [];
  const spec = walkSpecOf(plan as Plan<WalkRules>);
  const [fault] = checkWalk(spec.plan);
  return fault?.kind === 'invalid' ? [] : [...wrongSizes(spec), ...(fault ? [] : detours(spec))];
}
