import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { generate, parseLevel, REVISION, serializeLevel, verify } from '../../src/index.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';
import { FINGERPRINTS, fingerprintsIn, FORMAT_1, requestsFor, SHIPPED } from './recipes.js';

describe('a seed keeps its level within a revision', () => {
  const stored = JSON.parse(readFileSync(FINGERPRINTS, 'utf8'));

  test('the fingerprints are of this revision and these recipes; if not, `npm run store`', () => {
    expect([stored.revision, Object.keys(stored.recipes)]).toEqual([REVISION, SHIPPED]);
  });

  test.each(SHIPPED)('%s', async (path) => {
    const bundle = await loadRecipe(join(ROOT, path));
    const before = stored.recipes[path];
    expect(bundle.hash, 'the bundle changed: `npm run store`, and raise REVISION unless its files changed').toBe(
      before?.bundle,
    );
    const levels = requestsFor(bundle).map((request) => fingerprintsIn(generate(bundle, request)));
    expect(levels, 'a level moved: raise REVISION, then `npm run store`').toEqual(before.levels);
  });
});

describe.each(FORMAT_1.map((folder) => [basename(folder), folder]))('format 1: %s', (_, folder) => {
  test.each(['level.yaml', 'bundle.json'])('%s gives a sound level', async (name) => {
    const bundle = await loadRecipe(join(folder, name));
    expect(verify(bundle, generate(bundle, { seed: 2 }))).toEqual([]);
  });

  test('level.json is judged against its recipe as that is baked today', async () => {
    const bundle = await loadRecipe(join(folder, 'level.yaml'));
    const level = parseLevel(readFileSync(join(folder, 'level.json'), 'utf8'));
    expect(verify(bundle, level).map(({ code }) => code)).toEqual(['other-revision']);
  });

  test('level.json is read whole, is sound, and is composed', async () => {
    const [bundle, text] = [
      await loadRecipe(join(folder, 'bundle.json')),
      readFileSync(join(folder, 'level.json'), 'utf8'),
    ];
    const level = parseLevel(text);
    expect(JSON.parse(serializeLevel(level))).toEqual(JSON.parse(text));
    expect(verify(bundle, level).filter(({ code }) => code !== 'other-revision')).toEqual([]);
    // The graph's walls have no thickness, so it has no text map.
    const hasCells = !['boxes', 'terrain'].includes(basename(folder));
    for (const format of [
      'svg',
      'glb',
      ...(hasCells ? [basename(folder) === 'graph' ? 'collision' : 'txt', 'nav', 'tmx'] : []),
    ]) {
      const [{ content }] = await writeLevel(format, bundle, level, { files: filesOf(bundle) });
      expect(content.length, format).toBeGreaterThan(100);
    }
  });
});
