import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, onTestFinished } from 'vitest';
import { bake, bakeRecipe as bakeObject, memoryFiles } from '../src/bake/index.ts';
import { provideInstalledResources } from '../src/node/resources.ts';

provideInstalledResources();

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Other people's real files. They are no part of the project. */
const DATA = resolve(ROOT, process.env.LEVELWRIGHT_DATA ?? '../shared/data');

/** A suite that reads one set of real files, and is skipped, saying so, where the set is absent. */
export function describeData(set, title, body) {
  if (existsSync(join(DATA, set))) describe(title, () => body(join(DATA, set)));
  else describe.skip(`${title} (skipped: the data set ${set} is absent)`, (test) => test('needs the data', () => {}));
}

/** A suite that needs an installed program. CI sets REQUIRE_JUDGES, so that there it fails rather than skips. */
export function describeJudge(program, title, body) {
  const path = spawnSync('which', [program], { encoding: 'utf8' }).stdout?.trim();
  if (path || process.env.REQUIRE_JUDGES) describe(title, () => body(path || program));
  else describe.skip(`${title} (skipped: ${program} is not installed)`, (test) => test('needs the program', () => {}));
}

/** Bakes a recipe given as YAML text or as an object. `files` maps paths to text or bytes. */
export function bakeRecipe(recipe, files = {}) {
  return typeof recipe === 'string'
    ? bake('level.yaml', memoryFiles({ ...files, 'level.yaml': recipe }))
    : bakeObject({ format: 1, ...recipe }, { files: memoryFiles(files) });
}

/** The diagnostics that a call throws or rejects with. */
export async function refusalOf(call) {
  try {
    await call();
  } catch (error) {
    if (error.diagnostics) return error.diagnostics.filter(({ kind }) => kind !== 'warning');
    throw error;
  }
  throw new Error('nothing was refused');
}

/** A folder with these files, removed when the test ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'levelwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** The files of an output folder, without its record of what was written. */
export const namesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name !== '.levelwright-written')
    .sort();

/** Runs the built command. */
export const levelwright = (args, cwd = ROOT) =>
  spawnSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...args], { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });

export const seeds = (count, first = 1) => Array.from({ length: count }, (_, i) => first + i);
