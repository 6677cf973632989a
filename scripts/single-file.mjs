// Joins `levelwright` and `levelwright/runtime` into one plain script, for engines that embed JavaScript.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const dist = fileURLToPath(new URL('../dist', import.meta.url));

await build({
  stdin: { contents: "export * from './index.js'; export * from './runtime/index.js';", resolveDir: dist },
  outfile: `${dist}/levelwright.min.js`,
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'Levelwright',
  // `var` alone is not global where the script is loaded as a module.
  footer: { js: 'globalThis.Levelwright=Levelwright;' },
  target: 'es2020',
  logLevel: 'warning',
});
