import { readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { asepriteFileOf } from '../formats/paths.ts';
import { checkFileSize, refuse } from '../formats/refuse.ts';
import type { Files } from '../model/files.ts';

/** The files under and around a folder. It remembers which were read, so that no output overwrites one. */
export class DiskFiles implements Files {
  readonly folder: string;
  /** Real paths, spelt as the disk has them: on some, `Room.tmx` is `room.tmx`. */
  readonly inputs = new Set<string>();
  /** Says where a file really is, as for the art of a bundle. */
  locate = (path: string) => path;

  constructor(folder: string) {
    this.folder = resolve(folder);
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const source = asepriteFileOf(path);
    const drawn = source && this.readWhole(source);
    return drawn ? (await import('./aseprite.ts')).pngOfAseprite(drawn, source) : this.readWhole(path);
  }

  private readWhole(path: string): Uint8Array | undefined {
    const whole = resolve(this.folder, this.locate(path));

    try {
      const stats = statSync(whole);
      // A device or a pipe might never end.
      if (!stats.isFile()) return undefined;
      checkFileSize(path, stats.size, { file: path });
      this.inputs.add(realpathSync.native(whole));
      // A plain array of its own: a Buffer may share its memory with others.
      return new Uint8Array(readFileSync(whole));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!code) throw error;
      if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'].includes(code)) return undefined;
      refuse('unreadable-file', `\`${path}\` cannot be read (${code})`, { file: path }, 'check who may read it');
    }
  }

  glob(pattern: string): Promise<string[]> {
    return glob(pattern, {
      cwd: this.folder,
      caseSensitiveMatch: false,
      expandDirectories: false,
      followSymbolicLinks: !pattern.includes('**'),
    });
  }
}
