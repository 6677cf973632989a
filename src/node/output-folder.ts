import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { LevelError, refuseInput } from '../core/diagnostics.ts';
import { listed } from '../core/words.ts';
import type { OutputFile } from '../formats/writer.ts';
import { isRecorded, lineOfContent, lineOfFile, record, RECORD } from './written.ts';

export interface Overwriting {
  /** Replaces files that no command wrote, or that were changed since. The recipe's own files are still refused. */
  force?: boolean;
}

export interface FolderOptions extends Overwriting {
  /** Real paths of the recipe's own files. */
  inputs?: ReadonlySet<string>;
  /** The files are the user's from the start, as a starter's are: no later command may replace them. */
  handOver?: boolean;
}

export function cannotWrite(message: string, help: string): never {
  refuseInput('cannot-write', message, help);
}

/**
 * Every file that a command writes goes through this. It replaces only what a command wrote and nobody has changed.
 * Files wait as drafts and take their places together, so a refusal leaves the folder as it was.
 */
export class OutputFolder {
  readonly folder: string;
  /** Whether the drafts were dropped. */
  wasRefused = false;
  private readonly options: FolderOptions;
  /** By path within the folder, with its line for the record once that is known. */
  private readonly drafts = new Map<string, { file: string; line?: string }>();
  private draftFolder?: string;
  private draftCount = 0;

  constructor(folder: string, options: FolderOptions = {}) {
    this.folder = folder;
    this.options = options;
  }

  /** Whether nothing lies there that could stop a later file. Hidden files are never outputs. */
  get isClear(): boolean {
    return this.guarded(() => {
      const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
      return names.every((name) => name.startsWith('.') || this.isInput(join(this.folder, name)));
    });
  }

  /** Checks the files and drafts them. Gives their paths. */
  add(outputs: OutputFile[]): string[] {
    const contents = new Map(outputs.map(({ path, content }) => [this.within(path), content]));
    this.guarded(() => {
      const lines = new Map([...contents].map(([path, content]) => [path, lineOfContent(content, path)]));
      // Levels share their art, which then has its draft already.
      const fresh = [...lines].filter(([path, line]) => this.drafts.get(path)?.line !== line);
      for (const path of this.toWrite(fresh)) writeFileSync(this.draft(path, lines.get(path)), contents.get(path)!);
    });
    return [...contents.keys()].map((path) => join(this.folder, path));
  }

  /** Refuses now, ahead of long work, if one of these files may not be replaced. */
  reserve(paths: string[]): void {
    this.guarded(() => this.toWrite(paths.map((path) => [this.within(path)])));
  }

  /** Adds to a file that grows as work goes on. */
  append(path: string, text: string): void {
    this.guarded(() => appendFileSync(this.drafts.get(path)?.file ?? this.draft(path), text));
  }

  /** Puts the drafts in their places. It checks again, since a file may have been edited while they waited. */
  commit(): void {
    this.guarded(() => {
      for (const [path, draft] of this.drafts) draft.line ??= lineOfFile(draft.file, path);
      const paths = this.toWrite([...this.drafts].map(([path, { line }]) => [path, line]));
      for (const path of paths) mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      const lines = paths.map((path) => this.drafts.get(path)!.line!);
      if (lines.length && !this.options.handOver) record(this.folder, lines);
      for (const path of paths) renameSync(this.drafts.get(path)!.file, join(this.folder, path));
    });
    this.discard();
  }

  discard(): void {
    if (this.draftFolder) rmSync(this.draftFolder, { recursive: true, force: true });
    this.draftFolder = undefined;
    this.drafts.clear();
  }

  /** With forward slashes, so that the record holds on every system. */
  private within(path: string): string {
    const [whole, inner] = [join(this.folder, path), relative(resolve(this.folder), resolve(join(this.folder, path)))];
    if (inner.split(sep)[0] === '..' || isAbsolute(inner))
      cannotWrite(`\`${whole}\` would lie outside \`${this.folder}\``, 'rename what it is named after');
    if (inner === RECORD) cannotWrite(`\`${whole}\` is the record of what was written`, 'choose another name');
    return inner.replaceAll(sep, '/');
  }

  private isInput(file: string): boolean {
    return existsSync(file) && Boolean(this.options.inputs?.has(realpathSync.native(file)));
  }

  private verdictOn(path: string, line?: string): 'write' | 'leave' | 'refuse' {
    const [file, { force }] = [join(this.folder, path), this.options];
    if (!lstatSync(file, { throwIfNoEntry: false })) return 'write';
    const stats = statSync(file, { throwIfNoEntry: false });
    // A link that leads nowhere.
    if (!stats) return force ? 'write' : 'refuse';
    if (!stats.isFile()) cannotWrite(`\`${file}\` is there already, and is no file`, 'choose another name');
    const [present, isInput] = [lineOfFile(file, path), this.isInput(file)];
    if (present === line && (isInput || !force)) return 'leave';
    if (isInput)
      cannotWrite(`\`${file}\` is one of the recipe's own files, and would be overwritten`, 'write to another folder');
    return force || isRecorded(resolve(this.folder), present) ? 'write' : 'refuse';
  }

  /** Of paths and their new lines, the paths that do not hold that already. Refuses if any is someone's own. */
  private toWrite(files: [path: string, line?: string][]): string[] {
    const verdicts = files.map(([path, line]) => this.verdictOn(path, line));
    const judged = (verdict: string) => files.filter((_, i) => verdicts[i] === verdict).map(([path]) => path);
    const taken = judged('refuse').map((path) => join(this.folder, path));
    if (!taken.length) return judged('write');
    const [was, it] = taken.length > 1 ? ['were', 'them'] : ['was', 'it'];
    cannotWrite(
      `${listed(taken)} would be overwritten, and ${was} edited or not recorded as written by Levelwright`,
      `write somewhere else, or replace ${it} with \`--force\``,
    );
  }

  private draft(path: string, line?: string): string {
    if (!this.draftFolder) {
      mkdirSync(this.folder, { recursive: true });
      this.draftFolder = mkdtempSync(join(this.folder, '.levelwright-drafts-'));
    }
    const file = join(this.draftFolder, String(this.draftCount++));
    this.drafts.set(path, { file, line });
    return file;
  }

  private guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.wasRefused = true;
      this.discard();
      if (error instanceof LevelError) throw error;
      cannotWrite(
        `cannot write to \`${this.folder}\`: ${(error as Error).message}`,
        'choose a folder that may be written to, with space to spare',
      );
    }
  }
}
