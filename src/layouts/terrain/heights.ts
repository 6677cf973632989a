import { noiseGrid } from '../../core/noise.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { extremesOf, fallsOf, type Field, type NodeGrid, samplesOf } from './field.ts';
import type { Form } from './form.ts';
import { type Grading, heightRangeOf } from './grade.ts';
import type { Terrain } from './rules.ts';
import type { TerrainRules } from './schema.ts';

/** Samples between pauses. */
const BATCH = 50_000;

/** The small bumps repeat, mirrored, after this many samples. They are too faint for that to show. */
const GRAIN = 150;

const folded = (sample: number) => GRAIN - Math.abs((sample % (2 * GRAIN)) - GRAIN);

/** The Catmull-Rom curve through four values, a share of the way from the second to the third. */
const spline = (a: number, b: number, c: number, d: number, t: number) =>
  b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));

/** How high the small bumps are at each node: low on plains, craggy on cliffs. */
function bumpsOf({ roughness, relief, spacing }: TerrainRules, { grid, land }: Form): Field {
  const bumps = fallsOf(grid, land);
  // Bumps stay within about 2% of the relief, so that low land does not drown in them.
  const scale = Math.min(roughness * spacing * Math.sqrt(grid.step), relief / 50);
  for (let i = 0; i < bumps.length; i++) bumps[i] = scale * (0.16 + Math.min(1.1, bumps[i] / grid.spacing));
  return bumps;
}

/** One row of samples as the nodes above and below it give it, in units of 16-bit height. `lands` starts a node early. */
type Row = Record<'lands' | 'beds' | 'weights' | 'bumps', Float64Array>;

function blendNodes(
  row: Row,
  { grid, land }: Form,
  { bed, weight }: Grading,
  bumpiness: Field,
  y: number,
  terrain: Terrain,
) {
  const { lands, beds, weights, bumps } = row;
  const { columns, rows, step } = grid;
  const { min } = terrain;
  const scale = 65535 / (terrain.max - min);
  const t = (y % step) / step;
  const top = Math.floor(y / step);
  const a = Math.max(top - 1, 0) * columns;
  const b = top * columns;
  const c = Math.min(top + 1, rows - 1) * columns;
  const d = Math.min(top + 2, rows - 1) * columns;
  for (let x = 0; x < columns; x++) {
    lands[x + 1] = (spline(land[a + x], land[b + x], land[c + x], land[d + x], t) - min) * scale + 0.5;
    weights[x] = weight[b + x] + (weight[c + x] - weight[b + x]) * t;
    beds[x] = (bed[b + x] + (bed[c + x] - bed[b + x]) * t - min) * scale + 0.5;
    bumps[x] = (bumpiness[b + x] + (bumpiness[c + x] - bumpiness[b + x]) * t) * scale;
  }
  lands[0] = lands[1];
  lands.fill(lands[columns], columns + 1);
}

function writeRow({ lands, beds, weights, bumps }: Row, grain: Float32Array, step: number, heights: Uint16Array): void {
  const stride = 1 / step;
  const columns = heights.length;
  for (let node = 0, x = 0; x < columns; node++) {
    // The spline, as the factors of 1, t, t² and t³.
    const start = lands[node + 1];
    const linear = 0.5 * (lands[node + 2] - lands[node]);
    const cubic = 1.5 * (start - lands[node + 2]) + 0.5 * (lands[node + 3] - lands[node]);
    const square = lands[node + 2] - start - linear - cubic;
    const bump = bumps[node];
    const bumpRise = bumps[node + 1] - bump;
    const weight = weights[node];
    const weightRise = weights[node + 1] - weight;
    const bed = beds[node];
    const bedRise = beds[node + 1] - bed;
    const end = x + step < columns ? x + step : columns;
    for (let t = 0; x < end; x++, t += stride) {
      const land = start + t * (linear + t * (square + t * cubic)) + grain[x] * (bump + bumpRise * t);
      const height = land + (bed + bedRise * t - land) * (weight + weightRise * t);
      const whole = height | 0;
      heights[x] = whole < 0 ? 0 : whole > 65535 ? 65535 : whole;
    }
  }
}

/** Rows of small bumps, each as long as a row of samples. */
function grainOf({ step }: NodeGrid, columns: number, random: Random): Float32Array[] {
  const tile = noiseGrid(random.word(), GRAIN + 1, GRAIN + 1, { wavelength: 2.3 * step + 1.2, octaves: 2, gain: 0.35 });
  return Array.from({ length: GRAIN + 1 }, (_, y) => {
    const row = new Float32Array(columns + 2 * GRAIN);
    for (let x = 0; x <= GRAIN; x++) row[x] = row[2 * GRAIN - x] = tile[y * (GRAIN + 1) + x];
    for (let x = 2 * GRAIN; x < columns; x *= 2) row.copyWithin(x, 0, x);
    return row;
  });
}

/** The one pass over every sample: the land smoothly enlarged and roughened, and blended into the bed. */
export function* heightsOf(rules: TerrainRules, form: Form, grading: Grading, random: Random): Stepper<Terrain> {
  const { grid } = form;
  const [columns, rows] = samplesOf(rules);
  const bumps = bumpsOf(rules, form);
  const [low, high] = heightRangeOf(form, grading);
  const spare = extremesOf(bumps)[1] / 2;
  const min = Math.floor((low - spare) * 100) / 100 + 0;
  const max = Math.max(Math.ceil((high + spare) * 100) / 100, min + 0.01) + 0;
  const terrain: Terrain = {
    columns,
    rows,
    spacing: rules.spacing,
    min,
    max,
    heights: new Uint16Array(columns * rows),
  };
  if (rules.water) terrain.water = rules.water.level;

  yield { stage: 'heights', share: 0 };
  const grain = grainOf(grid, columns, random);
  const line = () => new Float64Array(grid.columns + 3);
  const row: Row = { lands: line(), beds: line(), weights: line(), bumps: line() };
  for (let y = 0, batch = Math.ceil(BATCH / columns); y < rows; y++) {
    blendNodes(row, form, grading, bumps, y, terrain);
    writeRow(row, grain[folded(y)], grid.step, terrain.heights.subarray(y * columns, (y + 1) * columns));
    if (y % batch === 0) yield { stage: 'heights', share: y / rows };
  }
  return terrain;
}
