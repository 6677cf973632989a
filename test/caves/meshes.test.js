import { join } from 'node:path';
import { Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { rockMeshes } from '../../src/compose/rock/meshes.ts';
import { caveOutlines } from '../../src/compose/rock/outlines.ts';
import { inPolygon, placePoint, signedArea } from '../../src/core/geometry.ts';
import { composeShapes, generate, verify } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, ROOT, seeds } from '../helpers.js';

const PIECES = [
  {
    id: 'dome',
    size: [20, 10],
    doors: 'openings',
    rock: ['M0 0H20V2Q10 -1 0 2Z', 'M0 8Q5 10 10 8T20 8V10H0Z', 'M8 4h3l-1 1.5z'],
  },
  { id: 'bend', size: [10, 10], doors: 'openings', mirror: true, rock: ['M0 0H10V10H8Q8 2 0 2Z', 'M0 8H2V10H0Z'] },
  { id: 'foot', size: [10, 10], doors: 'openings', mirror: true, rock: ['M0 0H2Q2 8 10 8V10H0Z', 'M8 0H10V2H8Z'] },
];
const PROFILES = ['flat', 'round', 'terraced', 'jagged'];
const foliage = { fern: { density: 0.5 }, icicle: { surface: 'ceiling', ribbon: 'back', density: 1 } };

const bundle = await bakeRecipe({
  view: 'side',
  options: { biome: ['none', ...PROFILES] },
  pieces: PIECES,
  moods: { red: { color: '#ff0000' } },
  biomes: {
    none: {},
    ...Object.fromEntries(PROFILES.map((profile, i) => [profile, { rock: { profile, depth: 4 + 2 * i }, foliage }])),
  },
  layout: {
    kind: 'route',
    grid: 10,
    sections: [
      { id: 'a', pieces: 4 },
      { id: 'b', pieces: 3, mood: 'red' },
    ],
  },
});

function caveOf(biome, seed = 1) {
  const level = generate(bundle, { seed, options: { biome } });
  const plan = planFor(bundle, level);
  const rock = rockMeshes(plan, level).filter(({ mesh }) => mesh.name === 'rock');
  const triangles = rock.flatMap((instance) => {
    const { positions, indices } = instance.mesh;
    const corner = (i) => placePoint(instance, positions.slice(3 * indices[i], 3 * indices[i] + 3));
    return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((n) => corner(3 * i + n)));
  });
  return { level, plan, rock, triangles };
}

/** The area of air that the triangles enclose at one depth, from the segments in which they cut that plane. */
function airAt(triangles, z) {
  let twice = 0;
  for (const corners of triangles) {
    const cutOf = (isRising) => {
      const i = corners.findIndex((a, i) => a[2] > z !== isRising && corners[(i + 1) % 3][2] > z === isRising);
      const [a, b] = [corners[i], corners[(i + 1) % 3]];
      return i >= 0 && a.map((value, axis) => value + ((b[axis] - value) * (z - a[2])) / (b[2] - a[2]));
    };
    const [from, to] = [cutOf(false), cutOf(true)];
    if (from) twice += from[0] * to[1] - to[0] * from[1];
  }
  return twice / 2;
}

const areaOf = (rings) => rings.reduce((total, ring) => total + signedArea(ring), 0);

describe.each(PROFILES)('rock with the profile %s', (profile) => {
  const { level, plan, triangles } = caveOf(profile, PROFILES.indexOf(profile));

  test('has no crack: only its outer rim is an edge of one triangle', () => {
    const edges = new Set(
      triangles.flatMap((corners) => corners.map((corner, i) => `${corner}/${corners[(i + 1) % 3]}`)),
    );
    const loose = [...edges].filter((edge) => !edges.has(edge.split('/').reverse().join('/')));
    const air = caveOutlines(plan, level).flat();
    const isNearAir = (edge) => {
      const [x, y] = edge.split(',').map(Number);
      return air.some((point) => Math.hypot(point[0] - x, point[1] - y) < 2.5);
    };
    expect(edges.size).toBe(3 * triangles.length);
    expect(loose.filter(isNearAir)).toEqual([]);
  });

  test('has the drawn outline on every ribbon, and faces the air', () => {
    for (const z of [-2, 0, 1.5]) expect(airAt(triangles, z)).toBeCloseTo(areaOf(caveOutlines(plan, level)), 1);
  });
});

