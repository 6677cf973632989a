import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { fromLevelCode, generate, levelCode, parseLevel, serializeLevel, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';

const recipes = [
  ...readdirSync(join(ROOT, 'examples')).map((name) => `examples/${name}/${name}.yaml`),
  ...readdirSync(join(ROOT, 'starters')).map((name) => `starters/${name}/level.yaml`),
].filter((path) => existsSync(join(ROOT, path)) && !path.includes('campaign'));

/** Changes every number that can be reached, as a game might while converting coordinates. */
function scribbleOn(value) {
  if (ArrayBuffer.isView(value)) return void value.fill(1);
  for (const [key, inner] of Object.entries(value)) {
    if (typeof inner === 'number') value[key] = inner + 1;
    else if (inner && typeof inner === 'object') scribbleOn(inner);
  }
}

describe.each(recipes)('%s', (path) => {
  let bundle;
  beforeAll(async () => void (bundle = await loadRecipe(join(ROOT, path))));

  test('has no mistakes or warnings', () => expect(checkBundle(bundle, { thorough: false })).toEqual([]));

  test('gives levels that are sound, also once saved, and come back from their codes', () => {
    for (const seed of [1, 2]) {
      const level = generate(bundle, { seed });
      expect(verify(bundle, parseLevel(serializeLevel(level)))).toEqual([]);
      expect(serializeLevel(fromLevelCode(bundle, levelCode(level))) === serializeLevel(level)).toBe(true);
    }
  });

  test('gives levels that a game may change without changing later ones', () => {
    const level = generate(bundle, { seed: 3 });
    const { fingerprint } = level;
    scribbleOn(level);
    expect(generate(bundle, { seed: 3 }).fingerprint).toBe(fingerprint);
  });
});
