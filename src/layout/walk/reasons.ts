// What to say when a search finds no walk.
import { type Diagnostic, impossible, type Note, outOfBudget } from '../../core/diagnostics.ts';
import type { Random } from '../../core/random.ts';
import { counted, grouped, listed, rangeText } from '../../core/words.ts';
import type { Layout } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import type { Board, Step } from './board.ts';
import { classOf, explainLack, innerJoins, missingClasses } from './classes.ts';
import type { Course } from './course.ts';
import type { Outcome } from './search.ts';
import { layoutOf, sheetOf } from './sheet.ts';

interface Cause {
  text: string;
  help: string;
  notes?: Note[];
}

function countCause(key: 'min' | 'max', { misfit }: Outcome): Cause {
  const pieces = misfit!.pieces!;
  const names = listed(pieces.map(({ id }) => id));
  return {
    text: key === 'min' ? `too few squares can take ${names}` : `too many squares can take only ${names}`,
    help:
      key === 'min'
        ? 'lower its `min`, raise `pieces`, or set `match: atLeast`'
        : 'raise a `max`, or draw another piece with such doors',
    notes: pieces.map((piece) => ({
      ...placeOf(piece, key),
      message: `\`${piece.id}\` has a \`${key}\` of ${piece[key] ?? piece.min}`,
    })),
  };
}

function causeOf(course: Course, steps: Step[], outcome: Outcome): Cause {
  const { bounds, path, kit } = course;
  const cause = outcome.misfit?.cause;
  if (cause === 'min' || cause === 'max') return countCause(cause, outcome);
  if (cause === 'accept') return { text: 'the `accept` hook rejects the pieces', help: 'loosen the hook' };
  const missing = missingClasses(course);
  const wanted = innerJoins(course).filter(({ joins }) => missing.includes(classOf(joins)));
  const rare = path.pool.pieces.filter(({ max }) => max !== undefined).map(({ id }) => id);
  const isBranch = steps[outcome.deepest]?.chain >= 0;
  const causes: (Cause | false | undefined)[] = [
    !!course.rules.pins?.length && { text: 'it must keep its pins', help: 'remove a pin' },
    isBranch && { text: 'a branch finds no room', help: 'ask for fewer or shorter branches' },
    missing.length > 0 && { text: `the kit has no ${missing.join(' or ')}`, ...explainLack(course, path.pool, wanted) },
    !kit.isUniform && { text: 'not all doors meet', help: 'give the doors of facing sides one place, width and type' },
    rare.length > 0 && { text: `${listed(rare)} may run out`, help: 'raise a `max`' },
    bounds && { text: `it must stay within ${bounds.join('×')} squares`, help: 'widen `bounds`, or lower `pieces`' },
  ];
  const all = causes.filter((each) => !!each);
  return {
    text: all.map(({ text }) => text).join(', and ') || 'some pieces face only some ways',
    help: all.map(({ help }) => help).join('; or ') || 'give the pieces `turn: true`, or draw them facing other ways',
    notes: all.flatMap(({ notes = [] }) => notes),
  };
}

export function exhausted(course: Course, steps: Step[], outcome: Outcome): Diagnostic {
  const { text, help, notes } = causeOf(course, steps, outcome);
  const { pieces } = course.rules;
  const message = `no walk${pieces ? ` of ${rangeText(pieces)} squares` : ''} can be built: ${text}`;
  return impossible('no-walk', message, { ...placeOf(course.rules, 'pieces'), help, notes });
}

export function stuck(course: Course, steps: Step[], best: Outcome, spent: number): Diagnostic {
  const { text, help, notes } = causeOf(course, steps, best);
  const reached = `${grouped(Math.min(best.deepest, steps.length))} of ${counted(steps.length, 'square')}`;
  const message = `the walk reached ${reached} in ${grouped(spent)} steps: ${text}`;
  return outOfBudget('stuck', message, {
    ...placeOf(course.rules, 'pieces'),
    help: `a level may still exist; ${help}`,
    notes,
  });
}

/** The squares of a search that failed, as far as each has a piece. */
export function bestTryOf(course: Course, board: Board, random: Random): Layout | undefined {
  const domains = board.squares.map((square) => square.domain ?? course.kit.lookUp(square.step.pool, square));
  const fitted = domains.slice(0, domains.findIndex(({ fits }) => !fits.length) >>> 0);
  const fits = fitted.map((domain) => domain.fits[0]);
  return fits.length ? layoutOf(course.kit, sheetOf(course, board), fits, random) : undefined;
}
