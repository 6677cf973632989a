import { scramble } from '../../../core/hash.ts';
import { lerp, smoothstep } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { CapsuleIndex } from '../../../core/segments.ts';
import type { Stepper } from '../../../core/stepper.ts';
import { gradeOf, groundGrade, groundHeight, patchNoise, patchThreshold, regionIndex } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import type { Patches, Species } from '../schema.ts';
import { patternOf } from './pattern.ts';
import type { TakenGround } from './taken.ts';

/** Places are rounded to hundredths, which can bring two this much closer. */
const ROUNDING = 0.015;

const hundredths = (value: number) => Math.round(value * 100) / 100 + 0;

/**
 * The places of one copy of the pattern. They go through passes that treat every species alike, since a branch that
 * only a later species takes would have the engine compile a pass again.
 */
interface Places {
  /** x and y, repeated. */
  points: Float64Array;
  /** Each place has its own, so that moving a road changes nothing away from it. */
  dice: Int32Array;
  /** That something grows there. */
  chances: Float64Array;
}

const isLucky = (dice: number, chance: number) => (dice & 4095) / 4096 < chance;

function lay(places: Places, pattern: Float64Array, left: number, top: number, spacing: number, first: number): void {
  const { points, dice } = places;
  for (let i = 0; i < dice.length; i++) {
    points[2 * i] = hundredths((left + pattern[2 * i]) * spacing);
    points[2 * i + 1] = hundredths((top + pattern[2 * i + 1]) * spacing);
    dice[i] = scramble((first + i + 1) | 0);
  }
}

/** Lowers the chances outside clumps, or with `clears` 1, inside clearings. Their edges thin out. */
function thin({ points, dice, chances }: Places, seed: number, size: number, threshold: number, clears: number): void {
  for (let i = 0; i < dice.length; i++) {
    if (!isLucky(dice[i], chances[i])) continue;
    const inside = smoothstep(-0.08, 0.08, patchNoise(seed, size, points[2 * i], points[2 * i + 1]) - threshold);
    chances[i] *= Math.abs(clears - inside);
  }
}

/** What a species asks of the ground, with nothing left out. */
function habitatOf({ height, slope, region, underwater, scale }: Species, { terrain, regions }: Level) {
  const { water = -Infinity } = terrain!;
  const [low, high] = height ?? [-Infinity, Infinity];
  const [gentlest, steepest] = (slope ?? [0, 90]).map(gradeOf);
  const inRegion = Uint8Array.from(regions!.kinds, (kind) => Number(kind === (region ?? kind)));
  return { low, high, gentlest, steepest, water, underwater, inRegion, scale };
}

function plant(
  { points, dice, chances }: Places,
  { low, high, gentlest, steepest, water, underwater, inRegion, scale }: ReturnType<typeof habitatOf>,
  { size, terrain, regions }: Level,
  keptOff: CapsuleIndex,
  taken: TakenGround,
  sown: number[],
): void {
  for (let i = 0; i < dice.length; i++) {
    const x = points[2 * i];
    const y = points[2 * i + 1];
    if (!isLucky(dice[i], chances[i]) || x > size[0] || y > size[1]) continue;
    const z = hundredths(groundHeight(terrain!, x, y));
    if (z < low || z > high || z < water !== underwater || !inRegion[regionIndex(regions!, x, y)]) continue;
    const grade = groundGrade(terrain!, x, y);
    if (grade < gentlest || grade > steepest || taken.has(x, y) || keptOff.depthAt(x, y) > 0) continue;
    sown.push(x, y, z, (dice[i] >>> 12) % 360, hundredths(lerp(scale[0], scale[1], (dice[i] >>> 24) / 255)));
  }
}

/** One species over the whole map: x, y, z, turn and scale, repeated. */
export function* sow(
  species: Species,
  level: Level,
  keptOff: CapsuleIndex,
  taken: TakenGround,
  random: Random,
): Stepper<number[]> {
  const [width, height] = level.size;
  const spacing = species.spacing + ROUNDING;
  const { side, points } = yield* patternOf(Math.max(width, height) / spacing, random);
  const count = points.length / 2;
  const places = { points: points.slice(), dice: new Int32Array(count), chances: new Float64Array(count) };
  const patches = [species.clumps, species.clearings].map((each): [number, Patches?] => [random.word(), each]);
  const habitat = habitatOf(species, level);
  // An empty list of fractions from the start, or `plant` is compiled again when it meets one of whole numbers.
  const sown = [0.5].slice(1);
  for (let top = 0, first = random.word(); top * spacing < height; top += side) {
    for (let left = 0; left * spacing < width; left += side, first = (first + count) | 0) {
      lay(places, points, left, top, spacing, first);
      places.chances.fill(species.density);
      patches.forEach(
        ([seed, each], clears) => each && thin(places, seed, each.size, patchThreshold(each.share), clears),
      );
      plant(places, habitat, level, keptOff, taken, sown);
      yield { stage: 'scatter', share: (top * spacing) / height };
    }
  }
  return sown;
}
