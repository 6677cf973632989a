import { expect, test } from 'vitest';
import { generate, heightAt, regionAt, slopeAt, verify } from '../../src/index.ts';
import { seeds } from '../helpers.js';
import { bakeLand, heightsOf, landOf, mean } from './kit.js';

const PLAIN = { sites: [], relief: 0, spacing: 1 };

function* placesOf({ size }, step = 4) {
  for (let y = 0; y <= size[1]; y += step) for (let x = 0; x <= size[0]; x += step) yield [x, y];
}

test.each([[[1, 1], 1], [[2, 700], 1], [[10, 7.5], 0.25], [[601, 603], 1], [[9000, 6000], 100]])(
  'a map of %j at %s has a sample on each edge',
  async (size, spacing) => {
    const bundle = await bakeLand({ size, spacing, sites: [] });
    const level = generate(bundle, { seed: 1 });
    expect([level.terrain.columns, level.terrain.rows]).toEqual(size.map((side) => side / spacing + 1));
    expect(verify(bundle, level)).toEqual([]);
  },
); // prettier-ignore

test('highland stands above lowland, behind cliffs unless it is all ramps', async () => {
  const measure = async (ramps) => {
    const level = await landOf({ sites: [], size: 512, relief: 50, regions: { count: 6, cliffs: 0.7, ramps } });
    const places = [...placesOf(level)];
    const heightOf = (kind) =>
      mean(places.filter((at) => regionAt(level, at).kind === kind).map((at) => heightAt(level, at)));
    return {
      step: heightOf('highland') - heightOf('lowland'),
      sheer: places.filter((at) => slopeAt(level, at) > 50).length,
    };
  };
  const [cliffs, ramps] = [await measure(0), await measure(1)];
  expect(Math.min(cliffs.step, ramps.step)).toBeGreaterThan(20);
  expect(cliffs.sheer).toBeGreaterThan(100);
  expect(ramps.sheer).toBe(0);
});

test('displacements dig, raise and flatten by what they say', async () => {
  const displace = [
    { kind: 'dig', at: [40, 40], to: [40, 150], radius: 6, blend: 4, height: 5 },
    { kind: 'raise', at: [150, 60], radius: 20, height: 12 },
    { kind: 'flatten', at: [160, 60], radius: 4, blend: 2, height: 3 },
  ];
  const level = await landOf({ ...PLAIN, displace });
  const heights = [[40, 40], [44, 100], [52, 100], [140, 60], [150, 90], [160, 60], [220, 150]].map((at) => heightAt(level, at)); // prettier-ignore
  expect(heights.map((height) => Math.round(height * 100) / 100 + 0)).toEqual([-5, -5, 0, 12, 6, 3, 0]);
});

test('a crater is a pit within a rim, and a mesa has a level top', async () => {
  const stamped = async (shape) =>
    heightsOf(
      await landOf({ ...PLAIN, stamps: [{ density: 1e6 / 256 / 192, features: [{ shape, radius: 40, height: 10 }] }] }),
    );
  const [crater, mesa] = [await stamped('crater'), await stamped('mesa')];
  expect(Math.min(...crater)).toBeCloseTo(-7, 1);
  expect(Math.max(...crater)).toBeCloseTo(3, 0);
  expect(mesa.filter((height) => height > 9.5).length).toBeGreaterThan(300);
  expect(Math.max(...mesa)).toBeCloseTo(10, 1);
});

test('a stamp group keeps its density, spacing and probability', async () => {
  const features = [{ profile: [1, 0], radius: 3, height: 5 }];
  const peaksOf = async (group) => {
    const level = await landOf({ ...PLAIN, size: 300, stamps: [{ density: 1000, spacing: 14, features, ...group }] });
    const heights = heightsOf(level);
    const isPeak = (i) =>
      heights[i] > 2 &&
      [1, 300, 301, 302].every((step) => !(heights[i] <= heights[i - step] || heights[i] < heights[i + step]));
    return [...heights.keys()].filter(isPeak).map((i) => [i % 301, Math.floor(i / 301)]);
  };
  const all = await peaksOf({});
  expect(all).toHaveLength(90);
  expect(
    Math.min(...all.flatMap((a, i) => all.slice(0, i).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1])))),
  ).toBeGreaterThan(12.5);
  expect((await peaksOf({ probability: 0.3 })).length / 90).toBeCloseTo(0.3, 0.6);
});

test('a seed for the land keeps it while the sites move', async () => {
  const bundle = await bakeLand({ size: 512 });
  const [a, b] = seeds(2).map((seed) => generate(bundle, { seed, seeds: { land: 9 } }));
  expect(a.regions).toEqual(b.regions);
  expect(a.sites).not.toEqual(b.sites);
  const alike = [...placesOf(a)].map((at) => Number(Math.abs(heightAt(a, at) - heightAt(b, at)) < 0.01));
  expect(mean(alike)).toBeGreaterThan(0.6);
});

test('heights and slopes are read between samples, and at the nearest edge off the map', () => {
  const level = {
    terrain: { columns: 2, rows: 2, spacing: 10, min: 5, max: 15, heights: Uint16Array.of(0, 65535, 0, 65535) },
  };
  expect([heightAt(level, 2.5, 3), heightAt(level, [10, 10]), heightAt(level, -4, 99)]).toEqual([7.5, 15, 5]);
  expect(slopeAt(level, 0, 0)).toBeCloseTo(45);
  expect(() => heightAt({}, 0, 0)).toThrow('no terrain');
});
