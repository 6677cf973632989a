import { hypot } from '../../../core/maths.ts';
import { own } from '../../../core/memo.ts';
import { CapsuleIndex, capsulesAlong } from '../../../core/segments.ts';
import { groundHeight, groundSlope, regionKind } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import type { Scene } from '../../../verify/scene.ts';
import type { Species } from '../schema.ts';
import { isOnMap, LAND_SLACK, spotText } from './ground.ts';

const isOutside = (range: readonly number[] | undefined, value: number) =>
  range !== undefined && (value < range[0] - LAND_SLACK || value > range[1] + LAND_SLACK);

function flawAt(species: Species, level: Level, keptOff: CapsuleIndex, x: number, y: number, z: number) {
  const terrain = level.terrain!;
  if (!isOnMap(level, [x, y])) return 'is off the map';
  if (!(Math.abs(groundHeight(terrain, x, y) - z) <= LAND_SLACK)) return 'is off the ground';
  if (keptOff.depthAt(x, y) > LAND_SLACK) return 'stands on a road or in a site';
  if (z < (terrain.water ?? -Infinity) !== species.underwater)
    return species.underwater ? 'is out of the water' : 'is under water';
  if (isOutside(species.height, z)) return 'is at the wrong height';
  if (species.slope && isOutside(species.slope, groundSlope(terrain, x, y))) return 'is on the wrong slope';
  if (species.region && regionKind(level.regions!, x, y) !== species.region) return `is not in ${species.region}`;
}

/** Tells, point after point, whether each is too close to an earlier one. The points lie on the map. */
function crowdingOf({ size }: Level, points: ArrayLike<number>, spacing: number): (i: number) => boolean {
  const columns = Math.floor(size[0] / spacing) + 4;
  const latest = new Int32Array(columns * (Math.floor(size[1] / spacing) + 4)).fill(-1);
  const earlier = new Int32Array(Math.ceil(points.length / 5));
  return (i) => {
    const square =
      Math.floor(Math.abs(points[i + 1]) / spacing + 1) * columns + Math.floor(Math.abs(points[i]) / spacing + 1);
    for (let near = 0; near < 9; near++) {
      for (let j = latest[square + (Math.floor(near / 3) - 1) * columns + (near % 3) - 1]; j >= 0; j = earlier[j / 5])
        if (hypot(points[j] - points[i], points[j + 1] - points[i + 1]) < spacing) return true;
    }
    earlier[i / 5] = latest[square];
    latest[square] = i;
    return false;
  };
}

/** Names the first fault of each species. */
function* checkScatter({ plan, level }: Scene): Faults {
  if (!level.terrain) return;
  const { scatter = [], sites = [], roads = [] } = level;
  const keptOff = new CapsuleIndex(level.size, [
    ...sites.map(({ at, radius }) => ({ from: at, to: at, radius })),
    ...roads.flatMap(({ points, meshWidth }) => capsulesAlong(points, meshWidth / 2)),
  ]);
  const grows = (species?: Species) => species && (species.biomes?.includes(level.biome?.id ?? '') ?? true);
  for (const [actor, species] of Object.entries(plan.scatter ?? {})) {
    if (grows(species) && !scatter.some((each) => each.actor === actor))
      yield fault('bad-scatter', `\`${actor}\` is not scattered`, species);
  }
  for (const { actor, points } of scatter) {
    const species = own(plan.scatter, actor);
    if (!species || !grows(species)) {
      yield fault('bad-scatter', `\`${actor}\` does not grow here`, species ?? plan, 'biomes');
      continue;
    }
    const isCrowded = crowdingOf(level, points, species.spacing);
    for (let i = 0; i < points.length; i += 5) {
      const flaw =
        flawAt(species, level, keptOff, points[i], points[i + 1], points[i + 2]) ??
        (isOutside([0, 360], points[i + 3]) || isOutside(species.scale, points[i + 4])
          ? 'has the wrong turn or scale'
          : undefined) ??
        (isCrowded(i) ? `is within ${species.spacing} of another` : undefined);
      if (!flaw) continue;
      yield fault('bad-scatter', `\`${actor}\` at ${spotText([points[i], points[i + 1]])} ${flaw}`, species);
      break;
    }
  }
}

export const scatterVerifier = { looks: [checkScatter] };
