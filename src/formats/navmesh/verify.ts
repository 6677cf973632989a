import { type Diagnostic, LevelError } from '../../core/diagnostics.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Files } from '../../model/files.ts';
import type { Level } from '../../model/level.ts';
import { planFor } from '../../model/plan.ts';
import { floorsOf } from '../floors.ts';
import { canHaveNavmesh } from './suits.ts';

/**
 * Walks the real meshes of a level and its floors, with every lock open. Empty if each door in use, key, portal and the
 * goal can be reached. `files` is where the bundle's art is.
 */
export async function verifyMeshes(bundle: Bundle, level: Level, { files }: { files: Files }): Promise<Diagnostic[]> {
  const { walkMeshes } = await import('./walk.ts');
  const found: Diagnostic[] = [];
  try {
    const floors = floorsOf({ plan: planFor(bundle, level), level, name: bundle.name, files, warn() {} });
    const walked = floors.filter((floor) => canHaveNavmesh(floor.level));
    // With none to walk, the first says why.
    for (const floor of walked.length ? walked : [floors[0]]) {
      const prefix = floor.way.length ? `behind \`${floor.way.join('.')}\`: ` : '';
      for (const each of await walkMeshes(floor)) found.push({ ...each, message: prefix + each.message });
    }
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    found.push(...error.diagnostics);
  }
  return found;
}
