import { smoothstep } from '../../core/maths.ts';
import { fractalAt } from '../../core/noise.ts';
import { type Range, streamOf } from '../../core/random.ts';
import { CapsuleIndex, capsulesAlong } from '../../core/segments.ts';
import type { RolledBiome } from '../../features/biomes/rules.ts';
import type { Road } from '../../layouts/terrain/rules.ts';
import type { SkinLayer, TerrainRules } from '../../layouts/terrain/schema.ts';
import type { Bundle } from '../../model/bundle.ts';
import { groundHeight, groundSlope, patchField, sampleGrid } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import { type Plan, planFor, seedOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { terrainOf } from './queries.ts';

/** One material for the whole land, as layers whose weights add up to 1 everywhere. */
export interface Skin {
  layers: { id: string; color: string }[];
  /** A weight for each layer. The next call writes over it. */
  weightsAt(x: number, y: number): Float64Array;
}

/** A place on the land. `fray` is noise, which keeps the edges of layers from following contours. */
interface Spot {
  x: number;
  y: number;
  height: number;
  slope: number;
  fray: number;
}

type Cover = (spot: Spot) => number;

/** Without `skin`, a biome's ground A, B and C colour lowland, highland and cliffs. */
export function skinLayersOf({ skin, relief, water, sites, roads }: TerrainRules, biome?: RolledBiome): SkinLayer[] {
  const ground = (zone: keyof NonNullable<RolledBiome['ground']>, id: string, color: string) => {
    const material = biome?.ground?.[zone];
    return { id: material?.name ?? id, color: material?.color ?? color };
  };
  const shore: Range | undefined = water && [-1e9, water.level + relief / 60];
  return (
    skin ?? [
      ground('A', 'grass', '#6f9450'),
      { ...ground('B', 'heath', '#939a62'), region: 'highland' },
      ...(shore ? [{ id: 'shore', color: '#c9bb8b', height: shore }] : []),
      { ...ground('C', 'rock', '#85796d'), slope: [36, 90] },
      ...(sites.length ? [{ id: 'dirt', color: '#a08f6c', site: sites.map(({ id }) => id) }] : []),
      ...(roads.length ? [{ id: 'road', color: '#c2ad85', road: roads.map(({ kind }) => kind) }] : []),
    ]
  );
}

const within = ([low, high]: Range, value: number, soft: number) =>
  smoothstep(low - soft, low + soft, value) * (1 - smoothstep(high - soft, high + soft, value));

/** Wholly road out to its width, and fading over the verge that only its mesh has. */
function roadCover({ roads = [], terrain, size }: Level, kinds: string[]): Cover {
  const paved = roads.filter(({ kind }) => kinds.includes(kind));
  const vergeOf = ({ width, meshWidth }: Road) => Math.max((meshWidth - width) / 2, terrain!.spacing / 2);
  const groups = [...new Set(paved.map(vergeOf))].map((verge) => {
    const alike = paved.filter((road) => vergeOf(road) === verge);
    const capsules = alike.flatMap(({ points, width }) => capsulesAlong(points, width / 2 + verge));
    return { verge, index: new CapsuleIndex(size, capsules) };
  });
  return ({ x, y }) => {
    let most = 0;
    for (const { verge, index } of groups) most = Math.max(most, smoothstep(0, verge, index.depthAt(x, y)));
    return most;
  };
}

function* coversOf(layer: SkinLayer, level: Level, seed: number): Generator<Cover> {
  const { spacing, min, max } = level.terrain!;
  const { height, slope, region, patches, road, site } = layer;
  if (road) yield roadCover(level, road);
  if (site) {
    const discs = level.sites!.filter((each) => site.includes(each.site) && each.flat > 0);
    const soft = 4 * spacing;
    const capsules = discs.map(({ at, flat }) => ({ from: at, to: at, radius: flat + 2 * soft }));
    const index = new CapsuleIndex(level.size, capsules);
    yield ({ x, y, fray }) => smoothstep(0, soft, index.depthAt(x, y) * (1 + 0.5 * fray) - soft / 2);
  }
  if (height) yield (spot) => within(height, spot.height + ((max - min) / 50) * spot.fray, (max - min) / 70);
  if (slope) {
    // Level ground and sheer walls are wholly inside a range that ends at them.
    const open: Range = [slope[0] > 0 ? slope[0] : -90, slope[1] < 90 ? slope[1] : 180];
    yield (spot) => within(open, spot.slope + 3 * spot.fray, 4);
  }
  if (region) {
    const { cells, kinds, columns, rows, spacing: side } = level.regions!;
    const inside = Uint8Array.from(cells, (index) => Number(kinds[index] === region));
    const near = (u: number, v: number) => sampleGrid(inside, columns, rows, u, v) / 4;
    yield ({ x, y, fray }) => {
      const [u, v] = [x / side, y / side];
      const share = near(u - 1.5, v - 0.5) + near(u + 0.5, v - 1.5) + near(u + 1.5, v + 0.5) + near(u - 0.5, v + 1.5);
      return smoothstep(0.2, 0.8, share + 0.18 * fray);
    };
  }
  if (patches) {
    const field = patchField(seed, patches);
    yield ({ x, y, fray }) => smoothstep(-0.2, 0.2, field(x, y) + 0.15 * fray);
  }
}

export function skinOf(plan: Plan, level: Level): Skin {
  const terrain = terrainOf(level);
  const layers = skinLayersOf(regionOf(plan).land!, level.biome);
  const wordOf = (name: string) =>
    streamOf(level.seeds?.land ?? plan.seeds?.land ?? seedOf(level, 'land'), 'skin', name).word();
  const covers = layers.map((layer) => [...coversOf(layer, level, wordOf(layer.id))]);
  const [seed, scale] = [wordOf(''), 1 / (14 * terrain.spacing)];
  const weights = new Float64Array(layers.length);
  return {
    layers: layers.map(({ id, color }) => ({ id, color })),
    weightsAt(x, y) {
      const [height, slope] = [groundHeight(terrain, x, y), groundSlope(terrain, x, y)];
      const spot = { x, y, height, slope, fray: fractalAt(seed, x * scale, y * scale, 2) };
      let left = 1;
      for (let layer = layers.length - 1; layer > 0; layer--) {
        let share = left;
        for (let i = 0; share > 0 && i < covers[layer].length; i++) share *= covers[layer][i](spot);
        left -= weights[layer] = share;
      }
      weights[0] = left;
      return weights;
    },
  };
}

/** The skin of a terrain level, to ask for its splat weights anywhere. */
export const composeSkin = (bundle: Bundle, level: Level) => skinOf(planFor(bundle, level), level);

/** The colour of the skin anywhere, mixed from its layers' as `read` gives them. The next call writes over it. */
export function colorsOf(skin: Skin, read: (color: string) => number[]): (x: number, y: number) => number[] {
  const palette = skin.layers.map(({ color }) => read(color));
  const mixed = [0, 0, 0];
  return (x, y) => {
    const weights = skin.weightsAt(x, y);
    mixed.fill(0);
    for (let layer = 0; layer < palette.length; layer++) {
      for (let channel = 0; weights[layer] > 0 && channel < 3; channel++)
        mixed[channel] += weights[layer] * palette[layer][channel];
    }
    return mixed;
  };
}
