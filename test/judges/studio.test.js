import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { extname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { FORMATS, writeLevel } from '../../src/formats/index.ts';
import { fromLevelCode, generate, generateMission, levelCode } from '../../src/index.ts';
import { filesOf, loadCampaign, loadRecipe, saveBundle } from '../../src/node/index.ts';
import { describeJudge, ROOT, scratch, seeds } from '../helpers.js';
import {
  clickAt,
  codeOn,
  downloadOf,
  eventually,
  example,
  pictureOn,
  press,
  recipeFile,
  retype,
  settled,
  textOf,
  useStudio,
} from './studio.js';

const crypt = await example('crypt');

describeJudge('chromium', 'the studio', (executablePath) => {
  const { visit, open, serve, openCopy } = useStudio(executablePath, { width: 1024, height: 520 });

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
    await settled(page);
    expect(await pictureOn(page)).not.toBe(before);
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
    ['keep', '', ['Sections', 'Path', 'Doors', 'Sockets', 'Collision', 'Nav', 'Locks']],
    ['survival', '&set.size=4', ['Masks', 'Resources']],
    ['planet', '', ['Roads', 'Sites', 'Spawners', 'Objectives']],
  ])('each overlay of %s changes the picture, and takes nothing with it', async (name, options, overlays) => {
    const page = await open(name, options);
    const first = await pictureOn(page);
    for (const overlay of overlays) {
      const box = page.getByRole('checkbox', { name: overlay });
      await box.press('Space');
      await settled(page);
      expect(await pictureOn(page), overlay).not.toBe(first);
      await press(page, 'Space');
      expect(await pictureOn(page), overlay).toBe(first);
    }
  });

  /** Pins the third piece, rerolls the rest, and gives the new level. */
  async function pinAndReroll(page, bundle, button) {
    const [first, firstCode] = [generate(bundle, { seed: 1 }), await codeOn(page)];
    await press(page, 'Escape', '.', '.', '.');
    await page.getByRole('button', { name: button, exact: true }).click();
    expect([await textOf(page, '[aria-label=Pins] h3'), await codeOn(page)]).toEqual([
      expect.stringMatching(/^\d+ pieces? pinned$/i),
      firstCode,
    ]);
    await page.getByText('Reroll the rest').click();
    await settled(page);
    const second = fromLevelCode(bundle, await codeOn(page));
    const { piece, area, turn, mirror } = first.pieces[2];
    const same = expect.objectContaining({ piece, turn, mirror });
    expect(second.pins).toContainEqual(same);
    expect(second.pieces.filter((each) => each.area === area)).toContainEqual(same);
    expect(second.pieces).not.toEqual(first.pieces);
    return second;
  }

  test.each(['keep', 'mines'])('pins a piece of %s, and rerolls the rest', async (name) => {
    await pinAndReroll(await open(name), await example(name), 'Pin');
  });

  test('pins a section, keeps it through a reload, and saves the pins in the recipe', async () => {
    const { page, path } = await openCopy('crypt');
    const written = readFileSync(path, 'utf8');
    const second = await pinAndReroll(page, await loadRecipe(path), 'Pin section');
    const heading = await textOf(page, '[aria-label=Pins] h3');
    await page.reload();
    await settled(page);
    expect(await textOf(page, '[aria-label=Pins] h3')).toBe(heading);

    await page.getByText('To recipe').click();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    expect(readFileSync(path, 'utf8').replace(/ {2}pins:\n( {4}- .*\n)+/, '')).toBe(written);
    expect(generate(await loadRecipe(path), { seed: 2 }).pieces).toEqual(second.pieces);
  });

  test("steps through a campaign's missions, and the address brings one back", async () => {
    const campaign = await loadCampaign(join(ROOT, 'examples/campaign/campaign.yaml'));
    const codeOf = (mission) => levelCode(generateMission(campaign, { seed: 2, options: { length: 'long' }, mission }));
    const page = await open('campaign', '&set.length=long');
    await press(page, 'ArrowRight', ']', ']', '[');
    const { hash } = new URL(page.url());
    expect(await codeOn(page)).toBe(codeOf(2));
    await press(page, '3');
    await page.locator('.card').nth(4).click();
    await settled(page);
    expect(await codeOn(page)).toBe(codeOf(5));
    await page.evaluate((wanted) => (location.hash = wanted), hash);
    await settled(page);
    expect(await codeOn(page)).toBe(codeOf(2));
  });

  test('shows a bundle, with the art that was copied beside it', async () => {
    const path = join(scratch(), 'crypt.json');
    await saveBundle(crypt, path);
    const page = await serve(path);
    expect(await codeOn(page)).toBe(levelCode(generate(crypt, { seed: 1 })));
    expect(await pictureOn(page)).toBe(await pictureOn(await open('crypt')));
  });

  test('has both themes, art and diagram, and a list of its keys', async () => {
    const page = await visit('#recipe=mines/mines.yaml');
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
    page.refusal = 412;
    await page.keyboard.press('Control+s');
    await eventually(() => page.trouble.join()).toContain('412');
    expect(readFileSync(path, 'utf8')).toContain('# theirs again');
    expect((await downloadOf(page, () => page.getByText('Download mine').click())).bytes.toString()).toContain(
      '# mine',
    );
    await page.getByText('Load from disk').click();
    await eventually(() => textOf(page, '.cm-content')).toContain('# theirs again');

    await retype(page, '# theirs again', '# mine again');
    rmSync(path);
    await page.keyboard.press('Control+s');
    await page.getByText('is no longer on disk').waitFor();
    expect((await downloadOf(page, () => page.getByText('Download mine').click())).bytes.toString()).toContain(
      '# mine again',
    );
  });

  test('replays each step of the search, backtracks too', async () => {
    function eventsOf(seed) {
      const events = [];
      generate(crypt, { seed, watch: (event) => events.push(event) });
      return events;
    }
    const seed = seeds(50).find(
      (each) =>
        eventsOf(each).find(({ type }, i) => type === 'remove' || (type === 'restart' && i > 1))?.type === 'remove',
    );
    const [events, level] = [eventsOf(seed), generate(crypt, { seed })];
    const page = await open('crypt', `&view=replay&seed=${seed}`);
    expect(await textOf(page, '#steps')).toContain(`${level.pieces.length} pieces`);
    await press(page, 'Home');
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
    // Straight pieces cannot make a ring.
    const pieces = [{ id: 'pipe', map: ['#####', '+...+', '#####'], turn: true }];
    const links = ['ab', 'bc', 'cd', 'da'].map((pair) => [...pair]);
    const page = await serve(
      recipeFile({ pieces, layout: { kind: 'graph', rooms: { a: {}, b: {}, c: {}, d: {} }, links } }),
    );
    expect(await textOf(page, '.failure')).toMatch(/Seed 1 gives no level[^]*best try[^]*level\.yaml:\d+/);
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

  test('sweeps, opens a seed from the report, and reports what it has when stopped', async () => {
    const page = await open('crypt', '&view=sweep');
    await page.getByLabel('to', { exact: true }).fill('12');
    await page.getByText('Run sweep').click();
    await settled(page);
    const report = page.frameLocator('iframe');
    await report.getByText('Seeds 1..12').waitFor();
    const figure = report.locator('figure[data-seeds]').nth(3);
    const seed = await figure.getAttribute('data-seeds');
    await figure.click();
    await report.getByText(`Open seed ${seed}`).click();
    await page.locator('.board').waitFor();
    await eventually(() => codeOn(page)).toBe(levelCode(generate(crypt, { seed })));

    await press(page, '7');
    expect(await report.getByText(`Open seed ${seed}`).count()).toBe(1);
    await page.getByLabel('to', { exact: true }).fill('999999999');
    await page.getByText('Run sweep').click();
    await page.getByText(/^[1-9]\d* of 999,999,999/).waitFor();
    await page.getByRole('button', { name: 'Stop' }).click();
    await report.getByText('What do I typically get?').waitFor();
  });

  test('exports what the library writes, in every format, and offers none that cannot hold the level', async () => {
    const written = new Set();
    const land = recipeFile({ layout: { kind: 'terrain', size: 64 } });
    for (const [page, bundle] of [
      [await open('crypt'), crypt],
      [await serve(land), await loadRecipe(land)],
    ]) {
      const level = generate(bundle, { seed: 1 });
      await press(page, 'x');
      for (const format of FORMATS.filter((each) => !written.has(each))) {
        const files = await writeLevel(format, bundle, level, { files: filesOf(bundle) }).catch((error) => error);
        const click = () => page.click(`[data-format=${format}]`);
        if (files.diagnostics) {
          expect(await page.locator(`[data-format=${format}]`).count(), format).toBe(0);
          continue;
        }
        const { name: file, bytes } = await downloadOf(page, click);
        const got = files.length > 1 ? unzipSync(bytes) : { [file]: bytes };
        expect(Object.keys(got)).toEqual(files.map(({ path }) => path));
        for (const { path, content } of files) expect(Buffer.from(content).equals(got[path]), path).toBe(true);
        written.add(format);
      }
      await press(page, 'Escape');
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
    page.refusal = 403;
    const outside = join(scratch({ 'kit.yaml': 'the secret' }), 'kit.yaml');
    writeFileSync(path, readFileSync(path, 'utf8').replace('rooms/*.tmx', outside));
    await page.getByText('outside the project').waitFor();
    expect(await textOf(page, 'body')).not.toContain('the secret');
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
    // The first page paints every example that it lists, and two are enough.
    const listing = join(site, 'docs/project.json');
    const { recipes, ...project } = JSON.parse(readFileSync(listing, 'utf8'));
    expect(recipes.map(({ path }) => path)).toContain('planet/planet.yaml');
    writeFileSync(
      listing,
      JSON.stringify({ ...project, recipes: recipes.filter(({ path }) => /crypt|mines/.test(path)) }),
    );
    const page = await visit(`http://127.0.0.1:${host.address().port}/docs/`);
    await page.locator('.card', { hasText: 'crypt' }).click();
    await eventually(() => codeOn(page)).toBe(levelCode(generate(crypt, { seed: 1 })));
    await press(page, 'e');
    await retype(page, 'format: 1', 'format: 1 # mine');
    expect((await downloadOf(page, () => page.keyboard.press('Control+s'))).bytes.toString()).toContain('# mine');

    // Any recipe of the site opens by its address, listed or not.
    const other = await visit(`${page.url().split('#')[0]}#recipe=phaser-game/level.yaml&edit&play`);
    await other.locator('.hud').waitFor();
    expect(await textOf(other, '.cm-content')).toContain('extends: ../crypt/crypt.yaml');
  });
});
