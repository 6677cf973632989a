// Makes a level from each shipped example, and says where its picture is.
import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { generate } from '../dist/index.js';
import { loadRecipe, saveLevel } from '../dist/node/index.js';

const force = process.argv.includes('--force');

for (const name of readdirSync('examples')) {
  const recipe = `examples/${name}/${name}.yaml`;
  if (name === 'campaign' || !existsSync(recipe)) continue;
  const bundle = await loadRecipe(recipe);
  const [picture] = await saveLevel(bundle, generate(bundle, { seed: 1 }), {
    to: ['png', 'json'],
    out: 'out',
    force,
  }).catch((error) => {
    console.error(error.diagnostics ? `${error.message}\n  as in: npm start -- --force` : error);
    process.exit(1);
  });
  console.log(`${name.padEnd(14)}${resolve(picture)}`);
}
console.log(
  '\nThe pictures are in out/. To make more: node dist/cli/main.js generate examples/crypt/crypt.yaml --seeds 1..9 --to png --out out',
);
