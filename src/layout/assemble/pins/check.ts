import { type Diagnostic, invalid } from '../../../core/diagnostics.ts';
import type { Range } from '../../../core/random.ts';
import { rangeText } from '../../../core/words.ts';
import { slotKey, slotText } from '../../../model/assembly-slots.ts';
import { pinnedText } from '../../../model/pinned.ts';
import type { AssemblyPin } from '../../../model/rules/assemble.ts';
import { at } from '../../shared/faults.ts';
import { emptyPin, pinOutside, pinsClash } from '../../shared/pins.ts';
import type { AssemblyPlan } from '../kit.ts';
import type { Mould } from '../mould.ts';
import type { Pool } from '../pool.ts';
import { type Pin, pinRowOf, pinTableOf } from './table.ts';

/** What the recipe allows in the row that a pin names. */
export interface Room {
  pools: Pool[];
  pieces: Range;
  length?: Range;
  sides?: Range[];
}

const covers = ([low, high]: Range, value = low) => value >= low && value <= high;

function faultOf(plan: AssemblyPlan, pin: Pin, room: Room | string, caps: Pool): Diagnostic | undefined {
  const { rules } = pin;
  const where = slotText(rules);
  const outside = (why: string) =>
    pinOutside(rules, where, why, 'remove the pin, or pin a level of the recipe as it is now');
  if (typeof room === 'string') return outside(room);
  const row = pinRowOf(plan, rules);
  if ((rules.step ?? 0) >= Math.min(room.pieces[1], row?.of ?? Infinity) || !covers(room.pieces, rules.of))
    return outside(
      `that has ${rangeText(room.pieces)} pieces${row?.of ? `, of which the pins ask for ${row.of}` : ''}`,
    );
  if (rules.length !== undefined && !(room.length && covers(room.length, rules.length)))
    return outside(`that cannot have a \`length\` of ${rules.length}`);
  if (rules.sides?.some((count, index) => !room.sides?.[index] || !covers(room.sides[index], count)))
    return outside('that cannot have those `sides`');
  if (rules.cap !== undefined && !row?.steps[rules.step ?? 0]) return outside('the piece that it closes has no pin');
  if (rules.group === undefined ? (rules.at ?? rules.doors ?? rules.joins) : !rules.at) {
    const help = 'give `group` and `at` together; `doors` and `joins` need both';
    return invalid('bad-pin', `the pin on ${where} says only in part how it joins its group`, at(rules, '', help));
  }
  const moulds = (rules.cap === undefined ? room.pools : [caps]).flatMap((pool) => pool.moulds);
  const suits = (mould: Mould) => pin.takes(mould) && (rules.doors ?? []).every((door) => mould.ports[door]);
  return moulds.some(suits) ? undefined : emptyPin([rules], where);
}

/** `roomOf` finds the row of a pin, or says why there is none. */
export function checkPins(plan: AssemblyPlan, caps: Pool, roomOf: (pin: AssemblyPin) => Room | string): Diagnostic[] {
  if (!plan.layout.pins) return [];
  const last = new Map(plan.layout.pins.map((pin) => [slotKey(pin), pin]));
  const clashes = plan.layout.pins.flatMap((pin) => {
    const later = last.get(slotKey(pin))!;
    if (pinnedText(pin) === pinnedText(later)) return [];
    return pinsClash(pin, `${slotText(pin)} is pinned both to ${pinnedText(pin)} and to ${pinnedText(later)}`);
  });
  return [...clashes, ...pinTableOf(plan).pins.flatMap((pin) => faultOf(plan, pin, roomOf(pin.rules), caps) ?? [])];
}

export const pinsHelp = ({ layout }: AssemblyPlan) => (layout.pins?.length ? 'remove some `pins`, ' : '');
