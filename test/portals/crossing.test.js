import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/check.ts';
import { generate, levelsOf, requestBehind, verify } from '../../src/index.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import { checkWholePlay } from '../../src/verify/whole.ts';
import { refusalOf, seeds } from '../helpers.js';
import { holding } from '../inside/kits.js';
import { bakeWith, FLOORS, graph, route } from './kit.js';
import { strandedIn } from './stranded.js';

const byDepth = (cases, otherwise) => ({ by: 'depth', cases, else: otherwise });
const whereIs = (bundle, first, holds) =>
  levelsOf(bundle, first).flatMap(({ way, level }) => (holds(level) ? way.join('/') : []));
const keyOf = (lock) => (level) => level.actors.some(({ opens }) => opens === lock);
const doorOf = (name) => (level) => level.links.some(({ lock }) => lock === name);
const failures = (found) => found.filter(({ kind }) => kind !== 'warning');

function expectSound(bundle, count, check) {
  expect(failures(checkBundle(bundle))).toEqual([]);
  for (const seed of seeds(count)) {
    const level = generate(bundle, { seed });
    expect([verify(bundle, level), strandedIn(level)]).toEqual([[], undefined]);
    check(level);
  }
}

describe('a key', () => {
  test('is carried down two floors', async () => {
    const portals = { down: { floors: 'depth', carry: byDepth({ 1: 'silver' }, []) } };
    const bundle = await bakeWith(route({ options: FLOORS, portals }, { locks: byDepth({ 3: { silver: {} } }, 1) }));
    expectSound(bundle, 10, (level) => {
      expect([keyOf, doorOf].map((has) => whereIs(bundle, level, has('silver')))).toEqual([[''], ['down/down']]);
    });
  });

  test('is fetched from two floors down, past a lock whose key is carried there', async () => {
    const first = route(
      { portals: { hatch: { to: 'b.yaml', in: 'halls', fetch: 'gold', carry: 'iron' } } },
      { locks: { gold: {} } },
    );
    const bundle = await bakeWith(first, {
      'b.yaml': route({ portals: { down: { to: 'c.yaml', fetch: 'gold' } } }, { locks: { iron: {} } }),
      'c.yaml': route(),
    });
    expectSound(bundle, 15, (level) => {
      expect([keyOf, doorOf].map((has) => whereIs(bundle, level, has('gold')))).toEqual([['hatch/down'], ['']]);
      expect([keyOf, doorOf].map((has) => whereIs(bundle, level, has('iron')))).toEqual([[''], ['hatch']]);
    });
  });

  const ring = [
    { from: 'a', to: 'b' },
    { from: 'b', to: 'c', oneWay: true },
    { from: 'c', to: 'd', lock: 'iron' },
  ];
  const withCellar = (links, portal = { carry: 'iron' }) =>
    bakeWith(route({ portals: { down: { to: 'b.yaml', ...portal } } }), { 'b.yaml': graph(links) });

  test('may be needed past a one-way link only if there is a way back for it', async () => {
    expectSound(await withCellar([...ring, { from: 'c', to: 'a' }]), 4, () => {});
    for (const links of [ring, [...ring, { from: 'd', to: 'a', oneWay: true }]]) {
      const bundle = await withCellar(links);
      const [{ code }] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.1 }));
      expect(['keys-do-not-fit', 'no-way-back']).toContain(code);
    }
  });

  test('is not left above a drop', async () => {
    const drop = [{ from: 'a', to: 'x' }, ...ring.slice(0, 2), { from: 'c', to: 'd' }];
    const first = graph(drop, { portals: { down: { to: 'b.yaml', carry: 'iron' } } });
    const bundle = await bakeWith(first, { 'b.yaml': route({}, { locks: { iron: {} } }) });
    expectSound(bundle, 6, ({ actors, pieces }) => {
      expect(['a', 'b', 'x']).not.toContain(pieces[actors.find(({ opens }) => opens).in].area);
    });
    // Both judges see the trap that there would be.
    const level = generate(bundle, { seed: 1 });
    level.actors.find(({ opens }) => opens).in = level.pieces.findIndex(({ area }) => area === 'x');
    expect(strandedIn(level)).toBeDefined();
    expect([...checkWholePlay(levelsOf(bundle, level))]).toMatchObject([{ code: 'stranded' }]);
  });

  test('does not keep a side trip from needing a way back', async () => {
    const drop = ring.slice(0, 2);
    const onward = await withCellar(drop, {});
    expect(verify(onward, generate(onward, { seed: 1 }))).toEqual([]);
    const aside = await withCellar(drop, { in: 'halls' });
    expect(await refusalOf(() => generate(aside, { seed: 1, budget: 0.1 }))).toMatchObject([{ code: 'no-way-back' }]);
  });

  test('is not carried to a lock inside a piece, which has a key of its own', async () => {
    const bundle = await bakeWith(route({ portals: { down: { to: 'b.yaml', carry: 'iron' } } }), {
      'b.yaml': { format: 1, ...holding(41) },
      'inner.yaml': route({}, { locks: { iron: {} } }),
    });
    expect(failures(checkBundle(bundle))).toMatchObject([{ code: 'bad-crossing' }]);
  });

  test.each([
    [{ carry: 'irno' }, {}],
    [{ fetch: 'gold' }, {}],
    [{ carry: 'iron', fetch: 'iron' }, {}],
    [{ carry: 'iron' }, { usedUp: true }],
  ])('is refused with %j and %j', async (portal, iron) => {
    const first = route({ portals: { down: { to: 'b.yaml', ...portal } } });
    const bundle = await bakeWith(first, { 'b.yaml': route({}, { locks: { iron } }) });
    expect(failures(checkBundle(bundle))).toMatchObject([{ code: 'bad-crossing' }]);
  });
});

