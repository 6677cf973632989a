// Rewrites the fingerprints that test/stored/ holds the generator to. Run it after a build.
//
//   npm run store                    after raising REVISION, or after changing or adding an example
//   npm run store -- --unreleased    also accepts moved levels; only while no one has this revision
import { readFileSync, writeFileSync } from 'node:fs';
import { generate, REVISION } from '../dist/index.js';
import { loadRecipe } from '../dist/node/index.js';
import { FINGERPRINTS, fingerprintsIn, requestsFor, SHIPPED } from '../test/stored/recipes.js';

const unreleased = process.argv.includes('--unreleased');

const recipes = {};
for (const path of SHIPPED) {
  const bundle = await loadRecipe(path);
  recipes[path] = {
    bundle: bundle.hash,
    levels: requestsFor(bundle).map((request) => fingerprintsIn(generate(bundle, request))),
  };
}

if (!unreleased) {
  const stored = JSON.parse(readFileSync(FINGERPRINTS, 'utf8'));
  const moved = SHIPPED.filter((path) => {
    const [before, now] = [stored.recipes[path], recipes[path]];
    return before?.bundle === now.bundle && String(before.levels) !== String(now.levels);
  });
  if (moved.length && REVISION <= stored.revision) {
    console.error(`These give other levels now, so raise REVISION in src/model/bundle.ts:\n  ${moved.join('\n  ')}`);
    process.exit(1);
  }
}
writeFileSync(FINGERPRINTS, `${JSON.stringify({ revision: REVISION, recipes }, null, 2)}\n`);
