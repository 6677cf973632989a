import { clamp, lerp } from '../../core/maths.ts';
import { NoiseRows } from '../../core/noise.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Terrain, TerrainRules } from '../../model/rules/terrain.ts';
import { extremesOf, fallsOf, type Field, fieldOf, samplesOf } from './field.ts';
import type { Form } from './form.ts';
import type { Grading } from './grade.ts';

/** Samples between pauses. */
const BATCH = 100_000;

/** Catmull-Rom weights of the four nodes around each sample of a step. */
function splineOf(step: number): Float64Array {
  const at = (t: number) => [
    (t * (t * (2 - t) - 1)) / 2,
    (t * t * (3 * t - 5) + 2) / 2,
    (t * (t * (4 - 3 * t) + 1)) / 2,
    (t * t * (t - 1)) / 2,
  ];
  return Float64Array.from(Array.from({ length: step }, (_, i) => at(i / step)).flat());
}

/** How high the small bumps are at each node: low on plains, craggy on cliffs. */
function bumpsOf({ roughness, relief, spacing }: TerrainRules, { grid, land }: Form): Field {
  const bumps = fallsOf(grid, land);
  const scale = Math.min(roughness * spacing * Math.sqrt(grid.step), relief / 50);
  for (let i = 0; i < bumps.length; i++) bumps[i] = scale * (0.16 + Math.min(1.1, bumps[i] / grid.spacing));
  return bumps;
}

/** One row of samples, as the nodes above and below it give it. `land` starts one node before the others. */
interface Row {
  land: Float64Array;
  bed: Float64Array;
  weight: Float64Array;
  bumps: Float64Array;
  noise: Float32Array;
}

function fillRow(
  row: Row,
  { grid, land }: Form,
  { bed, weight }: Grading,
  bumps: Field,
  y: number,
  spline: Float64Array,
) {
  const { columns, rows, step } = grid;
  const [top, within] = [Math.floor(y / step), y % step];
  const [a, b, c, d] = [-1, 0, 1, 2].map((down) => clamp(top + down, 0, rows - 1) * columns);
  const [wa, wb, wc, wd] = spline.subarray(4 * within);
  const share = within / step;
  for (let x = 0; x < columns; x++) {
    row.land[x + 1] = land[a + x] * wa + land[b + x] * wb + land[c + x] * wc + land[d + x] * wd;
    row.bed[x] = lerp(bed[b + x], bed[c + x], share);
    row.weight[x] = lerp(weight[b + x], weight[c + x], share);
    row.bumps[x] = lerp(bumps[b + x], bumps[c + x], share);
  }
  row.land[0] = row.land[1];
  row.land.fill(row.land[columns], columns + 1);
}

function writeRow({ land, bed, weight, bumps, noise }: Row, spline: Float64Array, terrain: Terrain, first: number) {
  const { heights, columns, min, max } = terrain;
  const step = spline.length / 4;
  const scale = 65535 / (max - min);
  for (let node = 0, x = 0; x < columns; node++) {
    const graded = weight[node] + weight[node + 1] > 0;
    const a = land[node];
    const b = land[node + 1];
    const c = land[node + 2];
    const d = land[node + 3];
    for (let i = 0; i < step && x < columns; i++, x++) {
      const share = i / step;
      let height = a * spline[4 * i] + b * spline[4 * i + 1] + c * spline[4 * i + 2] + d * spline[4 * i + 3];
      height += noise[x] * lerp(bumps[node], bumps[node + 1], share);
      if (graded)
        height = lerp(height, lerp(bed[node], bed[node + 1], share), lerp(weight[node], weight[node + 1], share));
      const value = (height - min) * scale + 0.5;
      heights[first + x] = value < 0 ? 0 : value > 65535 ? 65535 : value;
    }
  }
}

/** The one pass over every sample: the land smoothly enlarged and roughened, and blended into the bed. */
export function* heightsOf(rules: TerrainRules, form: Form, grading: Grading, random: Random): Stepper<Terrain> {
  const { grid, land } = form;
  const [columns, rows] = samplesOf(rules);
  const bumps = bumpsOf(rules, form);
  const ground = fieldOf(grid);
  for (let i = 0; i < ground.length; i++) ground[i] = lerp(land[i], grading.bed[i], grading.weight[i]);
  const [low, high] = extremesOf(ground);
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

  const spline = splineOf(grid.step);
  const [wide, fine] = [2.3 * grid.step + 1.2, 0.8 * grid.step + 1.1].map(
    (wavelength) => new NoiseRows(random.word(), wavelength, columns),
  );
  const line = () => new Float64Array(grid.columns + 3);
  const row: Row = { land: line(), bed: line(), weight: line(), bumps: line(), noise: new Float32Array(columns) };
  for (let y = 0, batch = Math.ceil(BATCH / columns); y < rows; y++) {
    wide.add(y, 1, row.noise.fill(0));
    fine.add(y, 0.35, row.noise);
    fillRow(row, form, grading, bumps, y, spline);
    writeRow(row, spline, terrain, y * columns);
    if (y % batch === 0) yield { stage: 'heights', share: y / rows };
  }
  return terrain;
}
