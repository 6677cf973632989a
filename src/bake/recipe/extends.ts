import type { Place } from '../../core/diagnostics.ts';
import { pathFrom } from '../../formats/paths.ts';
import { refuse } from '../../formats/refuse.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Baking } from '../reader.ts';
import { type Mapping, parseSource, sourceLineOf, type Written } from './source.ts';

/** Refuses a file that names itself, however far round. */
export function refuseCycle(path: string, trail: string[], namedAt: Place): void {
  if (!trail.includes(path) && trail.length < LIMITS.nesting) return;
  const message = trail.includes(path)
    ? `files name each other in a circle: ${[...trail, path].join(' → ')}`
    : `files name each other deeper than the limit of ${LIMITS.nesting}`;
  refuse('include-cycle', message, namedAt, 'remove this reference');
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
): Promise<Mapping> {
  refuseCycle(path, trail, namedAt);
  const recipe = parseSource(await baking.read(path, namedAt), path, baking.report);
  if (recipe.kind !== 'mapping') {
    const isPieces = recipe.kind === 'list' || /\.(tmx|svg)$/i.test(path);
    const help = isPieces
      ? 'pieces are read through `pieces: [{ from: FILE }]` in a recipe'
      : 'start it with `format: 1`';
    refuse('not-a-recipe', `\`${path}\` is no recipe`, recipe, help);
  }
  if (recipe.entries.has('fingerprint'))
    refuse('not-a-recipe', `\`${path}\` is a finished level`, recipe, 'name the recipe that it was made from');
  const base = recipe.entries.get('extends');
  if (base?.kind !== 'value' || typeof base.value !== 'string') return recipe;
  return merge(
    await readRecipe(pathFrom(path, base.value), baking, sourceLineOf(base), [...trail, path]),
    recipe,
  ) as Mapping;
}
