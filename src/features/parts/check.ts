import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import { grouped, listed } from '../../core/words.ts';
import { at, noPieces, noteAt, tooLarge } from '../../layouts/shared/faults.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { glyphIn, GLYPHS } from '../../model/shape.ts';
import { meanOf } from '../depth/rules.ts';
import { eachStamped } from './floor.ts';
import type { PartRule } from './schema.ts';
import { type Filling, holdersOf, slotsOf } from './slots.ts';

export const tooManyParts = (whole: string, count: number, holder: Piece) =>
  tooLarge(
    `with its parts, ${whole} can come to ${grouped(count)} pieces`,
    LIMITS.levelPieces,
    at(holder, 'parts', 'nest fewer parts'),
  );

const tooDeep = (holder: Piece) =>
  tooLarge(
    `the parts of \`${holder.id}\` nest ${LIMITS.nesting + 1} deep or more`,
    LIMITS.nesting,
    at(holder, 'parts', 'nest fewer parts'),
  );

/** A holder, and the rule by which it holds the next. */
interface Step {
  holder: Piece;
  rule: PartRule;
}

function inItself(cycle: Step[]): Diagnostic {
  const names = [...cycle, cycle[0]].map(({ holder }) => `\`${holder.id}\``);
  const notes = cycle.slice(0, -1).map(({ rule }, i) => noteAt(rule, '', `${names[i]} holds ${names[i + 1]}`));
  const help = `take ${names[0]} out of this part's \`use\`, or name it in \`except\``;
  const message = `a piece is nested in itself: ${names.join(' holds ')}`;
  return invalid('part-cycle', message, at(cycle.at(-1)!.rule, 'use', help, notes));
}

interface Extent {
  depth: number;
  /** The most pieces that one placement can come to. */
  pieces: number;
}

/** Refuses cycles, and nests too deep or too wide to build. */
function checkNesting(plan: Plan): Diagnostic[] {
  const extents = new Map<Piece, Extent>();
  const trail: Step[] = [];
  let refusal: Diagnostic | undefined;

  function measure(holder: Piece): Extent {
    const extent = { depth: 0, pieces: 1 };
    if (refusal || extents.has(holder)) return extents.get(holder) ?? extent;
    const met = trail.findIndex((step) => step.holder === holder);
    if (met >= 0) refusal = inItself(trail.slice(met));
    else if (trail.length > LIMITS.nesting) refusal = tooDeep(trail[0].holder);
    if (refusal) return extent;
    for (const { rule, fillings } of slotsOf(plan, holder)) {
      trail.push({ holder, rule });
      const inner = fillings.map(({ piece }) => measure(piece));
      trail.pop();
      extent.depth = inner.reduce((most, { depth }) => Math.max(most, depth + 1), extent.depth);
      extent.pieces += inner.reduce((most, { pieces }) => Math.max(most, pieces), 0);
    }
    if (extent.depth > LIMITS.nesting) refusal ??= tooDeep(holder);
    if (extent.pieces > LIMITS.levelPieces) refusal ??= tooManyParts(`\`${holder.id}\``, extent.pieces, holder);
    extents.set(holder, extent);
    return extent;
  }

  holdersOf(plan).forEach(measure);
  return refusal ? [refusal] : [];
}

function checkStamp(holder: Piece, rule: PartRule, { piece, poses }: Filling): Diagnostic | undefined {
  const [part, within] = [`the part \`${piece.id}\``, `\`${holder.id}\``];
  const { cells } = holder.shape;
  if (!cells) {
    const help = `give \`${piece.id}\` \`boxes\`, or draw ${within} in cells`;
    return invalid('part-off-grid', `${part} has cells, and ${within} has none to stamp them into`, at(rule, '', help));
  }
  if (poses[0].turn % 90 || !rule.at.every(Number.isInteger)) {
    const help = 'give it whole numbers for `at`, and a `turn` of 0, 90, 180 or 270';
    return invalid('part-off-grid', `${part} lies off the cells of ${within}`, at(rule, '', help));
  }
  let stray: string | undefined;
  for (const pose of poses) {
    eachStamped(piece.shape, pose, (x, y) => {
      if (glyphIn(cells, x, y) === GLYPHS.outside) stray ??= `[${x}, ${y}]`;
    });
  }
  const [width, height] = piece.shape.size;
  const help = `move \`at\`: it is the top left corner of the part's ${width}×${height} cells as drawn, and the part turns and mirrors about it`;
  if (stray) return invalid('part-outside', `${part} sticks out of ${within} at ${stray}`, at(rule, 'at', help));
}

export const checkHolder = (plan: Plan, holder: Piece): Diagnostic[] =>
  slotsOf(plan, holder).flatMap(({ rule, fillings }) => {
    if (fillings.length || meanOf(rule.chance) < 1)
      return fillings.flatMap((filling) => (filling.piece.shape.cells && checkStamp(holder, rule, filling)) ?? []);
    const where = `in \`${holder.id}\` as the part ${listed(rule.use, 'or')}`;
    return noPieces(where, rule, 'widen `use`, or give the part a `chance`');
  });

export const checkParts = (plan: Plan): Diagnostic[] => [
  ...checkNesting(plan),
  ...holdersOf(plan).flatMap((holder) => checkHolder(plan, holder)),
];
