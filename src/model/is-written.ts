import { memo } from '../core/memo.ts';
import { isChoice, possibleEntries } from './choices.ts';

const isMapping = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** These hold the game's own words, or a drawing. */
const NO_RULES = ['$at', 'data', 'mood', 'shape'];

const mappingsIn = memo((node: object) => possibleEntries(node).filter(isMapping));

function addRules(value: unknown, rules: object[]): void {
  if (!isMapping(value)) return;
  if (isChoice(value) || '$all' in value) return addRules(possibleEntries(value), rules);
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (typeof value[i] === 'object') addRules(value[i], rules);
    return;
  }
  const isRule = '$at' in value;
  if (isRule) rules.push(value);
  for (const key in value)
    if (typeof value[key] === 'object' && !(isRule && NO_RULES.includes(key))) addRules(value[key], rules);
}

/** The rules within a value at any depth, itself included. Only a mapping with `$at` is one: in any other, keys are names. */
const rulesIn = memo((node: object) => {
  const rules: Record<string, unknown>[] = [];
  addRules(node, rules);
  return rules;
});

/**
 * Whether a key is written, whatever options and seeds make of it. A path passes through lists and choices. In it, `*`
 * is each name of a record, `**` any depth, and `key=value` a key with that value. `&` joins paths that must all be written.
 */
export const isWritten = (node: unknown, path: string[]) => isWrittenFrom(node, path, 0);

function isWrittenFrom(node: unknown, path: string[], depth: number): boolean {
  if (depth === path.length) return node !== undefined;
  if (!isMapping(node)) return false;
  const step = path[depth];
  const goesOn = (inner: unknown) => isWrittenFrom(inner, path, depth + 1);
  const entries = step === '**' ? rulesIn(node) : mappingsIn(node);
  if (step === '**') return isWrittenFrom(entries, path, depth + 1);
  if (step === '*') return entries.some((entry) => Object.values(entry).some(goesOn));
  if (!step.includes('=')) return entries.some((entry) => step in entry && goesOn(entry[step]));
  const [key, value] = step.split('=');
  return entries.some((entry) => possibleEntries(entry[key]).some((each) => String(each) === value));
}
