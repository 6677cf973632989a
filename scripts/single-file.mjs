// Joins `levelwright` and `levelwright/runtime` into one plain script, for engines that embed JavaScript; into a
// second that also bakes; and src/embed into a third, which answers requests in JSON.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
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
    onLoad({ filter: /./, namespace: 'none' }, () => ({ contents: 'export function registerMeshAssets() {}' }));
  },
};

/** Ours, and that of each package with code in a script. */
function licensesOf({ outputs }) {
  const inputs = Object.entries(Object.values(outputs)[0].inputs).filter(([, { bytesInOutput }]) => bytesInOutput);
  const folders = inputs.flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const texts = [join(dist, '..'), ...new Set(folders.sort())].map((folder) => {
    const { name } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `== ${name} ==\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
  });
  return texts.join('\n');
}

for (const [name, contents] of Object.entries(SCRIPTS)) {
  const { metafile } = await build({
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
    metafile: true,
  });
  writeFileSync(join(dist, `${basename(name, '.min.js')}.licenses.txt`), licensesOf(metafile));
}
