// The studio loses nothing and tells no untruth: pins, edits, saving and the address.
import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fromLevelCode, generate, keeping, levelCode } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { describeJudge, scratch } from '../helpers.js';
import { click, clickAt, codeOn, eventually, example, press, retype, settled, textOf, useStudio } from './studio.js';

const CELLAR = `format: 1
options: { size: [small, large] }
pieces:
  - { id: room, map: ['###+###', '#.....#', '+.....+', '#.....#', '###+###'] }
actors: { rat: {} }
layout:
  kind: route
  sections:
    - id: cellar
      pieces: { by: size, cases: { small: 6, large: 9 } }
      spawn: { rat: 4 }
`;
const cellar = () => join(scratch({ 'level.yaml': CELLAR }), 'level.yaml');

const crypt = await example('crypt');
const button = (page, name) => page.getByRole('button', { name, exact: true });
const pinsOn = async (page) => (await page.locator('[aria-label=Pins] h3').allTextContents()).join();
const choose = (page, piece) => press(page, 'Escape', ...new Array(piece + 1).fill('.'));
const fingerprintOn = async (page) => (await codeOn(page)).split('-')[2];

async function reload(page) {
  await settled(page);
  await page.reload();
  await settled(page);
}

describeJudge('chromium', 'keeping work in the studio', (executablePath) => {
  const { visit, open, serve, openCopy } = useStudio(executablePath, { width: 1280, height: 640 });

  test('pins outlast a reload, bind no reroll once unpinned, and do not come back', async () => {
    const page = await open('crypt');
    const first = await codeOn(page);
    await choose(page, 6);
    await press(page, 'k');
    await reload(page);
    expect([await pinsOn(page), await codeOn(page)]).toEqual(['1 piece pinned', first]);
    await choose(page, 6);
    await press(page, 'k');
    expect(await pinsOn(page)).toBe('');

    await press(page, 'k', 'ArrowRight');
    await reload(page);
    const second = await codeOn(page);
    expect([await pinsOn(page), fromLevelCode(crypt, second).pins.length]).toEqual(['1 piece pinned', 1]);
    await click(page, 'Unpin all');
    await reload(page);
    expect([await pinsOn(page), await codeOn(page)]).toEqual(['', second]);
    expect(await textOf(page, '.banner')).toContain('Without them, seed 2 may give another');
    await click(page, 'Reroll layout');
    expect(await codeOn(page)).not.toContain('-pin.');
    expect(await page.locator('.banner').count()).toBe(0);
    await page.goBack();
    await click(page, 'Show that level');
    expect(await codeOn(page)).toBe(levelCode(generate(crypt, { seed: 2 })));
  });

  test('a module, its cap and then another module are all kept', async () => {
    const [page, bunker] = await Promise.all([open('bunker'), example('bunker')]);
    const first = generate(bunker, { seed: 1 });
    const { from, to: cap } = first.links.find(({ to }) => first.pieces[to].role === 'cap');
    const chosen = [from, cap, first.path.findLast((index) => index !== from)];
    for (const index of chosen) {
      await choose(page, index);
      await press(page, 'k');
    }
    expect(await pinsOn(page)).toBe('3 pieces pinned');
    await press(page, 'ArrowRight');
    const second = fromLevelCode(bunker, await codeOn(page));
    expect(second.pins).toEqual(keeping(bunker, first, { pieces: chosen }).pins);
    expect([second.seed, await pinsOn(page)]).toEqual(['2', '3 pieces pinned']);
  });

  test('pins outlast a reload on a seed that fails, and a replay of it says why', async () => {
    const page = await serve(cellar());
    await page.selectOption('[name=size]', 'large');
    await settled(page);
    await choose(page, 8);
    await press(page, 'k');
    await page.selectOption('[name=size]', 'small');
    await reload(page);
    expect([await textOf(page, '.failure'), await pinsOn(page)]).toEqual([expect.stringContaining('pin'), 'Pins']);
    await press(page, '4');
    expect(await textOf(page, '.failure')).toMatch(/Seed 1 gives no level[^]*pin/);
    await click(page, 'Unpin all');
    expect(await codeOn(page)).toMatch(/-1\.small$/);
  });

  test('writing pins leaves the level on show, and undoing it gives them back', async () => {
    const { page, path } = await openCopy('crypt');
    const [first, bundle] = [await codeOn(page), await loadRecipe(path)];
    const level = generate(bundle, { seed: 1 });
    const movesTheRest = (piece) =>
      generate(bundle, { ...keeping(bundle, level, { pieces: [piece] }), seed: 1 }).fingerprint !== level.fingerprint;
    await choose(page, level.path.find(movesTheRest));
    await press(page, 'k');
    await click(page, 'To recipe');
    await page.getByText('the level that you pinned from').waitFor();
    await settled(page);
    expect([await pinsOn(page), await codeOn(page)]).toEqual(['', first]);
    await click(page, 'Close the editor');
    await press(page, 'Control+z');
    expect([await pinsOn(page), await codeOn(page)]).toEqual(['1 piece pinned', first]);
    expect(await page.locator('.top .dot, .banner').count()).toBe(0);
    await press(page, 'Control+Shift+z');
    await press(page, 'Control+s');
    await page.locator('.top .dot').waitFor({ state: 'detached' });
    await press(page, 'x');
    expect(await textOf(page, 'dialog')).toContain('the level that you pinned from');
    expect([await textOf(page, '#code s'), await page.locator('#code').isDisabled()]).toEqual([first, true]);
    await click(page, 'Close');
    await click(page, 'Show that level');
    const saved = levelCode(generate(await loadRecipe(path), { seed: 1 }));
    expect([await pinsOn(page), await codeOn(page)]).toEqual(['', saved]);
  });

  test("a planet's pinned sites are saved with the land that they stand on", async () => {
    const { page, path } = await openCopy('planet');
    const sites = generate(await loadRecipe(path), { seed: 1 }).sites.slice(0, 2);
    for (const { at } of sites) {
      await clickAt(page, at);
      await click(page, 'Pin site');
    }
    expect(await pinsOn(page)).toBe('2 sites pinned');
    await page.fill('#seed', '11');
    await settled(page);
    const shown = await fingerprintOn(page);
    await click(page, 'To recipe');
    await click(page, 'Save');
    await button(page, 'Saved').waitFor();
    const level = generate(await loadRecipe(path), { seed: 11 });
    expect([level.fingerprint.slice(0, 6), await codeOn(page)]).toEqual([shown, levelCode(level)]);
    for (const { at } of sites) expect(level.sites.map((site) => site.at.slice(0, 2))).toContainEqual(at.slice(0, 2));
  });

  test('saved pins give the command line the level on show, with the seeds that they rest on', async () => {
    const { page, path } = await openCopy('survival', (text) => text.replace('[5, 4, 6', '[4, 5, 6'));
    await choose(page, 2);
    await press(page, 'k', 'ArrowRight');
    const shown = await fingerprintOn(page);
    await click(page, 'To recipe');
    await click(page, 'Save');
    await button(page, 'Saved').waitFor();
    const level = generate(await loadRecipe(path), { seed: 2 });
    expect([level.fingerprint.slice(0, 6), await codeOn(page)]).toEqual([shown, levelCode(level)]);
  });

  test('Tab indents or completes; undo takes out my edit alone; trouble shows with the editor closed', async () => {
    const path = cellar();
    const page = await serve(path);
    const [onDisk, shown] = [() => readFileSync(path, 'utf8'), () => textOf(page, '.cm-content')];
    await press(page, 'e');
    await retype(page, 'kind: route', 'kind: route\n');
    await page.keyboard.press('Tab');
    await page.keyboard.type('spre');
    await page.getByRole('option', { name: 'spread' }).waitFor();
    // A list that has only just opened takes no key.
    await settled(page);
    await page.keyboard.press('Tab');
    await page.keyboard.insertText('compact');
    await press(page, 'Control+s');
    await eventually(onDisk).toContain('kind: route\n  spread: compact\n');

    const saved = onDisk();
    await retype(page, 'rat: 4', 'rat: 5');
    writeFileSync(path, `# theirs\n${saved}`);
    await eventually(shown).toContain('# theirs');
    await press(page, 'Control+z');
    expect(await shown()).toMatch(/# theirs[^]*rat: 4/);

    await retype(page, 'rat: 4', 'rat: 6');
    await click(page, 'Close the editor');
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await eventually(() => textOf(page, '#facts')).toContain('6 actors');
    expect(await page.locator('#code').isDisabled()).toBe(true);
    await click(page, 'Save and copy the code');
    await page.getByText('The level code is copied').waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(fromLevelCode(await loadRecipe(path), copied).actors).toHaveLength(6);

    await press(page, 'Control+z');
    writeFileSync(path, onDisk().replace('rat: 6', 'rat: 7'));
    await page.getByText('It will not be saved over').waitFor();
    await click(page, 'Load from disk');
    await press(page, 'e');
    renameSync(path, `${path}.old`);
    await button(page, 'Not on disk').waitFor();
    await eventually(() => textOf(page, '.state')).toBe('1 problem');
    renameSync(`${path}.old`, path);
    await eventually(() => textOf(page, '.state')).toBe('Verified');
    await eventually(() => page.locator('.banner').count()).toBe(0);
  });

  test('with seven tabs open it saves, and all follow the disk after the first is closed', async () => {
    const path = cellar();
    const first = await serve(path);
    const tabs = [];
    while (tabs.length < 6) {
      tabs.push(await first.context().newPage());
      await tabs.at(-1).goto(first.url());
    }
    const last = tabs.at(-1);
    await settled(last);
    await press(last, 'e');
    await retype(last, 'rat: 4', 'rat: 5');
    await press(last, 'Control+s');
    await eventually(() => textOf(first, '#facts')).toContain('5 actors');
    await first.close();
    writeFileSync(path, CELLAR.replace('rat: 4', 'rat: 2'));
    for (const tab of tabs) await eventually(() => textOf(tab, '#facts')).toContain('2 actors');
  });

  test('takes a pasted code, refuses a mistyped one, and goes back', async () => {
    const page = await open('crypt');
    const [first, wanted] = [await codeOn(page), levelCode(generate(crypt, { seed: 77, options: { depth: 'short' } }))];
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.evaluate((text) => navigator.clipboard.writeText(text), `--code ${wanted}\n`);
    await press(page, 'Control+v');
    expect(await codeOn(page)).toBe(wanted);
    await press(page, '6');
    await page.goBack();
    await settled(page);
    expect([await textOf(page, 'nav [aria-pressed=true]'), await codeOn(page)]).toEqual(['Map', wanted]);
    await page.goBack();
    await eventually(() => codeOn(page)).toBe(first);

    await open('crypt', `&level=${wanted.replace('-77.', '-78.')}`);
    expect(await textOf(page, '.failure')).toMatch(/code gives no level[^]*typing mistake/);
    expect(await page.locator('#code, .board').count()).toBe(0);
  });

  test('a bookmark brings its level back after the studio was started again', async () => {
    const recipe = cellar();
    let studio = await serveStudio({ recipe });
    onTestFinished(() => studio.close());
    const page = await visit(`${studio.address}#seed=9`);
    const [bookmark, code] = [page.url(), await codeOn(page)];
    await page.goto('about:blank');
    await studio.close();
    studio = await serveStudio({ recipe });
    page.refusal = 403;
    await page.goto(bookmark);
    await page.getByText('The studio was started again').waitFor();
    await (await page.context().newPage()).goto(studio.address);
    await page.bringToFront();
    await eventually(() => page.url()).toContain(studio.address);
    expect(await codeOn(page)).toBe(code);
  });

  describeJudge('tiled', 'with Tiled', (tiled) => {
    test('follows a room that Tiled itself writes over', async () => {
      const { page, path, folder } = await openCopy('crypt');
      const first = await codeOn(page);
      // An export goes through the same writer as Save does, and likewise takes the old file's place by a rename.
      const words = ['--export-map', 'tmx', ...['cistern', 'nave'].map((name) => join(folder, `rooms/${name}.tmx`))];
      const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', XDG_CONFIG_HOME: scratch() };
      const { status, stderr } = spawnSync(tiled, words, { env, encoding: 'utf8' });
      expect(status, stderr).toBe(0);
      const saved = levelCode(generate(await loadRecipe(path), { seed: 1 }));
      expect(saved).not.toBe(first);
      await eventually(() => codeOn(page)).toBe(saved);
    });
  });
});
