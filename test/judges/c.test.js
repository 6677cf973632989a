import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildOn, writeLibrary } from '../../scripts/native.mjs';
import { Session } from '../../src/embed/index.ts';
import { composeNav, composeTiles, generate, serializeLevel } from '../../src/index.ts';
import { bakeRecipe, describeJudge, ROOT, scratch } from '../helpers.js';
import { BAKED, ENDLESS, exampleIn, expectSame, folderForFile, partsFrom, shipped } from './native.js';

const folder = folderForFile();
const library = join(folder, 'library');
const source = (name) => join(ROOT, 'test/judges/native', name);
const hex = (grid) => Buffer.from(grid.buffer, grid.byteOffset, grid.byteLength).toString('hex');
const codeOf = (answer) => JSON.parse(answer).diagnostics?.[0].code;
const COMPILING = 1_800_000;

beforeAll(() => writeLibrary(library));

test('LICENSES.txt has the terms that must go with a game, and not only their names', () => {
  const text = readFileSync(join(library, 'LICENSES.txt'), 'utf8');
  const owners = [
    '== levelwright ==',
    '== zod ==',
    'Vercel',
    'Fabrice Bellard',
    'Rich Felker',
    'Nuxi',
    'Unicode, Inc.',
  ];
  for (const words of [...owners, 'Redistributions in binary form', 'THE DATA FILES AND SOFTWARE ARE PROVIDED'])
    expect(text).toContain(words);
});

