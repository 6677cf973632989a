import { z } from 'zod';
import { invalid, LevelError } from '../core/diagnostics.ts';
import { byText, counted, grouped } from '../core/words.ts';
import { choicesIn, type IfChoice, possibleEntries, type Splice } from '../model/choices.ts';
import { LIMITS } from '../model/limits.ts';
import { type Located, type Origin, placeOf } from '../model/origin.ts';
import type { Shape } from '../model/shape.ts';
import { isPieceList, readerOf, READING_KEYS } from './from/index.ts';
import { hoistChoices, mapEntries, withFallback } from './hoist.ts';
import type { Oven } from './oven.ts';
import type { ReadPiece, Source } from './reader.ts';
import { refuseCycle } from './recipe/extends.ts';
import { parseSource } from './recipe/source.ts';
import { validate } from './recipe/validate.ts';
import { pieceEntry, type ShapeKeys, shapeKeys, type WrittenSocket } from './schema/piece.ts';
import { addWritten, writtenShape } from './shapes/index.ts';
import { finishTilePiece } from './shapes/masks.ts';

/** An entry of `pieces`, or some of its keys, with choices still in it. */
type Entry = Record<string, unknown> & Located & { id?: string };

const DEFAULTS = { tags: [], weight: 1, min: 0, turn: false, mirror: false };

/** Lists beside `from` that add to those of an editor's file, where other keys replace. */
const ADDED_TO = ['tags', 'props', 'lights'];

/** A choice between lists, as a choice between entries of a longer list. */
const asEntries = (choice: unknown): Splice => ({ $all: choice as unknown[] });

const pick = (entry: Entry, wanted: (key: string) => boolean): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([key]) => wanted(key)));
const isShapeKey = (key: string) => Object.hasOwn(shapeKeys, key);

/** The keys of `over` laid on `base`, each still known by its own file and line. */
function overlay(base: Entry, over: Entry): Entry {
  const $at: Origin = { ...base.$at!, keys: { ...base.$at!.keys }, files: { ...base.$at!.files } };
  const { $at: _, ...keys } = over;
  for (const key of Object.keys(keys))
    ({ file: $at.files![key] = $at.file, line: $at.keys![key] = $at.line } = placeOf(over, key));
  return { ...base, ...keys, $at };
}

class Kit {
  private count = 0;
  private readonly oven: Oven;

  constructor(oven: Oven) {
    this.oven = oven;
  }

  /** `trail` holds the files that led here. A mistake ends its own entry only. */
  async entry(entry: Entry, trail: string[]): Promise<unknown> {
    const { oven } = this;
    const usage = pick(entry, (key) => !isShapeKey(key));
    for (const name of [entry.id, ...possibleEntries(entry.tags)])
      if (typeof name === 'string') oven.pieceNames.add(name);
    if (oven.isFaulty(entry)) return oven.skip(entry);

    // A socket that is there by chance stays so in the bundle, where hoisting each would double the shapes.
    const isRolledSocket = (socket: unknown): socket is IfChoice & { value: WrittenSocket } =>
      choicesIn(socket as object).length === 1 &&
      '$if' in (socket as object) &&
      'at' in ((socket as IfChoice).value as object);
    const rolled = Array.isArray(entry.sockets) ? entry.sockets.filter(isRolledSocket) : [];
    const undecided = pick(entry, (key) => isShapeKey(key) || key === '$at');
    if (rolled.length)
      undecided.sockets = [
        ...(entry.sockets as unknown[]).filter((socket) => !isRolledSocket(socket)),
        ...rolled.map(({ value }) => value),
      ];
    const withRolled = ({ sockets, ...shape }: Shape) => ({
      ...shape,
      sockets: sockets.map((socket, i) =>
        i < sockets.length - rolled.length ? socket : { ...rolled.at(i - sockets.length), value: socket },
      ),
    });

    return oven.attempt(entry, () =>
      mapEntries(hoistChoices(undecided, oven.findings.options, placeOf(entry)), async (settled) => {
        const keys = settled as ShapeKeys;
        if (!keys.from) return this.piece(this.written(usage, keys), keys, usage, withRolled);
        const pieces: unknown[] = [];
        for (const path of await oven.find(keys.from, placeOf(keys, 'from'))) {
          const read = async () => {
            const source = {
              path,
              keys,
              isTile: 'edges' in usage,
              bytes: await oven.read(path, placeOf(keys, 'from')),
            };
            if (isPieceList(source))
              return this.list(source, { ...usage, ...keys, ...pick(entry, (key) => key === 'sockets') }, trail);
            return (await this.drawn(source)).map((piece) => this.piece(piece, keys, usage, withRolled));
          };
          for (const piece of (await oven.attempt(entry, read)) ?? []) pieces.push(piece);
        }
        if (entry.id === undefined || pieces.length <= 1) return { $all: pieces };
        const help = 'remove it, and each takes the name of its file or level; `tags` names them all';
        throw new LevelError(
          invalid('repeated-id', `one \`id\` is given for ${counted(pieces.length, 'piece')}`, {
            ...placeOf(entry, 'id'),
            help,
          }),
        );
      }),
    );
  }

