import { memo, own } from '../core/memo.ts';

// The forms in which a bundle keeps `by`, `pick`, `when` and `chance`. `key` names a choice's random stream.
export interface ByChoice {
  $by: string;
  cases: Record<string, unknown>;
  else?: unknown;
}
export interface PickChoice {
  $pick: { value: unknown; weight: number }[];
  key: string;
}
export interface IfChoice {
  $if: { when?: Record<string, string[]>; chance?: number };
  key: string;
  value: unknown;
}
/** Several entries of the list that holds it, such as the pieces of one file. */
export interface Splice {
  $all: unknown[];
}
export type Choice = ByChoice | PickChoice | IfChoice;

/** A value in which any part may be a choice. Only `settle` reads it. */
export type Undecided<Value> = { readonly $settlesTo?: Value };

/** Decides one choice: for a pick the index of its value; for a condition 1 to keep, 0 to drop. */
export interface Decider {
  options: Record<string, string>;
  roll(choice: PickChoice | IfChoice): number;
}

export const isChoice = (node: object): node is Choice => '$by' in node || '$pick' in node || '$if' in node;

const isObject = (node: unknown): node is object => typeof node === 'object' && node !== null;

/** Most of a bundle is its shapes. Baking makes them from settled keys, so only their sockets hold choices. */
const isShape = (node: object) =>
  'objects' in node && !('$at' in node) && 'size' in node && 'sockets' in node && 'doors' in node;

/** The keys under which a choice lies, so that settling never walks the bulk of a kit. */
const undecidedKeys = memo((node: object): string[] => {
  const keys = isShape(node) ? ['sockets'] : Object.keys(node);
  const found: string[] = [];
  for (let i = 0; i < keys.length; i++) {
    const value = (node as Record<string, unknown>)[keys[i]];
    if (typeof value === 'object' && keys[i] !== '$at' && holdsChoice(value)) found.push(keys[i]);
  }
  return found;
});

function holdsChoice(node: unknown): boolean {
  if (!isObject(node)) return false;
  if (Array.isArray(node) && !node.some(isObject)) return false;
  return isChoice(node) || '$all' in node || undecidedKeys(node).length > 0;
}

function chosen(choice: Choice, decider: Decider): unknown {
  if ('$pick' in choice) return choice.$pick[decider.roll(choice)].value;
  if ('$by' in choice) {
    const value = own(choice.cases, decider.options[choice.$by]);
    return value === undefined ? choice.else : value;
  }
  const { when = {}, chance } = choice.$if;
  const applies = Object.keys(when).every((option) => when[option].includes(decider.options[option]));
  return applies && (chance === undefined || decider.roll(choice)) ? choice.value : undefined;
}

function settleNode(node: unknown, decider: Decider): unknown {
  if (!isObject(node) || !holdsChoice(node)) return node;
  if (isChoice(node)) return settleNode(chosen(node, decider), decider);
  if (Array.isArray(node)) {
    return node.flatMap((item) => {
      const value = settleNode(item, decider);
      return value === undefined ? [] : isObject(value) && '$all' in value ? ((value as Splice).$all ?? []) : [value];
    });
  }
  const copy: Record<string, unknown> = { ...node };
  for (const key of undecidedKeys(node)) {
    copy[key] = settleNode(copy[key], decider);
    if (copy[key] === undefined) delete copy[key];
  }
  return copy;
}

/** Makes every choice. Parts with no choice in them are shared with the input, so tables built on them are too. */
export const settle = <Value>(undecided: Undecided<Value>, decider: Decider) => settleNode(undecided, decider) as Value;

/** Every choice in a value, including those within the cases of others. */
export const choicesIn = memo((node: object): Choice[] => {
  const inner = undecidedKeys(node).flatMap((key) => choicesIn((node as Record<string, object>)[key]));
  return isChoice(node) ? [node, ...inner] : inner;
});

/** The values that a choice can take, or all the entries of a splice. */
export function branchesOf(node: Choice | Splice): unknown[] {
  if ('$all' in node) return [node.$all].flat();
  if ('$by' in node) return [...Object.values(node.cases), node.else];
  return '$pick' in node ? node.$pick.map(({ value }) => value) : [node.value];
}

/** Every entry that an undecided list can come to hold. */
export function possibleEntries(list: unknown, branches = branchesOf): unknown[] {
  if (!isObject(list)) return list === undefined ? [] : [list];
  if (!Array.isArray(list) && !isChoice(list) && !('$all' in list)) return [list];
  const inner = Array.isArray(list) ? list : branches(list as Choice | Splice);
  return inner.flatMap((each) => possibleEntries(each, branches));
}

/** For `possibleEntries`: only the branches that these options leave. */
export const branchesUnder = (options: Record<string, string>) => (node: Choice | Splice) => {
  if ('$by' in node) return [own(node.cases, options[node.$by]) ?? node.else];
  const when = '$if' in node ? Object.entries(node.$if.when ?? {}) : [];
  return when.every(([option, values]) => values.includes(options[option])) ? branchesOf(node) : [];
};
