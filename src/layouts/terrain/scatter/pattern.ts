import { clamp, sinDegrees } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { Stepper } from '../../../core/stepper.ts';

/** Points that tile a square of `side`, no two closer than 1, even across its edges. x and y, repeated. */
export interface ScatterPattern {
  side: number;
  points: number[];
}

const WAYS = 360;
/** Tries around each point, as in Bridson's sampling. They are 150 degrees apart, so these make a full circle. */
const TRIES = 12;
/** Coordinates between pauses. */
const BATCH = 256;
/** Of each whole degree. A game without terrain should not pay for it as it loads. */
let sines: Float64Array | undefined;

/** Grows points outward, each tried on a ring about an earlier one. A map `span` spacings wide needs no more than that. */
export function* patternOf(span: number, random: Random): Stepper<ScatterPattern> {
  const side = clamp(Math.ceil(span), 4, 36);
  // So small that a square holds one point at most.
  const squares = Math.ceil(side * Math.SQRT2);
  const perUnit = squares / side;
  const holders = new Int32Array(squares * squares).fill(-1);
  const points: number[] = [];
  const sin = (sines ??= Float64Array.from({ length: WAYS + 90 }, (_, degrees) => sinDegrees(degrees)));
  const wrap = (square: number) => (square < 0 ? square + squares : square >= squares ? square - squares : square);

  function add(x: number, y: number): boolean {
    const column = Math.floor(x * perUnit);
    const row = Math.floor(y * perUnit);
    if (holders[wrap(row) * squares + wrap(column)] >= 0) return false;
    for (let v = row - 2; v <= row + 2; v++) {
      for (let u = column - 2, first = wrap(v) * squares; u <= column + 2; u++) {
        const other = holders[first + wrap(u)];
        if (other < 0) continue;
        const dx = Math.min(Math.abs(points[other] - x), side - Math.abs(points[other] - x));
        const dy = Math.min(Math.abs(points[other + 1] - y), side - Math.abs(points[other + 1] - y));
        if (dx * dx + dy * dy < 1) return false;
      }
    }
    holders[wrap(row) * squares + wrap(column)] = points.push(x, y) - 2;
    return true;
  }

  function addAround(next: number): void {
    const first = random.below(WAYS);
    for (let i = 0; i < TRIES; i++) {
      const way = (first + i * 150) % WAYS;
      const reach = 1.001 + 0.15 * random.float();
      add((points[next] + sin[way + 90] * reach + side) % side, (points[next + 1] + sin[way] * reach + side) % side);
    }
  }

  add(random.float() * side, random.float() * side);
  for (let next = 0; next < points.length; next += 2) {
    addAround(next);
    if (next % BATCH === 0) yield { stage: 'scatter', share: 0 };
  }
  return { side, points };
}
