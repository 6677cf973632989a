import { z } from 'zod';
import { byText, counted, grouped } from '../core/words.ts';
import { refuse } from '../formats/refuse.ts';
import { possibleEntries } from '../model/choices.ts';
import { LIMITS } from '../model/limits.ts';
import { placeOf } from '../model/origin.ts';
import { pieceEntry, type ShapeKeys } from '../schema/piece.ts';
import { isPieceList } from './from/index.ts';
import { refuseForeignList } from './from/json.ts';
import { hoistChoices, mapEntries } from './hoist.ts';
import { type Entry, overlay, shapeKeysOf, spoilsShape, usageOf, omitKeys, withUsage } from './kit/entry.ts';
import { checkLegend } from './kit/legend.ts';
import { drawnPieces, writtenPiece } from './kit/read.ts';
import { liftConditions } from './kit/rolled-sockets.ts';
import type { BakeState } from './state.ts';
import type { ReadPiece, Source } from './reader.ts';
import { refuseCycle } from './recipe/extends.ts';
import { parseSource } from './recipe/source.ts';
import { validate } from './recipe/validate.ts';
import { itemsOf } from './recipe/written.ts';
import { addWrittenMasks } from './shapes/masks.ts';
import { checkWayIn } from './shapes/rooms.ts';

const MOST = {
  pieces: [LIMITS.kitPieces, 'pieces'],
  cells: [4 * LIMITS.pieceSide * LIMITS.pieceSide, 'cells in its pieces'],
  /** Lists that each name the next twice would never end. */
  rereads: [2000, 'repeated readings of lists'],
} as const;

/** One way in which the choices in an entry's shape can fall. */
interface Order {
  entry: Entry;
  keys: ShapeKeys;
  /** The files that led here. */
  trail: string[];
  restore: ReturnType<typeof liftConditions>['restore'];
}

const holdsParts = (entries: unknown) => possibleEntries(entries).some((entry) => (entry as Entry).parts);

class Kit {
  private readonly tally = { pieces: 0, cells: 0, rereads: 0 };
  private readonly lists = new Set<string>();
  private isFull = false;
  private readonly state: BakeState;

  constructor(state: BakeState) {
    this.state = state;
  }

  /** A mistake ends its own entry only. */
  async entry(written: Entry, trail: string[], beside?: Entry): Promise<unknown> {
    const { state } = this;
    const faults = state.faultsIn(written);
    this.addNames(written);
    if (faults.some(spoilsShape) || this.isFull) return state.skip(written);
    if (faults.includes('tags')) state.namesAreKnown = false;
    const sound = omitKeys(written, faults);
    const entry = beside ? overlay(sound, beside) : sound;
    if (!checkLegend(entry, state.report)) return state.skip(entry);
    const { keys: undecided, restore } = liftConditions(shapeKeysOf(entry));
    const pieces = await state.attempt(() =>
      mapEntries(hoistChoices(undecided, state.log.options, placeOf(entry)), async (keys: ShapeKeys) => {
        const order = { entry, keys, trail, restore };
        return keys.from ? { $all: await this.files(order) } : this.piece(writtenPiece(entry.id, keys, state), order);
      }),
    );
    return pieces ?? state.skip(entry);
  }

  private async files(order: Order): Promise<unknown[]> {
    const { entry, keys } = order;
    const found: unknown[][] = [];
    for (const path of await this.state.find(keys.from!, placeOf(keys, 'from')))
      found.push((await this.state.attempt(() => this.file(path, order))) ?? this.state.skip(entry) ?? []);
    const pieces = found.flat();
    if (entry.id === undefined || pieces.length <= 1) return pieces;
    const message = `one \`id\` is given for ${counted(pieces.length, 'piece')}`;
    const help = 'remove it, and each takes the name of its file or level; `tags` names them all';
    refuse('repeated-id', message, placeOf(entry, 'id'), help);
  }

