import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLES, shippedWhole, shippedWith } from '../../bench/shipped.mjs';
import { runToEnd } from '../../src/core/stepper.ts';
import { stepsOf } from '../../src/generate/steps.ts';
import { generate, generateMission, levelCode, missionsOf, verify } from '../../src/index.ts';
import { withModules } from '../../src/model/modules.ts';
import { createGenerator, modulesFor } from '../../src/modules.ts';
import { loadCampaign, loadRecipe } from '../../src/node/index.ts';
import * as all from '../../src/registry/modules.ts';
import { bakeRecipe, refusalOf, ROOT } from '../helpers.js';
import { FORMAT_1, SHIPPED } from '../stored/recipes.js';

const pieces = [{ id: 'hall', turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] }];
const route = (section) => ({ kind: 'route', sections: [{ id: 'all', pieces: 4, ...section }] });

describe('the modules that a bundle needs', () => {
  test.each([...SHIPPED.map((path) => join(ROOT, path)), ...FORMAT_1.map((folder) => join(folder, 'level.yaml'))])(
    'give the level that running every stage does: %s',
    async (path) => {
      const bundle = await loadRecipe(path);
      const everything = { equip: (plan) => withModules(plan, all) };
      const { fingerprint } = runToEnd(stepsOf(everything, bundle, { seed: 3 }));
      expect(generate(bundle, { seed: 3 }).fingerprint).toBe(fingerprint);
    },
  );

  test('are few for a plain recipe', async () => {
    expect(modulesFor(await bakeRecipe({ pieces, layout: route() }))).toEqual(['route']);
  });

  test("leave out what only the game's own words name", async () => {
    const data = { lock: 'brass', weather: 'dry', surface: 'wood' };
    const marked = [{ ...pieces[0], data, sockets: [{ at: [1.5, 1.5], tags: 'shelf', data }] }];
    const recipe = { actors: { rock: { data } }, pieces: marked, layout: route({ spawn: { rock: 1 } }) };
    expect(modulesFor(await bakeRecipe(recipe))).toEqual(['route', 'spawn']);
  });

  test('include what a room or biome called `data` holds', async () => {
    const layout = { kind: 'graph', rooms: { data: { spawn: { rat: 1 } }, b: {} }, links: [['data', 'b']] };
    const biomes = { data: { foliage: { moss: { density: 0.5 } } } };
    const bundle = await bakeRecipe({ actors: { rat: {} }, biomes, pieces, layout });
    expect(modulesFor(bundle)).toEqual(['graph', 'biomes', 'foliage', 'spawn']);
  });

  test('are those of all its recipes, for a campaign', async () => {
    const campaign = await loadCampaign(join(ROOT, 'examples/campaign/campaign.yaml'));
    const generator = createGenerator(Object.fromEntries(modulesFor(campaign).map((name) => [name, all[name]])));
    for (const { number: mission } of missionsOf(campaign, { seed: 1 }))
      expect(generator.generateMission(campaign, { seed: 1, mission })).toEqual(
        generateMission(campaign, { seed: 1, mission }),
      );
  });

  test.each([
    { kind: 'terrain', size: 128, sites: [{ id: 'camp', radius: 14, use: 'hall' }] },
    { kind: 'tiles', grid: 5, size: [2, 2], use: 'hall' },
  ])('do not follow the player where doors join nothing: $kind', async (layout) => {
    const hall = {
      ...pieces[0],
      edges: layout.kind === 'tiles' ? { all: 'wall' } : undefined,
      parts: [{ use: 'table', at: [1, 1] }],
    };
    const bundle = await bakeRecipe({ player: { slope: 35 }, pieces: [hall, { id: 'table', map: ['#'] }], layout });
    const level = generate(bundle, { seed: 1 });
    expect(modulesFor(bundle)).not.toContain('player');
    expect(level.pieces.map(({ piece }) => piece)).toContain('table');
    expect(verify(bundle, level)).toEqual([]);
  });

  test('let actors keep out of rock where doors join nothing', async () => {
    const rock = [[[0, 0], [5, 0], [5, 2], [0, 2]]]; // prettier-ignore
    const bundle = await bakeRecipe({
      actors: { crate: { blocks: true } },
      pieces: [{ id: 'ledge', size: [5, 5], rock, edges: { all: 'open' } }],
      layout: { kind: 'tiles', grid: 5, size: [2, 1], use: 'ledge' },
      spawn: { crate: 2 },
    });
    const level = generate(bundle, { seed: 1 });
    expect(level.actors.map(({ at }) => at[1] > 2)).toEqual([true, true]);
    expect(verify(bundle, level)).toEqual([]);
  });

  test('include what only a rare choice within a choice calls for', async () => {
    const rarely = (value, other) => ({
      pick: [
        { value: other, weight: 999 },
        { value, weight: 1 },
      ],
    });
    const graph = { kind: 'graph', rooms: { a: { spawn: { rat: 1 } }, b: {} }, links: [['a', 'b']] };
    const layout = { by: 'mode', cases: { odd: rarely(graph, route()) }, else: route() };
    const bundle = await bakeRecipe({ options: { mode: ['plain', 'odd'] }, actors: { rat: {} }, pieces, layout });
    expect(modulesFor(bundle)).toEqual(['route', 'graph', 'spawn']);
  });
});

