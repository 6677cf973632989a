import type { Vec } from '../../core/geometry.ts';
import type { LightRule } from './schema.ts';

export const decorModuleKeys = { lights: ['lights', 'pieces.lights'], props: ['props', 'pieces.props'] };

/** A light that is on. */
export interface Light {
  /** The index of its piece. */
  in: number;
  at: Vec;
  type: LightRule['type'];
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

export interface DecorLevelKeys {
  lights?: Light[];
}
