import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputFile } from '../formats/writer.ts';
import { filesIn, PACKAGE } from './package-files.ts';

interface EngineStarter {
  /** What goes into the folder of the user's project. */
  files(folder: string): Promise<OutputFile[]>;
  /** What to do next, in that folder. */
  steps: string[];
}

async function cLibraryIn(folder: string): Promise<OutputFile[]> {
  const { cLibraryFiles } = await import('./c-library/index.ts');
  return (await cLibraryFiles()).map((file) => ({ ...file, path: join(folder, file.path) }));
}

/** Unity does not import a folder whose name ends in `~`. */
const UNITY_SOURCES = 'Packages/com.levelwright.generator/Native~';

const PLUGIN =
  { win32: 'levelwright.dll', darwin: 'liblevelwright.dylib' }[process.platform as string] ?? 'liblevelwright.so';

const GODOT_ADDON = 'addons/levelwright';

function godotWebScript(): OutputFile {
  const [licenses, script] = ['licenses.txt', 'min.js'].map((ending) =>
    readFileSync(join(PACKAGE, `dist/levelwright-embed.${ending}`), 'utf8'),
  );
  const content = JSON.stringify(`${licenses.replace(/^/gm, '// ')}\n${script}`);
  return { path: `${GODOT_ADDON}/service/web_script.json`, content };
}

export const ENGINE_STARTERS: Record<string, EngineStarter> = {
  godot: {
    files: async (folder) => [
      // A project keeps its own settings, even with --force.
      ...filesIn('engines/godot').filter(({ path }) => path !== 'project.godot' || !existsSync(join(folder, path))),
      godotWebScript(),
      ...(await cLibraryIn(`${GODOT_ADDON}/native`)),
    ],
    steps: [
      `cc -O2 ${GODOT_ADDON}/native/*.c ${GODOT_ADDON}/native/serve/main.c -lm -o ${GODOT_ADDON}/levelwright-serve`,
      'in Godot, run levelwright_demo/2d/game.tscn or levelwright_demo/3d/game.tscn',
    ],
  },
  unity: {
    files: async () => [...filesIn('engines/unity'), ...(await cLibraryIn(UNITY_SOURCES))],
    steps: [
      `cc -O2 -shared -fPIC -DLW_SHARED ${UNITY_SOURCES}/*.c -lm -o Assets/Levelwright/${PLUGIN}`,
      'in Unity, give each prefab a Room and its Doors, and give them and Assets/Levelwright/level.yaml to a Level Builder',
    ],
  },
};
