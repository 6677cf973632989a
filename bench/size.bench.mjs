import { fileURLToPath } from 'node:url';
import { modulesFor } from 'levelwright/modules';
import { loadRecipe } from 'levelwright/node';
import { table } from './measure.mjs';
import { EXAMPLES, shippedWhole, shippedWith } from './shipped.mjs';

const row = (name, modules, { minified, gzipped }) => ({
  'Generator for': name,
  Modules: modules,
  Minified: minified / 1000,
  Gzipped: gzipped / 1000,
});

const rows = [];
for (const name of EXAMPLES) {
  const modules = modulesFor(
    await loadRecipe(fileURLToPath(new URL(`../examples/${name}/${name}.yaml`, import.meta.url))),
  );
  rows.push(row(name, modules.join(', '), await shippedWith(modules)));
}
table('What a game ships, in kB', [...rows, row('any recipe', 'all', await shippedWhole())]);
