// Whether the pieces' `min` and `max` agree with how many pieces the rules of a layout take.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { counted, grouped } from '../../core/words.ts';
import type { Located } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { at, type Details, namesOf, noteAt } from './faults.ts';
import { shareOut } from './share-out.ts';
import { leastOf, requiredOf, suppliesOf } from './supply.ts';

/** A rule as messages name it. */
export interface Culprit {
  name: string;
  rules: Located;
}

/** How many pieces a rule takes from a pool. */
export interface Demand<Pool extends { pieces: Piece[] } = { pieces: Piece[] }> {
  pool: Pool;
  /** All that its rule picks from, if the pool is only those that fit. It decides how often one of weight 0 is taken. */
  choice?: Piece[];
  least: number;
  most: number;
  culprit: Culprit;
}

export const culpritsOf = (demands: Demand[]) =>
  [...new Set(demands.map(({ culprit }) => culprit.name))].slice(0, 12).join(', ');

export function tooFewPlaces(pieces: Piece[], why: string, help: string): Diagnostic {
  const message = `${namesOf(pieces)} must appear ${counted(sum(pieces.map(({ min }) => min)), 'time')}, and ${why}`;
  return impossible('too-few-places', message, at(pieces[0], 'min', `lower a \`min\`, or ${help}`));
}

/** `need` says what takes more of the pieces than they allow. */
export function tooFewPieces(
  need: string,
  pieces: Piece[],
  details: Details,
  supplies = suppliesOf([pieces]),
): Diagnostic {
  const notes = pieces
    .slice(0, 8)
    .map((piece) => noteAt(piece, 'max', `\`${piece.id}\` may appear ${counted(supplies.get(piece)!, 'time')}`));
  return impossible('too-few-pieces', `${need}, and there are too few of ${namesOf(pieces)}`, {
    ...details,
    notes: [...notes, ...(details.notes ?? [])],
  });
}

export function checkMinima(plan: Plan, demands: Demand[]): Diagnostic | undefined {
  const hostsOf = (piece: Piece) => demands.filter(({ pool, most }) => most && pool.pieces.includes(piece));
  const wishes = requiredOf(plan).map((piece) => ({ piece, count: leastOf(plan, piece), suits: hostsOf(piece) }));
  const { unmet } = shareOut(wishes, ({ most }: Demand) => most);
  if (!unmet) return;
  const hosts = [...new Set(unmet.flatMap(({ suits }) => suits))];
  const room = grouped(sum(hosts.map(({ most }) => most)));
  const why = hosts.length ? `there is room for ${room} in ${culpritsOf(hosts)}` : 'no rule can place it';
  const pieces = unmet.map(({ piece }) => piece);
  return tooFewPlaces(pieces, why, 'give it more places whose `use` it is in and that it fits');
}

function checkMaxima(demands: Demand[]): Diagnostic | undefined {
  const supplies = suppliesOf(demands.filter(({ most }) => most).map(({ pool, choice }) => choice ?? pool.pieces));
  // A rule that has no pieces at all has another fault, and one with an endless piece has none.
  const canRunOut = ({ pool: { pieces } }: Demand) =>
    pieces.length && pieces.every((each) => supplies.get(each)! < Infinity);
  const wishes = demands
    .filter(canRunOut)
    .map((demand) => ({ ...demand, count: demand.least, suits: demand.pool.pieces }));
  const { unmet } = shareOut(wishes, (piece: Piece) => supplies.get(piece)!);
  if (!unmet) return;
  const takers = wishes.filter((wish) => unmet.includes(wish));
  const need = `${counted(sum(takers.map(({ least }) => least)), 'piece')} must go in ${culpritsOf(takers)}`;
  const pieces = [...new Set(takers.flatMap(({ suits }) => suits))];
  return tooFewPieces(
    need,
    pieces,
    at(takers[0].culprit.rules, '', 'raise a `max`, add pieces, or ask for fewer'),
    supplies,
  );
}

/** Finds every clash of numbers, and names just the pieces and rules that are part of it. */
export const checkCounts = (plan: Plan, demands: Demand[]) => checkMinima(plan, demands) ?? checkMaxima(demands);
