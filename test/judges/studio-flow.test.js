// Building a level with the mouse, and looking into what was made.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { generate, parseLevel, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { openFolder } from '../../src/node/studio/folder.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { wayTo } from '../studio/pilot.js';
import { play, walkAlong } from './studio-player.js';
import {
  click,
  clickAt,
  downloadOf,
  eventually,
  example,
  pictureOn,
  press,
  recipeFile,
  settled,
  textOf,
  useStudio,
} from './studio.js';

const node = (id) => `.node[aria-label="${id}"]`;

async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

/** To another element, or by so many pixels. */
async function drag(page, from, to) {
  const [x, y] = await middleOf(page, from);
  const end = typeof to === 'string' ? await middleOf(page, to) : [x + to[0], y + to[1]];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 2 });
  await page.mouse.up();
  await settled(page);
}

const labelsOf = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.getAttribute('aria-label')));

describeJudge('chromium', 'the studio', (executablePath) => {
  const { open, serve, visit } = useStudio(executablePath, { width: 1200, height: 720 });

  async function visitFolder(folder) {
    const studio = await serveStudio(await openFolder(folder));
    onTestFinished(studio.close);
    return visit(studio.address);
  }

  test('builds a graph with a loop and a lock from bare rooms by mouse, and plays and exports it', async () => {
    const folder = scratch();
    cpSync(join(ROOT, 'examples/crypt'), folder, { recursive: true, filter: (path) => !path.endsWith('.yaml') });
    const before = readdirSync(folder);
    const page = await visitFolder(folder);
    await click(page, 'Flow');

    await drag(page, node('start'), node('rooms'));
    expect(await labelsOf(page, '.node.section')).toEqual(['rooms', 'start', 'goal']);
    await click(page, 'Undo');
    await page.click(node('rooms'));
    for (let fewer = 0; fewer < 4; fewer++) await click(page, 'Lower Pieces');
    await page.click('.node.branch');
    await click(page, 'Remove');
    await click(page, 'Turn into a graph');

    await click(page, 'Add a room');
    expect(await labelsOf(page, '.blamed')).toEqual(['start', 'room']);
    await click(page, 'Undo');
    // The board grows when the fault is gone.
    await eventually(() => textOf(page, '.status .state')).toBe('Verified');
    await settled(page);
    await drag(page, `${node('rooms')} .port`, [0, 130]);
    await drag(page, `${node('room')} .port`, node('rooms-2'));
    await page.mouse.click(...(await middleOf(page, '.link[aria-label$="to goal"] .line')));
    await page.getByLabel('Locked').click();
    await settled(page);
    await drag(page, '.lock .badge', node('room'));
    expect(await textOf(page, '.status .state')).toBe('Verified');

    expect(readdirSync(folder)).toEqual(before);
    await click(page, 'Save as level.yaml');
    await eventually(() => page.locator('.banner').count()).toBe(0);
    expect(readFileSync(join(folder, 'level.yaml'), 'utf8')).toContain('# Going by names, solid is');

    await click(page, 'Export');
    const { bytes } = await downloadOf(page, () => page.click('[data-format=json]'));
    await click(page, 'Close');
    const [bundle, level] = [await loadRecipe(join(folder, 'level.yaml')), parseLevel(bytes.toString())];
    expect(level.fingerprint).toBe(generate(bundle, { seed: 1 }).fingerprint);
    expect(verify(bundle, level)).toEqual([]);
    expect(level.links.length - level.pieces.length + 1).toBe(1);
    const key = level.actors.find(({ opens }) => opens === 'iron');
    expect(level.pieces[key.in].area).toBe('room');
    expect(wayTo(bundle, level, level.start, level.goal, [])).toBeUndefined();

    await play(page);
    await walkAlong(page, wayTo(bundle, level, level.start, key.at, []));
    await walkAlong(page, wayTo(bundle, level, key.at, level.goal));
    expect(await page.innerText('.ending')).toContain('Goal reached');
  });

  test('saves a guess over no recipe that has appeared meanwhile', async () => {
    const folder = scratch({ 'rooms.txt': 'hall\n##+##\n#...#\n+...+\n#...#\n##+##\n' });
    const page = await visitFolder(folder);
    writeFileSync(join(folder, 'level.yaml'), '\n# theirs\n');
    page.refusal = 412;
    await press(page, 'Control+s');
    await eventually(() => page.trouble.join()).toContain('412');
    await page.getByText('It will not be saved over').waitFor();
    expect(readFileSync(join(folder, 'level.yaml'), 'utf8')).toBe('\n# theirs\n');
  });

  test('tells of missing art once, and saves a name that is still being typed', async () => {
    const folder = scratch();
    cpSync(join(ROOT, 'examples/crypt'), folder, { recursive: true, filter: (path) => !/\.(yaml|png)$/.test(path) });
    const page = await visitFolder(folder);
    expect(await textOf(page, '.notice')).toContain('The art cannot be drawn');
    await click(page, 'Dismiss');
    await click(page, 'Flow');
    await page.click(node('rooms'));
    await page.getByLabel('Name', { exact: true }).fill('cellars');
    await press(page, 'Control+s');
    await page.getByRole('button', { name: 'Saved' }).waitFor();
    expect(readFileSync(join(folder, 'level.yaml'), 'utf8')).toContain('id: cellars');
    expect(await page.locator('.notice').count()).toBe(0);
  });

  test('shows what a door meets, and makes a tile solid by a click', async () => {
    const page = await open('crypt', '&view=pieces&piece=cistern');
    const chip = page.locator('.detail .chip').first();
    await chip.click();
    expect(`meets ${await page.locator('.card.mate').count()}`).toBe(await chip.locator('span').innerText());
    await click(page, 'Solid');
    const picture = await pictureOn(page);
    await clickAt(page, [7.5, 6.5]);
    await settled(page);
    expect(await textOf(page, '.notice')).toMatch(/tile \d+ is now solid/);
    expect(await pictureOn(page)).not.toBe(picture);
    await click(page, 'Undo');
    expect(await pictureOn(page)).toBe(picture);
  });

  test("a click sets a module's door, and shows what it meets", async () => {
    const boxes = [
      [
        [-3, -2, 0],
        [3, 2, 3],
      ],
    ];
    const pieces = [
      { id: 'hall', boxes, doors: [{ at: [3, 0], facing: 'east', width: 2 }] },
      { id: 'nook', boxes, doors: [{ at: [0, -2], facing: 'north', width: 2 }] },
    ];
    const page = await serve(recipeFile({ pieces, layout: { kind: 'route', sections: [{ id: 'a', pieces: 1 }] } }));
    const chips = async () => (await settled(page), page.locator('.detail .chip').allTextContents());
    await click(page, 'Pieces');
    await page.locator('.card', { hasText: 'hall' }).click();
    await click(page, 'Door');
    await clickAt(page, [4.1, 3.8]);
    expect(await chips()).toEqual(['east meets nothing', 'south meets 1']);
    await clickAt(page, [5.9, 2]);
    expect(await chips()).toEqual(['south meets 1']);
    await click(page, 'Look');
    await clickAt(page, [4, 4]);
    expect(await page.locator('.card.mate b').allInnerTexts()).toEqual(['nook']);
  });

  test.each([
    ['bunker', 'bend', /mesh of modules\.glb/, /empties called door in modules\.glb/],
    ['cave-trek', 'basin', /rock is drawn in chunks\/hall\/basin\.svg/, /layer doors, of chunks\/hall\/basin\.svg/],
  ])('shows what a door of the %s meets, and says where its %s is changed', async (name, piece, solid, doors) => {
    const page = await open(name, `&view=pieces&piece=${piece}`);
    const chip = page.locator('.detail .chip').first();
    await chip.click();
    expect(`meets ${await page.locator('.card.mate').count()}`).toBe(await chip.locator('span').innerText());
    for (const [tool, reason] of Object.entries({ Solid: solid, Door: doors })) {
      await click(page, tool);
      await clickAt(page, [2, 2]);
      expect(await textOf(page, '.notice')).toMatch(reason);
    }
    expect(await page.locator('.top .dot').count()).toBe(0);
  });

  test('steps through floors, on the map and in 3D', async () => {
    const [page, bundle] = await Promise.all([open('donjon'), example('donjon')]);
    const [{ at }] = generate(bundle, { seed: 1 }).portals;
    const floor = () => page.locator('[aria-label=Floors] h3').textContent();
    await clickAt(page, at);
    await click(page, 'Go through');
    expect(await floor()).toBe('Floor 2 of 3');
    await click(page, '3D');
    const triangles = () => page.$eval('canvas[role=img]', ({ dataset }) => Number(dataset.triangles));
    const second = await triangles();
    await click(page, 'Next floor');
    expect([await floor(), second > 0, (await triangles()) === second]).toEqual(['Floor 3 of 3', true, false]);
    await eventually(() => page.url()).toMatch(/floor=\w+\/\w+/);
  });
});
