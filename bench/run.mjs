// Runs every benchmark, or those named: `npm run bench -- route tiles`.
import { readdirSync } from 'node:fs';
import { arch, cpus } from 'node:os';

const all = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.*)\.bench\.mjs$/.exec(file)?.[1] ?? []);
const named = process.argv.slice(2);

console.log(`Node ${process.version}, ${arch()}, ${cpus().length} cores`);
for (const name of named.length ? named : all) {
  if (!all.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${all.join(', ')}.`);
  await import(`./${name}.bench.mjs`);
}
