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

/** One octave of `noiseAt` over the rows of a grid, many times faster than point by point. */
class Octave {
  /** For each column, how far across its lattice cell it lies, and that faded. */
  private readonly across: Float64Array;
  private readonly faded: Float64Array;
  /** The first column past each cell. */
  private readonly ends: Int32Array;
  /** The corners above and below a row of cells: height and both slopes of each. */
  private readonly corners: Float64Array;

  constructor(columns: number, wavelength: number) {
    const across = (this.across = new Float64Array(columns));
    const faded = (this.faded = new Float64Array(columns));
    const ends = (this.ends = new Int32Array(Math.floor((columns - 1) / wavelength) + 1));
    this.corners = new Float64Array(6 * (ends.length + 1));
    for (let column = 0; column < columns; column++) {
      const cell = Math.floor(column / wavelength);
      across[column] = column / wavelength - cell;
      faded[column] = fade(across[column]);
      ends[cell] = column + 1;
    }
  }

  enterCells(seed: number, top: number, amplitude: number): void {
    const { corners } = this;
    for (let i = 0; 3 * i < corners.length; i++) {
      const hash = corner(seed, i >> 1, top + (i & 1));
      corners[3 * i] = height(hash) * amplitude;
      corners[3 * i + 1] = slopeX(hash) * amplitude;
      corners[3 * i + 2] = slopeY(hash) * amplitude;
    }
  }

  /** The row lies `v` of the way down the cells last entered. Along it, each side of a cell is a straight line. */
  addRow(values: Float32Array, offset: number, v: number): void {
    const { across, faded, ends, corners } = this;
    const down = fade(v);
    let westBase = 0;
    let westSlope = 0;
    for (let cell = -1, column = 0, i = 0; cell < ends.length; cell++, i += 6) {
      const eastBase =
        (corners[i] + corners[i + 2] * v) * (1 - down) + (corners[i + 3] + corners[i + 5] * (v - 1)) * down;
      const eastSlope = corners[i + 1] * (1 - down) + corners[i + 4] * down;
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
    const lattice = new Octave(columns, wavelength);
    for (let row = 0, top = 0; row < rows; top++) {
      lattice.enterCells((seed + octave) | 0, top, amplitude);
      for (; row < rows && row / wavelength < top + 1; row++)
        lattice.addRow(values, row * columns, row / wavelength - top);
    }
    // Not quite half, so that the lattices of the octaves never line up.
    wavelength /= 2.07;
    amplitude *= gain;
  }
  return values;
}
