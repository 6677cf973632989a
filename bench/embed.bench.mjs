// The C library beside Node, each in a new process, from a bundle's text to a level's file.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serializeBundle } from '../dist/bake/index.js';
import { loadRecipe } from '../dist/node/index.js';
import { buildOn, writeLibrary } from '../scripts/native.mjs';
import { table } from './measure.mjs';

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const recipeOf = (name) => pathOf(`../examples/${name}/${name}.yaml`);
const EXAMPLES = readdirSync(pathOf('../examples')).filter((name) => name !== 'campaign' && existsSync(recipeOf(name)));

/** The same script as the C library runs. */
const ON_NODE = `
  import { readFileSync } from 'node:fs';
  import { runInThisContext } from 'node:vm';
  const [bundle, script] = [0, process.argv[1]].map((file) => readFileSync(file, 'utf8'));
  const idle = process.memoryUsage.rss();
  let session;
  for (const request of [{ do: 'open', bundle }, { seed: 1 }, { seed: 2 }]) {
    const start = process.cpuUsage();
    session ??= (runInThisContext(script), new Levelwright.Session());
    await session.ask(JSON.stringify(request));
    const { user, system } = process.cpuUsage(start);
    process.stdout.write((user + system) / 1000 + ' ');
  }
  process.stdout.write(String(process.memoryUsage.rss() - idle));
`;

function measure(host, input, program, words = []) {
  const [open, first, next, bytes] = execFileSync(program, words, { input, encoding: 'utf8' }).split(' ').map(Number);
  return { [`${host}: open`]: open, [`${host}: first`]: first, [`${host}: next`]: next, [`${host}: MB`]: bytes / 1e6 };
}

const folder = mkdtempSync(join(tmpdir(), 'levelwright-'));
try {
  const program = buildOn(writeLibrary(folder), [pathOf('first-level.c')], join(folder, 'first-level'));
  const words = ['--input-type=module', '-e', ON_NODE, pathOf('../dist/levelwright-embed.min.js')];
  const rows = [];
  for (const name of EXAMPLES) {
    const file = serializeBundle(await loadRecipe(recipeOf(name)));
    rows.push({ Example: name, ...measure('C', file, program), ...measure('Node', file, process.execPath, words) });
  }
  table("Processor milliseconds, and C's heap beside what Node's process grows by", rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
