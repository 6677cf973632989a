// Playwright drives only its own build of Firefox, so Debian's is driven by Puppeteer, through WebDriver BiDi.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { generate, levelCode } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { eventually, PATIENCE, settled } from './studio.js';

describeJudge('firefox-esr', 'the studio in Firefox', (executablePath) => {
  test("shows the library's level in every flat view, saves an edit, and follows the disk", async () => {
    const folder = scratch();
    cpSync(join(ROOT, 'examples/crypt'), folder, { recursive: true });
    const recipe = join(folder, 'crypt.yaml');
    const studio = await serveStudio({ recipe });
    onTestFinished(studio.close);
    const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: PATIENCE });
    onTestFinished(() => browser.close());
    const [page, trouble] = [await browser.newPage(), []];
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', ({ message }) => trouble.push(message));
    const textOf = (selector) => page.evaluate((query) => document.querySelector(query)?.textContent, selector);
    const codeOf = async (seed) => levelCode(generate(await loadRecipe(recipe), { seed }));

    await page.goto(studio.address);
    await eventually(() => textOf('#code')).toBe(await codeOf(1));
    await page.keyboard.press('ArrowRight');
    await eventually(() => textOf('#code')).toBe(await codeOf(2));
    for (const key of ['3', '4', '5', '6', '1']) {
      await page.keyboard.press(key);
      await settled(page);
      const colours = await page.$eval('.view canvas', (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      });
      expect([colours > 5, await textOf('.bad')], `view ${key}`).toEqual([true, undefined]);
    }

    await page.keyboard.press('e');
    await (await page.waitForSelector('.cm-content')).focus();
    await page.keyboard.type('# mine');
    await page.click('.editor .primary');
    await eventually(() => readFileSync(recipe, 'utf8')).toContain('# mine');
    writeFileSync(recipe, `${readFileSync(recipe, 'utf8')}data: theirs\n`);
    await eventually(() => textOf('#code')).toBe(await codeOf(2));
    expect(trouble).toEqual([]);
  });
});
