// A guess is proved by baking it and making levels of it.
import { type Diagnostic, isFailure, LevelError } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import { listed } from '../../core/words.ts';
import { generate } from '../../generate/index.ts';
import type { Bundle } from '../../model/bundle.ts';
import { possibleEntries } from '../../model/choices.ts';
import type { Files } from '../../model/files.ts';
import { type RecipeInput, recipeSchema } from '../../schema/recipe.ts';
import { bakeRecipe } from '../recipe-object.ts';
import { ReadLog } from '../recipe/context.ts';
import { parseSource } from '../recipe/source.ts';
import { validate } from '../recipe/validate.ts';
import { type Draft, type Keys, type Reading, recipeOf } from './draft.ts';
import type { FoundRoom } from './sets.ts';

/** Enough to meet most of the rooms that can be used, and any failure that is common. */
const SEEDS = 24;
/** A first recipe should find its levels with ease: within this share of the usual steps. */
const BUDGET = 0.01;
/** Reading stops at a file's first bad room, so each round may find one more. */
const MOST_ROUNDS = 8;

export const ONE_ROOM = { kind: 'route', sections: [{ id: 'room', pieces: 1 }] };

export async function orRefusal<Result>(work: () => Promise<Result> | Result): Promise<Result | LevelError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof LevelError) return error;
    throw error;
  }
}

function withSkipped(reading: Reading, skipped: Map<FoundRoom, string>): Reading {
  if (!skipped.size) return reading;
  const rooms = [...skipped.keys()];
  const entries = reading.entries.flatMap((entry): Keys[] => {
    // An entry with an `id` has one file, and any other has all the rest.
    if (entry.id) return rooms.some(({ file }) => file === entry.from) ? [] : [entry];
    const skip = rooms.filter(({ file }) => !reading.entries.some(({ id, from }) => id && from === file));
    return [skip.length ? { ...entry, skip: skip.map(({ id }) => id) } : entry];
  });
  const [[first, fault]] = skipped;
  const note = `Left out: ${listed(rooms.map(({ id }) => id))}. ${rooms.length > 1 ? `For \`${first.id}\`` : 'The reason'}: ${fault}.`;
  return { ...reading, entries, notes: { ...reading.notes, skip: note } };
}

/** What baking the draft would give, without reading its files again. Undefined if a room's name cannot stand in it. */
function withRules({ findings: _, ...kit }: Bundle, draft: Draft): Bundle | undefined {
  const log = new ReadLog();
  const text = new TextEncoder().encode(JSON.stringify(recipeOf(draft)));
  const written = parseSource(text, 'level.recipe', (fault) => log.diagnostics.push(fault));
  const { player, layout } = validate(recipeSchema, written, log, 'the recipe') as Keys;
  if (log.diagnostics.some(isFailure)) return undefined;
  const pieces = possibleEntries((kit.recipe as Keys).pieces).map((piece) => ({ ...(piece as Keys), ...draft.moves }));
  return { ...kit, recipe: { ...kit.recipe, pieces, player, layout } as Bundle['recipe'] };
}

/** The trials of one set of rooms. */
export class RoomTrials {
  /** Why the first guess that failed did. */
  firstFaults?: Diagnostic[];
  readonly rooms: FoundRoom[];
  private readonly files: Files;
  private readonly kits = new Map<string, Promise<Bundle | LevelError>>();

  constructor(rooms: FoundRoom[], files: Files) {
    this.rooms = rooms;
    this.files = files;
  }

  /** The files are read once for all drafts that read them alike. Of a player, only `swims` bears on that. */
  private kitOf(reading: Reading, player?: Keys) {
    const bare = { ...reading, moves: {}, player: player?.swims ? { swims: true } : undefined, layout: ONE_ROOM };
    const recipe = recipeOf(bare) as unknown as RecipeInput;
    return entryOf(this.kits, JSON.stringify(recipe), () => orRefusal(() => bakeRecipe(recipe, { files: this.files })));
  }

  private roomsAt({ file, message }: Diagnostic): FoundRoom[] {
    const inFile = this.rooms.filter((room) => room.file === file || message.includes(`\`${room.file}\``));
    if (inFile.length === 1) return inFile;
    return (inFile.length ? inFile : this.rooms).filter(({ id }) => message.includes(`\`${id}\``));
  }

  /** The reading, made to skip the rooms that it cannot read. Undefined if it fails as a whole. */
  async readable(reading: Reading): Promise<Reading | undefined> {
    const skipped = new Map(this.rooms.flatMap((room) => (room.fault ? [[room, room.fault]] : [])));
    for (let round = 0; round < MOST_ROUNDS && skipped.size < this.rooms.length; round++) {
      const mended = withSkipped(reading, skipped);
      const kit = await this.kitOf(mended);
      if (!(kit instanceof LevelError)) return mended;
      const [faults, before] = [kit.diagnostics.filter(isFailure), skipped.size];
      for (const fault of faults) for (const room of this.roomsAt(fault)) entryOf(skipped, room, () => fault.message);
      if (skipped.size > before && skipped.size < this.rooms.length) continue;
      this.firstFaults ??= faults;
      break;
    }
  }

  /** The pieces that are baked already, under a draft's rules. */
  async bundleOf(draft: Draft): Promise<Bundle | undefined> {
    const kit = await this.kitOf(draft, draft.player);
    if (kit instanceof LevelError) return undefined;
    return withRules(kit, draft);
  }

  /** The rooms of each of a draft's levels. Undefined unless every seed gives one. */
  async roomsInLevels(draft: Draft, seeds = SEEDS): Promise<string[][] | undefined> {
    const bundle = await this.bundleOf(draft);
    if (!bundle) return undefined;
    const levels: string[][] = [];
    for (let seed = 1; seed <= seeds; seed++) {
      const level = await orRefusal(() => generate(bundle, { seed, budget: BUDGET, explain: false }));
      if (level instanceof LevelError) return undefined;
      levels.push(level.pieces.flatMap(({ piece }) => piece ?? []));
    }
    return levels;
  }
}
