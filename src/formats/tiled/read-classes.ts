// The classes of a Tiled project. A map saves only the members that differ from their defaults, and in JSON no types for those.
import { dirname, join, normalize } from 'pathe';
import { LevelError } from '../../core/diagnostics.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { DrawingFiles } from '../drawing.ts';
import { jsonOf, shaped } from '../json.ts';
import { escapeGlob } from '../paths.ts';
import * as schema from './schema.ts';

export interface TiledClasses {
  file: string;
  byName: Map<string, schema.TiledClass>;
}

/** How far above the recipe's folder a project is looked for. */
const HIGHEST = '../../..';

async function classesIn(folder: string, files: DrawingFiles): Promise<TiledClasses | undefined> {
  const found = await files.files.glob(join(escapeGlob(folder), '*.tiled-project')).catch((error) => {
    // A folder that is out of bounds has none.
    if (error instanceof LevelError) return [];
    throw error;
  });
  const [file] = found.sort(byText);
  if (file === undefined) {
    const above = normalize(join(folder, '..'));
    return above === folder || folder.startsWith(HIGHEST) ? undefined : classesOver(files)(above);
  }
  const { propertyTypes } = shaped(
    schema.tiledProject,
    jsonOf(await files.read(file, {}), file),
    'Tiled project',
    file,
  );
  const classes = propertyTypes.filter(({ type }) => type === 'class');
  return { file, byName: new Map(classes.map((each) => [each.name, each])) };
}

const classesOver = memo((files: DrawingFiles) => {
  const known = new Map<string, Promise<TiledClasses | undefined>>();
  return (folder: string) => entryOf(known, folder, () => classesIn(folder, files));
});

/** Those of the project in a file's folder, or in the nearest one above it. */
export const classesFor = (file: string, files: DrawingFiles) => classesOver(files)(dirname(file));
