import type { Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { noiseAt, noiseGrid } from '../../core/noise.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { doubled, type Field, type NodeGrid, halfOf, halved } from './field.ts';
import type { RegionKind, Regions } from './rules.ts';
import type { TerrainRules } from './schema.ts';

interface Subregion {
  region: number;
  /** 1 or 0. */
  highland: number;
  /** 1 where its border with the other kind is a ramp, 0 where it is a cliff. */
  ramp: number;
  /** These two run from 0 to 1. */
  lift: number;
  rugged: number;
}

/** The map, cut into Voronoi cells. Subregions belong to the nearest region, so regions have ragged borders. */
export interface Partition {
  /** Roughly how wide a region is. */
  width: number;
  regions: Regions;
  /** One trait of the subregions, at every node. */
  trait(name: 'highland' | 'ramp' | 'lift' | 'rugged'): Field;
  /** Noise that bends the cells' edges, and can bend other things alike. It is on `halfOf` the grid. */
  warp: [Field, Field];
}

function regionCount({ regions, size, relief, spacing }: TerrainRules, random: Random): number {
  if (regions.count) return random.roll(regions.count);
  // A region is wide enough to climb to its height gently, and has samples enough for its hills.
  const width = Math.max(290, 2.5 * relief, 48 * spacing);
  return clamp(Math.round((size[0] * size[1]) / (width * width)), 6, 1024);
}

/** A point in each square of a grid with at least `count` squares. */
function jittered([width, height]: Point, count: number, random: Random) {
  const columns = clamp(Math.round(Math.sqrt((count * width) / height)), 1, count);
  const rows = Math.ceil(count / columns);
  const points = Array.from({ length: columns * rows }, (_, i): Point => [
    (((i % columns) + random.between([0.1, 0.9])) * width) / columns,
    ((Math.floor(i / columns) + random.between([0.1, 0.9])) * height) / rows,
  ]);
  return { columns, rows, points };
}

/** Highland tends to lie beside highland. A share that is neither 0 nor 1 gives some of each. */
function kindsOf(centres: Point[], share: number, width: number, random: Random): RegionKind[] {
  const seed = random.word();
  const urges = centres.map(([x, y]) => noiseAt(seed, x / width / 2.5, y / width / 2.5) + random.float() * 0.7);
  const count = centres.length;
  const some = share > 0 && share < 1 && count > 1 ? 1 : 0;
  const least = [...urges].sort((a, b) => b - a)[clamp(Math.round(share * count), some, count - some) - 1] ?? Infinity;
  return urges.map((urge) => (urge >= least ? 'highland' : 'lowland'));
}

function nearestOf(points: Point[], [x, y]: Point): number {
  let nearest = 0;
  for (let i = 0, least = Infinity; i < points.length; i++) {
    const squared = (points[i][0] - x) * (points[i][0] - x) + (points[i][1] - y) * (points[i][1] - y);
    if (squared < least) [least, nearest] = [squared, i];
  }
  return nearest;
}

/** The subregion of each node, after the node is pushed aside by noise so that no edge stays straight. */
function ownersOf(
  grid: NodeGrid,
  size: Point,
  cells: ReturnType<typeof jittered>,
  [warpX, warpY]: Field[],
  push: number,
) {
  const owners = new Int32Array(warpX.length);
  const centres = Float64Array.from(cells.points.flat());
  const { columns, rows } = cells;
  const [perX, perY] = [columns / size[0], rows / size[1]];
  for (let row = 0, node = 0; row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++, node++) {
      const x = column * grid.spacing + warpX[node] * push;
      const y = row * grid.spacing + warpY[node] * push;
      const cellX = clamp(Math.floor(x * perX), 0, columns - 1);
      const cellY = clamp(Math.floor(y * perY), 0, rows - 1);
      const left = Math.max(cellX - 1, 0);
      const right = Math.min(cellX + 1, columns - 1);
      let least = Infinity;
      let owner = 0;
      for (let v = Math.max(cellY - 1, 0); v <= cellY + 1 && v < rows; v++) {
        for (let cell = v * columns + left; cell <= v * columns + right; cell++) {
          const dx = centres[2 * cell] - x;
          const dy = centres[2 * cell + 1] - y;
          if (dx * dx + dy * dy >= least) continue;
          least = dx * dx + dy * dy;
          owner = cell;
        }
      }
      owners[node] = owner;
    }
  }
  return owners;
}

function lookedUp(owners: Int32Array, values: Float32Array): Field {
  const field = new Float32Array(owners.length);
  for (let node = 0; node < field.length; node++) field[node] = values[owners[node]];
  return field;
}

function regionMap(grid: NodeGrid, regions: Field, kinds: RegionKind[]): Regions {
  // At most about 150 samples a side, since the map is stored in the level.
  const stride = Math.ceil(Math.sqrt(grid.columns * grid.rows) / 300) * 2;
  const { columns, rows, spacing } = halfOf(grid, stride);
  return { columns, rows, spacing, cells: [...new Int32Array(halved(grid, regions, stride))], kinds };
}

export function* partition(rules: TerrainRules, grid: NodeGrid, random: Random): Stepper<Partition> {
  const { size } = rules;
  const count = regionCount(rules, random);
  const width = Math.sqrt((size[0] * size[1]) / count);
  const centres = random.shuffle(jittered(size, count, random).points).slice(0, count);
  const kinds = kindsOf(centres, rules.regions.highland, width, random);
  const lifts = centres.map(() => random.float());

  const cells = jittered(size, count * rules.regions.subregions, random);
  const subregions = cells.points.map((at): Subregion => {
    const region = nearestOf(centres, at);
    const highland = Number(kinds[region] === 'highland');
    const ramp = Number(random.chance(rules.regions.ramps));
    // These shares, and those of the warp, set the look alone.
    const rugged = random.float() * (highland ? 1 : 0.55);
    return { region, highland, ramp, lift: 0.6 * lifts[region] + 0.4 * random.float(), rugged };
  });

  yield { stage: 'land', share: 0.05 };
  const half = halfOf(grid);
  const bend = () =>
    noiseGrid(random.word(), half.columns, half.rows, {
      wavelength: (0.6 * width) / half.spacing,
      octaves: 4,
      gain: 0.58,
    });
  const warp: [Field, Field] = [bend(), bend()];
  yield { stage: 'land', share: 0.1 };
  const fullWarp = warp.map((field) => doubled(grid, field));
  yield { stage: 'land', share: 0.15 };
  const owners = ownersOf(grid, size, cells, fullWarp, 0.2 * width);
  yield { stage: 'land', share: 0.2 };
  const trait = (name: keyof Subregion) =>
    lookedUp(
      owners,
      Float32Array.from(subregions, (subregion) => subregion[name]),
    );
  return { width, warp, regions: regionMap(grid, trait('region'), kinds), trait };
}
