import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openFolder } from '../../src/node/studio/folder.ts';
import { rootFor } from '../../src/node/studio/project.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { levelwright, scratch } from '../helpers.js';

const FILES = {
  'outside.yaml': 'secret',
  'game-other/near.yaml': 'secret',
  'game/package.json': '{}',
  'game/.env': 'secret',
  'game/.git/config': 'secret',
  'game/levels/level.yaml': '# mine\nformat: 1\n',
  'game/kit/hall.tmx': 'hall',
  'game/kit/salle à manger.svg': '<svg/>',
  'app/index.html': 'the page',
};

async function open(options = (folder) => ({ recipe: join(folder, 'game/levels/level.yaml') })) {
  const folder = scratch(FILES);
  const studio = await serveStudio({ app: join(folder, 'app'), ...options(folder) });
  onTestFinished(studio.close);
  const { port, pathname } = new URL(studio.address);
  /** The path is sent just as it is written, which `fetch` would not do. */
  const ask = (path, { body, ...more } = {}) =>
    new Promise((resolve, reject) => {
      request(
        { host: '127.0.0.1', port, path: path.startsWith('/') ? path : pathname + path, agent: false, ...more },
        async (response) =>
          resolve({
            status: response.statusCode,
            headers: response.headers,
            text: Buffer.concat(await response.toArray()).toString(),
          }),
      )
        .on('error', reject)
        .end(body);
    });
  return { ...studio, folder, port, ask };
}

const file = (path) => `file?${new URLSearchParams({ path })}`;
const glob = (path, from = 'levels') => `glob?${new URLSearchParams({ from, path })}`;
const put = (version, body) => ({ method: 'PUT', headers: version ? { 'If-Match': version } : {}, body });

describe('who is let in', () => {
  test('only the launch token opens the page or a file, and each launch has its own', async () => {
    const [{ ask, address }, other] = [await open(), await open()];
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    expect((await ask('')).text).toBe('the page');
    const wrong = new URL(other.address).pathname;
    for (const path of ['/', '/index.html', `/${file('kit/hall.tmx')}`, wrong, `${wrong}project.json`])
      expect((await ask(path)).status, path).toBe(403);
  });

  test('a foreign Host or Origin is refused, even with the token', async () => {
    const { ask, port } = await open();
    const foreign = [
      { Host: 'evil.example' },
      { Host: `evil.example:${port}` },
      { Host: '127.0.0.1:1' },
      { Origin: 'https://evil.example' },
      { Origin: 'null' },
      { Origin: 'http://127.0.0.1:1' },
    ];
    for (const headers of foreign)
      expect((await ask(file('kit/hall.tmx'), { headers })).status, JSON.stringify(headers)).toBe(403);
    for (const headers of [{ Origin: `http://127.0.0.1:${port}` }, { Host: `localhost:${port}` }])
      expect((await ask(file('kit/hall.tmx'), { headers })).text).toBe('hall');
  });
});

