// A piece with no door joins nothing. Where a level of several pieces must have one, that is the whole reason.
import { type Diagnostic, impossible } from '../../../core/diagnostics.ts';
import type { Located } from '../../../model/origin.ts';
import type { Piece } from '../../../model/piece.ts';
import { pinAllows, pinNames } from '../../../model/pinned.ts';
import { piecesFor, type Plan } from '../../../model/plan.ts';
import type { Pinned } from '../../../schema/pins.ts';
import { at, namesOf, noteAt } from '../../shared/faults.ts';
import { requiredOf } from '../../shared/supply.ts';

/** A place that every level has, and that is joined to another. */
export interface JoinedPlace {
  name: string;
  rules: Located | undefined;
  key: string;
  pieces: Piece[];
}

export const isDoorless = ({ shape }: Piece) => !shape.doors.length;

export const DOOR_HELP = 'give it a door: a `+` in a `map`, a door object in an editor, or an entry of `doors`';

function refusal({ name, rules, key, pieces }: JoinedPlace): Diagnostic {
  const message = `${namesOf(pieces)} ${pieces.length > 1 ? 'have' : 'has'} no door, and ${name} must be joined to the rest`;
  const notes = pieces.slice(0, 8).map((piece) => noteAt(piece, '', `\`${piece.id}\` is defined here`));
  return impossible('too-few-doors', message, at(rules, key, DOOR_HELP, notes));
}

/** For a layout of at least two pieces. The pieces of `filling` may stand without being joined. */
export function doorlessFaults(plan: Plan, places: JoinedPlace[], pins: Pinned[] = [], filling: Piece[] = []) {
  if (!plan.pieces.some(isDoorless)) return [];
  const required = requiredOf(plan)
    .filter((piece) => !filling.includes(piece))
    .map((piece) => ({ name: 'a piece with a `min`', rules: piece, key: 'min', pieces: [piece] }));
  const pinned = pins
    .filter(pinNames)
    .map((pin) => ({
      name: 'a pinned piece',
      rules: pin,
      key: '',
      pieces: piecesFor(plan, {}).filter((piece) => pinAllows(plan, pin, piece)),
    }));
  return [...places, ...required, ...pinned]
    .filter(({ pieces }) => pieces.length && pieces.every(isDoorless))
    .map(refusal);
}
