import type { Place } from '../core/diagnostics.ts';
import { refuse } from '../formats/refuse.ts';
import {
  type Choice,
  choicesIn,
  type IfChoice,
  isChoice,
  type PickChoice,
  settle,
  type Splice,
} from '../model/choices.ts';

/** How many shapes one entry of `pieces` may stand for, through its choices. */
const MOST_SHAPES = 256;

export async function inTurn<Item, Result>(items: Item[], change: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await change(item));
  return results;
}

/** Replaces every entry that an undecided list can hold, keeping the choices around them. */
export async function mapEntries(node: unknown, change: (entry: object) => Promise<unknown>): Promise<unknown> {
  if (typeof node !== 'object' || node === null) return undefined;
  const inner = (value: unknown) => mapEntries(value, change);
  if (Array.isArray(node))
    return (await inTurn(node, inner)).flatMap((entry) => (entry as Splice | undefined)?.$all ?? entry ?? []);
  if ('$all' in node) return { $all: await inner(node.$all) };
  if (!isChoice(node)) return change(node);
  if ('$if' in node) return { ...node, value: await inner(node.value) };
  if ('$pick' in node)
    return {
      ...node,
      $pick: await inTurn(node.$pick, async (entry) => ({ ...entry, value: await inner(entry.value) })),
    };
  const cases = await inTurn(Object.entries(node.cases), async ([name, value]) => [name, await inner(value)]);
  return { ...node, cases: Object.fromEntries(cases), else: await inner(node.else) };
}

const optionsOf = (choice: Choice) =>
  '$by' in choice ? [choice.$by] : '$if' in choice ? Object.keys(choice.$if.when ?? {}) : [];
const isRolled = (choice: Choice): choice is PickChoice | IfChoice =>
  '$pick' in choice || ('$if' in choice && choice.$if.chance !== undefined);
const weightsOf = (choice: PickChoice | IfChoice) =>
  '$pick' in choice ? choice.$pick.map(({ weight }) => weight) : [1 - choice.$if.chance!, choice.$if.chance!];

/** Shapes are baked ahead of any seed. So the choices within `keys` move outside: a choice between settled values. */
export function hoistChoices(keys: object, options: Record<string, string[]>, place: Place): unknown {
  const choices = choicesIn(keys);
  const names = [...new Set(choices.flatMap(optionsOf))];
  const rolled = choices.filter(isRolled);
  const ways = [...names.map((name) => options[name]), ...rolled.map(weightsOf)].reduce(
    (product, { length }) => product * length,
    1,
  );
  if (ways > MOST_SHAPES) {
    const message = `the choices in this piece give more shapes than the limit of ${MOST_SHAPES}`;
    refuse('too-large', message, place, 'use `parts` for what varies within a piece');
  }
  const branch = (chosen: Record<string, string>, rolls: number[]): unknown => {
    const name = names.find((each) => !Object.hasOwn(chosen, each));
    if (name)
      return {
        $by: name,
        cases: Object.fromEntries(options[name].map((value) => [value, branch({ ...chosen, [name]: value }, rolls)])),
      };
    const next = rolled[rolls.length];
    if (next)
      return {
        $pick: weightsOf(next).map((weight, i) => ({ value: branch(chosen, [...rolls, i]), weight })),
        key: next.key,
      };
    return settle(keys, { options: chosen, roll: (choice) => rolls[rolled.indexOf(choice)] });
  };
  return branch({}, []);
}

/** A value with `fallback` wherever a `by` has neither the case nor an `else`. */
export function withFallback(value: unknown, fallback: unknown): unknown {
  if (typeof value !== 'object' || value === null || !isChoice(value) || '$if' in value) return value ?? fallback;
  const inner = (each: unknown) => withFallback(each, fallback);
  if ('$pick' in value)
    return { ...value, $pick: value.$pick.map((entry) => ({ ...entry, value: inner(entry.value) })) };
  return {
    ...value,
    cases: Object.fromEntries(Object.entries(value.cases).map(([name, each]) => [name, inner(each)])),
    else: inner(value.else),
  };
}
