import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import type { OutputFile } from '../formats/writer.ts';

export const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

/** The files of one of the package's own folders. */
export const filesIn = (folder: string, into = ''): OutputFile[] =>
  globSync('**', { cwd: join(PACKAGE, folder), ignore: ['**/*.mjs', 'node_modules', 'dist'] })
    .sort()
    .map((path) => ({ path: join(into, path), content: readFileSync(join(PACKAGE, folder, path)) }));
