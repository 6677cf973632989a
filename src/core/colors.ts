import { clamp, exp, log } from './maths.ts';

export type Rgb = [red: number, green: number, blue: number];

const power = (base: number, exponent: number) => exp(log(base) * exponent);

/** The linear values, from 0 to 1, of an sRGB colour written `#rrggbb`. */
export const linearOf = (color: string) =>
  [1, 3, 5].map((start) => {
    const value = parseInt(color.slice(start, start + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : Math.min(1, power((value + 0.055) / 1.055, 2.4));
  }) as Rgb;

export function colorOfLinear(linear: readonly number[]): string {
  const bytes = linear.slice(0, 3).map((value) => {
    const encoded = value <= 0.0031308 ? value * 12.92 : 1.055 * power(value, 1 / 2.4) - 0.055;
    return Math.round(clamp(encoded, 0, 1) * 255);
  });
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
