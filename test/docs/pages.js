import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { ROOT } from '../helpers.js';

/** A block that runs elsewhere has `<!-- not run: why -->` on the line above it. */
const BLOCK = /^(<!-- not run: .+ -->\n)?( *)```(\w*)\n([^]*?)^ *```$/gm;

export const PAGES = globSync(['README.md', 'docs/*.md'], { cwd: ROOT })
  .sort()
  .map((path) => {
    const text = readFileSync(join(ROOT, path), 'utf8');
    const blocks = [...text.matchAll(BLOCK)].map(({ 1: excuse, 2: indent, 3: language, 4: code, index }) => ({
      excused: excuse !== undefined,
      // A file of the source, which test/registry builds in.
      source: /^\/\/ (src\/\S+)\n/.exec(code)?.[1],
      language,
      code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
      line: text.slice(0, index).split('\n').length,
    }));
    return { path, blocks, prose: text.replace(BLOCK, '') };
  });
