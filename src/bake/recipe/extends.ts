import { dirname, isAbsolute, join, normalize } from 'pathe';
import { invalid, LevelError, type Place } from '../../core/diagnostics.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Baking } from '../reader.ts';
import { type Mapping, parseSource, spotOf, type Written } from './source.ts';

/** A path as written in a file, from the recipe's folder. */
export const pathFrom = (holder: string, path: string) =>
  isAbsolute(path) || isUrl(path) ? path : normalize(join(dirname(holder), path));

export const isUrl = (path: string) => /^[a-z][a-z0-9+.-]+:\/|^[\\/]{2}/i.test(path);

/** Refuses a file that names itself, however far round. */
export function refuseCycle(path: string, trail: string[], namedAt: Place): void {
  if (!trail.includes(path) && trail.length < LIMITS.nesting) return;
  const message = trail.includes(path)
    ? `files name each other in a circle: ${[...trail, path].join(' → ')}`
    : `files name each other deeper than the limit of ${LIMITS.nesting}`;
  throw new LevelError(invalid('include-cycle', message, { ...namedAt, help: 'remove this reference' }));
}

const kindOf = (mapping: Mapping) => {
  const kind = mapping.entries.get('kind');
  return kind?.kind === 'value' ? kind.value : undefined;
};
const isChoice = ({ entries }: Mapping) => entries.has('pick') || (entries.has('by') && entries.has('cases'));

function merge(base: Written | undefined, over: Written): Written {
  if (base?.kind !== 'mapping' || over.kind !== 'mapping' || isChoice(base) || isChoice(over)) return over;
  if ((kindOf(over) ?? kindOf(base)) !== kindOf(base)) return over;
  const merged: Mapping = { ...over, entries: new Map(base.entries), keys: new Map([...base.keys, ...over.keys]) };
  for (const [key, value] of over.entries) {
    // `key: null` takes away what the base has.
    if (value.kind === 'value' && value.value === null && base.entries.has(key)) merged.entries.delete(key);
    else merged.entries.set(key, merge(base.entries.get(key), value));
  }
  return merged;
}

/** A recipe's file, laid over those that it extends. */
export async function readRecipe(
  path: string,
  baking: Pick<Baking, 'read' | 'report'>,
  namedAt: Place = {},
  trail: string[] = [],
): Promise<Written> {
  refuseCycle(path, trail, namedAt);
  const recipe = parseSource(await baking.read(path, namedAt), path, baking.report);
  if (recipe.kind !== 'mapping') {
    const help =
      recipe.kind === 'list'
        ? 'a list of pieces is read through `pieces: [{ from: FILE }]` in a recipe'
        : 'start it with `format: 1`';
    throw new LevelError(invalid('not-a-recipe', `\`${path}\` is no recipe`, { ...spotOf(recipe), help }));
  }
  const base = recipe.entries.get('extends');
  if (base?.kind !== 'value' || typeof base.value !== 'string') return recipe;
  return merge(await readRecipe(pathFrom(path, base.value), baking, spotOf(base), [...trail, path]), recipe);
}
