import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { block, gltf } from '../gltf/files.js';
import { levelwright, scratch, namesIn } from '../helpers.js';
import { HALL } from '../recipe/kit.js';

const recipe = (section = {}, more = {}) =>
  JSON.stringify(
    {
      format: 1,
      pieces: [HALL],
      actors: { rat: {} },
      layout: { kind: 'route', sections: [{ id: 'main', pieces: 4, spawn: { rat: 2 }, ...section }], ...more },
    },
    null,
    1,
  );
const project = (text = recipe()) => scratch({ 'cave.yaml': text });
const json = (args, folder) => JSON.parse(levelwright([...args, '--json'], folder).stdout);

test('`init` writes a recipe that works at once, and never overwrites', () => {
  const folder = scratch();
  expect(levelwright(['init', 'my levels'], folder).status).toBe(0);
  const shown = levelwright(['generate', 'my levels/level.yaml'], folder);
  expect([shown.status, shown.stderr]).toEqual([0, '']);
  expect(shown.stdout).toMatch(/#\+#[^]*seed 1: \d+ pieces/);
  writeFileSync(join(folder, 'my levels/level.yaml'), 'mine');
  expect(levelwright(['init', 'my levels'], folder).status).toBe(1);
  expect(readFileSync(join(folder, 'my levels/level.yaml'), 'utf8')).toBe('mine');
});

test('`generate` writes a file for each seed and format, which `verify` accepts until it is changed', () => {
  const folder = project();
  const { levels } = json(
    ['generate', 'cave.yaml', '--seeds', '1..2', '--to', 'json,txt,svg,png', '--out', 'out'],
    folder,
  );
  expect(namesIn(join(folder, 'out'))).toEqual(
    [1, 2].flatMap((seed) => ['json', 'png', 'svg', 'txt'].map((format) => `cave-${seed}.${format}`)),
  );
  expect(new Set(decode(readFileSync(join(folder, 'out/cave-1.png'))).data).size).toBeGreaterThan(20);
  expect(json(['generate', 'cave.yaml', '--code', levels[1].code], folder).levels[0].fingerprint).toBe(
    levels[1].fingerprint,
  );
  expect(levelwright(['verify', 'cave.yaml', 'out/cave-1.json'], folder).status).toBe(0);
  const level = JSON.parse(readFileSync(join(folder, 'out/cave-1.json'), 'utf8'));
  level.pieces[1].at[0] += 1;
  writeFileSync(join(folder, 'moved.json'), JSON.stringify(level));
  expect(levelwright(['verify', 'cave.yaml', 'moved.json'], folder).status).toBe(1);
});

test('a seed stays within its file name, and a name stays text in a diagram', () => {
  const name = 'a<script>&"x"</script>';
  const folder = project(recipe({ id: name }));
  for (const seed of ['../a', '..:a'])
    levelwright(['generate', 'cave.yaml', '--seed', seed, '--to', 'svg', '--out', 'out'], folder);
  const files = namesIn(join(folder, 'out'));
  expect([files.length, readdirSync(folder)]).toEqual([2, ['cave.yaml', 'out']]);
  expect(parseXml(readFileSync(join(folder, 'out', files[0]), 'utf8')).text).toContain(name);
});

test('a bundle stands in for its recipe, with its art beside it', () => {
  const tiles =
    '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1" columns="1"><image source="../art/t.png" width="1" height="1"/></tileset><layer name="floor" width="1" height="1"><data encoding="csv">1</data></layer></map>';
  const red = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
    'base64',
  );
  const folder = scratch({
    'src/one.yaml': 'format: 1\npieces: [{ from: a.tmx }]\nlayout: { kind: route, sections: { id: main, pieces: 1 } }',
    'src/a.tmx': tiles,
    'art/t.png': red,
  });
  const before = json(['generate', 'src/one.yaml'], folder).levels;
  expect(levelwright(['bake', 'src/one.yaml', '--out', 'game/one.json'], folder).status).toBe(0);
  for (const source of ['src', 'art']) rmSync(join(folder, source), { recursive: true });
  renameSync(join(folder, 'game'), join(folder, 'shipped'));
  expect(json(['generate', 'shipped/one.json', '--to', 'png'], folder).levels[0].code).toBe(before[0].code);
  expect([...decode(readFileSync(join(folder, 'one-1.png'))).data.slice(0, 3)]).toEqual([255, 0, 0]);
  const file = join(folder, 'shipped/one.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"weight":1', '"weight":2'));
  expect(json(['check', 'shipped/one.json'], folder).diagnostics).toMatchObject([{ code: 'not-a-bundle' }]);
});

