import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { composeSplat } from '../../src/compose/splat.ts';
import { unplacePoint } from '../../src/core/geometry.ts';
import { writeSplat } from '../../src/formats/splat/write.ts';
import { paintWorld } from '../../src/formats/world/paint.ts';
import { generate, parseLevel, serializeLevel } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { sound } from '../tiles/kits.js';

/** The west half is B, the north-east quarter is paved, and the south half shows the wood. */
const YARD = {
  id: 'yard',
  size: [12, 12],
  turn: true,
  mirror: true,
  edges: 'a',
  masks: { B: ['#.'], paving: ['.#', '..'], wood: '.\n#\n' },
};
const COPSE = {
  id: 'copse',
  map: ['T....', '...b.', '.....'],
  legend: { T: { actor: 'tree', data: { scale: 2 } }, b: { actor: 'bush' } },
};

const bake = (more) =>
  bakeRecipe(
    {
      pieces: [YARD, COPSE],
      layout: { kind: 'tiles', grid: 12, size: 3 },
      materials: {
        red: '#c00000',
        green: '#00c000',
        lime: '#40c000',
        paving: { color: '#0000c0', texture: 'slab.png' },
      },
      biomes: { home: { ground: { A: 'red', B: ['green', 'lime'] } } },
      prefabs: { wood: 'copse' },
      ...more,
    },
    { 'slab.png': 'image' },
  );

/** A point of the level, in the yard that holds it. */
const inYard = (level, point) =>
  level.pieces
    .map((placement) => unplacePoint(placement, point))
    .find(([x, y]) => x >= 0 && y >= 0 && x <= 12 && y <= 12);
const maskAt = ([x, y]) => (x < 6 ? 'B' : y < 6 ? 'paving' : 'A');
const cellsOf = ({ size }) =>
  Array.from({ length: size[0] * size[1] }, (_, cell) => [(cell % size[0]) + 0.5, Math.floor(cell / size[0]) + 0.5]);
const isInner = (point) => point.slice(0, 2).every((value) => Math.abs((value % 6) - 3) < 1);
const writingOf = (bundle, level, files) => ({
  plan: planFor(bundle, level),
  level,
  name: 'map',
  files: memoryFiles(files),
  warn() {},
});

describe('material masks', () => {
  test('turn with their piece; zones take the rolled materials and a fixed one stays', async () => {
    const bundle = await bake();
    const names = new Set();
    for (const seed of seeds(6)) {
      const level = sound(bundle, seed);
      const { layers, planes } = composeSplat(bundle, level);
      names.add(layers.map(({ mask, name }) => `${mask}=${name}`).join(' '));
      cellsOf(level).forEach((point, cell) => {
        expect(planes.reduce((total, plane) => total + plane[cell], 0)).toBe(255);
        const own = planes[layers.findIndex(({ mask }) => mask === maskAt(inYard(level, point)))][cell];
        expect(own).toBeGreaterThan(isInner(point) ? 254 : 140);
      });
    }
    expect(names).toEqual(new Set(['A=red B=green C=C paving=paving', 'A=red B=lime C=C paving=paving']));
  });

  test('are written as splat maps, with their textures', async () => {
    const bundle = await bake();
    const level = generate(bundle, { seed: 1 });
    const [map, index, texture] = await writeSplat(writingOf(bundle, level, { 'slab.png': 'image' }));
    const { layers } = JSON.parse(index.content);
    expect(layers[3]).toMatchObject({ mask: 'paving', file: map.path, channel: 'a', texture: texture.path });
    const { data } = decode(map.content);
    composeSplat(bundle, level).planes.forEach((plane, channel) =>
      expect(data.filter((_, i) => i % 4 === channel)).toEqual(plane),
    );
  });

  test.each([Infinity, 100])('show in a picture of at most %d pixels', async (side) => {
    const bundle = await bake({ prefabs: undefined, pieces: [YARD] });
    const level = generate(bundle, { seed: 1 });
    const { width, data } = await paintWorld(writingOf(bundle, level, {}), side);
    expect(width).toBe(Math.min(side, 16 * level.size[0]));
    const scale = width / level.size[0];
    for (const [x, y] of cellsOf(level).filter(isInner)) {
      const first = 4 * (Math.floor(y * scale) * width + Math.floor(x * scale));
      const pixel = [...data.subarray(first, first + 3)];
      expect(['A', 'B', 'paving'][pixel.indexOf(Math.max(...pixel))]).toBe(maskAt(inYard(level, [x, y])));
    }
  });

  test('rows that do not fit are refused', async () => {
    const [refusal] = await refusalOf(() => bake({ pieces: [{ ...YARD, masks: { B: ['#####'] } }, COPSE] }));
    expect(refusal).toMatchObject({ code: 'bad-mask', message: expect.stringContaining('12×12') });
  });
});

describe('prefabs', () => {
  const propsOf = (level) =>
    level.scatter.flatMap(({ actor, points }) =>
      Array.from({ length: points.length / 5 }, (_, i) => [actor, ...points.slice(5 * i, 5 * i + 5)]),
    );

  test.each(['free', true, false])('with turn: %s are one lattice, shown exactly where it is painted', async (turn) => {
    const bundle = await bake({ prefabs: { wood: { use: 'copse', turn } } });
    for (const seed of seeds(4)) {
      const level = sound(bundle, seed);
      const [{ at, turn: degrees }] = level.prefabs;
      const [cos, sin] = [Math.cos, Math.sin].map((axis) => axis((degrees * Math.PI) / 180));
      const expected = [];
      for (let copy = 0; copy < 1600; copy++) {
        for (const [actor, u, v, scale] of [
          ['tree', 0.5, 0.5, 2],
          ['bush', 3.5, 1.5, 1],
        ]) {
          const [across, down] = [u + ((copy % 40) - 20) * 5, v + (Math.floor(copy / 40) - 20) * 3];
          const [x, y] = [at[0] + across * cos - down * sin, at[1] + across * sin + down * cos].map(
            (value) => Math.round(value * 1000) / 1000,
          );
          if (inYard(level, [Math.floor(x) + 0.5, Math.floor(y) + 0.5])?.[1] > 6)
            expected.push(String([actor, x, y, 0, degrees, scale]));
        }
      }
      expect(expected.length).toBeGreaterThan(50);
      expect(propsOf(level).map(String).sort()).toEqual(expected.sort());
      if (turn !== 'free') expect(degrees % (turn ? 90 : 360)).toBe(0);
    }
  });

  test('their own seed changes the props alone, from a request or the recipe', async () => {
    const rest = ({ pieces, biome, actors }) => ({ pieces, biome, actors });
    const bundle = await bake();
    const [usual, other] = [{}, { props: 'x' }].map((own) => generate(bundle, { seed: 1, seeds: own }));
    expect(rest(other)).toEqual(rest(usual));
    expect(propsOf(other)).not.toEqual(propsOf(usual));
    expect(propsOf(generate(await bake({ seeds: { props: 'x' } }), { seed: 1 }))).toEqual(propsOf(other));
    expect(propsOf(parseLevel(serializeLevel(other)))).toEqual(propsOf(other));
  });

  test('a scene without props is refused', async () => {
    expect(await refusalOf(() => bake({ prefabs: { wood: 'yard' } }))).toMatchObject([{ code: 'empty-scene' }]);
  });
});
