// Gradient noise in exact arithmetic. A `seed` is any 32-bit word, such as `random.word()`.
import { scramble } from './hash.ts';

const fade = (t: number) => t * t * t * (t * (t * 6 - 15) + 10);
const corner = (seed: number, x: number, y: number) =>
  scramble(seed ^ Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1));

// A corner has a height as well as a gradient, so that the lattice does not show as a grid of zeros.
const slopeX = (hash: number) => ((hash << 22) >> 22) / 400;
const slopeY = (hash: number) => ((hash << 12) >> 22) / 400;
const height = (hash: number) => (hash >> 20) / 4096;
const plane = (hash: number, x: number, y: number) => height(hash) + slopeX(hash) * x + slopeY(hash) * y;

/** Smooth noise about 0, nearly always within -1..1, with features about 1 apart. */
export function noiseAt(seed: number, x: number, y: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const u = x - left;
  const v = y - top;
  const down = fade(v);
  const west = plane(corner(seed, left, top), u, v) * (1 - down) + plane(corner(seed, left, top + 1), u, v - 1) * down;
  const east =
    plane(corner(seed, left + 1, top), u - 1, v) * (1 - down) +
    plane(corner(seed, left + 1, top + 1), u - 1, v - 1) * down;
  return west + (east - west) * fade(u);
}

/** Octaves of `noiseAt`, each half as wide and half as strong as the last. Nearly always within -1..1. */
export function fractalAt(seed: number, x: number, y: number, octaves = 3): number {
  let total = 0;
  let weights = 0;
  for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2) {
    total += noiseAt(seed + octave, x * scale + octave * 0.37, y * scale + octave * 0.61) / scale;
    weights += 1 / (scale * scale);
  }
  return total / Math.sqrt(weights);
}

/** `noiseAt(seed, column / wavelength, row / wavelength)` for whole rows, several times faster. */
export class NoiseRows {
  private readonly seed: number;
  private readonly wavelength: number;
  private readonly across: Float64Array;
  private readonly faded: Float64Array;
  /** The first column past each lattice cell. */
  private readonly ends: Int32Array;

  constructor(seed: number, wavelength: number, columns: number) {
    this.seed = seed;
    this.wavelength = wavelength;
    this.across = new Float64Array(columns);
    this.faded = new Float64Array(columns);
    this.ends = new Int32Array(Math.floor((columns - 1) / wavelength) + 1);
    for (let column = 0; column < columns; column++) {
      const cell = Math.floor(column / wavelength);
      this.across[column] = column / wavelength - cell;
      this.faded[column] = fade(this.across[column]);
      this.ends[cell] = column + 1;
    }
  }

  /** Adds a row, times `amplitude`, to the values from `offset` on. */
  add(row: number, amplitude: number, values: Float32Array, offset = 0): void {
    const { seed, across, faded, ends } = this;
    const top = Math.floor(row / this.wavelength);
    const v = row / this.wavelength - top;
    const lower = fade(v) * amplitude;
    const upper = amplitude - lower;
    // Along a row, each side of a cell is a straight line.
    let westBase = 0;
    let westSlope = 0;
    for (let cell = -1, column = 0; cell < ends.length; cell++) {
      const above = corner(seed, cell + 1, top);
      const below = corner(seed, cell + 1, top + 1);
      const eastBase = plane(above, 0, v) * upper + plane(below, 0, v - 1) * lower;
      const eastSlope = slopeX(above) * upper + slopeX(below) * lower;
      const gapBase = eastBase - eastSlope - westBase;
      const gapSlope = eastSlope - westSlope;
      for (const end = cell < 0 ? 0 : ends[cell]; column < end; column++) {
        const u = across[column];
        values[offset + column] += westBase + westSlope * u + (gapBase + gapSlope * u) * faded[column];
      }
      westBase = eastBase;
      westSlope = eastSlope;
    }
  }
}

export interface Fractal {
  /** Of the widest octave, in samples. */
  wavelength: number;
  octaves?: number;
  /** The strength of each octave against the last. */
  gain?: number;
}

/** A grid of fractal noise, row by row, nearly always within -1..1. Octaves finer than the samples are left out. */
export function noiseGrid(seed: number, columns: number, rows: number, fractal: Fractal): Float32Array {
  const { octaves = 1, gain = 0.5 } = fractal;
  const values = new Float32Array(columns * rows);
  let power = 0;
  for (let octave = 0, strength = 1; octave < octaves; octave++, strength *= gain) power += strength * strength;
  let wavelength = Math.max(fractal.wavelength, 1.5);
  for (let octave = 0, amplitude = 1 / Math.sqrt(power); octave < octaves && wavelength >= 1.5; octave++) {
    const noise = new NoiseRows(seed + octave, wavelength, columns);
    for (let row = 0; row < rows; row++) noise.add(row, amplitude, values, row * columns);
    // Not quite half, so that the lattices of the octaves never line up.
    wavelength /= 2.07;
    amplitude *= gain;
  }
  return values;
}
