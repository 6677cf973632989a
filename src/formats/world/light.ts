import { cosDegrees, sinDegrees, tanDegrees } from '../../core/maths.ts';
import type { Level } from '../../model/level.ts';
import { rgbaOf } from '../color.ts';

export interface Sun {
  /** A unit vector towards it. */
  toward: [x: number, y: number, z: number];
  /** How far a ray to it rises in one cell. */
  rise: number;
  /** What full light and shadow multiply red, green and blue by. */
  lit: number[];
  shade: number[];
}

export function sunOf({ biome }: Level): Sun {
  const { color = '#fffaf0', ambient = '#8890a8', direction = 225, elevation = 45 } = biome?.lighting ?? {};
  const flat = cosDegrees(elevation);
  const shares = (hex: string) =>
    rgbaOf(hex)
      .slice(0, 3)
      .map((value) => value / 255);
  return {
    toward: [cosDegrees(direction) * flat, sinDegrees(direction) * flat, sinDegrees(elevation)],
    rise: tanDegrees(Math.min(elevation, 85)),
    lit: shares(color),
    shade: shares(ambient),
  };
}
