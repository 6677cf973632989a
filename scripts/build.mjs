import { execSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

rmSync('dist', { recursive: true, force: true });
execSync('node scripts/registry.mjs', { stdio: 'inherit' });
// `npm run typecheck` checks the types.
execSync('tsc --noCheck', { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);

const { recipeJsonSchema } = await import('../dist/bake/index.js');
writeFileSync('dist/recipe.schema.json', JSON.stringify(recipeJsonSchema()));

await import('./join.mjs');
await build({ configFile: 'studio/vite.config.js' });
await import('./single-file.mjs');
await import('./quickjs-licenses.mjs');
