import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { extname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { FORMATS, writeLevel } from '../../src/formats/index.ts';
import { fromLevelCode, generate, levelCode } from '../../src/index.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { clickAt, codeOn, launch, openPage, PATIENCE, pictureOn, press, settled, startStudio } from './studio.js';

const example = (name) => loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));
const eventually = (read) => expect.poll(read, { timeout: PATIENCE });
const textOf = (page, selector) => page.locator(selector).first().innerText();

async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

describeJudge('chromium', 'the studio', (executablePath) => {
  let [browser, examples, crypt] = [];
  beforeAll(
    async () =>
      void ([browser, examples, crypt] = await Promise.all([launch(executablePath), startStudio(), example('crypt')])),
  );
  afterAll(() => Promise.all([browser?.close(), examples?.stop()]));

  async function visit(address, options) {
    const page = await openPage(browser, address, options);
    onTestFinished(async () => {
      await page.close();
      expect(page.trouble).toEqual([]);
    });
    return page;
  }
  const open = (name, more = '') => visit(`${examples.address}#recipe=${name}/${name}.yaml${more}`);

  /** A copy of an example, with its recipe changed, as the designer's own project. */
  async function openCopy(name, change = (text) => text) {
    const folder = scratch();
    cpSync(join(ROOT, 'examples', name), folder, { recursive: true });
    const path = join(folder, `${name}.yaml`);
    // The tests edit this line, so they put it there themselves.
    const text = readFileSync(path, 'utf8')
      .replace(/ {2}spread: .*\n/, '')
      .replace('kind: route', 'kind: route\n  spread: compact');
    writeFileSync(path, change(text));
    const studio = await startStudio(path);
    onTestFinished(studio.stop);
    return { folder, path, page: await visit(studio.address) };
  }

  /** Types over the first place where the editor shows a text. */
  async function retype(page, found, typed) {
    await page.locator('.cm-content').focus();
    await page.keyboard.press('Control+Home');
    await page.keyboard.press('Control+f');
    await page.keyboard.type(found);
    await press(page, 'Enter', 'Escape');
    await page.keyboard.insertText(typed);
  }

  test("shows the library's own level for each seed and option, and the address brings it back", async () => {
    const page = await open('crypt');
    expect(await codeOn(page)).toBe(levelCode(generate(crypt, { seed: 1 })));
    await press(page, ...new Array(12).fill('ArrowRight'), 'ArrowLeft');
    await page.selectOption('[name=depth]', 'deep');
    await settled(page);
    const level = generate(crypt, { seed: 12, options: { depth: 'deep' } });
    expect(await codeOn(page)).toBe(levelCode(level));

    await page.getByRole('button', { name: 'Reroll actors' }).click();
    await settled(page);
    const code = new URLSearchParams(new URL(page.url()).hash.slice(1)).get('level');
    const rerolled = fromLevelCode(crypt, code);
    expect(rerolled.pieces).toEqual(level.pieces);
    expect(rerolled.actors).not.toEqual(level.actors);
    await page.reload();
    await settled(page);
    expect([await codeOn(page), await page.inputValue('#seed'), await page.inputValue('[name=depth]')]).toEqual([
      code,
      '12',
      'deep',
    ]);

    await press(page, '3');
    expect(await textOf(page, '.card:nth-child(3)')).toContain(
      `${generate(crypt, { seed: 14, options: { depth: 'deep' } }).pieces.length} pieces`,
    );
    await page.locator('.card').nth(2).press('Enter');
    await eventually(() => codeOn(page)).toMatch(/-14\.deep$/);
  });

  test('says what was clicked and leads to the line that put it there, after a pan and a zoom too', async () => {
    const page = await open('crypt');
    const bat = generate(crypt, { seed: 1 }).actors.find(({ actor }) => actor === 'bat');
    const before = await pictureOn(page);
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, -60);
    await page.mouse.down();
    await page.mouse.move(380, 310);
    await page.mouse.up();
    await eventually(() => pictureOn(page)).not.toBe(before);
    await clickAt(page, bat.at);
    expect(await textOf(page, '.inspector')).toContain(bat.id);
    await page.locator('.causes .place').first().click();
    await eventually(() => textOf(page, '.cm-activeLine')).toMatch(/spawn:.*bat/);

    await page.getByRole('button', { name: 'Close the editor' }).click();
    await press(page, '.');
    expect(await textOf(page, '.inspector')).toMatch(/gatehouse|stair/);
    expect(await textOf(page, '.causes')).toMatch(/Section gate\s+crypt\.yaml:\d+[^]*rooms\/\w+\.tmx/);
  });

  test.each([
    ['keep', ['Sections', 'Path', 'Doors', 'Sockets', 'Collision', 'Nav', 'Locks']],
    ['survival', ['Masks', 'Resources']],
    ['planet', ['Roads', 'Sites', 'Spawners', 'Objectives']],
  ])('each overlay of %s changes the picture, and takes nothing with it', async (name, overlays) => {
    const page = await open(name);
    const first = await pictureOn(page);
    for (const overlay of overlays) {
      const box = page.getByRole('checkbox', { name: overlay });
      await box.press('Space');
      await eventually(() => pictureOn(page)).not.toBe(first);
      await box.press('Space');
      await eventually(() => pictureOn(page)).toBe(first);
    }
  });

  test.each([
    ['crypt', 'Pin section'],
    ['keep', 'Pin'],
    ['mines', 'Pin'],
  ])('pins part of %s, rerolls the rest, and saves the pins in the recipe', async (name, button) => {
    const { page, path } = await openCopy(name);
    const [written, bundle] = [readFileSync(path, 'utf8'), await loadRecipe(path)];
    const [first, firstCode] = [generate(bundle, { seed: 1 }), await codeOn(page)];
    await press(page, '.', '.', '.');
    await page.getByRole('button', { name: button, exact: true }).click();
    const heading = await textOf(page, '[aria-label=Pins] h3');
    expect([heading, await codeOn(page)]).toEqual([expect.stringMatching(/^\d+ pieces? pinned$/i), firstCode]);
    await page.getByText('Reroll the rest').click();
    await settled(page);
    const second = fromLevelCode(bundle, await codeOn(page));
    const { piece, area, turn, mirror } = first.pieces[2];
    expect(second.pins).toContainEqual(expect.objectContaining({ piece, turn, mirror }));
    expect(second.pieces.filter((each) => each.area === area)).toContainEqual(
      expect.objectContaining({ piece, turn, mirror }),
    );
    expect(second.pieces).not.toEqual(first.pieces);
    await page.reload();
    await settled(page);
    expect(await textOf(page, '[aria-label=Pins] h3')).toBe(heading);

    await page.getByText('To recipe').click();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    expect(readFileSync(path, 'utf8').replace(/ {2}pins:\n( {4}- .*\n)+/, '')).toBe(written);
    expect(generate(await loadRecipe(path), { seed: 2 }).pieces).toEqual(second.pieces);
  });

  test('has both themes, art and diagram, and a list of its keys', async () => {
    const page = await open('crypt');
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const [dark, art] = [await background(), await pictureOn(page)];
    await press(page, 't', 'v');
    expect(await pictureOn(page)).not.toBe(art);
    await page.reload();
    await settled(page);
    expect(await background()).not.toBe(dark);
    await press(page, '?');
    expect(await textOf(page, 'dialog')).toContain('Random seed');
  });

  test('completes, marks a mistake in place, redraws an edit, and saves just that edit', async () => {
    const { page, path } = await openCopy('crypt', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    const [written, first] = [readFileSync(path, 'utf8'), await codeOn(page)];
    await press(page, 'e');
    await retype(page, 'spread: compact', 'spred: compact');
    await eventually(() => textOf(page, '.problems')).toMatch(/spred[^]*spread/);
    expect([await textOf(page, '.cm-lintRange-error'), await codeOn(page)]).toEqual(['spred', first]);

    await retype(page, 'spred: compact', 'spread: ');
    await page.keyboard.type('spr');
    await page.getByRole('option', { name: 'sprawling' }).click();
    await eventually(() => codeOn(page)).not.toBe(first);
    expect(readFileSync(path, 'utf8')).toBe(written);
    await press(page, 'Control+s');
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    expect(readFileSync(path, 'utf8')).toBe(written.replace('spread: compact', 'spread: sprawling'));
    await eventually(() => codeOn(page)).toBe(levelCode(generate(await loadRecipe(path), { seed: 1 })));
  });

  test('follows saves in other editors, and never saves over one', async () => {
    const { page, path, folder } = await openCopy('crypt');
    const onDisk = async () => levelCode(generate(await loadRecipe(path), { seed: 1 }));
    const rewrite = (from, to) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
    const first = await codeOn(page);
    writeFileSync(join(folder, 'rooms/nave.tmx'), readFileSync(join(folder, 'rooms/cistern.tmx')));
    rmSync(join(folder, 'rooms/tombs.tmx'));
    await eventually(() => codeOn(page)).toBe(await onDisk());
    expect(await codeOn(page)).not.toBe(first);

    await press(page, 'e');
    await retype(page, 'spread: compact', 'spread: sprawling');
    rewrite('format: 1', 'format: 1 # theirs');
    await eventually(async () => (await page.keyboard.press('Control+Home'), textOf(page, '.cm-content'))).toContain(
      '# theirs',
    );
    await press(page, 'Control+s');
    await eventually(() => readFileSync(path, 'utf8')).toMatch(/# theirs[^]*sprawling/);

    await retype(page, '# theirs', '# mine');
    rewrite('# theirs', '# theirs again');
    await page.getByText('It will not be saved over').waitFor();
    await page.keyboard.press('Control+s');
    await eventually(() => page.trouble.join()).toContain('412');
    page.trouble.length = 0;
    expect(readFileSync(path, 'utf8')).toContain('# theirs again');
    expect((await downloadOf(page, () => page.getByText('Download mine').click())).bytes.toString()).toContain(
      '# mine',
    );
    await page.getByText('Load from disk').click();
    await eventually(() => textOf(page, '.cm-content')).toContain('# theirs again');
  });

  test('replays each step of the search, backtracks too', async () => {
    const page = await open('crypt', '&view=replay');
    const events = [];
    const level = generate(crypt, { seed: 1, watch: (event) => events.push(event) });
    expect(await textOf(page, '#steps')).toContain(`${level.pieces.length} pieces`);
    await press(page, 'Home', '.');
    expect(await textOf(page, 'output')).toContain(
      `Places ${events.find(({ type }) => type === 'place').placement.piece}`,
    );
    await press(page, 'b');
    expect(await textOf(page, 'output')).toContain(`Takes back ${events.find(({ type }) => type === 'remove').count}`);
    const step = parseInt(await textOf(page, '#steps'));
    await page.keyboard.press('Space');
    await eventually(async () => parseInt(await textOf(page, '#steps'))).toBeGreaterThan(step);
  });

  test('on failure gives the reason, and the best try with the conflict in red', async () => {
    const { page } = await openCopy('crypt', (text) => text.replace('spread: compact', 'bounds: [44, 44]'));
    expect(await textOf(page, '.failure')).toMatch(/Seed 1 gives no level[^]*best try[^]*crypt\.yaml:\d+/);
    const reds = await page.$eval('.board canvas', (canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel === 0xff5740ff).length;
    });
    expect(reds).toBeGreaterThan(50);
    expect(await page.getByRole('button', { name: 'Play', exact: true }).isDisabled()).toBe(true);
  });

  test('lists the pieces with their doors and sockets, and stages one with a cast', async () => {
    const page = await open('crypt', '&view=pieces');
    expect(await page.locator('.card').count()).toBe(crypt.recipe.pieces.length);
    await page.getByRole('searchbox').fill('lair');
    await page.locator('.card', { hasText: 'sanctum' }).click();
    expect(await textOf(page, '.detail')).toMatch(/doors\s+\d × door[^]*sockets\s+.*1 × boss/);
    await page.getByText('Open in the theatre').click();
    await page.getByLabel('bat', { exact: true }).fill('4');
    await settled(page);
    expect(await page.locator('figcaption span').allInnerTexts()).toEqual(new Array(6).fill('1 piece · 4 actors'));
    const bare = await pictureOn(page, '.thumbnail');
    await page.getByLabel('Mark places for').selectOption('skeleton');
    await settled(page);
    expect(await pictureOn(page, '.thumbnail')).not.toBe(bare);
  });

  test('sweeps, and opens a seed from the report', async () => {
    const page = await open('crypt', '&view=sweep');
    await page.getByLabel('to', { exact: true }).fill('30');
    await page.getByText('Run sweep').click();
    await settled(page);
    const report = page.frameLocator('iframe');
    expect(await report.locator('body').innerText()).toContain('Seeds 1..30');
    const figure = report.locator('figure[data-seeds]').nth(3);
    const seed = await figure.getAttribute('data-seeds');
    await figure.click();
    await report.getByText(`Open seed ${seed}`).click();
    await eventually(() => codeOn(page)).toBe(levelCode(generate(crypt, { seed })));
  });

  test('exports what the library writes, in every format, or says why it cannot', async () => {
    const written = new Set();
    for (const [name, formats] of [
      ['crypt', FORMATS],
      ['planet', ['png', 'splat', 'r16', 'heights', 'unreal', 'unity', 'godot']],
    ]) {
      const [page, bundle] = [await open(name), await example(name)];
      const level = generate(bundle, { seed: 1 });
      await press(page, 'x');
      for (const format of formats) {
        const files = await writeLevel(format, bundle, level, { files: filesOf(bundle) }).catch((error) => error);
        const click = () => page.click(`[data-format=${format}]`);
        if (files.diagnostics) {
          await click();
          await page.getByText(files.diagnostics[0].code).waitFor();
          continue;
        }
        const { name: file, bytes } = await downloadOf(page, click);
        const got = files.length > 1 ? unzipSync(bytes) : { [file]: bytes };
        expect(Object.keys(got)).toEqual(files.map(({ path }) => path));
        for (const { path, content } of files) expect(Buffer.from(content).equals(got[path]), path).toBe(true);
        written.add(format);
      }
    }
    expect([...written].sort()).toEqual([...FORMATS].sort());
  });

  test("keeps a modder's names as text, and their recipe away from files outside the project", async () => {
    const name = '<img src=a onerror=document.title=1>';
    const { page, path } = await openCopy('crypt', (text) => text.replace('id: gate', `id: gate, data: '${name}'`));
    await press(page, '.');
    expect(await textOf(page, '.inspector')).toContain(name);
    await page.fill('#seed', name);
    await press(page, 'Enter', 'x');
    expect([await textOf(page, 'dialog h2'), await page.title()]).toEqual([
      `Export seed ${name}`,
      'crypt · Levelwright',
    ]);
    await press(page, 'Escape');
    const outside = join(scratch({ 'kit.yaml': 'the secret' }), 'kit.yaml');
    writeFileSync(path, readFileSync(path, 'utf8').replace('rooms/*.tmx', outside));
    await page.getByText('outside the project').waitFor();
    expect(await textOf(page, 'body')).not.toContain('the secret');
    expect(page.trouble.splice(0).filter((text) => !text.includes('403'))).toEqual([]);
  });

  test('as a static site, offers the examples and edits them in the page', async () => {
    const site = scratch();
    expect(spawnSync(process.execPath, [join(ROOT, 'scripts/site.mjs'), join(site, 'docs')]).status).toBe(0);
    const types = { '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
    const host = createServer(({ url }, response) => {
      const path = decodeURIComponent(url).replace(/\/$/, '/index.html');
      response.setHeader('Content-Type', types[extname(path)] ?? 'text/html').end(readFileSync(join(site, path)));
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => host.close().closeAllConnections());
    const page = await visit(`http://127.0.0.1:${host.address().port}/docs/#recipe=mines/mines.yaml`);
    await page.getByLabel('All examples').click();
    await page.locator('.card', { hasText: 'crypt' }).click();
    await eventually(() => codeOn(page)).toBe(levelCode(generate(crypt, { seed: 1 })));
    await press(page, 'e');
    await retype(page, 'spread: compact', 'spread: sprawling');
    expect((await downloadOf(page, () => page.keyboard.press('Control+s'))).bytes.toString()).toContain(
      'spread: sprawling',
    );
  });
});