  private written({ id }: Entry, keys: ShapeKeys): ReadPiece {
    if (id === undefined)
      throw new LevelError(
        invalid('missing-key', 'a piece needs an `id`', { ...placeOf(keys), help: 'add one, such as `id: hall`' }),
      );
    const selects = (rules: unknown[] = []) =>
      rules.some((rule) => typeof rule === 'object' && !('at' in rule!) && !('anywhere' in rule!));
    const idle =
      READING_KEYS.find((key) => key in keys) ?? (['doors', 'sockets'] as const).find((key) => selects(keys[key]));
    if (idle) {
      const help =
        idle === 'doors' || idle === 'sockets'
          ? 'give each its place with `at`'
          : 'remove it, or read the piece with `from`';
      throw new LevelError(
        invalid('bad-shape', `\`${idle}\` picks from a file, and \`${id}\` is read from none`, {
          ...placeOf(keys, idle),
          help,
        }),
      );
    }
    return { id, shape: writtenShape(id, keys, this.oven) };
  }

  private async drawn(source: Source): Promise<ReadPiece[]> {
    const { keys } = source;
    const pieces = await (await readerOf(source))(source, this.oven);
    // A mesh may take its cells from the recipe; a file that has cells of its own may not.
    if ((keys.map === undefined && !keys.outline) || pieces.every(({ shape }) => shape.mesh)) {
      return pieces.map((piece) => ({ ...piece, shape: addWritten(piece.id, piece.shape, keys, this.oven) }));
    }
    const clash = keys.outline ? 'outline' : 'map';
    throw new LevelError(
      invalid('bad-shape', `a piece has both \`from\` and \`${clash}\``, {
        ...placeOf(keys, clash),
        help: 'keep one of the two',
      }),
    );
  }

  private async list(
    { path, bytes, keys }: Source,
    { from: _, ...beside }: Entry,
    trail: string[],
  ): Promise<unknown[]> {
    refuseCycle(path, trail, placeOf(keys, 'from'));
    const written = parseSource(bytes, path, this.oven.report);
    const items = written.kind === 'list' ? written.items : [written];
    const entries = validate(
      z.array(pieceEntry),
      { ...written, kind: 'list', items },
      this.oven.findings,
      'a list of pieces',
      '.pieces',
    );
    const pieces = await mapEntries(entries, (inner) =>
      this.entry(this.oven.isFaulty(inner) ? (inner as Entry) : overlay(inner as Entry, beside), [...trail, path]),
    );
    return (pieces as unknown[] | undefined) ?? [];
  }

  private piece(read: ReadPiece, shapeKeys: ShapeKeys, usage: Entry, withRolled: (shape: Shape) => object): object {
    if (++this.count > LIMITS.kitPieces) {
      const message = `the recipe has more pieces than the limit of ${grouped(LIMITS.kitPieces)}`;
      throw new LevelError(invalid('too-large', message, { ...placeOf(usage), help: 'read fewer files' }));
    }
    const { id, shape, $at = usage.$at, ...own } = read;
    const keys = $at === usage.$at ? { ...own, ...usage } : overlay({ ...own, $at }, usage);
    for (const key of ADDED_TO) {
      const [inFile, beside] = [(own as Entry)[key], usage[key]];
      if (Array.isArray(inFile) && beside !== undefined)
        (keys as Entry)[key] = [...new Set([...inFile, ...(Array.isArray(beside) ? beside : [asEntries(beside)])])];
    }
    for (const [key, value] of Object.entries(DEFAULTS))
      (keys as Entry)[key] = withFallback((keys as Entry)[key], (own as Entry)[key] ?? value);
    const finished = finishTilePiece({ id, ...DEFAULTS, ...keys, shape }, shapeKeys, this.oven);
    const piece = { ...finished, shape: withRolled(finished.shape) };
    for (const name of [piece.id, ...possibleEntries(piece.tags)]) this.oven.pieceNames.add(name as string);
    this.oven.findings.declared.push({ kind: 'piece', name: piece.id, file: $at!.file, line: $at!.line });
    return piece;
  }
}

/** Gives every entry of `pieces` its shape, reading the files that it names. Choices stay choices. */
export async function bakePieces(entries: unknown, oven: Oven, recipeFile: string): Promise<unknown> {
  const kit = new Kit(oven);
  const pieces = await mapEntries(entries, (entry) => kit.entry(entry as Entry, [recipeFile]));
  const nameOf = (piece: unknown) =>
    possibleEntries(piece)
      .map((each) => (each as Entry).id)
      .join();
  return Array.isArray(pieces)
    ? pieces
        .map((piece) => [nameOf(piece), piece] as const)
        .sort(([a], [b]) => byText(a, b))
        .map(([, piece]) => piece)
    : pieces;
}
