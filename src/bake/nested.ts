// Recipes that a recipe names. Each is baked by itself, so that its mistakes are told at its own lines.
import { sum } from '../core/maths.ts';
import { entryOf } from '../core/memo.ts';
import { refuse } from '../formats/refuse.ts';
import type { Bundle } from '../model/bundle.ts';
import { LIMITS } from '../model/limits.ts';
import type { NamedRecipe } from './recipe/context.ts';
import { refuseCycle } from './recipe/extends.ts';
import { sourceLineOf } from './recipe/source.ts';
import type { BakeState } from './state.ts';

/** How baking came to a recipe. */
export interface Nesting {
  /** The recipes that lead to it, and itself. */
  trail: string[];
  /** By path, so that a recipe that many name is baked once. */
  baked: Map<string, Promise<Bundle>>;
}

const depthOf = ({ nested = [] }: Bundle): number => 1 + Math.max(0, ...nested.map(depthOf));
const countOf = ({ nested = [] }: Bundle): number => 1 + sum(nested.map(countOf));

function refuseDepth(depth: number, named: NamedRecipe): void {
  if (depth <= LIMITS.recipeDepth) return;
  const message = `recipes lie within and behind each other deeper than the limit of ${LIMITS.recipeDepth}`;
  refuse('too-large', message, sourceLineOf(named), 'let one recipe give several floors');
}

function takeArt({ assets, tilesets }: Bundle, { lies }: NamedRecipe, state: BakeState): void {
  for (const asset of assets) state.assets.add(asset);
  if (lies.has('within'))
    for (const tileset of tilesets)
      if ((state.tilesets.get(tileset.id)?.count ?? -1) < tileset.count) state.tilesets.set(tileset.id, tileset);
}

/** The bundle's `nested`, or undefined if one of them failed. */
export async function bakeNested(
  state: BakeState,
  { trail, baked }: Nesting,
  bake: (path: string, nesting: Nesting) => Promise<Bundle>,
): Promise<Bundle[] | undefined> {
  const nested: Bundle[] = [];
  let count = 1;
  for (const named of state.log.recipes) {
    const [{ path }, at] = [named, sourceLineOf(named)];
    await state.attempt(async () => {
      refuseCycle(path, trail, at);
      refuseDepth(trail.length + 1, named);
      await state.read(path, at);
      const bundle = await entryOf(baked, path, () => bake(path, { trail: [...trail, path], baked }));
      refuseDepth(trail.length + depthOf(bundle), named);
      if ((count += countOf(bundle)) > LIMITS.nestedRecipes) {
        const message = `the recipe holds more recipes than the limit of ${LIMITS.nestedRecipes}`;
        refuse('too-large', message, at, 'name fewer, and let options make the difference');
      }
      takeArt(bundle, named, state);
      nested.push(bundle);
    });
  }
  return nested.length === state.log.recipes.length ? nested : undefined;
}
