// Joins `levelwright` and `levelwright/runtime` into one plain script, for engines that embed JavaScript; into a
// second that also bakes; and src/embed into a third, which answers requests in JSON.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const dist = fileURLToPath(new URL('../dist', import.meta.url));

const GENERATOR = `
  import '../scripts/older-engines.mjs';
  export * from './index.js';
  export * from './runtime/index.js';
`;

const SCRIPTS = {
  'levelwright.min.js': GENERATOR,
  'levelwright-bake.min.js': `${GENERATOR}
    import { bakeRecipe as bake } from './bake/recipe-object.js';
    export const bakeRecipe = (recipe, options) => bake(recipe, { ...options, files: undefined });
  `,
  'levelwright-embed.min.js': `
    import '../scripts/older-engines.mjs';
    export * from './embed/index.js';
  `,
};

/** Baking loads its readers of files on first use, and the script has no files to give them. */
const withoutReaders = {
  name: 'without-readers',
  setup({ onResolve, onLoad }) {
    const isReader = ({ kind, importer }) => kind === 'dynamic-import' && importer.startsWith(join(dist, 'bake'));
    onResolve({ filter: /./ }, (asked) => (isReader(asked) ? { path: asked.path, namespace: 'none' } : null));
    onLoad({ filter: /./, namespace: 'none' }, () => ({ contents: '' }));
  },
};

for (const [name, contents] of Object.entries(SCRIPTS)) {
  await build({
    stdin: { contents, resolveDir: dist },
    outfile: `${dist}/${name}`,
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'Levelwright',
    // `var` alone is not global where the script is loaded as a module.
    footer: { js: 'globalThis.Levelwright=Levelwright;' },
    target: 'es2020',
    inject: contents === GENERATOR ? [] : [`${dist}/../scripts/text-codec.mjs`],
    plugins: [withoutReaders],
    // The package says that its files have no side effects, and the first import is nothing else.
    ignoreAnnotations: true,
    logLevel: 'warning',
  });
}