describe('a generator of some modules', () => {
  test('refuses a bundle that needs more, and says what to add', async () => {
    const bundle = await bakeRecipe({ actors: { rat: {} }, pieces, layout: route({ spawn: { rat: 1 } }) });
    generate(bundle, { seed: 1 });
    expect(await refusalOf(() => createGenerator({ route: all.route }).generate(bundle, { seed: 1 }))).toMatchObject([
      {
        code: 'missing-module',
        message: expect.stringContaining('`spawn`'),
        help: expect.stringContaining('{ route, spawn }'),
      },
    ]);
  });

  test('makes levels in slices and from codes', async () => {
    const bundle = await bakeRecipe({ pieces, layout: route() });
    const [small, level] = [createGenerator({ route: all.route }), generate(bundle, { seed: 5 })];
    expect(await small.generateAsync(bundle, { seed: 5 })).toEqual(level);
    expect(small.fromLevelCode(bundle, levelCode(level))).toEqual(level);
  });

  test('says why a seed failed, and with `reasons` also what cures it', async () => {
    const links = [['a', 'b'], ['b', 'c'], ['c', 'a']]; // prettier-ignore
    const bundle = await bakeRecipe({
      pieces,
      layout: { kind: 'graph', rooms: { a: {}, b: {}, c: {} }, links, corridors: { pieces: 0 } },
    });
    const failureWith = async (modules) =>
      (await refusalOf(() => createGenerator(modules).generate(bundle, { seed: 1 })))[0];
    const [plain, full] = [await failureWith({ graph: all.graph }), await failureWith(all)];
    expect(plain).toMatchObject({
      kind: 'impossible',
      line: expect.any(Number),
      help: expect.not.stringContaining('solves'),
    });
    expect(full).toMatchObject({ kind: 'impossible', help: expect.stringContaining('solves this seed') });
  });

  test('an actor with no spot is refused by any generator, and `reasons` adds the nearest miss', async () => {
    const actors = { chest: { needs: { tags: ['loot'] } } };
    const bundle = await bakeRecipe({ format: 1, pieces, actors, layout: route({ spawn: { chest: 1 } }) });
    const { reasons, ...others } = all;
    const failureWith = async (modules) =>
      (await refusalOf(() => createGenerator(modules).generate(bundle, { seed: 1 })))[0];
    const [plain, full] = [await failureWith(others), await failureWith(all)];
    expect(plain).toMatchObject({ code: 'nowhere-to-stand', line: full.line });
    expect(plain.message).toMatch(/`chest`: none meets its needs/);
    expect(full.message).toMatch(/`chest`: it needs a socket tagged `loot`/);
  });
});

describe('what a game ships', () => {
  // Each is a little over its figure in docs/benchmarks.md, so that code which strays into every game is noticed.
  const KILOBYTES = {
    crypt: 72,
    keep: 82,
    'side-mission': 64,
    mines: 80,
    survival: 57,
    'cave-trek': 99,
    bunker: 82,
    planet: 148,
  };
  const limits = EXAMPLES.map((name) => [name, KILOBYTES[name]]);

  test.each(limits)('%s: under %d kB gzipped, and it gives the same level', async (name, limit) => {
    const bundle = await loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));
    const { text, gzipped } = await shippedWith(modulesFor(bundle));
    const level = new Function(`${text}\nreturn shipped`)().generate(bundle, { seed: 3 });
    expect(level.fingerprint).toBe(generate(bundle, { seed: 3 }).fingerprint);
    expect(gzipped).toBeLessThan(limit * 1000);
  });

  test('holds no parser or schema library, even with every module', async () => {
    expect((await shippedWhole()).packages).toEqual(['flatqueue', 'pure-rand']);
  });
});
