// Writes the lists in src/registry/ from what the folders of layouts and features export. The build runs this.
// There is a list for each reader, so that a game loads no schema, advice or verifier.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';

const lines = (names, prefix = '') => names.map((name) => `  ${prefix}${name},\n`).join('');
const list = (as) => (names) => `export const ${as} = [\n${lines(names)}] as const;`;
const merged = (as) => (names) => `export const ${as} = {\n${lines(names, '...')}};`;
const joined = (as) => (names) => `export type ${as} =\n${names.map((name) => `  & ${name}`).join('\n')};`;

/** For each file to write, the names of the exports that it gathers, and how. */
const GATHERED = {
  'rules.ts': [
    [/ModuleKeys$/, merged('moduleKeys')],
    [/LevelKeys$/, joined('LevelKeys')],
  ],
  'region.ts': [[/Describers$/, merged('describers')]],
  'pins.ts': [[/PinMakers$/, merged('pinMakers')]],
  'schema.ts': [
    [/LayoutSchema$/, list('layoutSchemas')],
    [/RecipeKeys$/, merged('recipeKeys')],
    [/PieceKeys$/, merged('pieceKeys')],
  ],
  'advice.ts': [[/^adviseOn/, list('advisers')]],
  'verify.ts': [[/Verifier$/, list('verifiers')]],
};

const EXPORT = /^export (const|function\*?|interface) (\w+)/gm;

function exportsIn(src) {
  const paths = ['layouts', 'features'].flatMap((folder) => globSync(`${folder}/**/*.ts`, { cwd: src }).sort());
  return paths.flatMap((path) =>
    [...readFileSync(`${src}/${path}`, 'utf8').matchAll(EXPORT)].map(([, kind, name]) => ({ path, kind, name })),
  );
}

/** One line for each file. */
const importsOf = (used) =>
  [...new Set(used.map(({ path }) => path))].map((from) => {
    const names = used
      .filter(({ path }) => path === from)
      .map(({ kind, name }) => (kind === 'interface' ? `type ${name}` : name));
    const line = `{ ${names.join(', ')} } from '../${from}';`;
    return names.every((name) => name.startsWith('type '))
      ? `import type ${line.replaceAll('type ', '')}`
      : `import ${line}`;
  });

/** The text of each list, by its path. */
export function registryOf(src) {
  const exported = exportsIn(src);
  const named = (pattern) => exported.filter(({ name }) => pattern.test(name));
  return Object.entries(GATHERED).map(([file, parts]) => {
    const imports = importsOf(parts.flatMap(([pattern]) => named(pattern)));
    const lists = parts.map(([pattern, write]) => write(named(pattern).map(({ name }) => name)));
    const text = `// Written by scripts/registry.mjs.\n${imports.join('\n')}\n\n${lists.join('\n\n')}\n`;
    return [`${src}/registry/${file}`, text];
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [path, text] of registryOf(process.argv[2] ?? 'src')) writeFileSync(path, text);
