import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { sweepPage, sweepSeeds } from '../../src/sweep/index.ts';
import { bakeRecipe, describeJudge } from '../helpers.js';
import { HALL } from '../recipe/kit.js';

describeJudge('chromium', "a sweep's page", (executablePath) => {
  test('needs no other file, keeps names as text, and leads from each mark to seeds that show it', async () => {
    const name = 'x</script><img src=a onerror="document.title=1">';
    const layout = { kind: 'route', sections: [{ id: 'main', pieces: '4..8', spawn: { [name]: '1..3' } }] };
    const bundle = await bakeRecipe({ pieces: [{ ...HALL, id: name }], actors: { [name]: {} }, layout });
    const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const trouble = [];
    page
      .on('pageerror', (error) => trouble.push(error.message))
      .on('request', (request) => request.url().startsWith('data:') || trouble.push(request.url()));
    await page.setContent(sweepPage(bundle, sweepSeeds(bundle, [1, 200])));

    const levelsBehind = async (mark) => {
      await mark.click();
      return (await page.locator('#about code').allTextContents()).map((command) =>
        generate(bundle, { seed: command.split(' ').at(-1) }),
      );
    };
    expect((await levelsBehind(page.locator('[aria-label^="pathLength 7:"]'))).map(({ path }) => path.length)).toEqual(
      new Array(8).fill(7),
    );
    await page.keyboard.press('Escape');
    await page.selectOption('#across', 'pathLength');
    await page.selectOption('#down', 'actors');
    const inSquare = await levelsBehind(page.locator('#heat [aria-label^="pathLength from 5, actors from 3"]'));
    expect(new Set(inSquare.map(({ path, actors }) => `${path.length} ${actors.length}`))).toEqual(new Set(['5 3']));

    expect(await page.locator('td', { hasText: name }).count()).toBe(1);
    expect(
      await page.$$eval(
        'figure img',
        (images) => images.length > 12 && images.every((image) => image.naturalWidth > 0),
      ),
    ).toBe(true);
    expect([trouble, await page.title()]).toEqual([[], 'level: sweep']);
  });
});
