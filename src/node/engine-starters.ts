import { join } from 'node:path';
import type { OutputFile } from '../formats/writer.ts';
import { filesIn } from './package-files.ts';

interface EngineStarter {
  /** What goes into the folder of the user's project. */
  files(): Promise<OutputFile[]>;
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

export const ENGINE_STARTERS: Record<string, EngineStarter> = {
  unity: {
    files: async () => [...filesIn('engines/unity'), ...(await cLibraryIn(UNITY_SOURCES))],
    steps: [
      `cc -O2 -shared -fPIC -DLW_SHARED ${UNITY_SOURCES}/*.c -lm -o Assets/Levelwright/${PLUGIN}`,
      'in Unity, give each prefab a Room and its Doors, and give them and Assets/Levelwright/level.yaml to a Level Builder',
    ],
  },
};
