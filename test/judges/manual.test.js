import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { PAGES } from '../docs/pages.js';
import { describeJudge, ROOT, scratch } from '../helpers.js';
import { openPage } from './browser.js';

describeJudge('chromium', 'the manual as a site', (chromium) => {
  test('the site has every page of the manual, a search, and opens a guide in the studio', async () => {
    const site = scratch();
    const { status, stdout, stderr } = spawnSync(process.execPath, ['scripts/site.mjs', join(site, 'any/path')], {
      cwd: ROOT,
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
    expect(readdirSync(join(site, 'any/path/manual/documents'))).toHaveLength(PAGES.length - 1);

    const host = await preview({ configFile: false, build: { outDir: site }, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => host.close());
    const page = await openPage(chromium, { width: 1280, height: 800 });
    await page.goto(`${host.resolvedUrls.local[0]}any/path/manual/index.html`);
    await page.getByRole('button', { name: 'Search' }).click();
    await page.getByRole('combobox').and(page.locator('input')).fill('spider');
    await page.getByRole('option', { name: 'A Spelunky-like' }).getByRole('link').click();
    await page.getByRole('link', { name: 'Open this recipe in the studio' }).click();
    await page.locator('.cm-content', { hasText: 'use: block' }).waitFor();
    await page.waitForURL(/level=/);
  });
});
