// The faults that a pin can have, in every layout. `where` names the pin's place, as in "step 3 of the path".
import { impossible, invalid, type Note } from '../../core/diagnostics.ts';
import { pinnedText } from '../../model/pinned.ts';
import type { Pinned } from '../../schema/pins.ts';
import { at } from './faults.ts';

export const pinOutside = (pin: Pinned, where: string, why: string, help: string) =>
  invalid('pin-outside', `a pin is on ${where}, and ${why}`, at(pin, '', help));

const POSABLE = 'pin a piece that may stand there, at a turn that it has; of turns that look alike, the smallest';

/** No piece is as all these pins of one place ask. */
export const emptyPin = (pins: Pinned[], where: string, help = POSABLE) =>
  impossible('empty-pin', `${where} cannot take ${pins.map(pinnedText).join(' and ')}`, at(pins.at(-1), '', help));

export const pinsClash = (pin: Pinned, message: string, notes?: Note[], help = 'move or remove one of the pins') =>
  impossible('pins-clash', message, at(pin, '', help, notes));