describe('an ability', () => {
  const hall = (id, tags, rows) => ({ id, tags, map: ['########', ...rows, '########'] });
  const ledge = ['#......+', '#......+', '#...####', '#...####', '+...####', '+...####'];
  const side = (sections, keys) => ({
    format: 1,
    view: 'side',
    player: { height: 2, jump: { up: 2, across: 3 } },
    abilities: { boots: { jump: { up: 6 } } },
    pieces: [
      hall('first', 'first', ['#......+', '#......+']),
      hall('flat', 'run', ['+......+', '+......+']),
      hall('ledge', 'run', ['#......#', '#......#', ...ledge]),
      hall('last', 'last', ['+......#', '+......#']),
    ],
    layout: {
      kind: 'route',
      sections: [
        { id: 'in', use: 'first', pieces: 1 },
        ...sections.map((each) => ({ use: 'run', pieces: 2, ...each })),
        { id: 'out', use: 'last', pieces: 1 },
      ],
    },
    ...keys,
  });
  const gives = (level) => level.actors.some((actor) => actor.gives === 'boots');
  const hasGate = (level) => level.gated.boots.length > 0;
  const gated = [{ id: 'low' }, { id: 'high', needs: 'boots' }];
  const giving = [{ id: 'low', gives: 'boots' }];

  test('that the player lacks keeps drops out of a side trip', async () => {
    const cave = side([{ id: 'deep', pieces: 12 }], { abilities: undefined });
    cave.pieces[2] = {
      ...hall(
        'drop',
        'run',
        ledge.map((row) => [...row].reverse().join('')),
      ),
      weight: 20,
    };
    const first = side([{ id: 'low' }], { abilities: undefined });
    const [onward, aside] = await Promise.all(
      ['out', 'low'].map((area) =>
        bakeWith({ ...first, portals: { cave: { to: 'b.yaml', in: area } } }, { 'b.yaml': cave }),
      ),
    );
    const drops = ({ portals }) => portals[0].level.pieces.filter(({ piece }) => piece === 'drop').length;
    expect(drops(generate(onward, { seed: 1 }))).toBeGreaterThan(0);
    expectSound(aside, 2, (level) => expect(drops(level)).toBe(0));
  });

  test('is carried to a level that then leaves out the drops that it does not undo', async () => {
    const cave = side([{ id: 'deep', pieces: 10 }]);
    const shaft = ['+......#', '+......#', ...Array(10).fill('####...#'), '####...+', '####...+'];
    cave.pieces[2] = { ...hall('drop', 'run', shaft), weight: 20 };
    const first = side(giving, { portals: { on: { to: 'b.yaml', carry: 'boots' } } });
    expectSound(await bakeWith(first, { 'b.yaml': cave }), 2, ({ portals }) => {
      expect(portals[0].level.pieces.map(({ piece }) => piece)).not.toContain('drop');
    });
  });

  describe('that no portal names', () => {
    // Only the boots lead over the wall, and nothing out of the shaft beyond it.
    const top = ['#......#', '#......#', ...Array(3).fill('#...#..#')];
    const rows = [...top, '+...#..#', '+...#..#', ...Array(9).fill('#####..#')];
    const trapped = (keys) => {
      const recipe = side([{ id: 'low' }], { abilities: undefined, ...keys });
      recipe.pieces.push({ ...hall('trap', 'last', rows), weight: 50, sockets: [{ at: [2.5, 8], tags: 'goal' }] });
      return recipe;
    };
    const on = (to, keys) => ({ portals: { on: { to, ...keys } } });
    const hasTrap = (level) => level.pieces.some(({ piece }) => piece === 'trap');
    const plain = (keys) => side([{ id: 'low' }], { abilities: undefined, ...keys });
    const both = { portals: { a: { to: 'b.yaml', in: 'in' }, b: { to: 'c.yaml', in: 'low' } } };

    test.for([
      ['behind', (gift) => [gift(on('b.yaml')), { 'b.yaml': trapped() }]],
      ['two levels behind', (gift) => [gift(on('b.yaml')), { 'b.yaml': plain(on('c.yaml')), 'c.yaml': trapped() }]],
      ['in front', (gift) => [trapped(on('b.yaml', { in: 'low' })), { 'b.yaml': gift() }]],
      ['behind another portal', (gift) => [plain(both), { 'b.yaml': trapped(), 'c.yaml': gift() }]],
    ])('leads into no trap in the level %s', async ([, recipes]) => {
      const [without, withBoots] = await Promise.all(
        [plain, (keys) => side(giving, keys)].map((gift) => bakeWith(...recipes(gift))),
      );
      expect(whereIs(without, generate(without, { seed: 1 }), hasTrap)).toHaveLength(1);
      expect(checkBundle(withBoots).filter(({ code }) => code === 'bad-crossing')).toEqual([]);
      expectSound(withBoots, 2, (level) => expect(whereIs(withBoots, level, hasTrap)).toEqual([]));
    });

    test('is known to `verify`', async () => {
      const bundle = await bakeWith(side(giving, on('b.yaml')), { 'b.yaml': trapped() });
      const { bundle: behind, request } = requestBehind(bundle, generate(bundle, { seed: 1, later: true }), 'on');
      const careless = generate(behind, { ...request, entrance: { way: ['on'] } });
      const level = { ...careless, entrance: request.entrance };
      expect(verify(behind, { ...level, fingerprint: fingerprintOf(level) })).toMatchObject([{ code: 'stranded' }]);
    });
  });

  test('is carried to a gate behind the portal', async () => {
    const bundle = await bakeWith(side(giving, { portals: { on: { to: 'b.yaml', carry: 'boots' } } }), {
      'b.yaml': side(gated),
    });
    expectSound(bundle, 4, (level) => {
      expect(whereIs(bundle, level, gives)).toEqual(['']);
      expect(whereIs(bundle, level, hasGate)).toContain('on');
    });
  });

  test('is fetched for a gate in front of it', async () => {
    const first = side(gated, { portals: { cave: { to: 'b.yaml', in: 'low', fetch: 'boots' } } });
    const bundle = await bakeWith(first, { 'b.yaml': side(giving) });
    expectSound(bundle, 4, (level) => {
      expect(whereIs(bundle, level, gives)).toEqual(['cave']);
      expect(level.gated.boots).toContain(level.path.at(-1));
      expect(level.gated.boots).not.toContain(level.portals[0].in);
    });
    const without = await bakeWith(first, { 'b.yaml': side([{ id: 'low' }]) });
    expect(failures(checkBundle(without))).toMatchObject([{ code: 'ability-not-given', file: 'b.yaml' }]);
  });
});
