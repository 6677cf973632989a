// A level with portals is several levels. Each is written as a floor, under a name by which the others know it.
import { namer } from '../compose/tiles/map.ts';
import { LevelError } from '../core/diagnostics.ts';
import { levelsOf } from '../features/portals/rules/whole.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { canHaveNavmesh } from './navmesh/suits.ts';
import { fileSafe, jsonFile, type OutputFile, type PortalEnd, type Writer, type Writing } from './writer.ts';

type Named = Pick<Writing, 'plan' | 'level' | 'name'>;

export interface WrittenFloor extends Named {
  /** The ids of the portals that lead to it from the first. */
  way: string[];
  portals: PortalEnd[];
}

/** The level, and then each one behind a portal of it, followed by those behind that. */
export function floorsOf<Whole extends Named>(whole: Whole): (Whole & WrittenFloor)[] {
  const levels = levelsOf(whole.plan.bundle, whole.level);
  const unique = namer([], '-');
  const nameOf = (way: string[]) => (way.length ? unique(`${whole.name}.${fileSafe(way.join('.'))}`) : whole.name);
  const names = new Map(levels.map(({ level, way }) => [level, nameOf(way)]));
  return levels.map(({ bundle, level, way, from, portal }) => {
    const portals = (level.portals ?? []).map(({ id, at, level: behind }): PortalEnd => ({
      id,
      at,
      ...(behind && { to: names.get(behind), arrives: behind.start }),
    }));
    if (from && portal && level.start)
      portals.unshift({ id: portal.id, at: level.start, back: true, to: names.get(from.level), arrives: portal.at });
    return { ...whole, plan: planFor(bundle, level), level, name: names.get(level)!, way, portals };
  });
}

/** Where each portal of a floor leads, for a file whose name ends so. Undefined if it has none. */
export const portalsNaming = ({ portals = [] }: Writing, ending: string) =>
  portals.length ? portals.map((end) => ({ ...end, file: end.to && end.to + ending })) : undefined;

/** A bunker has no heights, and the land over it no navmesh. That is no reason to refuse the floors that have. */
const isOfAnotherKind = (error: unknown, levels: Level[]) =>
  error instanceof LevelError &&
  ((error.diagnostics[0].code === 'no-terrain' && levels.some(({ terrain }) => terrain)) ||
    (error.diagnostics[0].code === 'no-navmesh' && levels.some(canHaveNavmesh)));

/** Has a writer of one level write every floor. A list of the floors serves the formats that can name no other file. */
export const forEachFloor =
  (write: Writer): Writer =>
  async (whole) => {
    const floors = floorsOf(whole);
    if (floors.length === 1) return write(floors[0]);
    const files = new Map<string, OutputFile>();
    for (const floor of floors) {
      const own = await write(floor).catch((error) => {
        if (
          isOfAnotherKind(
            error,
            floors.map(({ level }) => level),
          )
        )
          return [];
        throw error;
      });
      for (const file of own) files.set(file.path, file);
    }
    const list = floors.map(({ name, level, portals }) => ({ name, fingerprint: level.fingerprint, portals }));
    return [...files.values(), jsonFile(`${whole.name}.floors.json`, { floors: list })];
  };
