import { basename, dirname } from 'pathe';
import {
  type Diagnostic,
  invalid,
  isFailure,
  LevelError,
  type Place,
  warning,
  withoutRepeats,
} from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { byText } from '../core/words.ts';
import { asepriteFileOf, checkIsFile, escapeGlob, isUrl } from '../formats/paths.ts';
import { checkFileSize, refuse } from '../formats/refuse.ts';
import type { Tileset } from '../model/art.ts';
import type { View } from '../model/directions.ts';
import type { Files } from '../model/files.ts';
import type { Located } from '../model/origin.ts';
import type { DoorType } from '../schema/recipe.ts';
import { withSourceText } from './quote.ts';
import type { Baking } from './reader.ts';
import { ReadLog } from './recipe/context.ts';
import { didYouMean } from './recipe/nearest.ts';

const RELATIVE = 'paths are relative to the file that holds them';

/** The state of one bake. */
export class BakeState implements Baking {
  view: View = 'top';
  unit = 1;
  joinsByDoors = false;
  hasParts = false;
  unsought: string[] = [];
  doorTypes: Record<string, DoorType> = {};
  readonly files: Files;
  readonly log = new ReadLog();
  readonly tilesets = new Map<string, Tileset>();
  readonly meshes: Baking['meshes'] = new Map();
  readonly assets = new Set<string>();
  readonly lastChecks: (() => void)[] = [];
  /** Ids and tags. */
  readonly pieceNames = new Set<string>();
  /** Once a file of pieces has failed, an unknown name may be one of its. */
  namesAreKnown = true;

  constructor(files: Files) {
    this.files = files;
  }

  readonly report = (diagnostic: Diagnostic) => void this.log.diagnostics.push(diagnostic);

  readonly reject: Baking['reject'] = (code, message, place, help) =>
    this.report(invalid(code, message, { ...place, help }));

  readonly warn: Baking['warn'] = (code, message, place, help) =>
    this.report(warning(code, message, { ...place, help }));

  readonly afterwards = (check: () => void) => void this.lastChecks.push(check);

  readonly doorWidth = (type = 'default') => own(this.doorTypes, type)?.width;

  readonly read = async (path: string, namedAt: Place): Promise<Uint8Array> => {
    checkIsFile(path, namedAt);
    const bytes = await this.files.read(path);
    if (!bytes) refuse('missing-file', `there is no file \`${path}\``, namedAt, await this.nearFile(path, namedAt));
    checkFileSize(path, bytes.length, namedAt);
    return bytes;
  };

  readonly asset = async (path: string, namedAt: Place): Promise<void> => {
    if (this.assets.has(path)) return;
    this.assets.add(path);
    try {
      if (!isUrl(path) && (await this.files.read(path))) return;
    } catch (error) {
      // An Aseprite file is drawn as it is read. A damaged one stops no level.
      if (!(error instanceof LevelError) || error.diagnostics[0].code !== 'bad-file') throw error;
      return this.report({ ...error.diagnostics[0], kind: 'warning' });
    }
    const source = asepriteFileOf(path);
    const isUndrawn = source && (await this.files.read(source));
    const message = `there is no file \`${isUndrawn ? path : (source ?? path)}\`; levels can be made, but not pictures of it`;
    const help = isUndrawn
      ? 'only Node draws Aseprite files: export it under that name'
      : await this.nearFile(source ?? path, namedAt);
    this.report(warning('missing-art', message, { ...namedAt, help }));
  };

  private async nearFile(path: string, namedAt: Place): Promise<string> {
    const beside = isUrl(path) ? [] : await this.files.glob(`${escapeGlob(dirname(path))}/*`);
    const near = didYouMean(
      basename(path),
      beside.map((other) => basename(other)),
    );
    if (near) return near;
    return namedAt.file ? RELATIVE : "give the path of a recipe's file";
  }

  /** The files that paths and globs name, each once, in the order of their names. */
  async find(patterns: string[], namedAt: Place): Promise<string[]> {
    const paths: string[] = [];
    for (const pattern of patterns) {
      // Only `*`, `?` and `{a,b}` make a glob, since brackets are common in the names of files.
      const isGlob = /[*?]|\{.*,.*\}/.test(pattern) && !isUrl(pattern);
      const found = isGlob ? await this.files.glob(pattern.replace(/[()[\]!+@|]/g, '\\$&')) : [pattern];
      if (!found.length) refuse('missing-file', `no file matches \`${pattern}\``, namedAt, RELATIVE);
      for (const path of found) paths.push(path);
    }
    return [...new Set(paths)].sort(byText);
  }

  /** The keys of a mapping whose values could not be read whole. */
  faultsIn(mapping: object): string[] {
    return this.log.faults.get(mapping) ?? [];
  }

  get hasFailed(): boolean {
    return this.log.diagnostics.some(isFailure);
  }

  /** Gives up an entry of `pieces`. */
  skip(entry: Located & { from?: unknown }): undefined {
    if (entry.from !== undefined || !('id' in entry)) this.namesAreKnown = false;
    return undefined;
  }

  /** Runs work whose refusal should not hide other mistakes. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      error.diagnostics.forEach(this.report);
      return undefined;
    }
  }
}

export interface BakeOptions {
  onWarning?: (warning: Diagnostic) => void;
}

/** Runs one bake. Throws a `LevelError` with every mistake found, in the order of files and lines. */
export async function runBake<Baked>(
  files: Files,
  { onWarning }: BakeOptions,
  build: (state: BakeState) => Promise<Baked | undefined>,
): Promise<Baked> {
  const state = new BakeState(files);
  const baked = await state.attempt(() => build(state));
  const inOrder = withoutRepeats(state.log.diagnostics).sort(
    (a, b) => byText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0),
  );
  const diagnostics = await withSourceText(inOrder, files);
  if (!baked || state.hasFailed) throw new LevelError(diagnostics);
  for (const diagnostic of diagnostics) onWarning?.(diagnostic);
  return baked;
}
