import type { SweepRules } from '../schema/sweep.ts';
import type { Tileset } from './art.ts';
import type { Undecided } from './choices.ts';
import type { Preset } from './options.ts';
import type { Recipe } from './recipe.ts';

export const FORMAT = 1;

/** Raised whenever a change to the generator gives some seed another level. */
export const REVISION = 2;

/** A recipe, checked and baked into one JSON value. It refers to art, by paths from its own folder, and holds none. */
export interface Bundle {
  format: typeof FORMAT;
  /** Of all that generation reads: not of art, file names or line numbers. */
  hash: string;
  name: string;
  /** The values of each option; the first is the default. */
  options: Record<string, string[]>;
  /** By option and value. */
  presets?: Record<string, Record<string, Preset>>;
  recipe: Undecided<Recipe>;
  /** The recipes that this one names, for which its keys hold indexes. Each is a whole bundle. */
  nested?: Bundle[];
  sweep?: Undecided<SweepRules>;
  /** With those of the recipes that lie within it. */
  tilesets: Tileset[];
  /** Every image, mesh and other file that the art refers to, in `nested` too. */
  assets: string[];
  /** The folder beside a bundle's file to which its assets were copied. */
  artFolder?: string;
  /** Seeds that are known to solve, by the `optionsKey` of their options. */
  spares?: Record<string, string[]>;
  /** What baking found out about the player in each piece. It only saves time: no level depends on it. */
  findings?: { revision: number; answers: Record<string, Record<string, string>> };
}

/** A bundle and all those that it names, however deep. */
export const withNested = (bundle: Bundle): Bundle[] => [bundle, ...(bundle.nested ?? []).flatMap(withNested)];

/** Where an asset lies, from the folder of the bundle's file, or of the recipe if the bundle was never written. */
export function assetPath({ artFolder }: Pick<Bundle, 'artFolder'>, asset: string): string {
  if (artFolder === undefined) return asset;
  const steps = asset.split(/[\\/]/).map((step) => (step === '..' ? '_up' : step.replace(/:/g, '_') || '_root'));
  return [artFolder, ...steps].join('/');
}
