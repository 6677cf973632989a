// One seed, one level: the single file, on each engine, must write what Node writes.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getQuickJS } from 'quickjs-emscripten';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { bakeRecipe } from '../../src/bake/index.ts';
import * as library from '../../src/index.ts';
import { loadCampaign, loadRecipe } from '../../src/node/index.ts';
import * as runtime from '../../src/runtime/index.ts';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { requestsFor, SHIPPED } from '../stored/recipes.js';
import { openPage } from './browser.js';

/** Runs on each engine, so it may use nothing from outside itself. */
function filesOf(Levelwright, { baked, request }) {
  const { createCulling, fromLevelCode, generate, levelCode, missionsOf, parseLevel, serializeLevel, verify } =
    Levelwright;
  const { bundle = baked, ...asked } = baked.campaign ? missionsOf(baked, request)[2] : request;
  const level = generate(bundle, { seed: asked.seed, options: asked.options });
  const [file, code] = [serializeLevel(level), levelCode(level)];
  // Once for each recipe, and not for large land, which is slow where code is interpreted.
  if (request.seed !== 1 || level.terrain) return [file, code];
  const woke = createCulling(bundle, level).update(level.start ?? [0, 0, 0]);
  return [
    file,
    code,
    fromLevelCode(bundle, code).fingerprint,
    JSON.stringify([verify(bundle, parseLevel(file)), woke]),
  ];
}

const cases = [];
let source;

beforeAll(async () => {
  source = readFileSync(join(ROOT, 'dist/levelwright.min.js'), 'utf8');
  for (const path of [...SHIPPED, 'examples/campaign/campaign.yaml']) {
    const baked = await (path.includes('campaign') ? loadCampaign : loadRecipe)(join(ROOT, path));
    for (const request of requestsFor(baked)) {
      const script = `JSON.stringify((${filesOf})(Levelwright, JSON.parse(${JSON.stringify(JSON.stringify({ baked, request }))})))`;
      const wanted = JSON.stringify(filesOf({ ...library, ...runtime }, { baked, request }));
      cases.push({ name: `${path} with seed ${request.seed}`, script, wanted });
    }
  }
});

/** Names the cases, since the difference of two level files may be megabytes long. */
const expectAsOnNode = (answers) =>
  expect(
    cases.flatMap(({ name, wanted }, i) => (answers[i] === wanted ? [] : `${name}: ${answers[i]?.slice(0, 300)}`)),
  ).toEqual([]);

const guarded = ({ script }) =>
  `(() => { try { return ${script}; } catch (error) { return JSON.stringify(error + error.stack); } })()`;

for (const [program, engine] of [
  ['jsc', 'JavaScriptCore'],
  ['js102', 'SpiderMonkey'],
]) {
  describeJudge(program, engine, (path) => {
    test('writes the same files', () => {
      const cwd = scratch({ 'all.js': [source, ...cases.map((each) => `print(${guarded(each)});`)].join('\n') });
      const { stdout, stderr, status } = spawnSync(path, ['all.js'], { cwd, encoding: 'utf8', maxBuffer: 1 << 30 });
      expect([status, stderr]).toEqual([0, '']);
      expectAsOnNode(stdout.split('\n'));
    });
  });
}

describeJudge('chromium', 'Chromium', (path) => {
  test('writes the same files', async () => {
    const [page, answers] = [await openPage(path), []];
    await page.addScriptTag({ content: source });
    for (const each of cases) answers.push(await page.evaluate(guarded(each)));
    expectAsOnNode(answers);
  });
});

test('QuickJS writes the same files', { timeout: 1_800_000 }, async () => {
  const context = (await getQuickJS()).newContext();
  const run = (script) => context.unwrapResult(context.evalCode(script)).consume((value) => context.getString(value));
  run(`${source}\n''`);
  expectAsOnNode(cases.map((each) => run(guarded(each))));
  context.dispose();
});

describe('a recipe that names no file', () => {
  const starter = (name) => parse(readFileSync(join(ROOT, `starters/${name}/level.yaml`), 'utf8'));
  const recipes = [{ ...starter('graph'), data: 'é 種 🗝' }, starter('tiles'), { format: 1, layout: { kind: 'rout' } }];
  const bakeAll = (bake, recipes) =>
    Promise.all(
      recipes.map((recipe) => bake(recipe).catch((error) => error.diagnostics ?? `${error}${error.stack}`)),
    ).then(JSON.stringify);
  const script = () => `${readFileSync(join(ROOT, 'dist/levelwright-bake.min.js'), 'utf8')}
    (${bakeAll})(Levelwright.bakeRecipe, ${JSON.stringify(recipes)}).then((text) => print(text));`;

  for (const program of ['jsc', 'js102']) {
    describeJudge(program, program, (path) => {
      test('is baked as on Node', async () => {
        const { stdout } = spawnSync(path, ['bake.js'], { cwd: scratch({ 'bake.js': script() }), encoding: 'utf8' });
        expect(stdout.trim()).toBe(await bakeAll(bakeRecipe, recipes));
      });
    });
  }

  test('is baked on QuickJS as on Node', async () => {
    const context = (await getQuickJS()).newContext();
    const run = (code) => context.unwrapResult(context.evalCode(code)).consume(context.dump);
    run(`var printed, print = (text) => (printed = text); ${script()} ''`);
    context.runtime.executePendingJobs();
    expect(run('printed')).toBe(await bakeAll(bakeRecipe, recipes));
    context.dispose();
  });
});