describe('which files are served', () => {
  test("a kit beside the recipe's folder is, and never as something that a browser would run", async () => {
    const { ask } = await open();
    expect(JSON.parse((await ask(glob('../kit/*.{tmx,svg}'))).text).sort()).toEqual([
      '../kit/hall.tmx',
      '../kit/salle à manger.svg',
    ]);
    expect(await ask(file('kit/salle à manger.svg'))).toMatchObject({
      text: '<svg/>',
      headers: { 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' },
    });
    expect((await ask(file('kit/none.tmx'))).status).toBe(204);
  });

  test('nothing outside the project or hidden in it is, by any path, link or pattern', async () => {
    const { ask, folder } = await open();
    symlinkSync(join(folder, 'outside.yaml'), join(folder, 'game/kit/link.yaml'));
    symlinkSync(join(folder, 'game-other'), join(folder, 'game/linked'));
    symlinkSync(join(folder, 'game/.env'), join(folder, 'game/kit/env.yaml'));
    const paths = [
      '../outside.yaml',
      'kit/../../outside.yaml',
      '../game-other/near.yaml',
      join(folder, 'outside.yaml'),
      '.env',
      '.git/config',
      'kit/link.yaml',
      'kit/env.yaml',
      'linked/near.yaml',
      'linked/none.yaml',
      'a\0b',
    ];
    for (const path of paths) {
      expect((await ask(file(path))).status, path).toBe(403);
      expect((await ask(file(path), put('"0"', 'x'))).status, path).toBe(403);
    }
    for (const pattern of ['../../*.yaml', `${folder}/*`, '{../..,a}/*', `{${folder},a}/*`, '../linked/*', '../.git/*'])
      expect((await ask(glob(pattern))).status, pattern).toBe(403);
    expect((await ask(glob('*', '..'))).status).toBe(403);
    for (const pattern of ['../kit/*.yaml', '../*/near.yaml', '../.e*', '../../*.tiled-project'])
      expect((await ask(glob(pattern))).text, pattern).toBe('[]');
    for (const path of ['../outside.yaml', '%2e%2e/outside.yaml', '..%2foutside.yaml'])
      expect([403, 404], path).toContain((await ask(path)).status);
    expect(readFileSync(join(folder, 'outside.yaml'), 'utf8')).toBe('secret');
  });

  test('the project is the nearest marked folder, or else the working one, and never a home folder', () => {
    const home = realpathSync(scratch({ ...FILES, '.git/config': '', 'loose/levels/level.yaml': '' }));
    const at = (path) => join(home, path);
    expect(rootFor(at('game/levels/level.yaml'), at('game/levels'), home)).toBe(at('game'));
    expect(rootFor(at('loose/levels/level.yaml'), at('loose'), home)).toBe(at('loose'));
    for (const working of [home, at('..'), at('game')])
      expect(rootFor(at('loose/levels/level.yaml'), working, home)).toBe(at('loose/levels'));
  });
});

describe('saving', () => {
  const RECIPE = file('levels/level.yaml');

  test('replaces just the version that was read, and keeps its mode and its links', async () => {
    const { ask, folder } = await open();
    const path = join(folder, 'game/levels/level.yaml');
    renameSync(path, join(folder, 'game/kit/real.yaml'));
    symlinkSync('../kit/real.yaml', path);
    chmodSync(path, 0o640);
    const first = (await ask(RECIPE)).headers.etag;
    const saved = await ask(RECIPE, put(first, 'second'));
    expect([
      saved.status,
      readFileSync(join(folder, 'game/kit/real.yaml'), 'utf8'),
      statSync(path).mode & 0o777,
    ]).toEqual([204, 'second', 0o640]);

    writeFileSync(path, 'theirs');
    for (const version of [first, saved.headers.etag, '*', undefined])
      expect((await ask(RECIPE, put(version, 'mine'))).status).toBe(412);
    expect(readFileSync(path, 'utf8')).toBe('theirs');
    expect(readdirSync(join(folder, 'game/kit')).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('writes only recipes that exist, and never the shipped examples', async () => {
    const { ask } = await open();
    for (const path of ['package.json', 'kit/hall.tmx'])
      expect((await ask(file(path), put((await ask(file(path))).headers.etag, 'x'))).status).toBe(403);
    expect((await ask(file('levels/new.yaml'), put('"0"', 'x'))).status).toBe(412);

    const examples = await open(() => ({}));
    const { text, headers } = await examples.ask(file('crypt/crypt.yaml'));
    expect((await examples.ask(file('crypt/crypt.yaml'), put(headers.etag, text))).status).toBe(403);
  });
});

test('tells of a file that is replaced, of one that appears, and of a folder that does', async () => {
  const { ask, address, folder } = await open();
  const reader = (await fetch(`${address}changes`)).body.pipeThrough(new TextDecoderStream()).getReader();
  const at = (path) => join(folder, 'game', path);
  const changes = [
    [file('kit/hall.tmx'), () => renameSync(at('kit/salle à manger.svg'), at('kit/hall.tmx'))],
    [glob('*.ldtk'), () => writeFileSync(at('levels/new.ldtk'), '')],
    [glob('rooms/*.tmx'), () => mkdirSync(at('levels/rooms'))],
  ];
  expect((await reader.read()).value).toContain('retry');
  for (const [read, change] of changes) {
    await ask(read);
    change();
    expect((await reader.read()).value).toContain('changed');
  }
  await reader.cancel();
});

test('goes on watching a folder that is removed and made again', async () => {
  const { ask, address, folder } = await open();
  const reader = (await fetch(`${address}changes`)).body.pipeThrough(new TextDecoderStream()).getReader();
  const [kit, hall] = ['game/kit', 'game/kit/hall.tmx'].map((path) => join(folder, path));
  await reader.read();
  await ask(file('kit/hall.tmx'));
  rmSync(kit, { recursive: true });
  mkdirSync(kit);
  // Like the page, it asks again after each change, until it has heard of the last.
  for (const text of ['back', 'edited']) {
    writeFileSync(hall, text);
    await reader.read();
    expect((await ask(file('kit/hall.tmx'))).text).toBe(text);
  }
  await reader.cancel();
});

test('the command says what is wrong with a call', () => {
  const folder = scratch(FILES);
  const codeOf = (...words) =>
    JSON.parse(levelwright(['studio', '--no-open', '--json', ...words], folder).stdout).diagnostics[0].code;
  expect(codeOf('none.yaml')).toBe('missing-file');
  expect(codeOf('outside.yaml', '--root', 'game')).toBe('outside-project');
  expect(codeOf('--root', 'game')).toBe('wrong-call');
});

describe('a folder', () => {
  const ROOMS = 'hall\n##+##\n#...#\n+...+\n#...#\n##+##\n';
  const first = (body) => ({ method: 'PUT', headers: { 'If-None-Match': '*' }, body });

  test('opens its own recipe, and asks which if it has several', async () => {
    const folder = scratch({
      'a/mine.yaml': 'format: 1',
      'a/kit.yaml': '- id: a',
      'b/x.yaml': 'format: 1',
      'b/y.yml': 'format: 1',
      'c/level.yaml': 'anything',
    });
    expect(await openFolder(join(folder, 'a'))).toEqual({ recipe: join(folder, 'a/mine.yaml') });
    expect(await openFolder(join(folder, 'c'))).toEqual({ recipe: join(folder, 'c/level.yaml') });
    await expect(openFolder(join(folder, 'b'))).rejects.toThrow(/several recipes[^]*`x.yaml` or `y.yml`/);
  });

  test('with no recipe is guessed, and left as it is', async () => {
    const folder = scratch({ 'rooms.txt': ROOMS });
    const { recipe, guess } = await openFolder(folder);
    expect([recipe, readdirSync(folder)]).toEqual([join(folder, 'level.yaml'), ['rooms.txt']]);
    expect(guess).toMatch(/^# Guessed from 1 room[^]*from: .*txt/);
  });

  test('gets its guess written by the first save, over no file and under no other name', async () => {
    const { ask, folder } = await open((root) => ({ recipe: join(root, 'game/kit/level.yaml'), guess: 'guessed' }));
    const guessNow = async () => JSON.parse((await ask('project.json')).text).guess;
    expect(await guessNow()).toBe('guessed');
    expect((await ask(file('kit/other.yaml'), first('mine'))).status).toBe(412);
    expect((await ask(file('kit/level.yaml'), first('mine'))).status).toBe(204);
    expect((await ask(file('kit/level.yaml'), first('again'))).status).toBe(412);
    expect(readFileSync(join(folder, 'game/kit/level.yaml'), 'utf8')).toBe('mine');
    expect(await guessNow()).toBeUndefined();
  });
});
