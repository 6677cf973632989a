import { scramble } from '../../../core/hash.ts';
import { fractions, lerp, smoothstep } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { CapsuleIndex } from '../../../core/segments.ts';
import type { Stepper } from '../../../core/stepper.ts';
import { gradeOf, groundGrade, groundHeight, patchNoise, patchThreshold, regionIndex } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import type { Species } from '../schema.ts';
import type { ScatterPatterns } from './pattern.ts';
import type { TakenGround } from './taken.ts';

/** Places are rounded to hundredths, which can bring two this much closer. */
const ROUNDING = 0.015;

const hundredths = (value: number) => Math.round(value * 100) / 100 + 0;

const isLucky = (dice: number, chance: number) => (dice & 4095) / 4096 < chance;

/**
 * Sows one species, a copy of its pattern at a time. Each pass treats all species alike, since a branch that only a
 * later one takes would have the engine compile that pass again.
 */
class Sower {
  private readonly level: Level;
  private readonly pattern: Float64Array;
  /** The places of this copy: x and y, repeated. */
  private readonly points: Float64Array;
  /** Each place has its own, so that moving a road changes nothing away from it. */
  private readonly dice: Int32Array;
  /** That something grows at each place. */
  readonly chances: Float64Array;
  /** The least and the most of height, grade and scale. */
  private readonly heights: Float64Array;
  private readonly grades: Float64Array;
  private readonly scales: Float64Array;
  private readonly mindsSlope: boolean;
  /** 1 for each region in which it grows. */
  private readonly inRegion: Uint8Array;

  constructor({ height, slope, region, scale }: Species, level: Level, pattern: Float64Array) {
    this.level = level;
    this.pattern = pattern;
    this.points = new Float64Array(pattern.length);
    this.dice = new Int32Array(pattern.length / 2);
    this.chances = new Float64Array(pattern.length / 2);
    this.heights = Float64Array.from(height ?? [-Infinity, Infinity]);
    this.grades = Float64Array.from(slope ?? [0, 90], gradeOf);
    this.mindsSlope = slope !== undefined;
    this.scales = Float64Array.from(scale);
    this.inRegion = Uint8Array.from(level.regions!.kinds, (kind) => Number(kind === (region ?? kind)));
  }

  lay(left: number, top: number, spacing: number, first: number): void {
    const { pattern, points, dice } = this;
    for (let i = 0; i < dice.length; i++) {
      points[2 * i] = hundredths((left + pattern[2 * i]) * spacing);
      points[2 * i + 1] = hundredths((top + pattern[2 * i + 1]) * spacing);
      dice[i] = scramble((first + i + 1) | 0);
    }
  }

  /** Lowers the chances outside clumps, or with `clears` 1, inside clearings. Their edges thin out. */
  thin(seed: number, size: number, threshold: number, clears: number): void {
    const { points, dice, chances } = this;
    for (let i = 0; i < dice.length; i++) {
      if (!isLucky(dice[i], chances[i])) continue;
      const inside = smoothstep(-0.08, 0.08, patchNoise(seed, size, points[2 * i], points[2 * i + 1]) - threshold);
      chances[i] *= Math.abs(clears - inside);
    }
  }

  plant(water: number, underwater: boolean, keptOff: CapsuleIndex, taken: TakenGround): number[] {
    const { points, dice, chances, heights, grades, scales, inRegion } = this;
    const { size, terrain, regions } = this.level;
    const sown = fractions();
    for (let i = 0; i < dice.length; i++) {
      const x = points[2 * i];
      const y = points[2 * i + 1];
      if (!isLucky(dice[i], chances[i]) || x > size[0] || y > size[1]) continue;
      const z = hundredths(groundHeight(terrain!, x, y));
      if (z < heights[0] || z > heights[1] || z < water !== underwater || !inRegion[regionIndex(regions!, x, y)])
        continue;
      const grade = this.mindsSlope ? groundGrade(terrain!, x, y) : 0;
      if (grade < grades[0] || grade > grades[1] || taken.has(x, y) || keptOff.depthAt(x, y) > 0) continue;
      sown.push(x, y, z, (dice[i] >>> 12) % 360, hundredths(lerp(scales[0], scales[1], (dice[i] >>> 24) / 255)));
    }
    return sown;
  }
}

/** One species over the whole map: x, y, z, turn and scale, repeated. */
export function* sow(
  species: Species,
  level: Level,
  patterns: ScatterPatterns,
  keptOff: CapsuleIndex,
  taken: TakenGround,
  random: Random,
): Stepper<number[]> {
  const [width, height] = level.size;
  const spacing = species.spacing + ROUNDING;
  const { side, points } = yield* patterns.shifted(Math.max(width, height) / spacing, random);
  const sower = new Sower(species, level, points);
  const kinds = [species.clumps, species.clearings].map((patches) => ({ patches, seed: random.word() }));
  const sown: number[][] = [];
  for (let top = 0, first = random.word(); top * spacing < height; top += side) {
    for (let left = 0; left * spacing < width; left += side, first = (first + points.length / 2) | 0) {
      sower.lay(left, top, spacing, first);
      sower.chances.fill(species.density);
      kinds.forEach(({ patches, seed }, clears) => {
        if (patches) sower.thin(seed, patches.size, patchThreshold(patches.share), clears);
      });
      sown.push(sower.plant(level.terrain!.water ?? -Infinity, species.underwater, keptOff, taken));
      yield { stage: 'scatter', share: (top * spacing) / height };
    }
  }
  return fractions().concat(...sown);
}
