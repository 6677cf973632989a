import { scramble } from '../../../core/hash.ts';
import { lerp, smoothstep } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { CapsuleIndex } from '../../../core/segments.ts';
import type { Stepper } from '../../../core/stepper.ts';
import { gradeOf, groundGrade, groundHeight, patchField, regionKind } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import type { Species } from '../schema.ts';
import { patternOf } from './pattern.ts';

/** Places are rounded to hundredths, which can bring two this much closer. */
const ROUNDING = 0.015;

const hundredths = (value: number) => Math.round(value * 100) / 100 + 0;

/** The chance that a species grows at a place, for its density, clumps and clearings. Their edges thin out. */
function chanceOf({ density, clumps, clearings }: Species, random: Random): (x: number, y: number) => number {
  const [clumpSeed, clearingSeed] = [random.word(), random.word()];
  const inClump = clumps && patchField(clumpSeed, clumps);
  const inClearing = clearings && patchField(clearingSeed, clearings);
  return (x, y) => {
    const share = inClump ? density * smoothstep(-0.08, 0.08, inClump(x, y)) : density;
    return share && inClearing ? share * (1 - smoothstep(-0.08, 0.08, inClearing(x, y))) : share;
  };
}

function suitsOf({ height, slope, region, underwater }: Species, level: Level) {
  const terrain = level.terrain!;
  const { water = -Infinity } = terrain;
  const [low, high] = height ?? [-Infinity, Infinity];
  const [gentlest, steepest] = (slope ?? [0, 90]).map(gradeOf);
  return (x: number, y: number, z: number) => {
    if (z < low || z > high || z < water !== underwater) return false;
    if (region && regionKind(level.regions!, x, y) !== region) return false;
    const grade = slope ? groundGrade(terrain, x, y) : 0;
    return grade >= gentlest && grade <= steepest;
  };
}

/** One species over the whole map: x, y, z, turn and scale, repeated. */
export function* sow(
  species: Species,
  level: Level,
  keptOff: CapsuleIndex,
  isTaken: (x: number, y: number) => boolean,
  random: Random,
): Stepper<number[]> {
  const [width, height] = level.size;
  const spacing = species.spacing + ROUNDING;
  const { side, points } = yield* patternOf(Math.max(width, height) / spacing, random);
  const [chanceAt, suits] = [chanceOf(species, random), suitsOf(species, level)];
  const [small, large] = species.scale;
  const sown: number[] = [];
  // Each place has its own dice, so that moving a road changes nothing away from it.
  let place = random.word();
  const sowSquare = (left: number, top: number) => {
    for (let i = 0; i < points.length; i += 2) {
      const x = hundredths((left + points[i]) * spacing);
      const y = hundredths((top + points[i + 1]) * spacing);
      const dice = scramble((place = (place + 1) | 0)) >>> 0;
      if (x > width || y > height || (dice & 4095) / 4096 >= chanceAt(x, y)) continue;
      if (keptOff.depthAt(x, y) > 0 || isTaken(x, y)) continue;
      const z = hundredths(groundHeight(level.terrain!, x, y));
      if (suits(x, y, z)) sown.push(x, y, z, (dice >>> 12) % 360, hundredths(lerp(small, large, (dice >>> 24) / 255)));
    }
  };
  for (let top = 0; top * spacing < height; top += side) {
    for (let left = 0; left * spacing < width; left += side) {
      sowSquare(left, top);
      yield { stage: 'scatter', share: (top * spacing) / height };
    }
  }
  return sown;
}
