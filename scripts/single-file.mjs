// Joins `levelwright` and `levelwright/runtime` into one plain script, for engines that embed JavaScript.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const dist = fileURLToPath(new URL('../dist', import.meta.url));

const contents = `
  import '../scripts/older-engines.mjs';
  export * from './index.js';
  export * from './runtime/index.js';
`;

await build({
  stdin: { contents, resolveDir: dist },
  outfile: `${dist}/levelwright.min.js`,
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'Levelwright',
  // `var` alone is not global where the script is loaded as a module.
  footer: { js: 'globalThis.Levelwright=Levelwright;' },
  target: 'es2020',
  // The package says that its files have no side effects, and the first import is nothing else.
  ignoreAnnotations: true,
  logLevel: 'warning',
});
