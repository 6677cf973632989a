import { clamp, sinDegrees } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { Stepper } from '../../../core/stepper.ts';

/** Points that tile a square of `side`, no two closer than 1, even across its edges. x and y, repeated. */
export interface ScatterPattern {
  side: number;
  points: Float64Array;
}

/** Tries around each point, as in Bridson's sampling. They are 150 degrees apart, so these make a full circle. */
const TRIES = 12;
/** Coordinates between pauses. */
const BATCH = 256;
/** Of each whole degree. A game without terrain should not pay for it as it loads. */
let sines: Float64Array | undefined;

/** The points so far, sorted into squares so small that each holds one at most. */
class Darts {
  readonly points: Float64Array;
  /** Of `points`, as far as it is filled. */
  length = 0;
  private readonly side: number;
  private readonly squares: number;
  /** For each square, where its point ends in `points`, or 0. */
  private readonly ends: Int32Array;
  /** Columns or rows, from two before the first, as they wrap round. */
  private readonly wrapped: Int32Array;

  constructor(side: number) {
    this.side = side;
    const squares = (this.squares = Math.ceil(side * Math.SQRT2));
    this.points = new Float64Array(2 * squares * squares);
    this.ends = new Int32Array(squares * squares);
    this.wrapped = new Int32Array(squares + 5).map((_, i) => (i + squares - 2) % squares);
  }

  /** Keeps a point, unless another is within 1 of it. */
  add(x: number, y: number): void {
    const { points, side, squares, ends, wrapped } = this;
    const column = Math.floor(x * (squares / side));
    const row = Math.floor(y * (squares / side));
    const square = wrapped[row + 2] * squares + wrapped[column + 2];
    if (ends[square]) return;
    for (let v = row; v < row + 5; v++) {
      for (let u = column, first = wrapped[v] * squares; u < column + 5; u++) {
        const end = ends[first + wrapped[u]];
        if (!end) continue;
        const across = Math.abs(points[end - 2] - x);
        const down = Math.abs(points[end - 1] - y);
        const dx = Math.min(across, side - across);
        const dy = Math.min(down, side - down);
        if (dx * dx + dy * dy < 1) return;
      }
    }
    points[this.length++] = x;
    points[this.length++] = y;
    ends[square] = this.length;
  }

  addAround(next: number, sin: Float64Array, random: Random): void {
    const { points, side } = this;
    for (let i = 0, way = random.below(360); i < TRIES; i++, way = (way + 150) % 360) {
      const reach = 1.001 + 0.15 * random.float();
      const x = points[next] + sin[way + 90] * reach + side;
      const y = points[next + 1] + sin[way] * reach + side;
      this.add(x - side * Math.floor(x / side), y - side * Math.floor(y / side));
    }
  }
}

/** Grows points outward, each tried on a ring about an earlier one. */
function* throwDarts(side: number, random: Random): Stepper<Float64Array> {
  sines ??= new Float64Array(360 + 90).map((_, degrees) => sinDegrees(degrees));
  const darts = new Darts(side);
  darts.add(random.float() * side, random.float() * side);
  for (let next = 0; next < darts.length; next += 2) {
    darts.addAround(next, sines, random);
    if (next % BATCH === 0) yield { stage: 'scatter', share: 0 };
  }
  return darts.points.subarray(0, darts.length);
}

/** The patterns of one level. Species share them, each shifted in its own way. */
export class ScatterPatterns {
  private readonly bySide: Float64Array[] = [];
  private readonly streamFor: (side: number) => Random;

  constructor(streamFor: (side: number) => Random) {
    this.streamFor = streamFor;
  }

  /** A map `span` spacings wide needs no more than that. */
  *shifted(span: number, random: Random): Stepper<ScatterPattern> {
    const side = clamp(Math.ceil(span), 4, 36);
    const points = (this.bySide[side] ??= yield* throwDarts(side, this.streamFor(side)));
    const shift = [random.float() * side, random.float() * side];
    return { side, points: points.map((place, i) => (place + shift[i % 2]) % side) };
  }
}
