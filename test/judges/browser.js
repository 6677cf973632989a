import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

/** A page that is closed when the test ends, and fails the test if a script on it throws. */
export async function openPage(executablePath, viewport = { width: 480, height: 320 }) {
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const [page, errors] = [await browser.newPage({ viewport }), []];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => errors.push(error.stack));
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  return page;
}