describeJudge('cc', 'the C library', () => {
  beforeAll(() => {
    buildOn(library, [source('answers.c')], join(folder, 'answers'));
    buildOn(library, [join(library, 'serve/main.c')], join(folder, 'serve'));
  }, COMPILING);

  /** Pairs of an answer and its bytes in hex. */
  function answersTo(file, requests) {
    const words = ['bundle.json', ...requests.map((request) => JSON.stringify(request))];
    const parts = partsFrom(join(folder, 'answers'), words, { cwd: scratch({ 'bundle.json': file }) });
    return requests.map((_, i) => parts.slice(2 * i, 2 * i + 2));
  }

  test.each(BAKED)("gives Node's bytes for %s", async (path) => {
    const { file, requests, levelOf } = await shipped(path);
    answersTo(file, requests).forEach(([text], i) => expectSame(text, serializeLevel(levelOf(requests[i]))));
  });

  // An unoptimized build has larger frames, and must fit the same stack.
  test.each(['-O2', '-O0'])("the manual's program prints a level, with %s", { timeout: COMPILING }, async (level) => {
    const cwd = scratch({ 'game.c': exampleIn('docs/c.md', 'c') });
    const game = buildOn(library, [join(cwd, 'game.c')], join(cwd, 'game'), { flags: [level, '-fPIC'] });
    const { file, levelOf } = await shipped('examples/crypt/crypt.yaml');
    expectSame(execFileSync(game, { input: file, encoding: 'utf8' }), serializeLevel(levelOf({ seed: 7 })));
  });

  describe('hands over as raw bytes', () => {
    const within = (bytes, { offset, size }) => bytes.slice(2 * offset, 2 * (offset + size));

    test('tiles and nav', async () => {
      const { baked, file } = await shipped('examples/crypt/crypt.yaml');
      const level = generate(baked, { seed: 7 });
      const [, tiles, nav] = answersTo(file, [{ seed: 7 }, { do: 'tiles', raw: true }, { do: 'nav', raw: true }]);
      const gidsOf = ({ layers }) => layers.flatMap(({ gids }) => (gids ? [gids] : []));
      const wanted = gidsOf(composeTiles(baked, level)).map(hex);
      expect(wanted.length).toBeGreaterThan(1);
      expect(gidsOf(JSON.parse(tiles[0])).map((gids) => within(tiles[1], gids))).toEqual(wanted);
      expect(within(nav[1], JSON.parse(nav[0]).cells)).toBe(hex(composeNav(baked, level).cells));
    });

    test('heights', async () => {
      const { baked, file } = await shipped('starters/terrain/level.yaml');
      const [[text, bytes]] = answersTo(file, [{ seed: 7, raw: true }]);
      expectSame(within(bytes, JSON.parse(text).terrain.heights), hex(generate(baked, { seed: 7 }).terrain.heights));
    });
  });

  test('the program answers line by line, and bakes as Node does', async () => {
    const starter = (name) => readFileSync(join(ROOT, `starters/${name}`), 'utf8');
    const lines = [
      { seed: 1 },
      { do: 'open', recipe: `${starter('graph/level.yaml')}\ndata: é 種 🗝\n` },
      ...['bundle', 'collision', 'shapes', 'nav'].flatMap((verb) => [{ seed: 1 }, { do: verb }]),
      { do: 'open', recipe: starter('route/level.yaml'), files: { 'pieces.yaml': starter('route/pieces.yaml') } },
      { seed: 2 },
      { do: 'open', recipe: 'format: 1\nlayout: { kind: rout }' },
    ].map((request) => JSON.stringify(request));
    const session = new Session();
    const wanted = await Promise.all(lines.map((line) => session.ask(line)));
    expect(wanted.filter(codeOf)).toHaveLength(2);
    const output = execFileSync(join(folder, 'serve'), { input: lines.join('\r\n'), encoding: 'utf8' });
    expect(output.split('\n').map((line) => line.replaceAll('\t', '\n'))).toEqual([...wanted, '']);
  });

  test('no mishap ends the game, leaks, or strays in memory', { timeout: COMPILING }, async () => {
    // The engine's variables are plain numbers, and guarding each would make its frames many times their size.
    const flags = ['-O1', '-fsanitize=address', '--param=asan-stack=0'];
    const program = buildOn(library, [source('mishaps.c')], join(folder, 'mishaps'), { flags, link: ['-pthread'] });
    const { baked, file } = await shipped('starters/graph/level.yaml');
    const words = ['bundle.json', JSON.stringify({ do: 'open', recipe: ENDLESS })];
    const parts = partsFrom(program, words, { cwd: scratch({ 'bundle.json': file }) });
    const answers = (name) => parts.filter((_, i) => i % 2 && parts[i - 1] === name);
    const level = serializeLevel(generate(baked, { seed: 7 }));
    expect([...answers('thread'), ...answers('after')]).toEqual(Array(5).fill(level));
    expect(answers('bad').map(codeOf)).toEqual(Array(8).fill(expect.stringMatching(/^bad-/)));
    expect(answers('deep').map(codeOf)).toEqual(['too-deep']);
    expect(answers('capped').map(codeOf)).toEqual(Array(9).fill('out-of-memory'));
    expect(answers('cancelled').map(codeOf)).toEqual(['cancelled', 'cancelled']);
    expect(JSON.parse(answers('reopened')[0]).hash).toBe((await bakeRecipe(ENDLESS)).hash);
    expect(answers('damaged').map(codeOf)).toEqual(['not-a-bundle']);
  });
});

describeJudge('x86_64-w64-mingw32-gcc', 'for Windows', (cc) => {
  test('it links as a DLL that exports its calls, and as the program', { timeout: COMPILING }, () => {
    const flags = ['-O0', '-DLW_SHARED'];
    const dll = buildOn(library, [], join(folder, 'levelwright.dll'), { cc, flags, link: ['-shared'] });
    buildOn(library, [join(library, 'serve/main.c')], join(folder, 'serve.exe'), { cc, flags });
    const listing = execFileSync(cc.replace(/gcc$/, 'objdump'), ['-p', dll], { encoding: 'utf8', maxBuffer: 1 << 28 });
    const declared = readFileSync(join(library, 'levelwright.h'), 'utf8').match(/lw_\w+(?=\()/g);
    expect(listing.match(/(?<=\] )lw_\w+/g)).toEqual(declared.sort());
  });
});
