import { generate } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

export const SITES = [
  { id: 'drop', start: true, radius: 10, flat: 5 },
  { id: 'fort', count: 2, radius: 24, flat: 12 },
  { id: 'hut', count: '1..3', radius: 12, flat: 6 },
];

/** A small terrain. `layout` goes over its layout, and `more` over the recipe. */
export const bakeLand = (layout = {}, more = {}) =>
  bakeRecipe({
    player: { slope: 30 },
    actors: { pine: {}, fern: {}, guard: {} },
    layout: { kind: 'terrain', size: [256, 192], spacing: 2, relief: 30, sites: SITES, ...layout },
    ...more,
  });

export const landOf = async (layout, more, seed = 1) => generate(await bakeLand(layout, more), { seed });

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const heightsOf = ({ terrain: { heights, min, max } }) =>
  Float64Array.from(heights, (value) => min + (value / 65535) * (max - min));

export function pointsOf(level, actor) {
  const { points } = level.scatter.find((each) => each.actor === actor);
  return Array.from({ length: points.length / 5 }, (_, i) => points.slice(5 * i, 5 * i + 5));
}

export function toRoad([x, y], { points }) {
  const gaps = points.slice(1).map(([bx, by], i) => {
    const [ax, ay] = points[i];
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    const t = Math.min(1, Math.max(0, share));
    return apart([x, y], [ax + (bx - ax) * t, ay + (by - ay) * t]);
  });
  return Math.min(...gaps);
}

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

export const box = (id, [x, y, z], more) => ({ id, boxes: [[[-x / 2, -y / 2, 0], [x / 2, y / 2, z]]], ...more }); // prettier-ignore
