import type { Place } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';

/** Where a mapping was written. The file is relative to the recipe's folder. */
export interface Origin {
  file: string;
  line: number;
  /** The lines of its keys, where they differ from `line`. */
  keys?: Record<string, number>;
  /** The files of keys that come from a recipe that this one extends. */
  files?: Record<string, string>;
}

/** Every mapping of a recipe with fixed keys knows where it came from. That is no part of the bundle's hash. */
export interface Located {
  $at?: Origin;
}

/** The file and line of a rule or of one of its keys, to spread into a diagnostic. */
export function placeOf(rule: Located | undefined, key = ''): Place {
  const origin = rule?.$at;
  if (!origin) return {};
  return { file: own(origin.files, key) ?? origin.file, line: own(origin.keys, key) ?? origin.line };
}
