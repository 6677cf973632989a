import type { Vec } from '../../core/geometry.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';

/**
 * Painted cells by name, each as runs within the rows of the shape: x, y, length, repeated. The recipe gives a name
 * its meaning: a ground zone, a material, a prefab, or an area for resources.
 */
export type Masks = Record<string, number[]>;

export interface Prefab extends Located, Selection {
  turn: boolean | 'free';
}

export interface MaskRecipeKeys {
  /** By the name of their mask. */
  prefabs?: Record<string, Prefab>;
}

export interface MaskLevelKeys {
  /** How each scene lies under the world. Its props are in `scatter`. */
  prefabs?: { mask: string; scene: string; at: Vec; turn: number }[];
}
