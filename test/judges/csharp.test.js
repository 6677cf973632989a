// Unity cannot be run here, so its package runs on Mono, against a stand-in for the few classes that it uses.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { beforeAll, expect, test } from 'vitest';
import { buildOn } from '../../scripts/native.mjs';
import { composeNav, formatDiagnostic, generate, missionsOf, serializeLevel } from '../../src/index.ts';
import { bakeRecipe, describeJudge, refusalOf, ROOT, scratch } from '../helpers.js';
import { BAKED, ENDLESS, exampleIn, expectSame, folderForFile, partsFrom, shipped } from './native.js';

const NEWTONSOFT = '/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll';
const folder = folderForFile();

function trial(name, ...texts) {
  const cwd = scratch({ ...texts });
  return partsFrom('mono', [join(folder, 'trials.exe'), name, ...Object.keys(texts)], { cwd });
}

function gridOf(bundle, level) {
  try {
    return JSON.stringify([...(level.terrain?.heights ?? composeNav(bundle, level).cells)]);
  } catch (error) {
    return error.message;
  }
}

describeJudge('mcs', 'C#', (mcs) => {
  beforeAll(() => {
    execFileSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'init', folder, '--starter', 'unity']);
    const unity = join(folder, 'Packages/com.levelwright.generator');
    buildOn(join(unity, 'Native~'), [], join(folder, 'liblevelwright.so'), { link: ['-shared'] });
    copyFileSync(NEWTONSOFT, join(folder, 'Newtonsoft.Json.dll'));
    writeFileSync(join(unity, 'Manual.cs'), exampleIn('docs/unity.md', 'csharp'));
    const sources = [unity, join(ROOT, 'test/judges/native')].flatMap((cwd) =>
      globSync('**/*.cs', { cwd, absolute: true }),
    );
    execFileSync(mcs, ['-warnaserror', `-r:${NEWTONSOFT}`, `-out:${join(folder, 'trials.exe')}`, ...sources]);
  }, 1_800_000);

  test.each(BAKED)("gives Node's bytes, typed, for %s", async (path) => {
    const { baked, file, requests, levelOf } = await shipped(path);
    const [request, level] = [requests[1], levelOf(requests[1])];
    const [text, typed, grid] = trial('level', file, JSON.stringify(request));
    expectSame(text, serializeLevel(level));
    const { seed, pieces, actors, links } = level;
    const lists = [pieces.map(({ piece }) => piece), actors.map(({ actor }) => actor), links.map(({ lock }) => lock)];
    expectSame(typed, JSON.stringify([seed, ...lists]));
    expectSame(grid, gridOf(baked.campaign ? missionsOf(baked, request)[request.mission - 1].bundle : baked, level));
  });

  test('throws diagnostics, and can be cancelled or disposed while it works', async () => {
    const [refusal] = await refusalOf(() => bakeRecipe('format: 1\nlayout: { kind: rout }\n'));
    expect(trial('mishaps', JSON.stringify(ENDLESS))).toEqual([
      formatDiagnostic(refusal),
      expect.stringContaining('cancelled'),
      expect.stringContaining('there is no level'),
      'cancelled',
      'disposed',
      expect.stringContaining('[out-of-memory]'),
    ]);
  });

  test('answers in the order asked, though nothing is awaited', async () => {
    const recipe = `format: 1
pieces: [{ id: hall, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] }]
layout: { kind: route, sections: [{ id: halls, pieces: 9 }] }
`;
    const bundle = await bakeRecipe(recipe);
    const nav = gridOf(bundle, generate(bundle, { seed: 8 }));
    expect(trial('order', recipe)).toEqual(['cancelled', JSON.stringify([...'12345678']), nav]);
  });

  test("the components build the starter's recipe of prefabs: doors meet, and actors stand on sockets", () => {
    const starter = readFileSync(join(folder, 'Assets/Levelwright/level.yaml'), 'utf8');
    const recipe = `${starter}      spawn: { chest: 3 }\nactors:\n  chest: { needs: { tags: loot } }\n`;
    const [level, pairs, chests, sockets] = trial('scene', recipe).map((part) => JSON.parse(part));
    const isNear = (a, b, sign = 1) => a.every((value, i) => Math.abs(value - sign * b[i]) < 0.01);
    expect(level.seed).toBe('2020-01-01T00:00:00Z');
    expect(new Set(level.pieces.map(({ turn }) => turn)).size).toBeGreaterThan(2);
    expect(pairs.map(([a, b]) => isNear(a.at, b.at) && isNear(a.way, b.way, -1))).toEqual(level.links.map(() => true));
    const isOnSocket = (chest) => sockets.some(({ at, way }) => isNear(at, chest.at) && isNear(way, chest.way));
    expect(chests.map(isOnSocket)).toEqual([true, true, true]);
  });
});
