import type { Tileset } from './art.ts';
import type { Undecided } from './choices.ts';
import type { Recipe } from './recipe.ts';

export const FORMAT = 1;

/** Raised whenever a change to the generator gives some seed another level. */
export const REVISION = 1;

/** A recipe, checked and baked into one JSON value. It refers to art, by paths from its own folder, and holds none. */
export interface Bundle {
  format: typeof FORMAT;
  /** Of all that generation reads: not of art, file names or line numbers. */
  hash: string;
  name: string;
  /** The values of each option; the first is the default. */
  options: Record<string, string[]>;
  recipe: Undecided<Recipe>;
  tilesets: Tileset[];
  /** Every image, mesh and other file that the art refers to. */
  assets: string[];
  /** Seeds that are known to solve, by the `optionsKey` of their options. */
  spares?: Record<string, string[]>;
}
