import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../helpers.js';
import { PAGES } from './pages.js';

const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const links = PAGES.flatMap(({ path, prose }) =>
  [...prose.replace(/`[^`\n]*`/g, '').matchAll(/\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"/g)]
    .map(([, target, inTag]) => target ?? inTag)
    .filter((target) => !/^\w+:/.test(target))
    .map((target) => {
      const [file, anchor] = target.split('#');
      return { page: path, target, anchor, file: file ? posix.join(posix.dirname(path), file) : path };
    }),
);

test('every relative link and image exists, and so does every heading that is linked to', () => {
  const anchors = new Map(PAGES.map((page) => [page.path, anchorsOf(page)]));
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(ROOT + file) || (anchor && !anchors.get(file)?.includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(broken.map(({ page, target }) => `${page}: ${target}`)).toEqual([]);
});

test('every page and image is linked to', () => {
  const files = [
    ...PAGES.map(({ path }) => path),
    ...readdirSync(`${ROOT}docs/images`).map((name) => `docs/images/${name}`),
  ];
  const reached = new Set([
    'README.md',
    ...links.filter(({ page }) => page !== 'docs/diagnostics.md').map(({ file }) => file),
  ]);
  expect(files.filter((file) => !reached.has(file))).toEqual([]);
});
