// Each view shows what is true now, fits its window, and leaves the keys where a designer expects them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { decodeImage } from '../../src/formats/png/decode.ts';
import { describeJudge, scratch } from '../helpers.js';
import { click, eventually, press, recipeFile, settled, textOf, useStudio } from './studio.js';

const ROOM = { id: 'room', map: ['###+###', '#.....#', '+.....+', '#.....#', '###+###'] };
const rooms = (more) => ({
  options: { size: ['small', 'large'] },
  pieces: [ROOM],
  layout: { kind: 'route', sections: [{ id: 'main', pieces: { by: 'size', cases: { small: 2, large: 60 } } }] },
  ...more,
});

describeJudge('chromium', "the studio's views", (executablePath) => {
  const viewport = { width: 1280, height: 640 };
  const { open, serve } = useStudio(executablePath, viewport);

  test("the theatre's cast outlasts a reload, and stays with its recipe", async () => {
    const page = await open('mines', '&view=theatre');
    await page.getByLabel('On stage').selectOption('piece gallery');
    await page.getByLabel('bat', { exact: true }).fill('2');
    await settled(page);
    const counts = () => page.locator('figcaption span').allInnerTexts();
    const before = await counts();
    await page.reload();
    await settled(page);
    expect([await counts(), await page.getByLabel('bat', { exact: true }).inputValue()]).toEqual([before, '2']);
    await page.getByLabel('Example', { exact: true }).selectOption('crypt/crypt.yaml');
    await page.getByRole('button', { name: 'Theatre' }).click();
    expect(await page.getByLabel('bat', { exact: true }).inputValue()).toBe('');
  });

  test('keys go to the page after a click, and to a control that was reached by Tab', async () => {
    const page = await open('crypt');
    const seed = () => page.inputValue('#seed');
    await page.getByRole('button', { name: 'Next seed' }).click();
    await press(page, 'Space');
    expect(await seed()).toBe('2');
    await page.click('[name=depth]');
    await press(page, 'Enter', 'ArrowRight');
    expect([await seed(), await page.inputValue('[name=depth]')]).toEqual(['3', 'normal']);
    await page.click('#seed');
    await press(page, 'Tab', 'Space');
    expect(await seed()).toBe('4');

    await open('campaign');
    await page.dispatchEvent('body', 'keydown', { key: ']', ctrlKey: true, altKey: true });
    await eventually(() => page.inputValue('#mission')).toBe('2');
  });

  test.each([1280, 900])(
    'at %i pixels with the editor open, no view overflows and the sidebar stays',
    async (width) => {
      const page = await open('crypt', '&edit&piece=sanctum');
      onTestFinished(async () => {
        await page.setViewportSize(viewport);
        await page.getByRole('button', { name: 'Close the editor' }).click();
      });
      await page.setViewportSize({ ...viewport, width });
      for (const name of ['Map', 'Seeds', 'Replay', 'Theatre', 'Pieces', 'Sweep', 'Flow']) {
        await page.getByRole('navigation').getByText(name).click();
        await settled(page);
        const overflowing = await page.$$eval(
          '.top, .view, .view :is(.bar, .transport, .cards, .detail > div)',
          (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map(({ className }) => className),
        );
        expect([overflowing, await page.locator('#seed').isVisible()], name).toEqual([[], true]);
      }
    },
  );

  test('a report outlasts a double click, takes the theme, passes keys on, and says when it is out of date', async () => {
    const path = recipeFile(rooms());
    const page = await serve(path);
    const rewrite = (more) =>
      writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...more }));
    await press(page, '7');
    await page.getByLabel('to', { exact: true }).fill('12');
    await page.getByText('Run sweep').dblclick();
    const report = page.frameLocator('iframe');
    await report.getByText('of 12 seeds gave a verified level').click();
    const background = () => report.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor);
    expect(await background()).toBe('rgb(20, 22, 29)');
    const scrolled = await report.locator('body').evaluate(() => (scrollTo(0, 200), scrollY));
    await press(page, 't');
    await eventually(background).toBe('rgb(246, 247, 250)');
    await press(page, '1');
    await page.locator('.board').waitFor();
    expect(await page.evaluate(() => document.hasFocus() && document.activeElement.tagName)).toBe('BODY');
    await press(page, '7');
    expect([scrolled, await report.locator('body').evaluate(() => scrollY)]).toEqual([200, 200]);

    await page.selectOption('[name=size]', 'large');
    expect(await textOf(page, '.outdated')).toContain('an option has changed');
    await page.selectOption('[name=size]', 'small');
    await eventually(() => page.locator('.outdated').count()).toBe(0);
    rewrite({ expect: { failed: 0 } });
    expect(await textOf(page, '.outdated')).toContain('expect');

    rewrite({ nonsense: 1 });
    expect(await textOf(page, '.failure')).toContain('from before the mistake');
    expect(await page.getByText('Run sweep').isDisabled()).toBe(true);
    await press(page, '3');
    expect(await textOf(page, '.failure')).toContain('from before the mistake');
  });

  async function sweep(page, last) {
    await press(page, '7');
    await page.getByLabel('to', { exact: true }).fill(String(last));
    await click(page, 'Run sweep');
    const report = page.frameLocator('iframe');
    await report.getByText('Does it always work?').waitFor();
    return report;
  }

  test("a mission's report is out of date in another, even of the same recipe", async () => {
    const campaign = { format: 1, campaign: [{ id: 'cellars', recipe: 'level.yaml', count: 2 }] };
    const files = { 'campaign.yaml': campaign, 'level.yaml': { format: 1, ...rooms() } };
    const folder = scratch(
      Object.fromEntries(Object.entries(files).map(([name, data]) => [name, JSON.stringify(data)])),
    );
    const page = await serve(join(folder, 'campaign.yaml'));
    await sweep(page, 3);
    await press(page, ']');
    expect(await textOf(page, '.outdated')).toContain('the mission has changed');
    await press(page, '[');
    expect(await page.locator('.outdated').count()).toBe(0);
  });

  test('when every seed fails, the report says so and why, and claims no level', async () => {
    const layout = { kind: 'route', bounds: 12, sections: [{ id: 'main', pieces: 9 }] };
    const page = await serve(recipeFile(rooms({ layout })));
    const report = await sweep(page, 3);
    const text = await report.locator('body').innerText();
    expect(text).toMatch(/^0\s+of 3 seeds gave a verified level\s+3\s+failed \(100%\)[^]*: 3 seeds, such as 1, 2, 3/m);
    expect(text).not.toMatch(/and verified|was verified|layouts differ|never used|NaN/);
  });

  test("in a narrow window, the report's tables break no word or number", async () => {
    const pieces = ['antechamber_of_the_king', 'half-flooded-cistern'].map((id) => ({ ...ROOM, id }));
    const page = await serve(recipeFile(rooms({ pieces, expect: { failed: 0, metrics: { pathLength: '1..2000' } } })));
    await page.setViewportSize({ ...viewport, width: 900 });
    await press(page, 'e');
    const report = await sweep(page, 12);
    const words = await report.locator('body').evaluate((body) =>
      [...body.querySelectorAll('th, td, td *')]
        .flatMap(({ childNodes }) => [...childNodes].filter((node) => node instanceof Text))
        .flatMap((node) =>
          [...node.data.matchAll(/\S+/g)].map(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            return [word, range.getClientRects().length];
          }),
        ),
    );
    expect(words.map(([word]) => word)).toEqual(expect.arrayContaining(pieces.map(({ id }) => id)));
    expect(words.filter(([, lines]) => lines > 1)).toEqual([]);
    expect(await report.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);
  });

  test('3D frames the level again when its size or its view changes', async () => {
    const path = recipeFile(rooms());
    const page = await serve(path);
    await page.setViewportSize({ width: 800, height: 400 });
    const picture = async () => {
      await settled(page);
      return Buffer.from(decodeImage(await page.locator('.surface').screenshot(), '3d.png').data);
    };
    async function expectFramed() {
      const shown = await picture();
      await press(page, 'f');
      expect(shown.equals(await picture())).toBe(true);
      return shown;
    }
    await press(page, '2');
    const small = await picture();
    await page.selectOption('[name=size]', 'large');
    expect((await expectFramed()).equals(small)).toBe(false);
    const before = await textOf(page, '#code');
    writeFileSync(path, JSON.stringify({ format: 1, ...rooms({ view: 'side' }) }));
    await eventually(() => textOf(page, '#code')).not.toBe(before);
    await expectFramed();
  });
});
