import { clamp, exp, log } from './maths.ts';

export type Rgb = [red: number, green: number, blue: number];

const power = (base: number, exponent: number) => exp(log(base) * exponent);

/** The red, green and blue of a colour written `#rrggbb`, from 0 to 255. */
export const bytesOf = (color: string) => [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));
export const channelsOf = (color: string) => bytesOf(color).map((byte) => byte / 255);
export const hexOf = (bytes: number[]) =>
  `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, '0')).join('')}`;

/** The linear values, from 0 to 1, of an sRGB colour. */
export const linearOf = (color: string) =>
  channelsOf(color).map((value) =>
    value <= 0.04045 ? value / 12.92 : Math.min(1, power((value + 0.055) / 1.055, 2.4)),
  ) as Rgb;

export function colorOfLinear(linear: readonly number[]): string {
  const encoded = (value: number) => (value <= 0.0031308 ? value * 12.92 : 1.055 * power(value, 1 / 2.4) - 0.055);
  return hexOf(linear.slice(0, 3).map((value) => clamp(encoded(value), 0, 1) * 255));
}
