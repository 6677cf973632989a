import type { Vec } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Needs } from '../spawn/rules.ts';
import type { MaskLevelKeys } from '../masks/rules.ts';

/** The tag of the sockets on which a player may start. */
export const START_TAG = 'start';

export interface Resource extends Located {
  deposits?: Range;
  /** Of one deposit. */
  amount?: Range;
  /** Of all its deposits together. */
  total?: Range;
  radius: number;
  basic: boolean;
  /** Tags of sockets and names of masks, of which any will do. */
  on: string[];
  tiers: number;
  biomes?: string[];
  color?: string;
}

export interface CreatureRule extends Located {
  actor: string;
  count?: Range;
  /** The share of the fitting sockets that it takes. */
  density?: number;
  /** Put over the actor's own. Without `tags` in either, it needs a socket tagged `creature`. */
  needs?: Needs;
  /** How many cells it keeps from every start. */
  clear: number;
  /** Names of the biome's lighting under which it comes out. */
  lighting?: string[];
  data?: unknown;
}

export interface ResourceRecipeKeys {
  resources?: Record<string, Resource>;
  creatures?: CreatureRule[];
}

export interface Deposit {
  resource: string;
  at: Vec;
  amount: number;
  /** From the centre outward. */
  cells: [x: number, y: number, amount: number][];
  /** For each of `cells`, from 1 for the poorest up to the resource's `tiers`. */
  tiers: number[];
}

export interface ResourceLevelKeys extends MaskLevelKeys {
  deposits?: Deposit[];
  /** With several players, the start of each. The first is `start`. */
  starts?: Vec[];
}
