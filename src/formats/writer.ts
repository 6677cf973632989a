import type { Diagnostic } from '../core/diagnostics.ts';
import type { Vec } from '../core/geometry.ts';
import { hashOf } from '../core/hash.ts';
import type { Files } from '../model/files.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';

/** A portal, or the way back through one. */
export interface PortalEnd {
  id: string;
  at: Vec;
  back?: true;
  /** The name of the floor that it leads to, and where the player comes out. Absent if that was left for later. */
  to?: string;
  arrives?: Vec;
}

export interface Writing {
  plan: Plan;
  level: Level;
  /** The name of the main file without its extension. It is safe in a path. */
  name: string;
  /** Where the bundle's `assets` are. */
  files: Files;
  /** The way from the output folder to the recipe's. */
  home?: string;
  portals?: PortalEnd[];
  warn(diagnostic: Diagnostic): void;
}

export interface OutputFile {
  /** Within the output folder. */
  path: string;
  content: Uint8Array | string;
}

/** Gives the main file first, then any that go with it, such as copies of art. Throws a `LevelError`. */
export type Writer = (writing: Writing) => Promise<OutputFile[]>;

/** Red, green, blue and straight alpha, row by row. */
export interface Raster {
  width: number;
  height: number;
  data: Uint8Array;
}

/** Gives undefined for a level that it does not concern. */
export type Painter = (writing: Writing) => Promise<Raster | undefined>;

/** Text as part of a file's name. What had to be changed gets a hash, so that two texts never share a name. */
export function fileSafe(text: string): string {
  const safe = text.replace(/[^\p{L}\p{N}\p{M}_ .+-]|^[. ]|[. ]$/gu, '_').slice(0, 60);
  return safe === text && text ? text : `${safe.replace(/\p{Cs}$/u, '')}-${hashOf(text).slice(0, 8)}`;
}

export const jsonFile = (path: string, value: unknown): OutputFile => ({
  path,
  content: `${JSON.stringify(value, null, 2)}\n`,
});
