import { type Diagnostic, invalid } from '../../../core/diagnostics.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { rangeText } from '../../../core/words.ts';
import { pinnedText } from '../../../model/pinned.ts';
import { at, noteAt } from '../../shared/faults.ts';
import { emptyPin, pinOutside, pinsClash } from '../../shared/pins.ts';
import type { AssemblyPlan } from '../kit.ts';
import { type Mould, sameHeading } from '../mould.ts';
import type { Pool } from '../pool.ts';
import { chainKey, slotText } from '../rules.ts';
import type { AssemblyPin } from '../schema.ts';
import { type Pin, pinRowOf, pinTableOf, takenBy } from './table.ts';

/** What the recipe allows in the row that a pin names. */
export interface Room {
  pools: Pool[];
  pieces: Range;
  length?: Range;
  sides?: Range[];
}

const covers = ([low, high]: Range, value = low) => value >= low && value <= high;

const mouldsFor = ({ cap }: AssemblyPin, { pools }: Room, caps: Pool) =>
  (cap === undefined ? pools : [caps]).flatMap((pool) => pool.moulds);

const hasDoors = ({ ports }: Mould, { doors = [] }: AssemblyPin) => doors.every((door) => ports[door]);

/** What is wrong with one pin alone. */
function faultOf(plan: AssemblyPlan, rules: AssemblyPin, room: Room | string, caps: Pool): Diagnostic | undefined {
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
  const takes = takenBy(plan, rules);
  return mouldsFor(rules, room, caps).some((mould) => takes(mould) && hasDoors(mould, rules))
    ? undefined
    : emptyPin([rules], where);
}

/** Pins of one slot clash only if no piece meets them all. */
function clashOn({ written, rules, groups, takes }: Pin, moulds: Mould[]): Diagnostic | undefined {
  const isTorn = ({ turn, group, at }: AssemblyPin) =>
    (turn !== undefined && !sameHeading(turn, rules.turn!)) ||
    (group !== undefined && [0, 1, 2].some((axis) => (at![axis] ?? 0) !== (groups.get(group)!.at![axis] ?? 0)));
  if (!written.some(isTorn) && moulds.some((mould) => takes(mould) && hasDoors(mould, rules))) return undefined;
  const asked = [...new Set(written.map(pinnedText))];
  const how = asked.length > 1 ? `both to ${asked.join(' and to ')}` : 'in ways that no piece meets together';
  return pinsClash(written[0], `${slotText(rules)} is pinned ${how}`);
}

/** The pins of one row may each give its size, and must then give the same. */
function* clashesOfSize(pins: AssemblyPin[]): Generator<Diagnostic> {
  const firsts = new Map<string, AssemblyPin>();
  for (const pin of pins) {
    for (const key of (['of', 'length', 'sides'] as const).filter((each) => pin[each] !== undefined)) {
      const first = entryOf(firsts, `${chainKey(pin)} ${key}`, () => pin);
      if (`${first[key]}` === `${pin[key]}`) continue;
      const message = `the pin on ${slotText(pin)} has \`${key}: ${pin[key]}\`, and another has ${first[key]}`;
      yield pinsClash(pin, message, [noteAt(first, key, `pins ${slotText(first)}`)]);
    }
  }
}

/** `roomOf` finds the row of a pin, or says why there is none. */
export function checkPins(plan: AssemblyPlan, caps: Pool, roomOf: (pin: AssemblyPin) => Room | string): Diagnostic[] {
  const { pins } = plan.layout;
  if (!pins) return [];
  const faults = pins.flatMap((pin) => faultOf(plan, pin, roomOf(pin), caps) ?? []);
  if (faults.length) return faults;
  const shared = pinTableOf(plan).pins.filter(({ written }) => written.length > 1);
  return [
    ...shared.flatMap((pin) => clashOn(pin, mouldsFor(pin.rules, roomOf(pin.rules) as Room, caps)) ?? []),
    ...clashesOfSize(pins),
  ];
}

export const pinsHelp = ({ layout }: AssemblyPlan) => (layout.pins?.length ? 'remove some `pins`, ' : '');
