import type { Point } from '../../core/geometry.ts';
import { hypot, sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';

/** Rows of points. Every other row is set off by half a step if `staggered`, and then is one short if `short`. */
interface Rows {
  rows: number;
  columns: number;
  staggered: boolean;
  short: boolean;
  /** The steps along a row and between rows. */
  along: number;
  down: number;
  /** Whether rows run down the page. */
  upright: boolean;
}

const gapOf = ({ along, down, staggered }: Rows) =>
  staggered ? Math.min(along, hypot(along / 2, down), 2 * down) : Math.min(along, down);

function* waysToFill(span: Point, count: number): Generator<Rows> {
  for (const upright of [false, true]) {
    const [width, height] = upright ? [span[1], span[0]] : span;
    for (let rows = 1; rows <= count; rows++) {
      for (const [staggered, short] of [
        [false, false],
        [true, false],
        [true, true],
      ]) {
        const columns = Math.ceil((count + (short ? rows >> 1 : 0)) / rows);
        const steps = columns - (staggered && !short ? 0.5 : 1);
        if (short && columns < 2) continue;
        const [along, down] = [steps ? width / steps : 1e9, rows > 1 ? height / (rows - 1) : 1e9];
        yield { rows, columns, staggered, short, along, down, upright };
      }
    }
  }
}

/** A centre for each disc, in the square or staggered rows that keep them furthest apart. */
export function latticeOf(size: Point, radii: number[], random: Random): Point[] {
  const margin = sum(radii) / radii.length;
  const ways = [...waysToFill([size[0] - 2 * margin, size[1] - 2 * margin], radii.length)];
  const { rows, columns, staggered, short, along, down, upright } = ways.reduce((a, b) =>
    gapOf(b) > gapOf(a) ? b : a,
  );
  const points: Point[] = [];
  for (let row = 0; row < rows; row++) {
    const shifted = staggered && row % 2 === 1;
    for (let column = 0; column < columns - Number(shifted && short); column++) {
      const point: Point = [margin + (column + (shifted ? 0.5 : 0)) * along, margin + row * down];
      points.push(upright ? [point[1], point[0]] : point);
    }
  }
  return random.shuffle(points);
}
