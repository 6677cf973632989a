// Files as people really save them give the level of the clean file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test, vi } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate, generateMission, parseLevel, serializeLevel } from '../../src/index.ts';
import { loadCampaign, saveCampaign } from '../../src/node/index.ts';
import { filesOf, loadRecipe } from '../../src/node/load.ts';
import { saveBundle, saveFiles, saveLevel } from '../../src/node/save.ts';
import { bakeRecipe, refusalOf, ROOT, scratch, seeds, namesIn } from '../helpers.js';
import { SAMPLES } from './samples.js';

const eachText = (files, change) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, typeof text === 'string' ? change(text) : text]),
  );
const renamed = (files, change) =>
  Object.fromEntries(Object.entries(eachText(files, change)).map(([path, content]) => [change(path), content]));

const EXTENSION = /\.(yaml|tmx|tmj|tsx|tx|ldtkl?|svg|gltf|glb|bin|xml|png)\b(?!\/)/g;
const FOLDER = /\b(art|world)\//g;

const HABITS = {
  CRLF: (files) => eachText(files, (text) => text.replaceAll('\n', '\r\n')),
  'a byte-order mark': (files) => eachText(files, (text) => `\ufeff${text}`),
  'no last line end': (files) => eachText(files, (text) => text.trimEnd()),
  'upper-case extensions': (files) => renamed(files, (text) => text.replace(EXTENSION, (end) => end.toUpperCase())),
  'spaces and accents': (files) => renamed(files, (text) => text.replace(FOLDER, 'décor (été) $1/')),
  backslashes: (files) => eachText(files, (text) => text.replace(FOLDER, /^\{/.test(text) ? '$1\\\\' : '$1\\')),
};

/** The level, and its picture if it has art. */
async function madeOf(files) {
  const folder = scratch(
    Object.fromEntries(Object.entries(files).map(([path, each]) => [`Mes jeux [é]/${path}`, each])),
  );
  const find = (name) => Object.keys(files).find((path) => path.toLowerCase() === name);
  const pathOf = (name) => join(folder, 'Mes jeux [é]', find(name));
  if (find('campaign.yaml'))
    return generateMission(await loadCampaign(pathOf('campaign.yaml')), { seed: 1, mission: 1 });
  const warnings = [];
  const bundle = await loadRecipe(pathOf('level.yaml'), { onWarning: ({ code }) => warnings.push(code) });
  const level = generate(bundle, { seed: 1 });
  const [picture] = bundle.tilesets.length ? await writeLevel('png', bundle, level, { files: filesOf(bundle) }) : [];
  return { level, warnings, picture: picture && Buffer.from(picture.content).toString('base64') };
}

const PROJECTS = ['recipe', 'tmx', 'tmj', 'ldtk', 'ldtkl', 'svg', 'gltf', 'glb', 'wang', 'wfc', 'campaign'];

describe.each(PROJECTS)('%s', (name) => {
  test.each(Object.keys(HABITS))('with %s', async (habit) => {
    const { files } = SAMPLES[name];
    expect(await madeOf(HABITS[habit](files))).toEqual(await madeOf(files));
  });
});

test('a glob finds names with spaces, accents and an upper-case extension', async () => {
  const { 'room.tmx': room, ...files } = SAMPLES.tmx.files;
  const recipe = files['level.yaml'].replace('room.tmx', '"salles (1)\\\\*.tmx"');
  const moved = room.replaceAll('"art/', '"..\\art\\');
  const { level } = await madeOf({ ...files, 'level.yaml': recipe, 'salles (1)/Entrée nord.TMX': moved });
  expect(level.pieces.map(({ piece }) => piece)).toEqual(Array(3).fill('Entrée nord'));
});

test.each(['utf16le', 'latin1'])('a file in %s is refused by name', async (encoding) => {
  const text = SAMPLES.tmx.files['room.tmx'].replace('Keep out', 'Entrée');
  const content = Buffer.from(encoding === 'latin1' ? text : `\ufeff${text}`, encoding);
  const refusal = await refusalOf(() => madeOf({ ...SAMPLES.tmx.files, 'room.tmx': content }));
  expect(refusal).toMatchObject([{ code: 'not-utf-8', file: 'room.tmx' }]);
});

test.each(['game.json', 'GAME.JSON', 'game.bundle', 'game'])('a baked file called %s is read back', async (name) => {
  const folder = scratch(SAMPLES.campaign.files);
  const resaved = (path) => {
    const text = JSON.stringify(JSON.parse(readFileSync(path, 'utf8')), null, '\t').replaceAll('\n', '\r\n');
    return join(scratch({ [name]: `\ufeff${text}` }), name);
  };
  const [bundle, campaign] = [await loadRecipe(join(folder, 'level.yaml')), await loadCampaign(join(folder, 'campaign.yaml'))]; // prettier-ignore
  const [bundleFile] = await saveBundle(bundle, join(folder, 'one', name));
  const [campaignFile] = await saveCampaign(campaign, join(folder, 'all', name));
  expect(await loadRecipe(resaved(bundleFile))).toEqual(bundle);
  expect((await loadCampaign(resaved(campaignFile))).campaign).toEqual(campaign.campaign);
});

test('a level with CRLF and a byte-order mark is read back', async () => {
  const { level } = await madeOf(SAMPLES.recipe.files);
  expect(parseLevel(`\ufeff${serializeLevel(level).replaceAll('\n', '\r\n')}`)).toEqual(level);
});

test.each(['svg', 'tmx'])('names with markup stay text in %s', async (format) => {
  const name = `a"'><script>&amp;]]>`;
  const bundle = await bakeRecipe({
    pieces: { id: name, map: ['#####', '+...+', '#####'], data: { [name]: name } },
    actors: { [name]: { data: { [name]: name } } },
    layout: { kind: 'route', sections: { id: name, pieces: 2, spawn: { [name]: 1 } } },
  });
  const [{ content }] = await writeLevel(format, bundle, generate(bundle, { seed: name }), { files: memoryFiles({}) });
  const all = (element) => [element, ...(element.children ?? []).flatMap(all)];
  const nodes = all(parseXml(content).root);
  expect(nodes.map((node) => node.name)).not.toContain('script');
  expect(nodes.flatMap((node) => [node.text, ...Object.values(node.attributes ?? {})]).join()).toContain(name);
});

describe('writing', () => {
  test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM'])(
    'leaves only whole levels after %s',
    async (signal) => {
      const folder = scratch(SAMPLES.recipe.files);
      const out = join(folder, 'out');
      const words = ['generate', 'level.yaml', '--seeds', '1..100000', '--to', 'json,svg', '--out', out];
      const child = spawn(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...words], {
        cwd: folder,
        stdio: 'ignore',
      });
      const ended = once(child, 'exit');
      try {
        await vi.waitUntil(() => existsSync(join(out, 'level-3.svg')), { timeout: 120_000 });
      } finally {
        child.kill(signal);
        await ended;
      }
      const names = namesIn(out);
      const made = seeds(names.length >> 1);
      expect(names).toEqual(made.flatMap((seed) => [`level-${seed}.json`, `level-${seed}.svg`]).sort());
      for (const seed of made)
        expect(parseLevel(readFileSync(join(out, `level-${seed}.json`), 'utf8')).seed).toBe(`${seed}`);
    },
  );

  test.each(['level.yaml', 'room.tmx', 'art/stone.tsx', 'art/torch.tx', 'art/stone.png', 'link/room.tmx'])(
    'never goes over the input %s',
    async (path) => {
      const folder = scratch(SAMPLES.tmx.files);
      symlinkSync(folder, join(folder, 'link'), 'junction');
      const before = readFileSync(join(folder, path));
      const bundle = await loadRecipe(join(folder, 'level.yaml'));
      expect(await refusalOf(() => saveBundle(bundle, join(folder, path)))).toMatchObject([{ code: 'cannot-write' }]);
      expect(readFileSync(join(folder, path))).toEqual(before);
    },
  );

  test('writes no format of a level if one would go over an input', async () => {
    const folder = scratch(SAMPLES.tmx.files);
    const bundle = await loadRecipe(join(folder, 'level.yaml'));
    const save = () =>
      saveLevel(bundle, generate(bundle, { seed: 1 }), { to: ['txt', 'tmx'], out: folder, name: 'room' });
    expect(await refusalOf(save)).toMatchObject([{ code: 'cannot-write' }]);
    expect(existsSync(join(folder, 'room.txt'))).toBe(false);
  });

  test.each(['blocked', 'old.txt/within'])('that fails at %s leaves all as it was', async (path) => {
    const folder = scratch({ 'old.txt': 'old', 'blocked/keep.txt': '' });
    const outputs = ['old.txt', 'new.txt', path].map((each) => ({ path: each, content: 'new' }));
    expect(await refusalOf(() => saveFiles(folder, outputs))).toMatchObject([{ code: 'cannot-write' }]);
    expect(readdirSync(folder).sort()).toEqual(['blocked', 'old.txt']);
    expect(readFileSync(join(folder, 'old.txt'), 'utf8')).toBe('old');
  });
});