  private async file(path: string, order: Order): Promise<unknown[]> {
    if (this.isFull) return [];
    const { entry, keys } = order;
    const source = { path, keys, isTile: 'edges' in entry, bytes: await this.state.read(path, placeOf(keys, 'from')) };
    if (isPieceList(source)) return this.list(source, order);
    return (await drawnPieces(source, this.state)).map((piece) => this.piece(piece, order));
  }

  /** A YAML or JSON list of entries. The keys beside `from` go over each. */
  private async list({ path, bytes }: Source, { entry, keys, trail }: Order): Promise<unknown[]> {
    const { state } = this;
    refuseCycle(path, trail, placeOf(keys, 'from'));
    if (this.lists.has(path)) this.spend('rereads', 1, entry);
    this.lists.add(path);
    const written = parseSource(bytes, path, state.report);
    if (written.kind === 'value')
      refuse('bad-file', `\`${path}\` holds no pieces`, written, 'list them, each starting with `- id:`');
    refuseForeignList(written, path);
    const list = { ...written, kind: 'list' as const, items: itemsOf(written) };
    const entries = validate(z.array(pieceEntry), list, state.log, 'a list of pieces', '.pieces');
    state.hasParts ||= holdsParts(entries);
    const { from: _, ...beside }: Entry = { ...usageOf(entry), ...keys };
    if (entry.sockets) beside.sockets = entry.sockets;
    const pieces = await mapEntries(entries, (inner) => this.entry(inner as Entry, [...trail, path], beside));
    return (pieces as unknown[] | undefined) ?? [];
  }

  private piece(read: ReadPiece, { entry, keys, restore }: Order): object {
    this.spend('pieces', 1, entry);
    this.spend('cells', read.shape.cells ? read.shape.size[0] * read.shape.size[1] : 0, entry);
    const piece = addWrittenMasks(withUsage(read, usageOf(entry)), keys, this.state);
    const { file, line } = read.$at ?? entry.$at!;
    this.addNames(piece);
    const { declared } = this.state.log;
    declared.push({ kind: 'piece', name: piece.id, file, line });
    for (const name of possibleEntries(piece.tags)) declared.push({ kind: 'tag', name: String(name), file, line });
    for (const name of new Set(piece.shape.objects.map(({ actor }) => actor)))
      declared.push({ kind: 'placed actor', name, file, line });
    checkWayIn(piece.id, piece.shape, keys, { file, line }, this.state);
    return { ...piece, shape: restore(piece.shape) };
  }

  /** Past a limit, nothing more is read. */
  private spend(what: keyof typeof MOST, amount: number, entry: Entry): void {
    const [most, name] = MOST[what];
    if ((this.tally[what] += amount) <= most) return;
    this.isFull = true;
    this.state.namesAreKnown = false;
    const message = `the recipe has more ${name} than the limit of ${grouped(most)}`;
    refuse('too-large', message, placeOf(entry), 'read fewer or smaller pieces');
  }

  private addNames({ id, tags }: { id?: string; tags?: unknown }): void {
    for (const name of [id, ...possibleEntries(tags)]) if (typeof name === 'string') this.state.pieceNames.add(name);
  }
}

const idsIn = (piece: unknown) => String(possibleEntries(piece).map((each) => (each as Entry).id));

/** Gives every entry of `pieces` its shape, reading the files that it names. Choices stay choices. */
export async function bakePieces(entries: unknown, state: BakeState, recipeFile: string): Promise<unknown> {
  const kit = new Kit(state);
  state.hasParts ||= holdsParts(entries) || Object.values(state.doorTypes).some((type) => type?.open ?? type?.shut);
  const pieces = await mapEntries(entries, (entry) => kit.entry(entry as Entry, [recipeFile]));
  if (!Array.isArray(pieces)) return pieces;
  const named = pieces.map((piece) => ({ ids: idsIn(piece), piece }));
  return named.sort((a, b) => byText(a.ids, b.ids)).map(({ piece }) => piece);
}
