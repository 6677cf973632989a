import type { Diagnostic } from '../core/diagnostics.ts';
import type { Files } from '../model/files.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';

export interface Writing {
  plan: Plan;
  level: Level;
  /** The name of the main file without its extension. It is safe in a path. */
  name: string;
  /** Where the bundle's `assets` are. */
  files: Files;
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

export const jsonFile = (path: string, value: unknown): OutputFile => ({
  path,
  content: `${JSON.stringify(value, null, 2)}\n`,
});
