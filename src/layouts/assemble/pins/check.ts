import { type Diagnostic, invalid } from '../../../core/diagnostics.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { rangeText } from '../../../core/words.ts';
import { pinnedText } from '../../../model/pinned.ts';
import { at, noteAt } from '../../shared/faults.ts';
import { emptyPin, pinOutside, pinsClash } from '../../shared/pins.ts';
import type { AssemblyPlan } from '../kit.ts';
import { type Template, sameHeading } from '../template.ts';
import type { Pool } from '../pool.ts';
import { chainKey, slotText } from '../rules.ts';
import type { AssemblyPin } from '../schema.ts';
import { type SlotPin, pinRowOf, pinTableOf, takenBy } from './table.ts';

/** What the recipe allows in the row that a pin names. */
export interface RowLimits {
  pools: Pool[];
  pieces: Range;
  length?: Range;
  sides?: Range[];
}

const covers = ([low, high]: Range, value = low) => value >= low && value <= high;

const templatesFor = ({ cap }: AssemblyPin, { pools }: RowLimits, caps: Pool) =>
  (cap === undefined ? pools : [caps]).flatMap((pool) => pool.templates);

const hasDoors = ({ ports }: Template, { doors = [] }: AssemblyPin) => doors.every((door) => ports[door]);

/** What is wrong with one pin alone. */
function faultOf(
  plan: AssemblyPlan,
  rules: AssemblyPin,
  limits: RowLimits | string,
  caps: Pool,
): Diagnostic | undefined {
  const where = slotText(rules);
  const outside = (why: string) =>
    pinOutside(rules, where, why, 'remove the pin, or pin a level of the recipe as it is now');
  if (typeof limits === 'string') return outside(limits);
  const row = pinRowOf(plan, rules);
  if ((rules.step ?? 0) >= Math.min(limits.pieces[1], row?.of ?? Infinity) || !covers(limits.pieces, rules.of))
    return outside(
      `that has ${rangeText(limits.pieces)} pieces${row?.of ? `, of which the pins ask for ${row.of}` : ''}`,
    );
  if (rules.length !== undefined && !(limits.length && covers(limits.length, rules.length)))
    return outside(`that cannot have a \`length\` of ${rules.length}`);
  if (rules.sides?.some((count, index) => !limits.sides?.[index] || !covers(limits.sides[index], count)))
    return outside('that cannot have those `sides`');
  if (rules.cap !== undefined && !row?.steps[rules.step ?? 0]) return outside('the piece that it closes has no pin');
  if (rules.group === undefined ? (rules.at ?? rules.doors ?? rules.joins ?? rules.corridors) : !rules.at) {
    const help = 'give `group` and `at` together; `doors`, `joins` and `corridors` need both';
    return invalid('bad-pin', `the pin on ${where} says only in part how it joins its group`, at(rules, '', help));
  }
  const takes = takenBy(plan, rules);
  return templatesFor(rules, limits, caps).some((template) => takes(template) && hasDoors(template, rules))
    ? undefined
    : emptyPin([rules], where);
}

/** Pins of one slot clash only if no piece meets them all. */
function clashOn({ written, rules, groups, takes }: SlotPin, templates: Template[]): Diagnostic | undefined {
  const isTorn = ({ turn, group, at }: AssemblyPin) =>
    (turn !== undefined && !sameHeading(turn, rules.turn!)) ||
    (group !== undefined && [0, 1, 2].some((axis) => (at![axis] ?? 0) !== (groups.get(group)!.at![axis] ?? 0)));
  if (!written.some(isTorn) && templates.some((template) => takes(template) && hasDoors(template, rules)))
    return undefined;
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

/** `limitsOf` finds the row of a pin, or says why there is none. */
export function checkRowPins(
  plan: AssemblyPlan,
  caps: Pool,
  limitsOf: (pin: AssemblyPin) => RowLimits | string,
): Diagnostic[] {
  const { pins } = plan.layout;
  if (!pins) return [];
  const faults = pins.flatMap((pin) => faultOf(plan, pin, limitsOf(pin), caps) ?? []);
  if (faults.length) return faults;
  const shared = pinTableOf(plan).pins.filter(({ written }) => written.length > 1);
  return [
    ...shared.flatMap((pin) => clashOn(pin, templatesFor(pin.rules, limitsOf(pin.rules) as RowLimits, caps)) ?? []),
    ...clashesOfSize(pins),
  ];
}

export const pinsHelp = ({ layout }: AssemblyPlan) => (layout.pins?.length ? 'remove some `pins`, ' : '');
