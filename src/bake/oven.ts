import { basename, dirname } from 'pathe';
import { type Diagnostic, invalid, LevelError, type Place, warning } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { byText, grouped, suggest } from '../core/words.ts';
import type { Tileset } from '../model/art.ts';
import type { View } from '../model/directions.ts';
import type { Files } from '../model/files.ts';
import { LIMITS } from '../model/limits.ts';
import type { Located } from '../model/origin.ts';
import type { DoorType } from '../model/rules/doors.ts';
import type { Baking } from './reader.ts';
import { Findings } from './recipe/context.ts';
import { isUrl } from './recipe/extends.ts';

const escapeGlob = (path: string) => path.replace(/[()[\]{}*?!+@|]/g, '\\$&');

/** The state of one bake. */
export class Oven implements Baking {
  view: View = 'top';
  unit = 1;
  doorTypes: Record<string, DoorType> = {};
  readonly files: Files;
  readonly findings = new Findings();
  readonly tilesets = new Map<string, Tileset>();
  readonly assets = new Set<string>();
  readonly lastChecks: (() => void)[] = [];
  /** Ids and tags. */
  readonly pieceNames = new Set<string>();
  /** Once a file of pieces has failed, an unknown name may be one of its. */
  namesAreKnown = true;

  constructor(files: Files) {
    this.files = files;
  }

  readonly report = (diagnostic: Diagnostic) => void this.findings.diagnostics.push(diagnostic);

  readonly afterwards = (check: () => void) => void this.lastChecks.push(check);

  readonly doorWidth = (type = 'default') => own(this.doorTypes, type)?.width;

  readonly read = async (path: string, namedAt: Place): Promise<Uint8Array> => {
    if (isUrl(path))
      throw new LevelError(
        invalid('not-a-file', `\`${path}\` is an address, and only files are read`, {
          ...namedAt,
          help: 'save it beside the recipe',
        }),
      );
    const bytes = await this.files.read(path);
    if (!bytes)
      throw new LevelError(
        invalid('missing-file', `there is no file \`${path}\``, {
          ...namedAt,
          help: await this.nearFile(path, namedAt),
        }),
      );
    if (bytes.length <= LIMITS.fileBytes) return bytes;
    throw new LevelError(
      invalid('too-large', `\`${path}\` is larger than the limit of ${grouped(LIMITS.fileBytes)} bytes`, {
        ...namedAt,
        help: 'split it up',
      }),
    );
  };

  readonly asset = async (path: string, namedAt: Place): Promise<void> => {
    if (this.assets.has(path)) return;
    this.assets.add(path);
    if (!isUrl(path) && (await this.files.read(path))) return;
    this.report(
      warning('missing-art', `there is no file \`${path}\`; levels can be made, but not pictures of it`, {
        ...namedAt,
        help: await this.nearFile(path, namedAt),
      }),
    );
  };

  private async nearFile(path: string, namedAt: Place): Promise<string> {
    const beside = isUrl(path) ? [] : await this.files.glob(`${escapeGlob(dirname(path))}/*`);
    const near = suggest(
      basename(path),
      beside.map((other) => basename(other)),
      '',
    );
    if (near.startsWith('did')) return near;
    return namedAt.file ? 'paths are relative to the file that holds them' : "give the path of a recipe's file";
  }

  /** The files that paths and globs name, each once, in the order of their names. */
  async find(patterns: string[], namedAt: Place): Promise<string[]> {
    const paths: string[] = [];
    for (const pattern of patterns) {
      // Only `*`, `?` and `{a,b}` make a glob, since brackets are common in the names of files.
      const isGlob = /[*?]|\{.*,.*\}/.test(pattern) && !isUrl(pattern);
      const found = isGlob ? await this.files.glob(pattern.replace(/[()[\]!+@|]/g, '\\$&')) : [pattern];
      if (!found.length)
        throw new LevelError(
          invalid('missing-file', `no file matches \`${pattern}\``, {
            ...namedAt,
            help: 'paths are relative to the file that holds them',
          }),
        );
      for (const path of found) paths.push(path);
    }
    return [...new Set(paths)].sort(byText);
  }

  /** Whether the schema found a mistake in a mapping, after which its values cannot be trusted. */
  isFaulty(entry: object): boolean {
    return this.findings.faulty.has(entry);
  }

  skip(entry: Located & { from?: unknown }): undefined {
    if (entry.$at && (entry.from !== undefined || !('id' in entry))) this.namesAreKnown = false;
    return undefined;
  }

  /** Runs work whose refusal should not hide other mistakes. */
  async attempt<Result>(entry: Located, work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      error.diagnostics.forEach(this.report);
      return this.skip(entry);
    }
  }
}
