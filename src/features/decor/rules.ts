import type { Vec } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { ActorMesh } from '../../model/mesh-art.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';

/** What a prop's rule and a light's have in common. Each is rolled anew for every placed piece. */
export interface DecorRule extends Located, Selection {
  /** Only in these sections, rooms or sites. */
  area?: string[];
  /** A point of the piece. */
  at?: Vec;
  /** Every socket that has all of these. */
  tags?: string[];
  /** For each place. */
  chance: number;
  data?: unknown;
}

export interface PropRule extends DecorRule {
  /** One is picked for each place. */
  actor: string[];
  /** How many places in each piece, among those that fit. */
  count?: Range;
  turn?: Range;
  scale?: Range;
}

export type LightType = 'point' | 'spot' | 'directional';

export interface LightRule extends DecorRule {
  type: LightType;
  /** One is picked for each light. */
  color: string[];
  intensity: Range;
  range?: number;
  direction?: Vec;
  angle?: number;
}

/** A light that is on. */
export interface Light {
  /** The index of its piece. */
  in: number;
  at: Vec;
  type: LightType;
  /** sRGB, as `#rrggbb`. */
  color: string;
  /** Candela; for a directional light, lux. */
  intensity: number;
  /** In cells. */
  range?: number;
  /** A unit vector, for all but a point light. */
  direction?: Vec;
  /** Degrees from a spot's axis to the edge of its cone. */
  angle?: number;
  data?: unknown;
}

export interface DecorRecipeKeys {
  props?: PropRule[];
  lights?: LightRule[];
}

export interface DecorPieceKeys extends DecorRecipeKeys {
  /** Whether a 3D export draws its cells or boxes. By default, unless it or a part of it has a mesh. */
  greybox?: boolean;
}

export interface DecorActorKeys {
  mesh?: ActorMesh;
}

export interface DecorLevelKeys {
  lights?: Light[];
}
