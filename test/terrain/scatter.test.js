import { expect, test } from 'vitest';
import { composeNav, findPath, generate, regionAt, slopeAt } from '../../src/index.ts';
import { apart, bakeLand, landOf, pointsOf, toRoad } from './kit.js';

const ROADS = [{ between: ['drop', 'fort'], width: 6, meshWidth: 12 }];

test('a species fills the land, at its spacing, off roads and sites', async () => {
  const level = await landOf({ roads: ROADS }, { scatter: { pine: { spacing: 5, scale: '1..2' } } });
  const pines = pointsOf(level, 'pine');
  const least = (gapsOf) => Math.min(...pines.map((pine, i) => Math.min(...gapsOf(pine, i))));
  expect(pines.length).toBeGreaterThan((0.55 * 256 * 192) / 25);
  expect(least((pine, i) => pines.slice(0, i).map((other) => apart(pine, other)))).toBeGreaterThanOrEqual(5);
  expect(least((pine) => level.roads.map((road) => toRoad(pine, road)))).toBeGreaterThanOrEqual(6);
  expect(least((pine) => level.sites.map(({ at, radius }) => apart(pine, at) - radius))).toBeGreaterThanOrEqual(0);
  expect(pines.every(([, , , turn, scale]) => turn >= 0 && turn < 360 && scale >= 1 && scale <= 2)).toBe(true);
});

test.each([
  [{ height: '12..18' }, (level, point) => point[2] >= 12 && point[2] <= 18],
  [{ slope: '20..90' }, (level, point) => slopeAt(level, point) >= 20],
  [{ region: 'highland' }, (level, point) => regionAt(level, point).kind === 'highland'],
  [{ underwater: true }, (level, point) => point[2] < 8],
  [{}, (level, point) => point[2] >= 8],
])('a species keeps to %j', async (rule, holds) => {
  const level = await landOf({ water: 8 }, { scatter: { pine: { spacing: 3, ...rule } } });
  const pines = pointsOf(level, 'pine');
  expect(pines.length).toBeGreaterThan(100);
  expect(pines.filter((point) => !holds(level, point))).toEqual([]);
});

test('density thins evenly, while clumps and clearings leave bare ground', async () => {
  const sown = async (rule) =>
    pointsOf(
      await landOf({ sites: [], size: 512, spacing: 8 }, { scatter: { pine: { spacing: 3, ...rule } } }),
      'pine',
    );
  const squaresOf = (points) => new Set(points.map(([x, y]) => `${x >> 4} ${y >> 4}`)).size / 1024;
  const all = await sown({});
  const patches = { size: 50, share: 0.3 };
  for (const [rule, share, isEven] of [[{ density: 0.3 }, 0.3, true], [{ clumps: patches }, 0.3, false], [{ clearings: patches }, 0.7, false]]) {
    const some = await sown(rule);
    expect(Math.abs(some.length / all.length - share)).toBeLessThan(0.07);
    expect(squaresOf(some) > 0.97).toBe(isEven);
  } // prettier-ignore
});

test('a species grows only in its biomes, and finer ones keep off it', async () => {
  const scatter = { pine: { spacing: 12, radius: 3, biomes: 'north' }, fern: 3 };
  const bundle = await bakeLand(
    {},
    { options: { biome: ['north', 'south'] }, biomes: { north: {}, south: {} }, scatter },
  );
  const [north, south] = ['north', 'south'].map((biome) => generate(bundle, { seed: 1, options: { biome } }));
  const pines = pointsOf(north, 'pine');
  expect(south.scatter.map(({ actor }) => actor)).toEqual(['fern']);
  expect(pines.length).toBeGreaterThan(100);
  expect(pointsOf(north, 'fern').filter((fern) => pines.some((pine) => apart(fern, pine) < 3))).toEqual([]);
});

test('a thicket that blocks still leaves a way to every site', async () => {
  const bundle = await bakeLand({ roads: ROADS }, { actors: { pine: { blocks: true } }, scatter: { pine: 1 } });
  const level = generate(bundle, { seed: 1 });
  const nav = composeNav(bundle, level);
  for (const { at } of level.sites) expect(findPath(nav, level.start, at)).toBeDefined();
  expect(findPath(nav, level.start, [0, 0])).toBeUndefined();
});
