import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { recipeJsonSchema } from '../bake/json-schema.ts';
import { refuse } from '../formats/refuse.ts';
import type { OutputFile } from '../formats/writer.ts';
import { filesIn, PACKAGE } from './package-files.ts';

/** Each is named after the package that it is written for. */
export const GAMES = ['phaser', 'three'];
export const STARTERS = ['route', 'graph', 'flow', 'walk', 'tiles', 'terrain', 'cave', 'bunker', ...GAMES];

/** A starter's recipe may borrow from an example, whose folder is then copied beside it. */
const BORROWED = /(?:\.\.\/)+(?:examples\/)?([\w-]+)\//g;

const manifest = () => JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));

/** Levelwright is on no registry, and this copy may be a passing one, so a game takes its own. */
function packedCopy(): OutputFile {
  const folder = mkdtempSync(join(tmpdir(), 'levelwright-'));
  try {
    // Without its scripts, since npm would build it again, and only a clone can.
    const { scripts, ...built } = manifest();
    for (const part of [...built.files, 'LICENSE'])
      cpSync(join(PACKAGE, part), join(folder, part), { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify(built, null, 2));
    execSync('npm pack', { cwd: folder, stdio: 'pipe' });
    const name = `${built.name}-${built.version}.tgz`;
    return { path: `vendor/${name}`, content: readFileSync(join(folder, name)) };
  } catch (error) {
    const message = `Levelwright could not be packed for the game: ${(error as Error).message}`;
    refuse('cannot-write', message, {}, 'make sure that `npm` runs');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function projectFiles(engine: string): OutputFile[] {
  const [{ devDependencies: versions }, copy] = [manifest(), packedCopy()];
  const project = {
    name: `${engine}-game`,
    private: true,
    type: 'module',
    scripts: { dev: 'vite', build: 'vite build', studio: 'levelwright studio level.yaml' },
    dependencies: { levelwright: `file:${copy.path}`, [engine]: versions[engine] },
    devDependencies: { vite: versions.vite },
  };
  return [
    copy,
    { path: 'package.json', content: `${JSON.stringify(project, null, 2)}\n` },
    { path: '.gitignore', content: 'node_modules\ndist\n' },
  ];
}

export const schemaFile = (): OutputFile => ({
  path: 'recipe.schema.json',
  content: JSON.stringify(recipeJsonSchema()),
});

/** All that `init` writes. It refers to nothing outside its own folder. */
export function starterFiles(name: string): OutputFile[] {
  const isGame = GAMES.includes(name);
  const own = filesIn(isGame ? `examples/${name}-game` : `starters/${name}`);
  const recipe = own.find(({ path }) => path === 'level.yaml')!;
  const text = recipe.content.toString();
  const borrowed = new Set([...text.matchAll(BORROWED)].map(([, example]) => example));
  recipe.content = text.replace(BORROWED, '$1/');
  return [
    ...own,
    ...[...borrowed].flatMap((example) => filesIn(`examples/${example}`, example)),
    schemaFile(),
    ...(isGame ? projectFiles(name) : []),
  ];
}
