import { hexOf } from '../core/colors.ts';

export type Rgba = [red: number, green: number, blue: number, alpha: number];

/** Reads `#rrggbb`, or Tiled's `#aarrggbb`. */
export function rgbaOf(color: string): Rgba {
  const digits = color.replace('#', '').padStart(8, 'f');
  return [2, 4, 6, 0].map((start) => parseInt(digits.slice(start, start + 2), 16) || 0) as Rgba;
}

/** The tint of a layer within a tinted group. */
export function multiplyColors(a: string | undefined, b: string | undefined): string | undefined {
  if (!a || !b) return a ?? b;
  const [first, second] = [rgbaOf(a), rgbaOf(b)];
  return hexOf([3, 0, 1, 2].map((channel) => (first[channel] * second[channel]) / 255));
}
