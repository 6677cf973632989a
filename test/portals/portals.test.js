import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/check.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import {
  composeCollision,
  fromLevelCode,
  generate,
  keeping,
  levelCode,
  levelsOf,
  parseLevel,
  requestBehind,
  serializeLevel,
  verify,
} from '../../src/index.ts';
import { refusalOf, seeds } from '../helpers.js';
import { MAZE } from '../inside/kits.js';
import { bakeWith, FLOORS, PIECES, route } from './kit.js';

const tower = (portal = {}, layout = { bounds: 30 }) =>
  bakeWith(route({ options: FLOORS, portals: { down: { floors: 'depth', align: true, ...portal } } }, layout));
const withCellar = (portal, cellar = route()) =>
  bakeWith(route({ portals: { down: { to: 'cellar.yaml', ...portal } } }), { 'cellar.yaml': cellar });
const levels = (bundle, level) => levelsOf(bundle, level).map((each) => each.level);
const codesOf = (found) => found.filter(({ kind }) => kind !== 'warning').map(({ code }) => code);

describe('a portal', () => {
  test('in the last section is the goal, and one recipe gives a floor for each value', async () => {
    const bundle = await tower();
    const floors = levels(bundle, generate(bundle, { seed: 1 }));
    expect(floors.map(({ options }) => options.depth)).toEqual(['1', '2', '3']);
    expect(new Set(floors.map(({ fingerprint }) => fingerprint)).size).toBe(3);
    for (const { portals, goal } of floors.slice(0, 2)) expect(portals).toMatchObject([{ at: goal, onward: true }]);
    expect(floors[2].portals).toBeUndefined();
  });

  test('stands at its socket, or before a door that joins nothing', async () => {
    const [atSocket, atDoor] = [await withCellar({ in: 'halls', socket: 'hatch' }), await withCellar({ door: true })];
    for (const seed of seeds(8)) {
      const [one, other] = [atSocket, atDoor].map((bundle) => generate(bundle, { seed }));
      expect(one.pieces[one.portals[0].in].piece).toBe('closet');
      expect(one.portals[0].level.entrance.returns).toBe(true);
      const [{ door, at }] = other.portals;
      const { at: sill, facing, link } = other.doors[door];
      expect([link, at]).toEqual([undefined, sill.map((value, axis) => value - 1.5 * facing[axis])]);
      expect([...verify(atSocket, one), ...verify(atDoor, other)]).toEqual([]);
    }
  });

  test('passes on the options that both recipes have, and sets others', async () => {
    const cellar = route({ options: { mood: ['calm', 'grim'], size: ['small', 'large'] } });
    const first = route({
      options: { mood: ['calm', 'grim'] },
      portals: { down: { to: 'cellar.yaml', options: { size: 'large' } } },
    });
    const bundle = await bakeWith(first, { 'cellar.yaml': cellar });
    const [{ level }] = generate(bundle, { seed: 1, options: { mood: 'grim' } }).portals;
    expect(level.options).toEqual({ mood: 'grim', size: 'large' });
  });

  test('leaves the level in front as it is when the one behind is edited', async () => {
    const bundles = [await withCellar({}), await withCellar({}, route({}, {}, { pieces: 6 }))];
    const [before, after] = bundles.map((bundle) => generate(bundle, { seed: 3 }));
    expect(after.fingerprint).toBe(before.fingerprint);
    expect(after.portals[0].level.path.length).toBe(8);
  });

  test('leads onto the floor of a maze that marks no start', async () => {
    const bundle = await withCellar({ align: true }, { format: 1, ...MAZE });
    for (const seed of seeds(4)) {
      const first = generate(bundle, { seed });
      const [, { bundle: behind, level }] = levelsOf(bundle, first);
      const { width, cells } = composeCollision(behind, level);
      expect(String.fromCharCode(cells[Math.floor(level.start[1]) * width + Math.floor(level.start[0])])).toBe('.');
      expect(verify(bundle, first)).toEqual([]);
    }
  });

  test('says behind which one a level failed', async () => {
    const bundle = await withCellar({}, route({}, { bounds: 6 }));
    const [{ file, notes }] = await refusalOf(() => generate(bundle, { seed: 1 }));
    expect([file, notes.at(-1)]).toMatchObject(['cellar.yaml', { message: 'in the level behind `down`' }]);
  });

  test.each([
    ['bad-portal', { to: undefined }],
    ['bad-portal', { to: undefined, floors: 'storey' }],
    ['bad-portal', { options: { size: 'large' } }],
    ['bad-portal', { socket: 'hatch', door: true }],
    ['bad-portal', { art: 'closet' }],
    ['unknown-name', { in: 'attic' }],
    ['no-place-for-portal', { in: 'stairs', socket: 'hatch' }],
    ['no-place-for-portal', { door: 'cave' }],
  ])('is refused as %s with %j', async (code, portal) => {
    const found = await refusalOf(async () => generate(await withCellar(portal), { seed: 1 }));
    expect(codesOf(found)).toEqual([code]);
  });

  test('is refused at once where the floors multiply past the limit', async () => {
    const portals = { left: { floors: 'depth' }, right: { floors: 'depth' } };
    await bakeWith(route({ options: { depth: seeds(8) }, portals }));
    const [{ message }] = await refusalOf(() => bakeWith(route({ options: { depth: seeds(9) }, portals })));
    expect(message).toContain('more levels than the limit of 256');
    const long = route({ options: { depth: seeds(6) }, portals: { left: portals.left } }, {}, { pieces: 200_000 });
    expect((await refusalOf(() => bakeWith(long)))[0].message).toContain('more pieces than the limit');
  });

  test('has the recipe behind it checked', async () => {
    expect(codesOf(checkBundle(await withCellar({}, route({}, { bounds: 6 }))))).toEqual(['out-of-bounds']);
  });
});

