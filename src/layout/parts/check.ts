import { type Diagnostic, impossible, invalid, warning } from '../../core/diagnostics.ts';
import { grouped, listed } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { PartRule } from '../../model/rules/parts.ts';
import { GLYPHS } from '../../model/shape.ts';
import { eachStamped, Floor } from './floor.ts';
import { type Filling, holdersOf, slotsOf } from './slots.ts';

interface Extent {
  depth: number;
  /** The most pieces that one placement can come to. */
  pieces: number;
}

/** Refuses cycles, and nests too deep or too wide to build. */
function checkNesting(plan: Plan): Diagnostic[] {
  const extents = new Map<Piece, Extent>();
  const trail: { holder: Piece; rule: PartRule }[] = [];
  let refusal: Diagnostic | undefined;
  const tooLarge = (message: string, holder: Piece) =>
    invalid('too-large', message, { ...placeOf(holder, 'parts'), help: 'nest fewer parts' });
  const tooDeep = (holder: Piece) =>
    tooLarge(`the parts of \`${holder.id}\` nest more than ${LIMITS.nesting} deep`, holder);

  function measure(holder: Piece): Extent {
    const extent = { depth: 0, pieces: 1 };
    if (refusal || extents.has(holder)) return extents.get(holder) ?? extent;
    const cycle = trail.slice(trail.findIndex((step) => step.holder === holder) >>> 0);
    if (cycle.length) {
      const names = [...cycle.map((step) => step.holder), holder].map(({ id }) => `\`${id}\``);
      refusal = invalid('part-cycle', `a piece is nested in itself: ${names.join(' holds ')}`, {
        ...placeOf(cycle.at(-1)!.rule, 'use'),
        notes: cycle
          .slice(0, -1)
          .map(({ rule }, i) => ({ ...placeOf(rule), message: `${names[i]} holds ${names[i + 1]}` })),
        help: `take ${names[0]} out of this part's \`use\`, or name it in \`except\``,
      });
    } else if (trail.length > LIMITS.nesting) refusal = tooDeep(trail[0].holder);
    if (refusal) return extent;
    for (const { rule, fillings } of slotsOf(plan, holder)) {
      trail.push({ holder, rule });
      const inner = fillings.map(({ piece }) => measure(piece));
      trail.pop();
      extent.depth = inner.reduce((most, { depth }) => Math.max(most, depth + 1), extent.depth);
      extent.pieces += inner.reduce((most, { pieces }) => Math.max(most, pieces), 0);
    }
    if (extent.depth > LIMITS.nesting) refusal ??= tooDeep(holder);
    if (extent.pieces > LIMITS.levelPieces)
      refusal ??= tooLarge(`\`${holder.id}\` can hold more than ${grouped(LIMITS.levelPieces)} parts`, holder);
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
    return invalid('part-off-grid', `${part} has cells, and ${within} has none to stamp them into`, {
      ...placeOf(rule),
      help,
    });
  }
  if (poses[0].turn % 90 || !rule.at.every(Number.isInteger)) {
    const help = 'give it whole numbers for `at`, and a `turn` of 0, 90, 180 or 270';
    return invalid('part-off-grid', `${part} lies off the cells of ${within}`, { ...placeOf(rule), help });
  }
  let stray: string | undefined;
  for (const pose of poses) {
    eachStamped(piece.shape, pose, (x, y) => {
      if ((cells[y]?.[x] ?? GLYPHS.outside) === GLYPHS.outside) stray ??= `[${x}, ${y}]`;
    });
  }
  const [width, height] = piece.shape.size;
  const help = `move \`at\`: it is the top left corner of the part's ${width}×${height} cells as drawn, and the part turns and mirrors about it`;
  if (stray)
    return invalid('part-outside', `${part} sticks out of ${within} at ${stray}`, { ...placeOf(rule, 'at'), help });
}

function checkHolder(plan: Plan, holder: Piece): Diagnostic[] {
  const { shape } = holder;
  const doors = shape.doors.filter((door) => !door.optional);
  const floor = shape.cells && new Floor(shape, { plan, pose: { turn: 0, mirror: false }, doors, spots: [] });
  return slotsOf(plan, holder).flatMap(({ rule, fillings }) => {
    if (!fillings.length && rule.chance === 1) {
      const message = `no piece can be the part ${listed(rule.use, 'or')} of \`${holder.id}\``;
      return impossible('no-part', message, {
        ...placeOf(rule, 'use'),
        help: 'widen `use`, or give the part a `chance`',
      });
    }
    const stamps = fillings.filter(({ piece }) => piece.shape.cells);
    const refusals = stamps.flatMap((filling) => checkStamp(holder, rule, filling) ?? []);
    if (refusals.length || !floor || !stamps.length || stamps.length < fillings.length) return refusals;
    if (stamps.some(({ piece, poses }) => poses.some((pose) => floor.stamp(piece.id, piece.shape, pose)))) return [];
    const message = `${listed(
      stamps.map(({ piece }) => piece.id),
      'or',
    )} would cut a way through \`${holder.id}\` or breach its wall, and is left out wherever it does`;
    return warning('part-cuts', message, { ...placeOf(rule), help: 'move the part, or leave a gap in it' });
  });
}

export const checkParts = (plan: Plan): Diagnostic[] => [
  ...checkNesting(plan),
  ...holdersOf(plan).flatMap((holder) => checkHolder(plan, holder)),
];
