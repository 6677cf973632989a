import { expect, test } from 'vitest';
import { generate, heightAt } from '../../src/index.ts';
import { seeds } from '../helpers.js';
import { apart, bakeLand, mean, toRoad } from './kit.js';

const stepsOf = ({ roads }) => roads.flatMap(({ points }) => points.slice(1).map((to, i) => [points[i], to]));

test('roads keep to their grade and are level from side to side', async () => {
  const bundle = await bakeLand({
    size: 512,
    relief: 70,
    roads: [{ between: ['drop', 'fort', 'hut'], width: 8, slope: 10 }],
  });
  const [grades, leans] = [[], []];
  for (const level of seeds(8).map((seed) => generate(bundle, { seed }))) {
    for (const [from, to] of stepsOf(level).filter(([a, b]) => apart(a, b) > 1)) {
      const [dx, dy] = [0, 1].map((axis) => (3 * (to[axis] - from[axis])) / apart(from, to));
      grades.push(Math.abs(to[2] - from[2]) / apart(from, to));
      leans.push(Math.abs(heightAt(level, to[0] - dy, to[1] + dx) - heightAt(level, to[0] + dy, to[1] - dx)) / 6);
    }
  }
  expect(mean(grades.map((grade) => Number(grade < Math.tan((12 * Math.PI) / 180))))).toBeGreaterThan(0.9);
  expect(mean(leans)).toBeLessThan(0.03);
});

test('a road goes round a mountain', async () => {
  const sites = [{ id: 'end', count: 2, radius: 10, awayFrom: { end: 310 } }];
  const displace = [{ kind: 'raise', at: [128, 128], radius: 40, blend: 20, height: 80 }];
  const bundle = await bakeLand({ size: 256, relief: 2, sites, displace, roads: [{ between: 'end' }] });
  for (const level of seeds(4).map((seed) => generate(bundle, { seed })))
    expect(toRoad([128, 128], level.roads[0])).toBeGreaterThan(55);
});

test('roads of two kinds share a stretch rather than run side by side', async () => {
  const sites = ['a', 'b'].map((id) => ({ id, count: 3, radius: 12 }));
  const roads = [{ between: ['a', 'b'], width: 4, meshWidth: 7, kind: 'hive' }, { between: 'a', width: 8 }]; // prettier-ignore
  const bundle = await bakeLand({ size: 512, sites, roads });
  const gaps = seeds(10).flatMap((seed) => {
    const level = generate(bundle, { seed });
    const [base, hive] = ['base', 'hive'].map((kind) => level.roads.filter((road) => road.kind === kind));
    expect([base[0].meshWidth, hive[0].meshWidth, hive[0].width]).toEqual([8, 7, 4]);
    return hive.flatMap(({ points }) => points.map((point) => Math.min(...base.map((road) => toRoad(point, road)))));
  });
  const [on, beside] = [gaps.filter((gap) => gap < 0.01), gaps.filter((gap) => gap >= 0.01 && gap < 18)];
  expect(on.length).toBeGreaterThan(4 * beside.length);
});
