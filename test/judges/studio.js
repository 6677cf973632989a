// Starts the built studio as a user would, and opens it in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** No test asserts on time; this only ends one that hangs. */
export const PATIENCE = 240_000;

export async function startStudio(...words) {
  const child = spawn(process.execPath, [MAIN, 'studio', '--no-open', ...words], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit').then(() => []);
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  if (!address) throw new Error('the studio did not start');
  return { address, stop: () => child.kill() };
}

export const launch = (executablePath) =>
  chromium.launch({
    executablePath,
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-accelerated-2d-canvas',
      '--disable-gpu-compositing',
      '--disable-background-networking',
    ],
  });

/** `page.trouble` gathers errors, and requests to anywhere else. */
export async function openPage(browser, address, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1024, height: 600 },
    colorScheme: 'dark',
    reducedMotion: 'reduce',
    ...options,
  });
  page.setDefaultTimeout(PATIENCE);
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

/** Waits until nothing on the page has been at work for some frames. */
export const settled = (page) =>
  page.evaluate(async () => {
    for (let calm = 0; calm < 4;) {
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, 20)));
      calm = document.querySelector('main') && !document.querySelector('[aria-busy=true]') ? calm + 1 : 0;
    }
  });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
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
