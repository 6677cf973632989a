// Starts the built studio as a user would, and opens it in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { loadRecipe } from '../../src/node/index.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { ROOT, scratch } from '../helpers.js';

/** No test asserts on time; this only ends one that hangs. */
export const PATIENCE = 240_000;

/** For the calls to which Playwright gives no time limit. */
function inTime(call, what) {
  let timer;
  const late = new Promise((_, reject) => (timer = setTimeout(reject, PATIENCE, new Error(`${what} did not end`))));
  return Promise.race([call, late]).finally(() => clearTimeout(timer));
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE, interval: 200 });

const bundles = {};
export const example = (name) => (bundles[name] ??= loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`)));

async function startCommand() {
  const child = spawn(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'studio', '--no-open'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit').then(() => []);
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  if (!address) throw new Error('the studio did not start');
  return { address, stop: () => child.kill() };
}

const launch = (executablePath) =>
  chromium.launch({
    executablePath,
    timeout: PATIENCE,
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-accelerated-2d-canvas',
      '--disable-gpu-compositing',
      '--disable-background-networking',
    ],
  });

/** Runs in the page. A notice goes by itself after some seconds, which a slow machine may take to look at it. */
function keepNotices() {
  const real = setTimeout;
  window.setTimeout = (call, delay, ...rest) => (delay > 5000 ? 0 : real(call, delay, ...rest));
}

/** The browser logs each refusal by the server, in its own time. A test that provokes one sets `page.refusal` to its status. */
const troubleOn = (page) => page.trouble.splice(0).filter((text) => !text.includes(`status of ${page.refusal}`));

/** `page.trouble` gathers errors, and requests to anywhere else. */
async function openPage(browser, address, viewport) {
  const context = await browser.newContext({ viewport, colorScheme: 'dark', reducedMotion: 'reduce' });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(keepNotices);
  const page = await context.newPage();
  page.trouble = [];
  page.on('pageerror', (error) => page.trouble.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && page.trouble.push(message.text()));
  page.on(
    'request',
    (request) =>
      /^(blob|data):/.test(request.url()) ||
      request.url().startsWith(new URL(address).origin) ||
      page.trouble.push(request.url()),
  );
  await page.goto(address);
  await settled(page);
  return page;
}

/** One browser for a suite, with ways to open pages in it. A test fails if its page had trouble. */
export function useStudio(executablePath, viewport) {
  let [browser, examples, kept] = [];
  beforeAll(async () => void ([browser, examples] = await Promise.all([launch(executablePath), startCommand()])));
  afterAll(() => Promise.all([browser?.close(), examples?.stop()]));

  /** A page of the test's own. */
  async function visit(address) {
    const page = await openPage(browser, new URL(address, examples.address).href, viewport);
    onTestFinished(async () => {
      await page.context().close();
      expect(troubleOn(page)).toEqual([]);
    });
    return page;
  }

  /** An example, in a page that goes from test to test, since starting its workers takes longer than most tests do. */
  async function open(name, more = '') {
    const hash = `#recipe=${name}/${name}.yaml${more}`;
    if (kept) await kept.evaluate((wanted) => (location.hash = wanted), hash);
    const page = (kept ??= await openPage(browser, examples.address + hash, viewport));
    onTestFinished(async ({ task }) => {
      const trouble = troubleOn(page);
      if (task.result.state === 'fail') kept = await page.context().close();
      else
        await page.evaluate(() => {
          document.querySelector('.notice button')?.click();
          document.activeElement.blur();
        });
      expect(trouble).toEqual([]);
    });
    await settled(page);
    return page;
  }

  async function serve(recipe) {
    const studio = await serveStudio({ recipe });
    onTestFinished(studio.close);
    return visit(studio.address);
  }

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
    return { folder, path, page: await serve(path) };
  }

  return { visit, open, serve, openCopy };
}

export const textOf = (page, selector) => page.locator(selector).first().innerText();

export const recipeFile = (recipe) =>
  join(scratch({ 'level.yaml': JSON.stringify({ format: 1, ...recipe }, null, 1) }), 'level.yaml');

export async function downloadOf(page, act) {
  // Chromium drops the eleventh download of one second.
  await pause(110);
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Types over the first place where the editor shows a text. */
export async function retype(page, found, typed) {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Control+f');
  await page.keyboard.insertText(found);
  // The search reads its field when a key is let go.
  await press(page, 'End', 'Enter', 'Escape');
  await page.keyboard.insertText(typed);
}

/** Waits until nothing on the page has been at work for some frames. */
export function settled(page) {
  const calming = page.evaluate(async () => {
    for (let calm = 0; calm < 4;) {
      await new Promise((resume) => (window.realFrame ?? requestAnimationFrame)(() => setTimeout(resume, 20)));
      calm = document.querySelector('main') && !document.querySelector('[aria-busy=true]') ? calm + 1 : 0;
    }
  });
  return inTime(calming, "the page's work");
}

export async function press(page, ...keys) {
  for (const key of keys) await inTime(page.keyboard.press(key), `a press of ${key}`);
  await settled(page);
}

export async function click(page, name) {
  await page.getByRole('button', { name, exact: true }).first().click();
  await settled(page);
}

/** Clicks a point of the level on the map. */
export async function clickAt(page, [x, y]) {
  const position = await page.$eval(
    '.board canvas',
    (canvas, point) => new DOMMatrix(canvas.dataset.matrix).transformPoint(point).toJSON(),
    { x, y },
  );
  await page.locator('.surface').click({ position: { x: position.x, y: position.y } });
}

export const codeOn = (page) => page.locator('#code').innerText();

/** A hash of what a flat canvas shows. */
export const pictureOn = (page, selector = '.board canvas[role=img]') =>
  page.$eval(selector, (canvas) => {
    const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0, 0);
  });
