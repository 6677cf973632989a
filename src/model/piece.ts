import type { UsageKeys } from '../schema/piece.ts';
import type { Shape } from './shape.ts';

/** Baking gives these their defaults. */
type Filled = Required<Pick<UsageKeys, 'id' | 'tags' | 'min' | 'turn' | 'mirror'>>;

/** A hand-made block of level: a shape, and the rules for using it. Its distinct variants share its weight. */
export interface Piece extends Omit<UsageKeys, keyof Filled | 'weight'>, Filled {
  shape: Shape;
  /** In a plan, of one that changes with depth, this is the mean. */
  weight: number;
  weightByDepth?: number[];
}
