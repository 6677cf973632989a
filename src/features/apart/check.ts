// What counting can tell about `apart`.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { counted, listed } from '../../core/words.ts';
import { at, noteAt, type Refusals } from '../../layouts/shared/faults.ts';
import { choiceOf, leastOf } from '../../layouts/shared/supply.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Scope } from '../../model/scopes.ts';
import { roomsAround } from './rooms.ts';
import type { ApartRule } from './schema.ts';
import { type Aversion, aversionsOf, clashAt, isAmong } from './spacing.ts';

function tooNear(rule: ApartRule, why: string, culprits: Scope[]): Diagnostic {
  const asked = `${counted(rule.pieces, 'piece')} between ${listed(rule.use, 'or')} and ${listed(rule.from, 'or')}`;
  const notes = [...new Set(culprits)].map((each) => noteAt(each.rule, 'use', `${each.title} is here`));
  const help = 'lower `pieces`, put more between them, or let other pieces stand there';
  return impossible('too-near', `\`apart\` asks for ${asked}, but ${why}`, at(rule, 'pieces', help, notes));
}

/** A room all of whose pieces would lie too near what another is sure to hold. */
function* checkRooms(plan: Plan, areas: Scope[]): Refusals {
  const around = roomsAround(plan, () => undefined);
  for (const room of areas.filter(({ kind }) => kind === 'room')) {
    const clashes = around.choiceAt(room.key).map((piece) => clashAt(plan, around, room.key, piece));
    if (!clashes.length || clashes.includes(undefined)) continue;
    const { rule, other, between } = clashes[0]!;
    const why = `the links leave ${between} between the rooms \`${room.key}\` and \`${other}\``;
    yield tooNear(rule, why, [room, areas.find(({ key }) => key === other)!]);
  }
}

const takenBy = (plan: Plan, { takes }: Scope) => takes.flatMap((selection) => choiceOf(plan, selection));

/** Sections, or the neighbours within one chain, that can take nothing else. */
function* checkChains(plan: Plan, areas: Scope[], { rule, mine, theirs }: Aversion): Refusals {
  const isSure = (area: Scope, set: Set<Piece>) => area.certain && area.least > 0 && isAmong(takenBy(plan, area), set);
  for (const area of areas.filter((each) => each.least > 1 && isSure(each, mine) && isSure(each, theirs)))
    yield tooNear(rule, `${area.title} can take nothing else`, [area]);
  const sections = areas.filter(({ kind }) => kind === 'section');
  for (const [first, a] of sections.entries()) {
    let between = 0;
    for (const b of isSure(a, mine) ? sections.slice(first + 1) : []) {
      if (between < rule.pieces && isSure(b, theirs))
        yield tooNear(rule, `at most ${between} lie between the sections \`${a.key}\` and \`${b.key}\``, [a, b]);
      between += b.most;
    }
  }
}

/** The pieces that every level must have, against all that one can have. Branches and loops have a count, so they are left to the search. */
function checkNumbers(plan: Plan, areas: Scope[], { rule, mine, theirs }: Aversion): Diagnostic | undefined {
  if (areas.some(({ kind }) => kind === 'branch' || kind === 'loop')) return undefined;
  const owed = (set: Set<Piece>) => {
    const sure = areas.flatMap(({ least, takes }) =>
      takes.filter((each) => least && isAmong(choiceOf(plan, each), set)),
    );
    const { corridors, links = [], unused, fill } = regionOf(plan);
    // A `min` that a corridor, a cap or the fill may meet says nothing.
    const isLoose = fill || typeof unused === 'object' || [{ corridors }, ...links].some((each) => each.corridors?.use);
    return Math.max(Math.min(1, sure.length), isLoose ? 0 : sum([...set].map((piece) => leastOf(plan, piece))));
  };
  const both = new Set([...mine].filter((piece) => theirs.has(piece)));
  const count = both.size ? owed(both) : owed(mine) && owed(theirs) && 2;
  // Along one line each keeps its distance from the next. Rooms may lie like the points of a star.
  const inLine = count + (count - 1) * rule.pieces;
  const needed = areas[0].kind === 'room' ? Math.max(2 + rule.pieces, count * (1 + (rule.pieces >> 1))) : inLine;
  const most = sum(areas.map((area) => area.most));
  if (count < 2 || needed <= most) return undefined;
  return tooNear(
    rule,
    `the ${count} that a level must have then take ${needed} pieces, and it has at most ${most}`,
    [],
  );
}

function* refusalsOf(plan: Plan): Refusals {
  const { areas = [] } = regionOf(plan);
  if (!areas.length) return;
  yield* checkRooms(plan, areas);
  for (const aversion of aversionsOf(plan)) yield* checkChains(plan, areas, aversion);
  for (const aversion of aversionsOf(plan)) yield checkNumbers(plan, areas, aversion);
}

/** Each side of a rule finds the same fault, so only the first is told. */
export function checkApart(plan: Plan): Diagnostic[] {
  for (const refusal of refusalsOf(plan)) if (refusal) return [refusal];
  return [];
}
