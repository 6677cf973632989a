// Writes the built studio, the examples and the manual as a static site.
//
//   node scripts/site.mjs [DIR]
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { EXAMPLES, listExamples } from '../dist/node/studio/examples.js';
import { APP } from '../dist/node/studio/server.js';
import { writeManual } from './manual.mjs';

const site = resolve(process.argv[2] ?? 'out/site');
const recipes = listExamples();
const files = globSync('**', { cwd: EXAMPLES, ignore: ['**/*.{js,mjs}', '**/{node_modules,dist,out}/**'] }).sort();

mkdirSync(site, { recursive: true });
cpSync(APP, site, { recursive: true });
for (const file of files) cpSync(join(EXAMPLES, file), join(site, 'files', file));
writeFileSync(join(site, 'project.json'), JSON.stringify({ recipes, writable: false, files, manual: 'manual/' }));
await writeManual(join(site, 'manual'));
console.log(`wrote ${site}`);
