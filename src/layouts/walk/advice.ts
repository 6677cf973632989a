import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import type { Plan } from '../../model/plan.ts';
import { at } from '../shared/faults.ts';
import { misfitsOf, sizeOf } from './check-kit.ts';
import { checkWalk } from './check.ts';
import { explainMissing, missingClasses } from './classes.ts';
import { type Course, courseOf } from './course.ts';
import type { WalkRules } from './schema.ts';

function* wrongSizes(course: Course): Generator<Diagnostic> {
  for (const piece of misfitsOf(course).filter(({ shape }) => shape.doors.length)) {
    const message = `\`${piece.id}\` is ${sizeOf(piece).join('×')}, and a square is ${course.rules.grid.join('×')}, so the walk never uses it`;
    yield warning('off-grid', message, at(piece, '', 'draw it at the size of a square, or name it in `except`'));
  }
}

function* detours(course: Course): Generator<Diagnostic> {
  for (const name of missingClasses(course)) {
    const { text, help, notes } = explainMissing(course, [name]);
    const message = `${text}, so the walk steers around squares that need one`;
    yield warning('missing-class', message, at(course.rules, 'use', help, notes));
  }
}

export function adviseOnWalk(plan: Plan): Diagnostic[] {
  if (plan.layout.kind !== 'walk') return [];
  const course = courseOf(plan as Plan<WalkRules>);
  const [fault] = checkWalk(course.kit.plan);
  return fault?.kind === 'invalid' ? [] : [...wrongSizes(course), ...(fault ? [] : detours(course))];
}