describe('aligned floors', () => {
  /** The cells of all floors, in the first one's coordinates. */
  function spanOf(bundle, first) {
    const origins = new Map([[undefined, [0, 0, 0]]]);
    const cells = levelsOf(bundle, first).flatMap((each) => {
      const origin = origins.get(each.from).map((value, axis) => value + (each.portal?.origin[axis] ?? 0));
      origins.set(each, origin);
      const { width, height } = composeCollision(each.bundle, each.level);
      return [origin, [origin[0] + width, origin[1] + height]];
    });
    return [0, 1].map((axis) => Math.max(...cells.map((at) => at[axis])) - Math.min(...cells.map((at) => at[axis])));
  }

  test('meet at their stairs and keep within one `bounds`', async () => {
    const bundle = await tower();
    for (const seed of seeds(15)) {
      const first = generate(bundle, { seed });
      expect(Math.max(...spanOf(bundle, first))).toBeLessThanOrEqual(30);
      for (const { level, portal } of levelsOf(bundle, first).slice(1)) {
        expect([0, 1].map((axis) => portal.origin[axis] + level.start[axis])).toEqual(portal.at.slice(0, 2));
        expect(portal.origin[2]).toBeLessThan(0);
      }
      expect(verify(bundle, first)).toEqual([]);
    }
  });

  test('leave room past the portal of a filled walk, which would otherwise end at the edge', async () => {
    const layout = {
      kind: 'walk',
      grid: 5,
      use: 'square',
      pieces: '5..9',
      join: 'path',
      match: 'atLeast',
      bounds: 20,
      fill: 'square',
    };
    const first = { format: 1, pieces: [PIECES[1]], layout, portals: { down: { to: 'b.yaml', align: true } } };
    const rooms = { a: { use: 'square' }, b: { use: 'square' } };
    const links = [{ from: 'a', to: 'b', leads: 'south' }];
    const behind = { format: 1, pieces: [PIECES[1]], layout: { kind: 'graph', rooms, links } };
    const bundle = await bakeWith(first, { 'b.yaml': behind });
    for (const seed of seeds(8)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
  });

  test('cannot be land that is larger than the `bounds`', async () => {
    const layout = { kind: 'terrain', size: 64, spacing: 2, sites: [{ id: 'camp', start: true, radius: 8, flat: 4 }] };
    const first = route({ portals: { up: { to: 'b.yaml', align: 'over' } } }, { bounds: 40 });
    const bundle = await bakeWith(first, { 'b.yaml': { format: 1, layout } });
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([
      { kind: 'impossible', message: expect.stringMatching(/64×64.*40×40/) },
    ]);
  });

  test('do so with one over and one under', async () => {
    const portals = { up: { to: 'b.yaml', in: 'top', align: 'over' }, down: { to: 'b.yaml', align: true } };
    const bundle = await bakeWith(route({ portals }, { bounds: 32 }), { 'b.yaml': route() });
    for (const seed of seeds(10)) {
      const first = generate(bundle, { seed });
      expect(Math.max(...spanOf(bundle, first))).toBeLessThanOrEqual(32);
      expect(first.portals.map(({ origin }) => Math.sign(origin[2]))).toEqual([-1, 1]);
      expect(verify(bundle, first)).toEqual([]);
    }
  });
});

describe('the whole', () => {
  test('is the same when each floor is made later, from a file', async () => {
    let bundle = await tower();
    const request = { seed: 5, seeds: { actors: 'x' } };
    const atOnce = levels(bundle, generate(bundle, request));
    let level = generate(bundle, { ...request, later: true });
    expect([level.fingerprint, level.portals[0].level]).toEqual([atOnce[0].fingerprint, undefined]);
    expect(verify(bundle, level)).toEqual([]);
    for (const expected of atOnce.slice(1)) {
      const behind = requestBehind(bundle, parseLevel(serializeLevel(level)), 'down');
      bundle = behind.bundle;
      expect(serializeLevel(generate(bundle, behind.request))).toBe(serializeLevel(expected));
      level = generate(bundle, { ...behind.request, later: true });
    }
  });

  test('keeps pins behind a portal, and has one code', async () => {
    const bundle = await tower({ align: false }, {});
    const first = generate(bundle, { seed: 1 });
    const kept = keeping(bundle, first, { behind: { down: { behind: { down: { areas: ['halls'] } } } } });
    const again = generate(bundle, { ...kept, seed: 2 });
    const hallsOf = ({ pieces }) =>
      pieces.filter(({ area }) => area === 'halls').map(({ piece, turn }) => piece + turn);
    const [before, after] = [first, again].map((level) => levels(bundle, level).map(hallsOf));
    expect(after[2].sort()).toEqual(before[2].sort());
    expect(after[0]).not.toEqual(before[0]);
    expect(serializeLevel(fromLevelCode(bundle, levelCode(again)))).toBe(serializeLevel(again));
    expect(codesOf(await refusalOf(() => levelCode(again.portals[0].level)))).toEqual(['bad-level-code']);
    const stray = { seed: 1, pins: [{ behind: ['up'], area: 'halls' }] };
    expect(codesOf(await refusalOf(() => generate(bundle, stray)))).toEqual(['bad-pin']);
  });

  test.each([
    ['wrong-portal', ({ portals }) => portals[0].origin[0]++],
    ['wrong-portal', ({ portals }) => (portals[0].origin[2] = 1)],
    ['wrong-portal', ({ portals }) => portals[0].at[0]++],
    ['wrong-portal', (level) => delete level.portals],
    ['wrong-portal', ({ portals }, other) => (portals[0].level = other.portals[0].level)],
    ['broken-path', ({ portals }) => portals[0].level.portals[0].level.path.splice(1, 1)],
  ])('is found wrong by verify: %s %#', async (code, damage) => {
    const bundle = await tower();
    const [level, other] = seeds(2).map((seed) => generate(bundle, { seed }));
    damage(level, other);
    for (const each of levels(bundle, level)) each.fingerprint = fingerprintOf(each);
    expect(codesOf(verify(bundle, level))).toContain(code);
  });
});
