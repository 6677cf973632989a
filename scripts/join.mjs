// Joins the package's entry points into a few files, in dist/joined/, since Node takes longer to load hundreds of modules
// than to make a level. Bundlers read the separate files, by the `module` condition, so that they can leave out the most.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'vite';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.values(exports).flatMap((entry) =>
  entry.module ? [[basename(entry.default, '.js'), entry.module]] : [],
);

/** Lines stay about this short, since Node prints the line that threw. */
const LINE = 120;

const LISTS = ['body', 'declarations', 'properties', 'specifiers'];

/** Gathers the places in a syntax tree at which a line may begin: those of the items of these lists. */
function breaksIn(node, found = []) {
  for (const key in node) {
    const value = node[key];
    if (Array.isArray(value) && LISTS.includes(key)) for (const { start } of value) found.push(start);
    if (typeof value === 'object') breaksIn(value, found);
  }
  return found;
}

const shortLines = {
  name: 'short-lines',
  generateBundle(_, files) {
    for (const file of Object.values(files).filter(({ code }) => code)) {
      const starts = [0];
      for (const start of breaksIn(this.parse(file.code)).sort((a, b) => a - b))
        if (start >= starts.at(-1) + LINE) starts.push(start);
      file.code = starts.map((start, i) => file.code.slice(start, starts[i + 1])).join('\n');
    }
  },
};

await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [shortLines],
  // Those that `levelwright` itself imports.
  ssr: { noExternal: ['clipper2-ts', 'flatqueue', 'pure-rand'] },
  build: {
    ssr: true,
    outDir: 'dist/joined',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: { ...Object.fromEntries(entries), 'sweep-worker': 'dist/node/sweep-worker.js' },
      preserveEntrySignatures: 'strict',
      output: {
        // Less text is quicker to parse. Functions keep their names, for stack traces.
        minify: {
          compress: { keepNames: { function: true, class: true } },
          mangle: { keepNames: true },
          codegen: { asciiOnly: true },
        },
        // Code that finds files from `import.meta.url` lies as deep here as it does in dist/node/.
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'generator', test: /dist[\\/](index|modules)\.js$/ }] },
      },
    },
  },
});
