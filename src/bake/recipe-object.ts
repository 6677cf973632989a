import type { Bundle } from '../model/bundle.ts';
import type { Files } from '../model/files.ts';
import type { RecipeInput } from '../schema/recipe.ts';
import { bake, type BakeOptions } from './bake.ts';

interface RecipeOptions extends BakeOptions {
  /** The bundle's name. Diagnostics call the recipe `NAME.recipe`. */
  name?: string;
  /** Serves the files that the recipe names. */
  files?: Files;
}

/** Bakes a recipe that a program built. It is read as indented JSON, so a diagnostic quotes the line at fault. */
export async function bakeRecipe(recipe: RecipeInput, options: RecipeOptions = {}): Promise<Bundle> {
  const { name = 'level', files } = options;
  const [path, bytes] = [`${name}.recipe`, new TextEncoder().encode(JSON.stringify(recipe, null, 1))];
  const read = async (other: string) => (other === path ? bytes : files?.read(other));
  return bake(path, { read, glob: async (pattern) => files?.glob(pattern) ?? [] }, options);
}
