import { linearOf } from '../../core/colors.ts';
import { tidy } from '../../core/maths.ts';
import type { Light } from '../../features/decor/rules.ts';
import type { Punctual } from './model.ts';

export function punctualOf({ type, color, intensity, range, angle = 45 }: Light, unit: number): Punctual {
  const outerConeAngle = (angle * Math.PI) / 180;
  return {
    type,
    color: linearOf(color),
    intensity,
    ...(range !== undefined && type !== 'directional' && { range: range * unit }),
    ...(type === 'spot' && { spot: { innerConeAngle: outerConeAngle * 0.7, outerConeAngle } }),
  };
}

/** How far a lamp is taken to be from what it lights, in metres: about the height of a room. */
const THROW = 3;
/** A white wall that is lit to less than this is as good as dark. */
const DARK = 0.02;

/** In metres. */
export const reachOfLight = ({ intensity = 1, range }: Punctual) =>
  range ?? Math.max(THROW, Math.sqrt(intensity / Math.PI / DARK));

/**
 * Godot takes `intensity` for its own energy. At a distance d, that lights a white wall to energy / d, and candela
 * light it to candela / (π d²).
 */
export const inGodotEnergy = (light: Punctual): Punctual =>
  light.type === 'directional'
    ? { ...light, intensity: tidy(light.intensity! / Math.PI) }
    : { ...light, intensity: tidy(light.intensity! / Math.PI / THROW), range: tidy(reachOfLight(light)) };
