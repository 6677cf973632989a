// Engines disagree in the last bits of Math.sin, exp, log and their kin, but never on + - * / and sqrt.
// These stand-ins use only the latter, so that one seed gives one level everywhere.

const RADIANS = Math.PI / 180;

export const clamp = (value: number, low: number, high: number) => (value < low ? low : value > high ? high : value);
export const lerp = (from: number, to: number, share: number) => from + (to - from) * share;
export const hypot = (x: number, y: number, z = 0) => Math.sqrt(x * x + y * y + z * z);
export const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : Math.abs(a));
export const thousandths = (value: number) => Math.round(value * 1000) / 1000 + 0;

export function modulo(value: number, period: number): number {
  // The same, but an engine that sees only whole numbers divides them many times as fast.
  if ((value | 0) === value && (period | 0) === period)
    return (((value | 0) % (period | 0)) + (period | 0)) % (period | 0);
  return ((value % period) + period) % period;
}

/** Rounds away the noise of arithmetic, to a millionth, and writes -0 as 0. */
export const tidy = (value: number) => Math.round(value * 1e6) / 1e6 + 0;

/** An empty list that the engine holds as fractions from the start, so that code which fills it is compiled once. */
export const fractions = (): number[] => [0.5].slice(1);

export function smoothstep(low: number, high: number, value: number): number {
  const t = clamp((value - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function acuteSine(degrees: number): number {
  const x = degrees * RADIANS;
  let series = 1;
  for (let n = 20; n >= 2; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  return x * series;
}

/** Those of whole degrees, once they have been asked for. */
const sines = /* @__PURE__ */ new Float64Array(90);

/** Exact at every quarter turn. */
export function sinDegrees(degrees: number): number {
  const turned = modulo(degrees, 360);
  const half = turned < 180 ? turned : turned - 180;
  if (half === 0) return 0;
  const sign = turned < 180 ? 1 : -1;
  if (half === 90) return sign;
  const acute = half > 90 ? 180 - half : half;
  return sign * (Number.isInteger(acute) ? (sines[acute] ||= acuteSine(acute)) : acuteSine(acute));
}

export const cosDegrees = (degrees: number) => sinDegrees(degrees + 90);
export const tanDegrees = (degrees: number) => sinDegrees(degrees) / cosDegrees(degrees);

/** The direction of (x, y) in degrees clockwise on the page from +x, from 0 up to 360. */
export function angleOf(x: number, y: number): number {
  if (y === 0) return x < 0 ? 180 : 0;
  if (x === 0) return y > 0 ? 90 : 270;
  const steep = Math.abs(y) > Math.abs(x);
  let t = Math.abs(steep ? x / y : y / x);
  // Halving the angle twice makes the series converge quickly.
  for (let i = 0; i < 2; i++) t /= 1 + Math.sqrt(1 + t * t);
  let series = 0;
  for (let n = 23; n >= 1; n -= 2) series = 1 / n - series * t * t;
  const octant = (4 * t * series) / RADIANS;
  const quadrant = steep ? 90 - octant : octant;
  const upper = x < 0 ? 180 - quadrant : quadrant;
  return y < 0 ? (360 - upper) % 360 : upper;
}

export function exp(x: number): number {
  let halvings = 0;
  let small = clamp(x, -750, 750);
  for (; Math.abs(small) > 0.5; halvings++) small /= 2;
  let result = 1;
  for (let n = 14; n >= 1; n--) result = 1 + (result * small) / n;
  for (; halvings > 0; halvings--) result *= result;
  return result;
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  let doublings = 0;
  for (; x > Math.SQRT2; doublings++) x /= 2;
  for (; x < Math.SQRT1_2; doublings--) x *= 2;
  const t = (x - 1) / (x + 1);
  let series = 0;
  for (let n = 21; n >= 1; n -= 2) series = 1 / n + series * t * t;
  return 2 * t * series + doublings * Math.LN2;
}
