import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, createServer, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import levelwright from '../../src/node/vite.ts';
import { tiledRooms } from '../docs/drawings.js';
import { PAGES } from '../docs/pages.js';
import { aseprite, cel, layerChunk } from '../editors/aseprite.js';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { openPage } from './browser.js';

const pageOf = (name) => PAGES.find(({ path }) => path === `docs/${name}.md`);
const recipe = (pieces, use = 'hall') => `format: 1
pieces: [{ from: rooms/*.tmx, turn: true }]
layout: { kind: route, sections: [{ id: all, use: ${use}, pieces: ${pieces} }] }`;

/** The manual's own snippet, and a window on what it holds. */
const MAIN = `${pageOf('games').blocks.find(({ excused }) => excused).code}
globalThis.look = async () => ({ level, art, bytes: (await files.read('tiles.png')).length });`;

function project(more) {
  const files = {
    ...tiledRooms(pageOf('tutorial-tiled')),
    'tiles.png': readFileSync(join(ROOT, 'docs/images/tiles.png')),
    'level.yaml': recipe(3),
    'main.js': MAIN,
    'index.html': '<link rel="icon" href="data:," /><script type="module" src="main.js"></script>',
    ...more,
  };
  const top = scratch(
    Object.fromEntries(Object.entries(files).map(([path, content]) => [`mon jeu é/${path}`, content])),
  );
  mkdirSync(join(top, 'node_modules'));
  symlinkSync(ROOT, join(top, 'node_modules/levelwright'));
  const root = join(top, 'mon jeu é');
  return { root, config: { root, configFile: false, logLevel: 'silent', plugins: [levelwright()] } };
}

test('a build holds the bundle and its art, and only the code that it needs', async () => {
  const { root, config } = project();
  await build({ ...config, plugins: [levelwright({ spares: 2 })], build: { assetsInlineLimit: 0 } });
  const [script, image] = readdirSync(join(root, 'dist/assets')).sort();
  const code = readFileSync(join(root, 'dist/assets', script), 'utf8');
  expect(readFileSync(join(root, 'dist/assets', image))).toEqual(readFileSync(join(root, 'tiles.png')));
  expect(code).toContain(image);
  expect(code).toContain((await loadRecipe(join(root, 'level.yaml'))).hash);
  expect(code).toMatch(/spares\\?":/);
  expect(code).not.toMatch(/ZodError|YAMLParseError/);
  expect(gzipSync(code).length).toBeLessThan(65_000);
});

test('a campaign is imported too', async () => {
  const { config } = project({
    'story.yaml': 'format: 1\ncampaign: [{ id: caves, recipe: level.yaml, count: 2 }]',
    'main.js': "import story, { art } from './story.yaml?campaign'; console.log(story, art);",
  });
  const { output } = await build({ ...config, build: { write: false } });
  expect(output[0].code).toMatch(/data:image\/png[^]*caves/);
});

test('a build fails on a mistake, with its line', async () => {
  await expect(build(project({ 'level.yaml': recipe(3, 'hal') }).config)).rejects.toThrow(/level\.yaml:3[^]*hall/);
});

describeJudge('chromium', 'while Vite serves', (program) => {
  test('the game follows its recipe, its pieces and its art, and recovers from a mistake', async () => {
    const { root, config } = project({ 'level.yaml': recipe(3, 'annex') });
    const server = await createServer({
      ...config,
      server: { host: '127.0.0.1', port: 0, fs: { allow: [root, ROOT] } },
    });
    await server.listen();
    onTestFinished(() => server.close());
    const page = await openPage(program);
    const look = () => page.evaluate(() => globalThis.look?.()).catch(() => undefined);
    const until = (read) => expect.poll(async () => read((await look()) ?? {}), { timeout: 120_000, interval: 200 });

    await page.goto(server.resolvedUrls.local[0]);
    expect(await page.locator('vite-error-overlay .message-body').textContent()).toContain('annex');
    copyFileSync(join(root, 'rooms/hall.tmx'), join(root, 'rooms/annex.tmx'));
    await until(({ level }) => level?.pieces.length).toBe(3);

    await page.evaluate(() => (globalThis.sameVisit = true));
    writeFileSync(join(root, 'level.yaml'), recipe(5, 'annex'));
    await until(({ level }) => level?.pieces.length).toBe(5);
    copyFileSync(join(root, 'rooms/passage.tmx'), join(root, 'rooms/annex.tmx'));
    const { fingerprint } = generate(await loadRecipe(join(root, 'level.yaml')), { seed: 7 });
    await until(({ level }) => level?.fingerprint).toBe(fingerprint);

    const repainted = Buffer.concat([readFileSync(join(root, 'tiles.png')), Buffer.alloc(4)]);
    writeFileSync(join(root, 'tiles.png'), repainted);
    await until(({ bytes }) => bytes).toBe(repainted.length);
    expect(await page.evaluate(() => globalThis.sameVisit)).toBe(true);
  });
});

describeJudge('chromium', 'a recipe that a worker imports', (program) => {
  const rooms = Object.entries(tiledRooms(pageOf('tutorial-tiled'))).map(([path, text]) => [
    path,
    String(text).replace('tiles.png', 'tiles.aseprite'),
  ]);
  const files = {
    ...Object.fromEntries(rooms),
    'tiles.aseprite': aseprite([1, 1], [layerChunk(), cel(0, [1, 1], [1, 2, 3, 255])]),
    'worker.js': `import bundle, { generator, files } from './level.yaml?bundle';
      const { fingerprint } = generator.generate(bundle, { seed: 7 });
      files.read(bundle.assets[0]).then((bytes) => postMessage([fingerprint, String.fromCharCode(...bytes.slice(1, 4))]));`,
    'main.js': `const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => (globalThis.answer = data);`,
  };

  async function expectAnswer(page, root) {
    const { fingerprint } = generate(await loadRecipe(join(root, 'level.yaml')), { seed: 7 });
    const answer = () => page.evaluate(() => globalThis.answer).catch(() => undefined);
    await expect.poll(answer, { timeout: 60_000, interval: 200 }).toEqual([fingerprint, 'PNG']);
  }

  test('gives its level and art in a build', async () => {
    const { root, config } = project(files);
    await build(config);
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const page = await openPage(program);
    await page.goto(server.resolvedUrls.local[0]);
    await expectAnswer(page, root);
  });

  test('is followed while Vite serves', async () => {
    const { root, config } = project(files);
    const server = await createServer({
      ...config,
      server: { host: '127.0.0.1', port: 0, fs: { allow: [root, ROOT] } },
    });
    await server.listen();
    onTestFinished(() => server.close());
    const page = await openPage(program);
    await page.goto(server.resolvedUrls.local[0]);
    await expectAnswer(page, root);
    writeFileSync(join(root, 'level.yaml'), recipe(5));
    await expectAnswer(page, root);
  });
});
