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

/** Where the columns of a grid lie in the cells of one octave's lattice. */
interface Columns {
  across: Float64Array;
  faded: Float64Array;
  /** The first column past each cell. */
  ends: Int32Array;
}

/** The corners above and below a row of cells: height and both slopes of each. */
function fillCorners(corners: Float64Array, seed: number, top: number, amplitude: number): void {
  for (let i = 0; 3 * i < corners.length; i++) {
    const hash = corner(seed, i >> 1, top + (i & 1));
    corners[3 * i] = height(hash) * amplitude;
    corners[3 * i + 1] = slopeX(hash) * amplitude;
    corners[3 * i + 2] = slopeY(hash) * amplitude;
  }
}

/** Along a row, each side of a cell is a straight line. The row lies `v` of the way down its cells. */
function addRow(
  values: Float32Array,
  offset: number,
  { across, faded, ends }: Columns,
  corners: Float64Array,
  v: number,
): void {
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

function columnsOf(count: number, wavelength: number): Columns {
  const [across, faded] = [new Float64Array(count), new Float64Array(count)];
  const ends = new Int32Array(Math.floor((count - 1) / wavelength) + 1);
  for (let column = 0; column < count; column++) {
    const cell = Math.floor(column / wavelength);
    across[column] = column / wavelength - cell;
    faded[column] = fade(across[column]);
    ends[cell] = column + 1;
  }
  return { across, faded, ends };
}

/** Adds `amplitude * noiseAt(seed, column / wavelength, row / wavelength)` to a grid, many times faster. */
function addOctave(values: Float32Array, width: number, seed: number, wavelength: number, amplitude: number): void {
  const columns = columnsOf(width, wavelength);
  const corners = new Float64Array(6 * (columns.ends.length + 1));
  for (let row = 0, top = -1; row * width < values.length; row++) {
    if (row / wavelength >= top + 1) fillCorners(corners, seed | 0, (top = Math.floor(row / wavelength)), amplitude);
    addRow(values, row * width, columns, corners, row / wavelength - top);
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
    addOctave(values, columns, seed + octave, wavelength, amplitude);
    // Not quite half, so that the lattices of the octaves never line up.
    wavelength /= 2.07;
    amplitude *= gain;
  }
  return values;
}
