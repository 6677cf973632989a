import { entryOf, memo } from '../../../core/memo.ts';
import { pinAllows } from '../../../model/pinned.ts';
import type { AssemblyPlan } from '../kit.ts';
import { type Template, type Port, sameHeading } from '../template.ts';
import type { Node, Purpose } from '../node.ts';
import { chainKey, slotKey } from '../rules.ts';
import type { AssemblyPin, Slot } from '../schema.ts';

/** All the pins of one slot, which hold together. */
export interface SlotPin {
  written: AssemblyPin[];
  /** Their keys in one entry. Of a key that several have, it has the last, so only `takes` tells what may go there. */
  rules: AssemblyPin;
  /** For each group that it is in: its place there, and the doors by which it joins the others. */
  groups: Map<string, Pick<AssemblyPin, 'at' | 'doors'>>;
  /** By the door that they close. */
  caps: Map<number, SlotPin>;
  takes(template: Template): boolean;
}

/** The pins of one section, chain, room or corridor. */
export interface PinRow {
  steps: (SlotPin | undefined)[];
  of?: number;
  length?: number;
  sides?: number[];
}

/** The key under which the number of a rule's chains, within one outer chain, is asked for. */
export const countKey = ({ area, rule, within }: Slot) => chainKey({ area, rule, within });

export const takenBy =
  (plan: AssemblyPlan, rules: AssemblyPin) =>
  ({ piece, free, variant: { pose } }: Template) =>
    pinAllows(plan, rules, piece) &&
    (rules.mirror ?? pose.mirror) === pose.mirror &&
    (free || sameHeading(rules.turn ?? pose.turn, pose.turn));

function together(plan: AssemblyPlan, written: AssemblyPin[]): SlotPin {
  const united = <Item>(...lists: (Item[] | undefined)[]) =>
    lists.some(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))] : undefined;
  const groups: SlotPin['groups'] = new Map();
  for (const { group, at, doors } of written)
    if (group !== undefined) groups.set(group, { at, doors: united(groups.get(group)?.doors, doors) });
  const rules: AssemblyPin = {
    ...Object.assign({}, ...written),
    doors: united(...written.map(({ doors }) => doors)),
    corridors: united(...written.map(({ corridors }) => corridors)),
    joins: united(...written.map(({ joins }) => joins)),
  };
  const tests = written.map((each) => takenBy(plan, each));
  const known: boolean[] = [];
  const takes = (template: Template) => (known[template.id] ??= tests.every((test) => test(template)));
  return { written, rules, groups, caps: new Map(), takes };
}

export const pinTableOf = memo((plan: AssemblyPlan) => {
  const bySlot = new Map<string, AssemblyPin[]>();
  for (const pin of plan.layout.pins ?? []) entryOf(bySlot, slotKey(pin), () => []).push(pin);
  const pins = [...bySlot.values()].map((written) => together(plan, written));
  const [rows, counts] = [new Map<string, PinRow>(), new Map<string, number>()];
  for (const pin of pins.filter(({ rules }) => rules.cap === undefined)) {
    const { area, rule, within = [], chain = 0, step = 0, of, length, sides } = pin.rules;
    const row = entryOf(rows, chainKey(pin.rules), (): PinRow => ({ steps: [] }));
    row.steps[step] = pin;
    row.of ??= of;
    row.length ??= length;
    row.sides ??= sides;
    [...within, chain].forEach((number, depth) => {
      const key = countKey({ area, rule: rule?.split('.', 2 * depth + 2).join('.'), within: within.slice(0, depth) });
      counts.set(key, Math.max(counts.get(key) ?? 0, number + 1));
    });
  }
  for (const pin of pins) {
    const { cap, step = 0 } = pin.rules;
    if (cap !== undefined) rows.get(chainKey(pin.rules))?.steps[step]?.caps.set(cap, pin);
  }
  return { pins, rows, counts };
});

export const pinRowOf = (plan: AssemblyPlan, slot: Slot) =>
  plan.layout.pins ? pinTableOf(plan).rows.get(chainKey(slot)) : undefined;

/** The pins of a row of `count` pieces, for building it from its far end. */
export const reversedPins = ({ steps }: PinRow, count: number) =>
  Array.from({ length: count }, (_, at) => steps[count - 1 - at]);

export const stepAfter = (site: Purpose, parent: Node | undefined) => (parent?.site === site ? parent.step + 1 : 0);

/** The pin on the piece that would go at a door. */
export const pinAt = (site: Purpose, parent: Node | undefined, out: Port | undefined) =>
  site.role === 'cap' ? parent!.pin?.caps.get(out!.index) : site.pins?.[stepAfter(site, parent)];

/** The doors that a pin lists are those, and all those, by which it joins its group. */
export function mayJoin(pin: SlotPin | undefined, port: Port, other: SlotPin | undefined): boolean {
  if (!pin) return true;
  if (pin.rules.onlyDoors?.includes(port.index) === false) return false;
  for (const [group, { doors }] of pin.groups)
    if (doors && doors.includes(port.index) !== Boolean(other?.groups.has(group))) return false;
  return true;
}

export const shareGroup = (pin: SlotPin | undefined, other: SlotPin | undefined) =>
  Boolean(pin && other && [...pin.groups.keys()].some((group) => other.groups.has(group)));

/** Whether a pin tells the doors of its piece apart. */
export const namesDoors = (pin: SlotPin | undefined) =>
  Boolean(pin?.groups.size || pin?.caps.size || pin?.rules.onlyDoors);

/** Its place is given, so no heuristic may turn it down. */
export const isHeld = (node: Node) => Boolean(node.pin?.groups.size);
