// Runs every benchmark, or those named: `npm run bench -- route tiles`.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { arch, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const all = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.*)\.bench\.mjs$/.exec(file)?.[1] ?? []);
const named = process.argv.slice(2);

console.log(`Node ${process.version}, ${arch()}, ${cpus().length} cores`);
for (const name of named.length ? named : all) {
  if (!all.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${all.join(', ')}.`);
  // A process each, or one's heap and compiled code would count against the next.
  const file = fileURLToPath(new URL(`./${name}.bench.mjs`, import.meta.url));
  execFileSync(process.execPath, ['--expose-gc', file], { stdio: 'inherit' });
}
