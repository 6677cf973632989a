// Finds the files that hold rooms, and sorts them into sets that could make one level.
import { basename, dirname, extname, join, normalize } from 'pathe';
import type { Diagnostic } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { refuse } from '../../formats/refuse.ts';
import { escapeGlob, stemOfFile } from '../../formats/paths.ts';
import type { BakeState } from '../state.ts';
import type { Keys, Reading } from './draft.ts';

export interface FoundRoom {
  id: string;
  file: string;
  /** Why it is left out however the set is read. */
  fault?: string;
}

export interface RoomSet {
  rooms: FoundRoom[];
  hasTiles?: boolean;
  hasWater?: boolean;
  /** The most `turn` and `mirror` that its rooms can take. */
  moves: Keys;
  /** The ways to read it, given the entries that name its files. */
  readings(entries: Keys[]): Reading[];
  /** Why it gives no level, if no reading does. */
  refusal: Diagnostic;
}

export const ROOM_FILES = { drawn: ['.tmx', '.tmj', '.json', '.ldtk'], modules: ['.glb', '.gltf'], text: ['.txt'] };

const EXTENSIONS = Object.values(ROOM_FILES).flat();
/** Other people's packages, and the copies that LDtk keeps. */
const PASSED_OVER = /(^|\/)(node_modules|backups)\//;

export const extensionOf = (path: string) => extname(path).toLowerCase();

/** The files that paths, globs and folders name. */
export async function findRoomFiles(patterns: string[], state: BakeState): Promise<string[]> {
  const found: string[] = [];
  for (const pattern of patterns.map((each) => normalize(each))) {
    const everything = join(escapeGlob(pattern), `**/*{${EXTENSIONS}}`);
    if (await state.files.read(pattern)) found.push(pattern);
    else if (/[*?{]/.test(pattern)) found.push(...(await state.find([pattern], {})));
    else {
      const within = (await state.files.glob(everything)).map((each) => normalize(each));
      const own = within.filter((path) => !PASSED_OVER.test(pattern === '.' ? path : path.slice(pattern.length)));
      const help = `name files that end in ${EXTENSIONS.join(', ')}, or a folder of them`;
      if (!own.length) refuse('no-rooms', `\`${pattern}\` is no file, and no folder with rooms in it`, {}, help);
      found.push(...own);
    }
  }
  return [...new Set(found)].sort(byText);
}

export function groupedBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return [...groups.values()];
}

/** A glob for each folder of which all such files are meant, so that rooms drawn later come in too. */
async function shortened(paths: string[], state: BakeState): Promise<string[]> {
  const from: string[] = [];
  for (const group of groupedBy(paths, (path) => join(dirname(path), `*${extname(path)}`))) {
    const glob = join(dirname(group[0]), `*${extname(group[0])}`);
    const isWhole =
      group.length > 1 && !/[*?{]/.test(dirname(glob)) && (await state.find([glob], {})).length === group.length;
    from.push(...(isWhole ? [glob] : group));
  }
  return from;
}

/** The entries of `pieces` that read these rooms. A room that has the name of an earlier one is named for its path. */
export async function entriesFor(rooms: FoundRoom[], state: BakeState): Promise<Keys[]> {
  const renamed = groupedBy(rooms, ({ id }) => id.toLowerCase())
    .flatMap((alike) => (alike.length > 1 ? alike : []))
    .filter(({ id, file }) => id === stemOfFile(file).normalize('NFC'));
  const taken = new Set(rooms.map(({ id }) => id));
  for (const room of renamed) {
    const name =
      `${basename(dirname(room.file))}-${room.id}`.replace(/[^\w-]+/g, '_').replace(/^[^a-z]+/i, '') || 'room';
    for (let copy = 1; taken.has(room.id); copy++) room.id = copy > 1 ? `${name}-${copy}` : name;
    taken.add(room.id);
  }
  const from = await shortened(
    [...new Set(rooms.filter((room) => !renamed.includes(room)).map(({ file }) => file))],
    state,
  );
  const named = renamed.map(({ id, file }) => ({ id, from: file }));
  return from.length ? [{ from: from.length > 1 ? from : from[0] }, ...named] : named;
}
