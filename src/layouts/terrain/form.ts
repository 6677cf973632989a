import { lerp, smoothstep } from '../../core/maths.ts';
import { noiseGrid } from '../../core/noise.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Job } from '../../model/job.ts';
import { sampleGrid } from '../../model/land.ts';
import { erode } from './erosion.ts';
import { blurred, doubled, type Field, fieldOf, type NodeGrid, gridOf, halfOf, halved, normalize } from './field.ts';
import { type Partition, partition } from './regions.ts';
import type { Regions } from './rules.ts';
import type { TerrainRules } from './schema.ts';
import { displace, pressStamps } from './stamps.ts';

/** The land as nature left it, before sites and roads. */
export interface Form {
  grid: NodeGrid;
  land: Field;
  regions: Regions;
  /** Noise from about -1 to 1, for fraying the edges of things. */
  fray: Field;
}

// The bare numbers in this file shape the look alone. What can be walked is settled later, in grade.ts.
type Noise = (grid: NodeGrid, wavelength: number, octaves: number, gain?: number) => Field;

/** Adds the step from lowland up to highland to the hills: a cliff over a skirt of scree, or a long ramp. */
function* addCliffs(hills: Field, share: number, grid: NodeGrid, cells: Partition, fray: Field): Stepper<void> {
  const nodes = cells.width / grid.spacing;
  const spread = (field: Field, radius: number, passes: number) =>
    doubled(grid, blurred(halfOf(grid), halved(grid, field), (nodes * radius) / 2, passes));
  const near = blurred(grid, cells.trait('highland'), Math.max(1, nodes * 0.05));
  const far = spread(near, 0.17, 2);
  const ramps = spread(cells.trait('ramp'), 0.1, 1);
  yield { stage: 'land', share: 0.6 };
  for (let i = 0; i < near.length; i++) {
    const cliff = 0.72 * smoothstep(0.22, 0.78, near[i] + 1.5 * fray[i] * near[i] * (1 - near[i])) + 0.28 * far[i];
    hills[i] = lerp(hills[i] * (1 + 0.025 * fray[i]), lerp(cliff, far[i], smoothstep(0.15, 0.6, ramps[i])), share);
  }
}

function addRidges(total: Field, crest: Field, values: Field, scale: number): void {
  for (let i = 0; i < total.length; i++) {
    const ridge = Math.max(0, 1.05 - 1.25 * Math.sqrt(values[i] * values[i] + 0.002));
    crest[i] = ridge * ridge * Math.min(1, 1.6 * crest[i]);
    total[i] += crest[i] * scale * (0.6 + 0.4 * scale);
  }
}

/** Crests where noise crosses zero. Finer octaves grow on the crests of coarser ones, and leave the valleys smooth. */
function ridges(grid: NodeGrid, width: number, noise: Noise): Field {
  const total = fieldOf(grid);
  const crest = fieldOf(grid, 1);
  for (let octave = 0, scale = 1; octave < 4; octave++, scale /= 2.1)
    addRidges(total, crest, noise(grid, width * scale, 1), scale);
  return total;
}

/** Folds a place that has been pushed off the grid back onto it. */
const inset = (place: number, nodes: number) => nodes - 1 - Math.abs(nodes - 1 - Math.abs(place));

/** Rolling hills, and mountains in the rugged subregions, from 0 to 1. */
function* hillsOf({ mountains }: TerrainRules, full: NodeGrid, cells: Partition, noise: Noise): Stepper<Field> {
  const grid = halfOf(full);
  const { columns, rows } = grid;
  const nodes = cells.width / grid.spacing;
  const hills = noise(grid, 1.2 * cells.width, 4, 0.52);
  const lift = blurred(grid, halved(full, cells.trait('lift')), nodes * 0.14);
  const rugged = blurred(grid, halved(full, cells.trait('rugged')), nodes * 0.16);
  yield { stage: 'land', share: 0.35 };
  const crests = ridges(grid, 1.15 * cells.width, noise);
  yield { stage: 'land', share: 0.4 };
  const [warpX, warpY] = cells.warp;
  const push = 0.07 * nodes;
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      const crest = sampleGrid(
        crests,
        columns,
        rows,
        inset(column + warpY[i] * push, columns),
        inset(row - warpX[i] * push, rows),
      );
      hills[i] = (1.2 - mountains) * (0.6 * hills[i] + 0.55 * lift[i]) + 1.9 * mountains * crest * (0.12 + rugged[i]);
    }
  }
  yield { stage: 'land', share: 0.45 };
  return blurred(full, doubled(full, normalize(hills, 1)), 1, 1);
}

/** `attempt` counts the lands that had no room for the sites. */
export function* formOf(job: Job<TerrainRules>, attempt: number): Stepper<Form> {
  const rules = job.plan.layout;
  const grid = gridOf(rules);
  const random = job.stream('land', 'form', attempt);
  const noise: Noise = ({ columns, rows, spacing }, wavelength, octaves, gain) =>
    noiseGrid(random.word(), columns, rows, { wavelength: wavelength / spacing, octaves, gain });

  const cells = yield* partition(rules, grid, job.stream('land', 'regions', attempt));
  yield { stage: 'land', share: 0.25 };
  const fray = noise(grid, 0.14 * cells.width, 3, 0.65);
  yield { stage: 'land', share: 0.3 };
  const land = yield* hillsOf(rules, grid, cells, noise);
  yield { stage: 'land', share: 0.5 };
  yield* addCliffs(land, rules.regions.cliffs, grid, cells, fray);
  yield { stage: 'land', share: 0.75 };
  yield* erode(grid, land, rules.erosion, cells.width, noise(grid, 6 * grid.spacing, 1));

  const form = { grid, land: normalize(land, rules.relief), regions: cells.regions, fray };
  yield { stage: 'land', share: 0.95 };
  for (const [i, group] of rules.stamps.entries())
    yield* pressStamps(form, group, rules.size, job.stream('land', 'stamps', i, attempt));
  for (const displacement of rules.displace) displace(form, displacement);
  return form;
}
