// Follows each page from top to bottom, in a folder of its own and against the built package.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import Ajv from 'ajv';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { ROOT, scratch } from '../helpers.js';
import { PAGES } from './pages.js';
import { SETTINGS } from './settings.js';

// Node itself follows the package's `exports`, as it does for a user.
const load = createRequire(join(ROOT, 'package.json'));
const { generate, generateMission, verify } = load('levelwright');
const { loadCampaign, loadRecipe } = load('levelwright/node');

const isRecipe = new Ajv({ strict: false }).compile(load('levelwright/bake').recipeJsonSchema());
const AsyncFunction = (async () => {}).constructor;

/** A folder beside docs/, so to speak: both `examples/…` and `../examples/…` lead to the examples. */
function enterFolder(files = {}) {
  const top = scratch({
    ...Object.fromEntries(Object.entries(files).map(([path, content]) => [`page/${path}`, content])),
    'page/.keep': '',
    'bin/levelwright': `#!/bin/sh\nexec "${process.execPath}" "${ROOT}dist/cli/main.js" "$@"`,
  });
  chmodSync(join(top, 'bin/levelwright'), 0o755);
  for (const path of ['examples', 'page/examples']) symlinkSync(join(ROOT, 'examples'), join(top, path));
  for (const name of readdirSync(join(ROOT, 'examples'))) symlinkSync(join(ROOT, 'examples', name), join(top, name));
  const before = process.cwd();
  process.chdir(join(top, 'page'));
  onTestFinished(() => process.chdir(before));
}

/** It is saved as level.yaml, or has its name in its first line, and is the `bundle` of the blocks below it. */
async function runRecipe(code, scope) {
  const name = /^# (\S+\.yaml)\n/.exec(code)?.[1] ?? 'level.yaml';
  const onWarning = (warning) => expect.soft(warning).toBeUndefined();
  if (name.startsWith('examples/')) expect(code).toBe(`# ${name}\n${readFileSync(name, 'utf8')}`);
  else writeFileSync(name, code);
  if (parse(code).campaign)
    return void generateMission(await loadCampaign(name, { onWarning }), { seed: 1, mission: 2 });
  scope.bundle = await loadRecipe(name, { onWarning });
  scope.level = generate(scope.bundle, { seed: 1 });
  expect(verify(scope.bundle, scope.level)).toEqual([]);
}

/** It must fit the recipe's schema at the top, in `pieces`, in the layout or in a section. */
function checkFragment(code) {
  const [part, section] = [parse(code), { id: 'any', pieces: 1 }];
  const layout = { kind: 'route', sections: [section] };
  const places = Array.isArray(part)
    ? [{ pieces: part }, { layout: { ...layout, sections: part } }]
    : [
        part,
        { pieces: [part] },
        { layout: { ...layout, ...part } },
        { layout: { ...layout, sections: [{ ...section, ...part }] } },
      ];
  const faults = places.map((place) => (isRecipe({ format: 1, layout, ...place }) ? undefined : isRecipe.errors));
  if (faults.every(Boolean)) expect(faults[0]).toEqual([]);
}

/** What it declares or imports at its top is there for the blocks below it. */
async function runScript(code, scope) {
  const body = code
    .replace(/^import (\w+) from ('.*');/gm, 'const $1 = $load($2).default;')
    .replace(/^import ({[^}]*}) from ('.*');/gm, 'const $1 = $load($2);')
    .replace(/^export default /m, 'const exported = ');
  const names = [...body.matchAll(/^(?:const|let|function) (?:(\w+)|{([\w, ]*)} = \$load)/gm)].map(
    ([, one, many]) => one ?? many,
  );
  const run = new AsyncFunction('$scope', '$load', `with ($scope) {\n${body}\nreturn { ${names} };\n}`);
  const declared = await run(scope, load);
  for (const [, imported] of body.matchAll(/{([\w, ]*)} = \$load/g))
    for (const name of imported.match(/\w+/g)) expect(declared[name], name).toBeDefined();
  Object.assign(scope, declared);
}

/** Lines for npm and git are left out, and those that start a server. test/judges/ installs, and starts the studio. */
const SETS_UP = /^(npm |git |cd |npx vite|(npx )?levelwright studio)/;

const fewerSeeds = (_, last) => `--seeds 1..${last < 100 ? 2 : 24}`;

function runCommands(code) {
  const script = code
    .split('\n')
    .filter((line) => !SETS_UP.test(line))
    .map((line) =>
      line
        .replace(/^(npx levelwright|node dist\/cli\/main\.js)/, 'levelwright')
        .replace(/--seeds 1\.\.(\d\d+)/, fewerSeeds),
    )
    .join('\n');
  const env = { ...process.env, PATH: join(process.cwd(), '../bin') + delimiter + process.env.PATH };
  const { status, stderr } = spawnSync('sh', ['-ec', script], { encoding: 'utf8', env });
  expect(status, stderr).toBe(0);
}

const RUNNERS = {
  yaml: (code, scope) => (/^(#.*\n)*format: 1/.test(code) ? runRecipe(code, scope) : checkFragment(code)),
  json: (code) => JSON.parse(code),
  js: runScript,
  ts: runScript,
  sh: runCommands,
};

/** test/judges/ compiles the C and C#. */
const isRun = ({ excused, source, language }) => !excused && !source && !['text', 'c', 'csharp'].includes(language);

test.each(PAGES.filter(({ blocks }) => blocks.some(isRun)).map((page) => [page.path, page]))(
  '%s',
  async (path, page) => {
    const { files, example, given, then } = SETTINGS[path] ?? {};
    enterFolder(files?.(page));
    const scope = { console: { log() {} } };
    if (example) {
      scope.bundle = await loadRecipe(`examples/${example}/${example}.yaml`);
      scope.level = generate(scope.bundle, { seed: 1 });
    }
    for (const { language, code, line } of page.blocks.filter(isRun)) {
      try {
        expect(Object.keys(RUNNERS)).toContain(language);
        if (['js', 'ts'].includes(language)) Object.assign(scope, given?.(scope));
        await RUNNERS[language](code, scope);
      } catch (error) {
        throw Object.assign(error, { message: `${path}:${line}: ${error.message}` });
      }
    }
    then?.(scope, page);
  },
);

test('the only block that is excused runs in test/judges/vite.test.js', () => {
  const excused = PAGES.flatMap(({ path, blocks }) => blocks.filter(({ excused }) => excused).map(() => path));
  expect(excused).toEqual(['docs/games.md']);
});
