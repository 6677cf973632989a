import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoryFiles } from '../../src/bake/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, ROOT } from '../helpers.js';

export async function exampleOf(name) {
  const folder = join(ROOT, 'examples', name);
  const bundle = await loadRecipe(join(folder, `${name}.yaml`));
  return { bundle, files: { read: async (path) => readFileSync(join(folder, path)) } };
}

/** A new world of the rooms of LDtk's GridVania sample. */
export async function gridVania(folder, pieces) {
  const paths = ['WorldMap_GridVania_layout.ldtk', 'atlas/SunnyLand_by_Ansimuz-extended.png'];
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, 'samples', path))]));
  const recipe = {
    view: 'side',
    pieces: [{ from: paths[0], doors: 'openings', mirror: true }],
    layout: { kind: 'route', sections: [{ id: 'world', pieces }] },
  };
  return { bundle: await bakeRecipe(recipe, files), files: memoryFiles(files) };
}
