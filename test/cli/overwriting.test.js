import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { generate } from '../../src/index.ts';
import { loadRecipe, saveBundle, saveLevel } from '../../src/node/index.ts';
import { OutputFolder } from '../../src/node/output-folder.ts';
import { saveFiles } from '../../src/node/save.ts';
import { SAMPLES } from '../fuzz/samples.js';
import { levelwright, namesIn, refusalOf, ROOT, scratch } from '../helpers.js';
import { HALL } from '../recipe/kit.js';

const recipe = (pieces = 3) =>
  JSON.stringify({
    format: 1,
    pieces: [HALL],
    actors: { rat: {} },
    layout: { kind: 'route', sections: [{ id: 'main', pieces, spawn: { rat: pieces } }] },
  });
const SAGA = JSON.stringify({ format: 1, campaign: [{ id: 'one', recipe: 'a.yaml' }] });
const REFUSED = [{ code: 'cannot-write', help: expect.stringContaining('--force') }];

function run(folder, line) {
  const { status, stdout } = levelwright([...line.split(' '), '--json'], folder);
  return { status, ...JSON.parse(stdout) };
}

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [
    name,
    statSync(join(folder, name)).isFile() && readFileSync(join(folder, name), 'latin1'),
  ]);

test.each([
  ['generate a.yaml --seeds 1..3 --to json,txt --out out', 'out/a-3.txt'],
  ['generate saga.yaml --out out', 'out/saga-1.campaign.json'],
  ['bake a.yaml --out out/a.json', 'out/a.json'],
  ['bake saga.yaml --out saga.json', 'saga.json'],
  ['sweep a.yaml --seeds 1..2 --workers 1 --out out', 'out/seeds.csv'],
  ['theatre a.yaml --seeds 1..1 --to svg', 'a-theatre-main.svg'],
])('`%s` replaces its own files, and an edited %s only by force', (line, path) => {
  const folder = scratch({ 'a.yaml': recipe(), 'saga.yaml': SAGA });
  const read = () => readFileSync(join(folder, path), 'utf8');
  run(folder, line);
  const first = read();
  writeFileSync(join(folder, 'a.yaml'), recipe(4));
  expect(run(folder, line).status).toBe(0);
  expect(read()).not.toBe(first);

  appendFileSync(join(folder, path), ' ');
  writeFileSync(join(folder, 'a.yaml'), recipe());
  const before = contentsOf(folder);
  const { status, diagnostics, levels = [], files = [] } = run(folder, line);
  expect([status, diagnostics, levels, files]).toMatchObject([1, REFUSED, [], []]);
  expect(contentsOf(folder)).toEqual(before);
  expect([run(folder, `${line} --force`).status, read()]).toEqual([0, first]);
});

test('`simulate` writes no seed if the file of a later one is taken', () => {
  const mission = {
    pieces: [{ ...HALL, hosts: ['hold'] }],
    objectives: { hold: { stages: [{ type: 'defend', seconds: 5 }] } },
  };
  const folder = scratch({
    'a.yaml': JSON.stringify({ ...JSON.parse(recipe()), ...mission }),
    'a-2-mission.json': 'mine',
  });
  const line = 'simulate a.yaml --seeds 1..2 --to json';
  expect(run(folder, line)).toMatchObject({ files: [], diagnostics: REFUSED });
  expect(readdirSync(folder)).toEqual(['a-2-mission.json', 'a.yaml']);
  expect(run(folder, `${line} --force`).files).toEqual(['a-1-mission.json', 'a-2-mission.json']);
});

test('what `init` wrote is the user’s at once, and `init` may run twice', () => {
  const folder = scratch({ 'a.yaml': recipe() });
  expect([run(folder, 'init').status, run(folder, 'init').status]).toEqual([0, 0]);
  expect(run(folder, 'bake a.yaml --out level.yaml').diagnostics).toMatchObject(REFUSED);
  expect(run(folder, 'init --starter graph --force').status).toBe(0);
});

