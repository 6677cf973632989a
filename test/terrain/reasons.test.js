import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { refusalOf } from '../helpers.js';
import { bakeLand, box, landOf, SITES } from './kit.js';

const [DROP] = SITES;
const withSite = (site) => ({ sites: [DROP, { id: 'camp', radius: 20, ...site }] });
const pieces = [box('shed', [10, 10, 3], { max: 1 })];

// prettier-ignore
test.each([
  ['invalid terrain-size', '[256, 192]', { size: [255, 192] }],
  ['invalid too-large', 'samples', { size: 1e6 }],
  ['invalid too-large', 'stamps', { stamps: [{ density: 1e6, features: [{ shape: 'hill', radius: 50, height: 1 }] }] }],
  ['invalid too-large', '`pine`', { size: 4096 }, { scatter: { pine: 0.1 } }],
  ['invalid too-large', 'sites', { sites: ['a', 'b'].map((id) => ({ id, count: 1500, radius: 0.1 })) }],
  ['invalid stamp-shape', 'profile', { stamps: [{ density: 1, features: [{ radius: 5, height: 1 }] }] }],
  ['invalid no-height', 'dig', { displace: [{ kind: 'dig', at: [1, 1], radius: 2 }] }],
  ['invalid flat-too-wide', 'camp', withSite({ flat: 21 })],
  ['invalid two-ends', 'camp', withSite({ start: true })],
  ['invalid no-end', 'camp', withSite({ goal: true, count: '0..1' })],
  ['invalid road-width', 'meshWidth', { roads: [{ between: 'fort', width: 9, meshWidth: 4 }] }],
  ['invalid skin-base', 'rock', { skin: [{ id: 'rock', color: '#777777', slope: '30..90' }] }],
  ['invalid scattered-cover', 'pine', {}, { pieces: [box('pine', [1, 1, 1], { cover: 'cover' })], scatter: { pine: 5 } }],
  ['impossible no-room-for-sites', 'wider than the map', withSite({ radius: 97 })],
  ['impossible no-room-for-sites', 'at most 2 fit', withSite({ radius: 62, count: 3 })],
  ['impossible no-room-for-sites', 'camp', withSite({ count: 40 })],
  ['impossible no-room-for-sites', 'must be 400 apart', withSite({ awayFrom: { drop: 400 } })],
  ['impossible never-near', 'at least 30', withSite({ near: { drop: 25 } })],
  ['impossible no-region', 'highland', { ...withSite({ region: 'highland' }), regions: { highland: 0 } }],
  ['impossible piece-too-large', 'to 8', withSite({ radius: 5, use: 'shed' }), { pieces }],
  ['impossible too-few-pieces', 'shed', withSite({ count: 2, use: 'shed' }), { pieces }],
  ['impossible too-few-places', 'shed', withSite({ use: 'shed' }), { pieces: [box('shed', [1, 1, 1], { min: 2 })] }],
  ['budget stuck', 'camp', { size: 256, sites: [{ id: 'camp', count: 6, radius: 48.5 }] }],
])('%s names %s', async (kindAndCode, words, layout, more) => {
  const [refusal] = await refusalOf(() => landOf(layout, more));
  expect(`${refusal.kind} ${refusal.code}`).toBe(kindAndCode);
  expect(`${refusal.message} ${refusal.help}`).toContain(words);
  expect(refusal).toMatchObject({ file: 'level.recipe', line: expect.any(Number), help: expect.any(String) });
});

function wallIn({ terrain: { heights, columns, spacing }, sites }) {
  const { at } = sites[1];
  heights.forEach((_, i) => {
    const out = Math.hypot((i % columns) * spacing - at[0], Math.floor(i / columns) * spacing - at[1]);
    if (out > 16 && out < 22)
      heights[i] = heights[Math.round(at[1] / spacing) * columns + Math.round(at[0] / spacing)] > 32767 ? 0 : 65535;
  });
}

// prettier-ignore
test.each([
  ['wrong-grid', (level) => level.terrain.columns--],
  ['wrong-relief', (level) => (level.size[2] = level.terrain.max *= 2)],
  ['site-count', (level) => level.sites.splice(1, 1)],
  ['site-cut-off', wallIn],
  ['overlaps', (level) => (level.sites[1].at = level.sites[2].at)],
  ['is not level', (level) => level.sites[1].at[2]++],
  ['the start is not in', (level) => (level.start = level.sites[1].at)],
  ['roads-apart', (level) => level.roads.pop()],
  ['bad-road', (level) => level.roads[0].points[1][2]++],
  ['is within 6 of another', ({ scatter: [{ points }] }) => points.push(...points.slice(0, 5))],
  ['on a road or in a site', ({ scatter: [{ points }], sites }) => points.push(...sites[0].at, 0, 1)],
  ['is off the ground', ({ scatter: [{ points }] }) => points[2]++],
  ['off-the-ground', ({ actors }) => actors[0].at[2]++],
])('verify finds: %s', async (words, spoil) => {
  const bundle = await bakeLand({ roads: [{ between: ['drop', 'fort'] }] }, { scatter: { pine: 6 }, spawn: { guard: 1 } });
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  spoil(level);
  expect(verify(bundle, level).map(({ code, message }) => `${code} ${message}`).join('\n')).toContain(words);
});
