// Installs the package into empty projects, as a user does. Dependencies come from wherever npm is set to get them.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ROOT, scratch, namesIn } from '../helpers.js';

// Under `npm run`, these would point the inner npm at this project, and Vite would build for tests.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_config_local_prefix|NODE_ENV)$/.test(name)),
);

function run(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const install = (cwd, ...what) => run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...what);
const commandIn = (project) => join(project, 'node_modules/.bin/levelwright');

/** The project's files as they are now, in a repository of their own, so that building never touches this one's dist/. */
let clone;

beforeAll(() => {
  clone = mkdtempSync(join(tmpdir(), 'levelwright-'));
  const paths = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of paths.filter((path) => path && existsSync(join(ROOT, path))))
    cpSync(join(ROOT, path), join(clone, path));
  run(clone, 'git', 'init');
  run(clone, 'git', 'add', '.');
  run(clone, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Test');
});
afterAll(() => rmSync(clone, { recursive: true, force: true }));

async function expectToWork(project) {
  const command = commandIn(project);
  run(project, command, 'init', 'levels');
  run(project, command, 'generate', 'levels/level.yaml', '--to', 'json,png,glb', '--out', 'out');
  expect(namesIn(join(project, 'out'))).toEqual(['level-1.glb', 'level-1.json', 'level-1.png']);
  expect(run(project, command, 'sweep', 'levels/level.yaml', '--seeds', '1..20')).toContain('20');

  const studio = spawn(command, ['studio', 'levels/level.yaml', '--no-open'], {
    cwd: project,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => studio.kill());
  const [said] = await Promise.race([once(studio.stdout, 'data'), once(studio, 'exit')]);
  const [address] = /http:\/\/127\.0\.0\.1\S+/.exec(said);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
  expect((await (await fetch(new URL(script, address))).text()).length).toBeGreaterThan(1000);
}

const TYPED = `
import { generate, type Level } from 'levelwright';
import { bake, memoryFiles } from 'levelwright/bake';
import { writeLevel } from 'levelwright/formats';
import { loadRecipe } from 'levelwright/node';
import { createCulling } from 'levelwright/runtime';
import * as sweeping from 'levelwright/sweep';
import plugin from 'levelwright/vite';
import bundle, { art, files } from './level.yaml?bundle';

const level: Level = generate(await loadRecipe('level.yaml'), { seed: 1 });
export const all = [sweeping, plugin(), art.a.length, createCulling(bundle, level), bake('a', memoryFiles({}))];
await writeLevel('glb', bundle, level, { files });
// @ts-expect-error: were the types not found, this would pass
await writeLevel('gif', bundle, level);
// @ts-expect-error: likewise
generate(bundle.nothing, { seed: level.pieces[0].nothing });
`;

function expectTypesToResolve(project) {
  writeFileSync(join(project, 'typed.mts'), TYPED);
  symlinkSync(join(ROOT, 'node_modules/@types'), join(project, 'node_modules/@types'));
  for (const [module, moduleResolution] of [
    ['nodenext', 'nodenext'],
    ['preserve', 'bundler'],
  ]) {
    const types = ['levelwright/vite/client', 'node'];
    const compilerOptions = { module, moduleResolution, types, strict: true, noEmit: true };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['typed.mts'] }));
    run(project, join(ROOT, 'node_modules/.bin/tsc'));
  }
}

test('from `npm pack`: the commands work, and a game that `init` writes installs, builds and finds its types', async () => {
  const project = scratch({ 'package.json': '{}' });
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  run(clone, 'npm', 'pack', '--pack-destination', project);
  install(project, `./${readdirSync(project).find((name) => name.endsWith('.tgz'))}`);
  await expectToWork(project);

  const game = scratch();
  run(project, commandIn(project), 'init', game, '--starter', 'three');
  install(game);
  run(game, 'npm', 'run', 'build');
  expect(readdirSync(join(game, 'dist/assets'))).toContainEqual(expect.stringMatching(/^modules-.*\.glb$/));
  expectTypesToResolve(game);
});

test('from a git address: the commands work', async () => {
  const project = scratch({ 'package.json': '{}' });
  install(project, `git+${pathToFileURL(clone)}`);
  await expectToWork(project);
});
