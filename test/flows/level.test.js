// What is done with a level that grew: verifying, pinning, sweeping and drawing it.
import { describe, expect, test } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { fromLevelCode, generate, keeping, levelCode, pinsOf, verify } from '../../src/index.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import { verdictsOf } from '../../src/sweep/expectations.ts';
import { figuresOf } from '../../src/sweep/figures.ts';
import { mergeInto, sweepSeeds } from '../../src/sweep/index.ts';
import { refusalOf, seeds } from '../helpers.js';
import { soundLevels } from '../spawn/kits.js';
import { bakeFlow, lockedDoor, step, twoWays } from './kit.js';

const PATTERNS = { step, lockedDoor: { ...lockedDoor, min: 1, max: 2 }, twoWays: { ...twoWays, min: 1, max: 1 } };
const LAYOUT = { corridors: { use: 'four', pieces: '0..2' } };
const bundle = await bakeFlow('12..16', PATTERNS, LAYOUT);

describe('verify', () => {
  const level = generate(bundle, { seed: 1 });
  const door = (copy) => copy.grown.find(({ locks }) => locks);
  const codesOf = (copy, against = bundle) =>
    verify(against, { ...copy, bundle: against.hash, fingerprint: fingerprintOf(copy) }).map(({ code }) => code);

  test.each([
    ['is missing', (copy) => delete copy.grown],
    ['lacks a replacement', (copy) => copy.grown.shift()],
    ['is out of order', (copy) => copy.grown.reverse()],
    ['names another pattern', (copy) => (door(copy).pattern = 'step')],
    ['turns a link round', (copy) => Object.assign(copy.grown[0], { in: 'lair', out: 'entry' })],
    ['shares a room', (copy) => (door(copy).rooms.den = 'lair')],
    ['lacks a lock', (copy) => delete door(copy).locks],
  ])('finds that `grown` %s', (_, damage) => {
    const copy = structuredClone(level);
    damage(copy);
    expect(codesOf(copy)).toContain('broken-flow');
  });

  test.each([
    ['size', '17..20', PATTERNS],
    ['`min`', '12..16', { ...PATTERNS, other: { ...step, min: 1 } }],
    ['`max`', '12..16', { ...PATTERNS, twoWays: { ...twoWays, max: 0 } }],
  ])('holds a level to the %s', async (_, size, patterns) => {
    expect(codesOf(level, await bakeFlow(size, patterns, LAYOUT))).toEqual(['broken-flow']);
  });
});

describe('pins', () => {
  /** The pieces of some rooms, and their places against the first. */
  function shapeOf({ pieces }, areas) {
    const rooms = areas.map((area) => pieces.find((each) => each.area === area));
    return rooms.map(({ piece, turn, at }) => [piece, turn, at[0] - rooms[0].at[0], at[1] - rooms[0].at[1]]);
  }

  test.each(seeds(5))("keep a pattern's rooms while the rest of the flow grows anew (seed %i)", (seed) => {
    const level = generate(bundle, { seed });
    const { id, rooms } = level.grown.find(({ pattern }) => pattern === 'twoWays');
    const again = seeds(3, 100).map((other) =>
      generate(bundle, { ...keeping(bundle, level, { areas: [id] }), seed: other }),
    );
    for (const each of again) {
      expect(verify(bundle, each)).toEqual([]);
      expect(shapeOf(each, Object.values(rooms))).toEqual(shapeOf(level, Object.values(rooms)));
    }
    expect(again.some(({ grown }) => JSON.stringify(grown) !== JSON.stringify(level.grown))).toBe(true);
    expect(fromLevelCode(bundle, levelCode(again[0]))).toEqual(again[0]);
  });

  test('keep any one piece, or the whole level', () => {
    const level = generate(bundle, { seed: 2 });
    for (const index of level.pieces.keys())
      expect(verify(bundle, generate(bundle, { ...keeping(bundle, level, { pieces: [index] }), seed: 7 }))).toEqual([]);
    const whole = generate(bundle, { ...keeping(bundle, level, { pieces: [...level.pieces.keys()] }), seed: 7 });
    expect([whole.grown, whole.size]).toEqual([level.grown, level.size]);
  });

  test('can be saved in the recipe', async () => {
    const level = generate(bundle, { seed: 3 });
    const saved = await bakeFlow('12..16', PATTERNS, {
      ...LAYOUT,
      pins: pinsOf(bundle, level, { areas: ['twoWays'] }),
    });
    const areas = Object.values(level.grown.find(({ pattern }) => pattern === 'twoWays').rooms);
    for (const each of soundLevels(saved, 3)) expect(shapeOf(each, areas)).toEqual(shapeOf(level, areas));
  });

  test.each([
    ['pin-outside', [{ area: 'x', rule: 'step', joins: ['lair', 'entry'] }]],
    ['pin-outside', [{ area: 'x', rule: 'nothing', joins: ['entry', 'lair'] }]],
    ['pins-clash', ['step', 'twoWays'].map((rule) => ({ area: 'x', rule, joins: ['entry', 'lair'] }))],
  ])('that no flow can keep are %s', async (code, pins) => {
    expect(await refusalOf(() => generate(bundle, { seed: 1, pins }))).toMatchObject([{ code }]);
  });
});

test('a sweep counts flows by their shape, whichever order made them, and in any number of parts', async () => {
  const rows = await bakeFlow('5..7', { step, never: { ...step, max: 0 } }, {}, { expect: { flows: 0.5 } });
  const summary = mergeInto(sweepSeeds(rows, [1, 12]), sweepSeeds(rows, [13, 30]));
  const figures = figuresOf(rows, summary);
  const patterns = [
    { id: 'never', levels: 0 },
    { id: 'step', levels: 30 },
  ];
  expect(figures.flows).toMatchObject({ count: 3, exact: true, patterns });
  expect(verdictsOf(rows, summary, figures)).toMatchObject([{ holds: false, found: '10% do' }]);
  expect(figuresOf(bundle, sweepSeeds(bundle, [1, 10])).flows.count).toBe(10);
});

test('the diagram of a flow has a disc for each room, and no pieces', async () => {
  const level = generate(bundle, { seed: 1 });
  const [{ path, content }] = await writeLevel('flow', bundle, level, { name: 'a' });
  expect(path).toBe('a.flow.svg');
  for (const { area } of level.pieces.filter(({ role }) => role === 'room'))
    expect(content).toContain(`<title>${area}</title>`);
  expect(content).toContain('key to lockedDoor-1.iron');
  expect(content).not.toContain('class="pieces"');
});