test('no output overwrites an input, and then nothing is written', () => {
  const folder = scratch({
    'cave.yaml': recipe().replace(/"pieces": \[[^]*?\n \]/, '"pieces": [{ "from": "cave-1.json" }]'),
    'cave-1.json': JSON.stringify([HALL]),
  });
  expect(json(['generate', 'cave.yaml', '--to', 'txt,json'], folder).diagnostics).toMatchObject([
    { code: 'cannot-write' },
  ]);
  expect(json(['bake', 'cave.yaml', '--out', 'cave.yaml'], folder).diagnostics).toMatchObject([
    { code: 'cannot-write' },
  ]);
  expect(readdirSync(folder)).toEqual(['cave-1.json', 'cave.yaml']);
});

test('a seed that gives up leaves a picture of its best try', () => {
  const folder = project(recipe({ spawn: { rat: 20 } }).replace('"rat": {}', '"rat": { "needs": { "apart": 4 } }'));
  const { diagnostics, bestTries } = json(['generate', 'cave.yaml', '--out', 'out'], folder);
  expect(diagnostics).toMatchObject([{ kind: 'budget', seed: '1', file: 'cave.yaml' }]);
  expect(bestTries).toEqual([join('out', 'cave-1.best-try.svg')]);
});

test('a mistake exits 1 with its line and no stack; a wrong call exits 2', () => {
  const folder = scratch({ 'in/cave.yaml': recipe({ use: 'hal' }) });
  const refused = levelwright(['check', 'in/cave.yaml'], folder);
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(
    /^invalid\[unknown-name\].*\n {2}in.cave\.yaml:\d+ +"use": "hal"\n {2}help: did you mean `hall`\?\n+$/,
  );
  expect(levelwright(['check', 'absent.yaml'], folder).status).toBe(1);
  for (const args of [
    ['generate'],
    ['generate', 'x', '--to', 'pgn'],
    ['generate', 'x', '--seeds', '5..1'],
    ['genrate'],
    ['generate', 'x', '--out', ''],
  ])
    expect(levelwright(args, folder).status).toBe(2);
  expect(json(['generate', 'x', '--sed', '1'], folder).diagnostics).toMatchObject([{ code: 'wrong-call' }]);
});

test.each([
  [['check', '.'], 1, /is a folder/],
  [['bake', 'cave.yaml', '--out', 'game/'], 1, /names no file/],
  [['theatre', 'saga.yaml'], 1, /is a campaign/],
  [['generate', 'cave.yaml', '--mission', '1'], 2, /no missions/],
])('%j is refused, and writes nothing', (args, status, message) => {
  const folder = scratch({ 'cave.yaml': recipe(), 'saga.yaml': 'format: 1\ncampaign: [{ id: a, recipe: cave.yaml }]' });
  expect(levelwright(args, folder)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual(['cave.yaml', 'saga.yaml']);
});

test('`theatre` shows the mesh of a tile', () => {
  const tiles = 'format: 1\npieces: [{ from: lot.gltf, edges: plot }]\nlayout: { kind: tiles, size: [2, 2] }';
  const folder = scratch({ 'town.yaml': tiles, 'lot.gltf': gltf([block('lot', [0, 0, 0], [2, 1, 2])]) });
  const { files } = json(['theatre', 'town.yaml', '--seeds', '1..1', '--to', 'svg'], folder);
  expect(readFileSync(join(folder, files[0]), 'utf8')).toMatch(/<image x="0" y="0" width="2" height="2"/);
});

test('`theatre` shows a piece with its cast on each seed, and the places open to an actor', () => {
  const folder = project();
  const { files } = json(
    [
      'theatre',
      'cave.yaml',
      '--piece',
      'hall',
      '--actors',
      'rat=3',
      '--sockets',
      'rat',
      '--seeds',
      '1..4',
      '--to',
      'svg',
    ],
    folder,
  );
  const sheet = readFileSync(join(folder, files[0]), 'utf8');
  expect(sheet.match(/<title>rat</g)).toHaveLength(12);
  expect(/class="sockets".*?<\/g>/.exec(sheet)[0].match(/<circle/g)).toHaveLength(9);
  expect(json(['theatre', 'cave.yaml', '--section', 'mian'], folder).diagnostics).toMatchObject([
    { help: 'did you mean `main`?' },
  ]);
});
