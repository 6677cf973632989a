import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { levelwright, ROOT, scratch, namesIn } from '../helpers.js';
import { HALL } from '../recipe/kit.js';

const recipe = ({ pieces = '4..8', rats = 2, ...more } = {}) =>
  JSON.stringify(
    {
      format: 1,
      pieces: [HALL],
      actors: { rat: {} },
      layout: { kind: 'route', sections: [{ id: 'main', pieces, spawn: { rat: rats } }] },
      ...more,
    },
    null,
    1,
  );

function run(folder, line) {
  const { status, stdout } = levelwright([...line.split(' '), '--json'], folder);
  return { status, ...JSON.parse(stdout) };
}

const filesIn = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

test('any number of workers or shards gives the same files, with a row for each seed', () => {
  const folder = scratch({ 'a.yaml': recipe() });
  expect(run(folder, 'sweep a.yaml --seeds 1..150 --workers 1 --out one')).toMatchObject({
    status: 0,
    seeds: 150,
    failed: 0,
    metrics: { pathLength: { min: 4, max: 8 } },
  });
  for (const shard of [1, 2]) run(folder, `sweep a.yaml --seeds 1..150 --workers 3 --shard ${shard}/2 --out s${shard}`);
  expect(run(folder, 'sweep a.yaml --merge s2 s1 --out merged').status).toBe(0);
  expect(filesIn(join(folder, 'merged'))).toEqual(filesIn(join(folder, 'one')));
  expect(readFileSync(join(folder, 'one/seeds.csv'), 'utf8').trim().split('\n')).toHaveLength(151);
  expect(run(folder, 'sweep a.yaml --merge s1 one').diagnostics).toMatchObject([{ code: 'not-a-sweep' }]);
  expect(run(folder, 'sweep a.yaml --merge s1').diagnostics).toMatchObject([
    { code: 'missing-shards', message: expect.stringContaining('1..75 of 1..150') },
  ]);
});

test("a report never takes the place of someone's own page", () => {
  const folder = scratch({ 'a.yaml': recipe(), 'index.html': 'my game', 'sweep.json': '{}' });
  expect(run(folder, 'sweep a.yaml --out .')).toMatchObject({ status: 1, diagnostics: [{ code: 'cannot-write' }] });
  expect(readFileSync(join(folder, 'index.html'), 'utf8')).toBe('my game');
});

test('a broken expectation exits 1, and names its line and seeds', () => {
  const expected = { failed: 0, metrics: { pathLength: '4..7', 'actors.rat': { mean: 2 } }, shares: { room: 1 } };
  const { status, diagnostics, expectations } = run(
    scratch({ 'a.yaml': recipe({ expect: expected }) }),
    'sweep a.yaml --seeds 1..50',
  );
  expect([status, expectations.map(({ holds }) => holds)]).toEqual([1, [true, false, true, true]]);
  expect(diagnostics).toMatchObject([
    { code: 'broken-expectation', source: expect.stringContaining('4..7'), help: expect.stringMatching(/seeds \d/) },
  ]);
});

test('failed seeds are counted by cause', () => {
  const folder = scratch({ 'a.yaml': recipe({ pieces: { pick: [1, 6] }, rats: 20, expect: { failed: 0.9 } }) });
  const { status, failed, failures } = run(folder, 'sweep a.yaml --seeds 1..40');
  expect([status, failures.length, failures[0].count]).toEqual([0, 1, failed]);
  expect(failed).toBeGreaterThan(8);
});

test('an edit is traced to its stage, against a recipe or a saved sweep alike', () => {
  const folder = scratch({ 'old.yaml': recipe(), 'new.yaml': recipe({ rats: 3 }) });
  run(folder, 'sweep old.yaml --seeds 1..40 --out saved');
  const { against } = run(folder, 'sweep new.yaml --seeds 11..30 --against old.yaml');
  expect(against).toMatchObject({
    compared: 20,
    changed: 1,
    stages: { actors: { count: 20 } },
    before: { 'actors.rat': { mean: 2 } },
  });
  expect(run(folder, 'sweep new.yaml --seeds 11..30 --against saved').against).toEqual(against);
});

test('`find` gives the lowest seeds that meet a condition', () => {
  const folder = scratch({ 'a.yaml': recipe() });
  run(folder, 'sweep a.yaml --seeds 1..60 --out all');
  const longest = readFileSync(join(folder, 'all/seeds.csv'), 'utf8')
    .split('\n')
    .map((line) => line.split(','))
    .filter((cells) => cells[3] === '8');
  const { found } = run(folder, 'find a.yaml --where pathLength>=8 --count 3');
  expect(found).toEqual(longest.slice(0, 3).map(([seed]) => ({ seed: Number(seed), metrics: { pathLength: 8 } })));
  expect(run(folder, 'find a.yaml --where loops>0 --seeds 1..5')).toMatchObject({ status: 1, searched: 5 });
});

test('interrupted, a sweep reports what it has', async () => {
  const folder = scratch({ 'a.yaml': recipe() });
  const child = spawn(
    process.execPath,
    [join(ROOT, 'dist/cli/main.js'), ...'sweep a.yaml --seeds 1..999999999 --out out --json'.split(' ')],
    { cwd: folder },
  );
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  const out = join(folder, 'out');
  const hasRows = () =>
    existsSync(out) &&
    readdirSync(out, { recursive: true })
      .map((name) => statSync(join(out, name)))
      .some((stats) => stats.isFile() && stats.size > 2000);
  while (!hasRows() && child.exitCode === null) await setTimeout(50);
  child.kill('SIGINT');
  expect((await once(child, 'close'))[0]).toBe(130);
  const { seeds, interrupted } = JSON.parse(printed);
  expect([interrupted, namesIn(out)]).toEqual([true, ['index.html', 'seeds.csv', 'sweep.json']]);
  expect(readFileSync(join(out, 'seeds.csv'), 'utf8').trim().split('\n')).toHaveLength(seeds + 1);
});

test('the results of batches are let go as a sweep goes on', () => {
  const script = `
    import { inBatches } from ${JSON.stringify(pathToFileURL(join(ROOT, 'dist/node/batches.js')))};
    import { loadRecipe } from ${JSON.stringify(pathToFileURL(join(ROOT, 'dist/node/index.js')))};
    const setup = { bundle: await loadRecipe('a.yaml'), options: {} };
    const results = [];
    const spread = { seeds: [1, 200], workers: 1, signal: new AbortController().signal };
    for await (const { range, result } of inBatches('sweepBatch', setup, spread)) {
      results.push(new WeakRef(result));
      if (range[1] < 200) continue;
      await new Promise(setImmediate);
      gc();
      console.log(JSON.stringify([results.length, results.filter((each) => each.deref()).length]));
    }`;
  const cwd = scratch({ 'a.yaml': recipe(), 'run.mjs': script });
  const [batches, kept] = JSON.parse(spawnSync(process.execPath, ['--expose-gc', 'run.mjs'], { cwd }).stdout);
  expect(batches).toBeGreaterThan(8);
  expect(kept).toBeLessThan(4);
});

test.each(['sweep c.yaml', 'find c.yaml --where pieces>1'])('%s says that a campaign is not a recipe', (line) => {
  const folder = scratch({ 'a.yaml': recipe(), 'c.yaml': 'format: 1\ncampaign: [{ id: one, recipe: a.yaml }]' });
  expect(run(folder, line)).toMatchObject({
    status: 1,
    diagnostics: [{ code: 'not-a-recipe', help: expect.stringContaining('`a`') }],
  });
});
