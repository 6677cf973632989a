// Guesses a recipe for somebody's rooms. Each guess is proved by making levels, and the best is written with its reasons.
import { dirname } from 'pathe';
import { type Diagnostic, invalid, isFailure, LevelError } from '../../core/diagnostics.ts';
import { counted, listed } from '../../core/words.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Files } from '../../model/files.ts';
import { bake } from '../bake.ts';
import { doorsOfPieces } from '../kit/doors.ts';
import { BakeState } from '../state.ts';
import { CUT } from './doors.ts';
import { type Draft, type Reading, textOfDraft } from './draft.ts';
import { refine } from './refine.ts';
import { type Proof, proveRoute } from './route.ts';
import { entriesFor, extensionOf, findRoomFiles, groupedBy, ROOM_FILES, type RoomSet } from './sets.ts';
import { ONE_ROOM, RoomTrials } from './trial.ts';

export interface Guess {
  /** The recipe as YAML, with comments. Its paths are those of `files`. */
  text: string;
  /** That recipe, baked as `level.yaml`. */
  bundle: Bundle;
  /** The ids of the rooms in its files, and of those among them that no level tried had. */
  rooms: string[];
  unused: string[];
  warnings: Diagnostic[];
}

const RECIPE = 'level.yaml';
/** With these, a room that is seldom drawn shows too. */
const LAST_SEEDS = 60;

/** With a smaller share of a set's rooms in use, its folders are tried one by one. */
const MOST = 2 / 3;

/** On first use, as the readers are. */
const FINDERS = {
  drawn: async () => (await import('./drawn/index.ts')).drawnSets,
  modules: async () => (await import('./modules/index.ts')).moduleSets,
  text: async () => (await import('./text.ts')).textSets,
};

/** The largest comes first. */
async function setsIn(paths: string[], state: BakeState): Promise<RoomSet[]> {
  const sets: RoomSet[] = [];
  for (const kind of Object.keys(FINDERS) as (keyof typeof FINDERS)[]) {
    const own = paths.filter((path) => ROOM_FILES[kind].includes(extensionOf(path)));
    if (own.length) sets.push(...(await (await FINDERS[kind]())(own, state)));
  }
  return sets.sort((a, b) => b.rooms.length - a.rooms.length);
}

/** Doors that lie deep in an outline cannot meet wall to wall. Corridors that nobody drew are a last resort. */
function withCorridors(draft: Draft): Draft {
  const layout = { kind: 'route', corridors: { carve: { length: '0..12' } }, sections: draft.layout.sections };
  const notes = {
    ...draft.notes,
    corridors: 'Few of the rooms can meet wall to wall, so corridors are carved between them.',
  };
  return { ...draft, layout, notes, trust: draft.trust / 2 };
}

async function bestProof(set: RoomSet, trials: RoomTrials, state: BakeState): Promise<Proof | undefined> {
  let best: Proof | undefined;
  const meritOf = (proof: Proof | undefined) => (proof ? proof.worth * proof.draft.trust : 0);
  const mayWin = ({ trust }: Reading) => trust * set.rooms.length > meritOf(best);
  const readings = set.readings(await entriesFor(set.rooms, state));
  for (const guess of readings.sort((a, b) => b.trust - a.trust)) {
    if (guess.trust <= CUT && best && best.draft.trust > CUT && 2 * best.used.size >= set.rooms.length) break;
    const reading = mayWin(guess) && (await trials.readable(guess));
    if (!reading) continue;
    const draft = { ...reading, moves: set.moves, layout: ONE_ROOM };
    for (const each of [draft, ...(set.moves.turn === 'free' ? [] : [withCorridors(draft)])]) {
      const proof = mayWin(each) ? await proveRoute(trials, each) : undefined;
      if (meritOf(proof) > meritOf(best)) best = proof;
    }
  }
  return best;
}

