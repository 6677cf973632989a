// Joins the package's entry points into a few files, in dist/joined/, since Node takes longer to load hundreds of modules
// than to make a level. Bundlers read the separate files, by the `module` condition, so that they can leave out the most.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { transform } from 'esbuild';
import { build } from 'vite';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.values(exports).flatMap((entry) =>
  entry.module ? [[basename(entry.default, '.js'), entry.module]] : [],
);

/** Less text is quicker to parse. Functions keep their names, for stack traces, and lines stay short: Node prints the line that threw. */
const compact = {
  name: 'compact',
  async generateBundle(_, files) {
    for (const file of Object.values(files))
      if (file.code)
        ({ code: file.code } = await transform(file.code, {
          minifyWhitespace: true,
          lineLimit: 120,
          target: 'es2022',
        }));
  },
};

await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [compact],
  // Those that `levelwright` itself imports.
  ssr: { noExternal: ['clipper2-ts', 'flatqueue', 'pure-rand'] },
  build: {
    ssr: true,
    outDir: 'dist/joined',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: { ...Object.fromEntries(entries), 'sweep-worker': 'dist/node/sweep-worker.js' },
      preserveEntrySignatures: 'strict',
      output: {
        minify: { compress: true, mangle: { keepNames: true } },
        // Code that finds files from `import.meta.url` lies as deep here as it does in dist/node/.
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'generator', test: /dist[\\/](index|modules)\.js$/ }] },
      },
    },
  },
});
