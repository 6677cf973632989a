// Rewrites what test/stored/ holds the generator to. Run it after a build.
//
//   npm run store                    after raising REVISION, or after changing or adding an example
//   npm run store -- --unreleased    also accepts moved levels and replaces old files; only while no one has this revision
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate, REVISION, serializeLevel } from '../dist/index.js';
import { loadRecipe } from '../dist/node/index.js';
import { FINGERPRINTS, FORMAT_1, requestsFor, SHIPPED } from '../test/stored/recipes.js';

const unreleased = process.argv.includes('--unreleased');

const recipes = {};
for (const path of SHIPPED) {
  const bundle = await loadRecipe(path);
  recipes[path] = {
    bundle: bundle.hash,
    levels: requestsFor(bundle).map((request) => generate(bundle, request).fingerprint),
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

// These stand for files that users have kept, so they stay as they were first written.
for (const folder of FORMAT_1.filter((folder) => unreleased || !existsSync(join(folder, 'bundle.json')))) {
  const bundle = await loadRecipe(join(folder, 'level.yaml'));
  writeFileSync(join(folder, 'bundle.json'), `${JSON.stringify(bundle)}\n`);
  writeFileSync(join(folder, 'level.json'), serializeLevel(generate(bundle, { seed: 1 })));
}