test('the library guards a copy of art as it does a level, and force spares the recipe’s own files', async () => {
  const folder = scratch(SAMPLES.tmx.files);
  const bundle = await loadRecipe(join(folder, 'level.yaml'));
  const saves = [
    (force) => saveBundle(bundle, join(folder, 'ship/a.json'), { force }),
    (force) => saveLevel(bundle, generate(bundle, { seed: 1 }), { to: ['tmx'], out: join(folder, 'out'), force }),
  ];
  for (const save of saves) {
    const paths = await save();
    rmSync(paths[0]);
    writeFileSync(
      paths.find((path) => path.endsWith('.png')),
      'repainted',
    );
    expect(await refusalOf(save)).toMatchObject(REFUSED);
    expect(existsSync(paths[0])).toBe(false);
    expect(await save(true)).toEqual(paths);
  }
  const overInput = () => saveBundle(bundle, join(folder, 'room.tmx'), { force: true });
  expect(await refusalOf(overInput)).toMatchObject([{ message: expect.stringContaining("recipe's own") }]);
});

const one = (content, path = 'a.txt') => [{ path, content }];

test('a file of the user’s that is as it would be written stays theirs', async () => {
  const folder = scratch({ 'a.txt': 'same' });
  saveFiles(folder, one('same'));
  expect(await refusalOf(() => saveFiles(folder, one('other')))).toMatchObject(REFUSED);
  saveFiles(folder, one('same'), { force: true });
  saveFiles(folder, one('other'));
  expect(readFileSync(join(folder, 'a.txt'), 'utf8')).toBe('other');
});

test.skipIf(process.platform === 'win32')('a link is not replaced, even one that leads nowhere', async () => {
  const folder = scratch();
  symlinkSync('elsewhere', join(folder, 'a.txt'));
  expect(await refusalOf(() => saveFiles(folder, one('new')))).toMatchObject(REFUSED);
});

test('two writers in one folder keep each other’s records, and an edit made while drafts wait is kept', async () => {
  const folder = scratch();
  const [a, b] = [new OutputFolder(folder), new OutputFolder(folder)];
  a.add([...one('a'), ...one('a', 'both.txt')]);
  b.add([...one('b', 'b.txt'), ...one('b', 'both.txt')]);
  b.commit();
  a.commit();
  a.add(['a.txt', 'b.txt', 'both.txt'].flatMap((path) => one('again', path)));
  writeFileSync(join(folder, 'both.txt'), 'mine');
  expect(await refusalOf(() => a.commit())).toMatchObject([
    { message: expect.stringMatching(/^`[^`]*both.txt` would/) },
  ]);
  expect(namesIn(folder).map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['a', 'b', 'mine']);
});

test.skipIf(process.platform === 'win32').each([
  ['SIGKILL', {}],
  ['SIGINT', { 'out/notes.txt': '' }],
])('what a run made before %s is kept, and is replaced by the next', async (signal, files) => {
  const folder = scratch({ 'a.yaml': recipe(), ...files });
  const words = 'generate a.yaml --seeds 1..1000000 --out out'.split(' ');
  const child = spawn(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...words], { cwd: folder, stdio: 'ignore' });
  const ended = once(child, 'exit');
  const isUnderWay = () =>
    existsSync(join(folder, 'out')) && readdirSync(join(folder, 'out'), { recursive: true }).length > 6;
  // A folder of drafts may go while it is being listed.
  await vi.waitFor(() => expect(isUnderWay()).toBe(true), { timeout: 60_000 }).finally(() => child.kill(signal));
  await ended;
  expect(namesIn(join(folder, 'out'))).toContain('a-2.json');
  writeFileSync(join(folder, 'a.yaml'), recipe(4));
  expect(run(folder, 'generate a.yaml --seeds 1..20 --out out').status).toBe(0);
});
