import { existsSync, statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import picomatch from 'picomatch';
import { asepriteFileOf } from '../../formats/paths.ts';
import { isInFolder, realPathOf } from './project.ts';

/** An editor may write a file in several goes. */
const SETTLING_MS = 60;

/**
 * Tells when a file changes that the page has asked for, or appears where it has looked. It watches only those
 * folders, and not the files themselves, since editors save by putting a new file in the old one's place.
 */
export class Watcher {
  private readonly folders = new Map<string, { identity: string; watcher: FSWatcher; ready: Promise<unknown> }>();
  private readonly files = new Set<string>();
  private readonly globs = new Map<string, (whole: string) => boolean>();
  private readonly onChange: () => void;
  private timer?: NodeJS.Timeout;

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  private concerns(event: string, whole: string): boolean {
    if (event.endsWith('Dir')) return [...this.files].some((file) => isInFolder(whole, file));
    return this.files.has(whole) || [...this.globs.values()].some((matches) => matches(whole));
  }

  /** Settles once changes are seen, so that none falls between reading a file and watching it. */
  private folder(wanted: string, deep = false): Promise<unknown> {
    if (!existsSync(wanted)) return this.folder(dirname(wanted));
    // A folder that is removed and made again, as by a change of branch, is another one.
    const { ino, birthtimeMs } = statSync(wanted);
    const [key, identity] = [`${deep} ${wanted}`, `${ino} ${birthtimeMs}`];
    if (this.folders.get(key)?.identity !== identity) {
      void this.folders.get(key)?.watcher.close();
      const watcher = watch(wanted, { depth: deep ? undefined : 0, ignoreInitial: true, followSymlinks: false });
      const ready = new Promise<unknown>((resume) => watcher.once('ready', () => resume(0)).on('error', resume));
      watcher.on('all', (event, whole) => {
        if (!this.concerns(event, whole)) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(this.onChange, SETTLING_MS);
      });
      this.folders.set(key, { identity, watcher, ready });
    }
    return this.folders.get(key)!.ready;
  }

  async file(whole: string): Promise<void> {
    const source = asepriteFileOf(whole);
    if (source) await this.file(source);
    const real = realPathOf(whole);
    this.files.add(real);
    await this.folder(dirname(real));
  }

  /** `base` is the folder that holds all that the pattern, taken from `from`, can match. */
  async glob(from: string, pattern: string, base: string): Promise<void> {
    const [real, { glob }] = [realPathOf(base), picomatch.scan(pattern)];
    if (!glob) return this.file(base);
    const matches = picomatch(glob, { nocase: true });
    this.files.add(real);
    this.globs.set(`${from} ${pattern}`, (whole) => matches(relative(real, whole).split(sep).join('/')));
    await this.folder(real, /\/|\*\*/.test(glob));
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await Promise.all([...this.folders.values()].map(({ watcher }) => watcher.close()));
  }
}