test('biomes differ in depth, and not in layout or collision', () => {
  const caves = ['none', ...PROFILES].map((biome) => caveOf(biome));
  const depths = caves.map(({ triangles }) =>
    triangles.flat().reduce((least, corner) => Math.min(least, corner[2]), 0),
  );
  expect(new Set(depths.map((depth) => depth.toFixed(1))).size).toBe(5);
  for (const { level } of caves) expect(composeShapes(bundle, level)).toEqual(composeShapes(bundle, caves[0].level));
});

test('the outlines are one line round the cave, and one round each loose rock', () => {
  const { level, plan } = caveOf('none');
  const outlines = caveOutlines(plan, level);
  const { rock } = composeShapes(bundle, level);
  expect(outlines.filter((ring) => signedArea(ring) > 0)).toHaveLength(1);
  expect(outlines).toHaveLength(1 + level.pieces.filter(({ piece }) => piece === 'dome').length);
  for (let x = 0.31; x < level.size[0]; x += 1.7) {
    for (let y = 0.43; y < level.size[1]; y += 1.3)
      if (rock.some((ring) => inPolygon(x, y, ring)))
        expect(outlines.filter((ring) => inPolygon(x, y, ring)).length % 2).toBe(0);
  }
});

test.each(['none', 'round'])('a mood tints its section, in the biome %s', (biome) => {
  const { level, rock } = caveOf(biome);
  const greenShare = (piece) => {
    const { colors } = rock.find((instance) => instance.piece === piece).mesh;
    const total = (channel) => colors.reduce((all, value, i) => all + (i % 3 === channel ? value : 0), 0);
    return total(1) / total(0);
  };
  expect(greenShare(level.path[0])).toBeGreaterThan(0.7);
  expect(greenShare(level.path.at(-1))).toBeLessThan(0.2);
});

test('foliage grows on its surface and ribbons, at about its density', () => {
  const actors = seeds(20).flatMap((seed) => generate(bundle, { seed, options: { biome: 'round' } }).actors);
  const [ferns, icicles] = ['fern', 'icicle'].map((name) => actors.filter(({ actor }) => actor === name));
  expect(ferns.every(({ normal, at }) => normal[1] < -0.7 && at[2] !== 0)).toBe(true);
  expect(icicles.every(({ normal, at }) => normal[1] > 0.7 && at[2] === -2)).toBe(true);
  // There is about as much floor as ceiling, and ferns take half of two ribbons.
  expect(ferns.length / icicles.length).toBeCloseTo(1, 0);
  expect(caveOf('none').level.actors).toEqual([]);
});

test('the example is sound for every goal and difficulty', async () => {
  const trek = await loadRecipe(join(ROOT, 'examples/cave-trek/cave-trek.yaml'));
  expect(trek.recipe.pieces.length).toBeGreaterThanOrEqual(40);
  for (const goal of trek.options.goal) {
    for (const difficulty of trek.options.difficulty)
      expect(verify(trek, generate(trek, { seed: goal, options: { goal, difficulty } }))).toEqual([]);
  }
});

test.each(['none', 'jagged'])('a texture on rock in the biome %s is nowhere stretched by more than √3', (biome) => {
  for (const { positions, uvs, indices } of caveOf(biome).rock.map(({ mesh }) => mesh)) {
    const areaOf = (values, size, first) => {
      const [a, b, c] = [0, 1, 2].map(
        (n) => new Vector3(...values.subarray(size * indices[first + n], size * (indices[first + n] + 1))),
      );
      return new Triangle(a, b, c).getArea();
    };
    const firsts = Array.from({ length: indices.length / 3 }, (_, i) => 3 * i).filter(
      (i) => areaOf(positions, 3, i) > 1e-3,
    );
    const stretches = firsts.map((first) => areaOf(positions, 3, first) / areaOf(uvs, 2, first));
    expect(Math.min(...stretches)).toBeGreaterThan(0.99);
    expect(Math.max(...stretches)).toBeLessThan(1.74);
  }
});
