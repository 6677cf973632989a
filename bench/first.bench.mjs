import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadRecipe } from 'levelwright/node';
import { dungeonPeer } from './dungeon-peer.mjs';
import { figure, median, race, table } from './measure.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SEEDS = Array.from({ length: 15 }, (_, i) => i + 1);

/** The most that each example may take, as a multiple of the peer. */
const TARGETS = { crypt: 2, bunker: 2, mines: 2, keep: 4, 'cave-trek': 4, survival: 4, planet: 8 };
const STEP_TARGET = 0.5;
const EXAMPLES = [...Object.keys(TARGETS), 'catacombs', 'donjon', 'ruins', 'side-mission', 'temple'];

/** Runs a module in a new process, and gives what it prints. */
const printedBy = (script) =>
  JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT }));

/** Processor milliseconds of all of a new process's threads, from its start to the end of the script. */
const processMs = (script) =>
  printedBy(`${script};
    const { user, system } = process.cpuUsage();
    console.log((user + system) / 1000);`);

const withBundle = (file) => `
  import { readFileSync } from 'node:fs';
  import { generate, generateSteps } from 'levelwright';
  const bundle = JSON.parse(readFileSync(${JSON.stringify(file)}, 'utf8'));`;

/** Milliseconds of each `next()` of a new process's first level. */
const stepsMs = (file, seed) =>
  printedBy(`${withBundle(file)}
    import { threadMs } from './bench/measure.mjs';
    const [steps, times] = [generateSteps(bundle, { seed: ${seed} }), []];
    for (let done = false; !done; ) {
      const start = threadMs();
      done = steps.next().done;
      times.push(threadMs() - start);
    }
    console.log(JSON.stringify(times));`);

/** A seed takes the same steps every time, so the least of three runs leaves out what other programs added to each. */
function longestStep(file, seed) {
  const runs = [1, 2, 3].map(() => stepsMs(file, seed));
  return Math.max(...runs[0].map((_, step) => Math.min(...runs.map((times) => times[step]))));
}

const folder = mkdtempSync(join(tmpdir(), 'levelwright-'));
const fileOf = (name) => join(folder, `${name}.json`);
const names = Object.keys(TARGETS);
for (const name of EXAMPLES)
  writeFileSync(fileOf(name), JSON.stringify(await loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`))));

const rounds = SEEDS.map((seed) => ({
  empty: processMs(''),
  peer: processMs(`import { dungeonPeer } from './bench/dungeon-peer.mjs'; dungeonPeer(500)(${seed})`),
  ...Object.fromEntries(
    names.map((name) => [name, processMs(`${withBundle(fileOf(name))} generate(bundle, { seed: ${seed} })`)]),
  ),
}));
const msOf = (name) => median(rounds.map((round) => round[name])) - median(rounds.map(({ empty }) => empty));
table(
  `The first level of a new process. The peer's 500 rooms take ${figure(msOf('peer'))} ms there`,
  names.map((name) => ({
    example: name,
    ms: msOf(name),
    'of the peer': msOf(name) / msOf('peer'),
    target: TARGETS[name],
  })),
);

const { warm } = race({ warm: dungeonPeer(500) });
table(
  `The longest step of a first level. The peer's 500 rooms take ${figure(warm)} ms when warm`,
  EXAMPLES.map((name) => {
    const ms = Math.max(...SEEDS.slice(0, 2).map((seed) => longestStep(fileOf(name), seed)));
    return { example: name, ms, 'of the peer': ms / warm, target: STEP_TARGET };
  }),
);
rmSync(folder, { recursive: true });