async function firstProved(sets: RoomSet[], state: BakeState, refusals: Diagnostic[]) {
  for (const set of sets) {
    const trials = new RoomTrials(set.rooms, state.files);
    const proof = await bestProof(set, trials, state);
    if (proof) return { set, trials, proof };
    refusals.push({ ...set.refusal, notes: trials.firstFaults?.slice(0, 3).map(({ message }) => ({ message })) });
  }
}

function noteOnUnused(bundle: Bundle, used: Set<string>): string {
  const idle = doorsOfPieces(bundle).filter(({ id }) => !used.has(id));
  const reasonOf = ({ doors }: (typeof idle)[number]) =>
    !doors.length ? 0 : doors.some(({ meets }) => meets.length) ? 2 : 1;
  return ['Without a door', 'With no door that another meets', 'In none of the levels tried']
    .flatMap((reason, index) => {
      const ids = idle.filter((piece) => reasonOf(piece) === index).map(({ id }) => id);
      return ids.length ? `${reason}: ${listed(ids)}.` : [];
    })
    .join(' ');
}

const filesIn = ({ rooms }: RoomSet) => [...new Set(rooms.map(({ file }) => file))];

async function written(proof: Proof, trials: RoomTrials, others: string[], files: Files): Promise<Guess> {
  const used = new Set((await trials.roomsInLevels(proof.draft, LAST_SEEDS))?.flat() ?? proof.used);
  const rooms = trials.rooms.map(({ id }) => id);
  const unused = rooms.filter((id) => !used.has(id));
  const idle = noteOnUnused((await trials.bundleOf(proof.draft))!, used);
  const draft: Draft = { ...proof.draft, notes: { ...proof.draft.notes } };
  if (idle) draft.notes.unused = `${idle} \`levelwright check ${RECIPE} --doors\` lists all doors.`;
  if (others.length) draft.notes.files = `Not read, as they do not go with these rooms: ${listed(others, 'and', 4)}.`;
  const heading = `Guessed from ${counted(rooms.length, 'room')}, of which its levels use ${used.size}. Check each guess, and change what is wrong.`;
  const text = textOfDraft(draft, heading);
  const read = async (path: string) => (path === RECIPE ? new TextEncoder().encode(text) : files.read(path));
  const warnings: Diagnostic[] = [];
  const bundle = await bake(
    RECIPE,
    { read, glob: (pattern) => files.glob(pattern) },
    { onWarning: (each) => warnings.push(each) },
  );
  return { text, bundle, rooms, unused, warnings };
}

/**
 * A recipe that gives levels of the Tiled maps, LDtk projects, glTF modules or text rooms that `from` names: paths,
 * globs or folders. Of several sets, it takes the largest that gives any. Throws a `LevelError` that says why none does.
 */
export async function guessRecipe(from: string[], files: Files): Promise<Guess> {
  const state = new BakeState(files);
  const paths = await findRoomFiles(from, state);
  const sets = await setsIn(paths, state);
  const refusals: Diagnostic[] = [];
  let best = await firstProved(sets, state, refusals);
  // Folders may hold kits that do not go together, such as an old one and a new.
  const folders =
    best && best.proof.used.size < MOST * best.set.rooms.length ? groupedBy(filesIn(best.set), dirname) : [];
  for (const folder of folders.length > 1 ? folders.sort((a, b) => b[0].length - a[0].length) : []) {
    const other = await firstProved(await setsIn(folder, state), state, []);
    if (other && other.proof.used.size >= best!.proof.used.size) best = other;
  }
  if (best) {
    const own = filesIn(best.set);
    const others = sets.flatMap(filesIn).filter((file) => !own.includes(file));
    return written(await refine(best.trials, best.proof, best.set), best.trials, others, files);
  }
  const unreadable = state.log.diagnostics.filter(isFailure);
  const help =
    'name Tiled maps, LDtk projects, glTF modules or rooms in text; for tile rules, see `init --starter tiles`';
  const none = invalid('no-rooms', `there are no rooms in ${listed(from, 'or', 4)}`, { help });
  throw new LevelError(refusals.length ? refusals.slice(0, 1) : unreadable.length ? unreadable.slice(0, 3) : none);
}
