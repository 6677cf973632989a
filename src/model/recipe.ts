import type { RecipeKeys } from '../schema/recipe.ts';
import type { SweepRules } from '../schema/sweep.ts';
import type { Piece } from './piece.ts';

export type LayoutRules = RecipeKeys['layout'];

/** Baking settles these, or keeps them beside the recipe. */
type Baked = '$schema' | 'format' | 'extends' | 'options' | Exclude<keyof SweepRules, '$at'>;

/** A recipe with nothing left to decide: no `by`, `pick`, `when` or `chance`, and all defaults filled in. */
export interface Recipe<Layout extends LayoutRules = LayoutRules> extends Omit<RecipeKeys, Baked | 'pieces' | 'seeds'> {
  /** In the order of their ids. */
  pieces: Piece[];
  layout: Layout;
  /** Stages with a seed of their own. */
  seeds?: Record<string, string>;
  /** The theatre shows one piece, as it would be with neighbours. */
  isLonePiece?: boolean;
}
