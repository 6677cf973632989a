// Builds programs on the C library, for tests and benchmarks. The engine takes a minute to compile, so objects are kept.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CACHE = join(ROOT, 'node_modules/.cache/levelwright');

const named = (folder, ending) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));

/** Needs a build. */
export function writeLibrary(folder) {
  execFileSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'embed', '--out', folder]);
  return folder;
}

function objectOf(source, library, cc, flags) {
  const headers = named(library, '.h').filter((path) => basename(source) !== 'lw_quickjs.c' || /lw_\w+\.h$/.test(path));
  const hash = createHash('sha256').update([cc, ...flags].join(' '));
  for (const path of [source, ...headers]) hash.update(readFileSync(path));
  const object = join(CACHE, `${basename(source, '.c')}-${hash.digest('hex').slice(0, 16)}.o`);
  if (existsSync(object)) return object;
  mkdirSync(CACHE, { recursive: true });
  execFileSync(cc, [...flags, `-I${library}`, '-c', source, '-o', `${object}.${process.pid}`]);
  renameSync(`${object}.${process.pid}`, object);
  return object;
}

/** Links the library in a folder, and `sources`, into `out`. One object serves programs and shared libraries. */
export function buildOn(library, sources, out, { cc = 'cc', flags = ['-O2', '-fPIC'], link = [] } = {}) {
  const objects = [...named(library, '.c'), ...sources].map((source) => objectOf(source, library, cc, flags));
  execFileSync(cc, [...flags, ...objects, ...link, '-lm', '-o', out]);
  return out;
}
