// What to say when a search finds no walk.
import type { Diagnostic } from '../../core/diagnostics.ts';
import type { Random } from '../../core/random.ts';
import { counted, grouped, rangeText } from '../../core/words.ts';
import type { Layout } from '../../model/level.ts';
import { reasonsOf } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import { at, namesOf, noLayout, noteAt, stuck } from '../shared/faults.ts';
import { requiredOf } from '../shared/supply.ts';
import type { WalkBoard, SquareSpec } from './board.ts';
import { type WalkFailure, explainMissing, missingClasses } from './classes.ts';
import type { WalkSpec } from './spec.ts';
import type { WalkResult } from './search.ts';
import { walkLayout, walkedMapOf } from './output.ts';

function countCause(key: 'min' | 'max', pieces: Piece[]): WalkFailure {
  const notes = pieces.map((piece) =>
    noteAt(piece, key, `\`${piece.id}\` has a \`${key}\` of ${piece[key] ?? piece.min}`),
  );
  const [text, help] =
    key === 'min'
      ? ['too few squares can take', 'lower a `min`, raise `pieces`, or set `match: atLeast`']
      : ['too many squares can take only', 'raise a `max`, or draw another piece with such doors'];
  return { text: `${text} ${namesOf(pieces)}`, help, notes };
}

export function walkCauseOf(spec: WalkSpec, steps: SquareSpec[], outcome: WalkResult): WalkFailure {
  const { bounds, path, kit } = spec;
  const cause = outcome.misfit?.cause;
  if (cause === 'min' || cause === 'max') return countCause(cause, outcome.misfit!.pieces!);
  if (cause === 'accept') return { text: 'the `accept` hook rejects the pieces', help: 'loosen the hook' };
  if (cause === 'apart')
    return { text: 'pieces lie too near for `apart`', help: 'lower its `pieces`, or add pieces that it does not name' };
  const missing = missingClasses(spec);
  const rare = path.pool.pieces.filter(({ max }) => max !== undefined);
  const owed = requiredOf(kit.plan);
  const isBranch = steps[outcome.deepest]?.chain >= 0;
  const causes: (WalkFailure | false | undefined)[] = [
    !!spec.rules.pins?.length && { text: 'it must keep its pins', help: 'remove a pin' },
    !!spec.rules.apart?.length && { text: 'it must keep pieces `apart`', help: 'lower `pieces` there' },
    kit.plan.pieces.some(({ weightByDepth }) => weightByDepth?.includes(0)) && {
      text: 'some weights are 0 at some depths',
      help: 'raise them',
    },
    owed.length > 0 && outcome.board.debts?.hasPruned && countCause('min', owed),
    isBranch && { text: 'a branch finds no room', help: 'ask for fewer or shorter branches' },
    missing.length > 0 && explainMissing(spec, missing),
    !kit.isUniform && { text: 'not all doors meet', help: 'give the doors of facing sides one place, width and type' },
    rare.length > 0 && { text: `${namesOf(rare)} may run out`, help: 'raise a `max`' },
    bounds && { text: `it must stay within ${bounds.join('×')} squares`, help: 'widen `bounds`, or lower `pieces`' },
  ];
  const all = causes.filter((each) => !!each);
  return {
    text: all.map(({ text }) => text).join(', and ') || 'some pieces face only some ways',
    help: all.map(({ help }) => help).join('; or ') || 'give the pieces `turn: true`, or draw them facing other ways',
    notes: all.flatMap(({ notes = [] }) => notes),
  };
}

const UNMET: WalkFailure = { text: 'the pieces do not fit the squares', help: 'add pieces, or ask for fewer squares' };

const causeOf: typeof walkCauseOf = (spec, steps, outcome) =>
  reasonsOf<{ walkCauseOf: typeof walkCauseOf }>(spec.plan)?.walkCauseOf(spec, steps, outcome) ?? UNMET;

export function explainNoWalk(spec: WalkSpec, steps: SquareSpec[], outcome: WalkResult): Diagnostic {
  const { text, help, notes } = causeOf(spec, steps, outcome);
  const { pieces } = spec.rules;
  const what = `no walk${pieces ? ` of ${rangeText(pieces)} squares` : ''} can be built, as ${text}`;
  return noLayout(what, at(spec.rules, 'pieces', help, notes));
}

export function explainStuckWalk(
  spec: WalkSpec,
  steps: SquareSpec[],
  best: WalkResult,
  seed: string,
  work: number,
): Diagnostic {
  const { text, help, notes } = causeOf(spec, steps, best);
  const progress = `walked ${grouped(Math.min(best.deepest, steps.length))} of ${counted(steps.length, 'square')}`;
  const fault = stuck(seed, progress, work, at(spec.rules, 'pieces', help, notes));
  return { ...fault, message: `${fault.message}: ${text}` };
}

/** The squares of a search that failed, as far as each has a piece. */
export function bestTryOf(spec: WalkSpec, board: WalkBoard, random: Random): Layout | undefined {
  const domains = board.squares.map((square) => square.domain ?? spec.kit.lookUp(square.step.pool, square));
  const fitted = domains.slice(0, domains.findIndex(({ fits }) => !fits.length) >>> 0);
  const fits = fitted.map((domain) => domain.fits[0]);
  return fits.length ? walkLayout(spec.kit, walkedMapOf(spec, board), fits, random) : undefined;
}
