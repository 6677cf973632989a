// Which files the studio may touch. Every path from the browser goes through `Project`.
import { createHash, randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { asepriteFileOf } from '../../formats/paths.ts';
import { DiskFiles } from '../disk.ts';

/** A request that is turned down, with its HTTP status. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const PROJECT_MARKS = ['.git', 'package.json', 'project.godot', 'ProjectSettings'];

const stepsFrom = (folder: string, path: string) => relative(folder, path).split(sep);

export const isInFolder = (folder: string, path: string) =>
  stepsFrom(folder, path)[0] !== '..' && !isAbsolute(relative(folder, path));

export const versionOf = (bytes: Uint8Array) => `"${createHash('sha256').update(bytes).digest('hex')}"`;

/** With every link followed, as far as the path exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/**
 * The nearest folder round a recipe that looks like a project; or else the working folder, if the recipe is in it; or
 * else its own. A home folder, or one above it, is never taken for a project.
 */
export function rootFor(recipe: string, working = process.cwd(), home = homedir()): string {
  const own = realPathOf(dirname(resolve(recipe)));
  const around: string[] = [];
  for (let folder = own; !isInFolder(folder, realPathOf(home)) && dirname(folder) !== folder; folder = dirname(folder))
    around.push(folder);
  return (
    around.find((folder) => PROJECT_MARKS.some((mark) => existsSync(join(folder, mark)))) ??
    around.find((folder) => folder === realPathOf(working)) ??
    own
  );
}

export class StudioProject {
  readonly root: string;
  /** Hidden files are refused, but for the recipe's own hidden folders, which the user named. */
  private readonly home: string;

  constructor(root: string, home = root) {
    this.root = realpathSync(root);
    this.home = realpathSync(home);
  }

  private allows(whole: string): boolean {
    const isHidden = (step: string) => step.startsWith('.') && step !== '..';
    return [whole, realPathOf(whole)].every(
      (path) => isInFolder(this.root, path) && !stepsFrom(this.home, path).some(isHidden),
    );
  }

  /** The whole path of one from the project's folder. It need not exist. */
  locate(path: string): string {
    const whole = resolve(this.root, path);
    if (path.includes('\0') || !this.allows(whole)) throw new Refusal(403, 'is hidden, or lies outside the project');
    return whole;
  }

  nameOf = (whole: string) => relative(this.root, whole).split(sep).join('/');

  read(path: string): Promise<Uint8Array | undefined> {
    // A picture may be drawn from another file, which must be the project's too.
    this.locate(asepriteFileOf(path) ?? path);
    return new DiskFiles(this.root).read(this.locate(path));
  }

  /** The folder under which all that a pattern matches must lie. */
  baseOf(from: string, pattern: string): string {
    const { base, glob } = picomatch.scan(pattern, { unescape: true });
    if (/\.\.|(^|[{,(|])\/|^!/.test(glob) || pattern.startsWith('!'))
      throw new Refusal(403, 'could match files outside the project');
    return this.locate(resolve(this.locate(from), base));
  }

  /** Baking looks for Tiled's project in the folders above. That there is none to be had out there is no mistake. */
  seeksProjectOutside = (from: string, pattern: string) =>
    /^(\.\.\/)+\*\.tiled-project$/.test(pattern) && !this.allows(resolve(this.locate(from), pattern));

  async glob(from: string, pattern: string): Promise<string[]> {
    this.baseOf(from, pattern);
    const folder = this.locate(from);
    const found = await new DiskFiles(folder).glob(pattern);
    return found.filter((path) => this.allows(resolve(folder, path)));
  }

  /** Writes a file where there is none. Gives its version. */
  create(path: string, bytes: Uint8Array): string {
    try {
      writeFileSync(this.locate(path), bytes, { flag: 'wx', flush: true });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST') throw new Refusal(412, 'is on disk already');
      throw code ? new Refusal(500, `cannot be written (${code})`) : error;
    }
    return versionOf(bytes);
  }

  /** Replaces a file, if it still is the version that the editor started from. Gives the new version. */
  save(path: string, bytes: Uint8Array, version: string | undefined): string {
    const real = realPathOf(this.locate(path));
    if (!existsSync(real)) throw new Refusal(412, 'is no longer on disk');
    // Written beside it and then renamed, so that neither a full disk nor a power cut can leave half a recipe.
    const draft = join(dirname(real), `.${randomUUID()}.tmp`);
    try {
      accessSync(real, constants.W_OK);
      writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600, flush: true });
      chmodSync(draft, statSync(real).mode);
      if (versionOf(readFileSync(real)) !== version) throw new Refusal(412, 'was changed on disk');
      renameSync(draft, real);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw code ? new Refusal(500, `cannot be written (${code})`) : error;
    } finally {
      rmSync(draft, { force: true });
    }
    return versionOf(bytes);
  }
}
