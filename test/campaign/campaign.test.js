import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isCampaign } from '../../src/bake/campaign.ts';
import { bakeCampaign, memoryFiles } from '../../src/bake/index.ts';
import { generate, generateMission, missionsOf } from '../../src/index.ts';
import { levelwright, refusalOf, ROOT, scratch, seeds, namesIn } from '../helpers.js';
import { kitWithout } from '../walk/kit.js';

const walkOf = (cases) =>
  JSON.stringify({
    format: 1,
    options: { size: Object.keys(cases), mood: ['calm', 'grim'] },
    pieces: kitWithout(),
    layout: { kind: 'walk', grid: 5, pieces: { by: 'size', cases } },
  });

const FILES = { 'walks/a.yaml': walkOf({ s: 4, m: 6, l: 8 }), 'walks/b.yaml': walkOf({ s: 5, m: 7, l: 9 }) };
const STORY = "{ id: intro, level: { map: ['#####', '#...#', '#####'] }, data: { title: Hello } }";
const textOf = (entries, head = '') =>
  `format: 1\n${head}\ncampaign:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`;
const bakeEntries = (entries, head, files) =>
  bakeCampaign('saga.yaml', memoryFiles({ ...FILES, ...files, 'saga.yaml': textOf(entries, head) }));
const RAIDS = '{ id: raids, recipe: walks/a.yaml, count: 5, options: { size: [s, m, l] } }';

describe('a campaign', () => {
  test('has the same story levels for every seed, and other missions between them', async () => {
    const campaign = await bakeEntries([
      STORY,
      RAIDS,
      '{ id: finale, level: walks/b.yaml, seed: 7, options: { size: l } }',
    ]);
    const [one, other] = [1, 2].map((seed) => missionsOf(campaign, { seed }));
    expect(one.map(({ number, id, story }) => `${number} ${id} ${story}`)).toEqual([
      '1 intro true',
      ...[2, 3, 4, 5, 6].map((number) => `${number} raids false`),
      '7 finale true',
    ]);
    expect(one[0].data).toEqual({ title: 'Hello' });
    const [levels, others] = [one, other].map((missions) =>
      missions.map(({ bundle, seed, options }) => generate(bundle, { seed, options })),
    );
    expect(levels.map(({ pieces }) => pieces.length)).toEqual([1, 4, 6, 6, 8, 8, 9]);
    expect(levels.map(({ fingerprint }, i) => fingerprint === others[i].fingerprint)).toEqual(
      one.map(({ story }) => story),
    );
    expect(generateMission(JSON.parse(JSON.stringify(campaign)), { seed: '1', mission: 4 })).toEqual(levels[3]);
    expect(await refusalOf(() => generateMission(campaign, { seed: 1, mission: 8 }))).toMatchObject([
      { code: 'no-such-mission' },
    ]);
  });

  test('keeps its missions when another entry is added', async () => {
    const [short, long] = await Promise.all(
      [[RAIDS], ['{ id: more, recipe: walks/b.yaml, count: 1..3 }', RAIDS]].map((entries) => bakeEntries(entries)),
    );
    const seedsOf = (campaign) =>
      missionsOf(campaign, { seed: 1 })
        .slice(-5)
        .map(({ seed }) => seed);
    expect(seedsOf(long)).toEqual(seedsOf(short));
    expect(new Set(seedsOf(short)).size).toBe(5);
  });

  test("follows the player's options, and hands them to its recipes", async () => {
    const entries = [
      '{ id: raids, recipe: walks/a.yaml, count: { by: mood, cases: { calm: 1, grim: 2 } } }',
      '{ id: rest, recipe: walks/a.yaml, options: { mood: calm }, when: { mood: grim } }',
    ];
    const campaign = await bakeEntries(entries, 'options: { mood: [calm, grim] }');
    const moodsOf = (options) => missionsOf(campaign, { seed: 1, options }).map(({ options }) => options.mood);
    expect([moodsOf(), moodsOf({ mood: 'grim' })]).toEqual([['calm'], ['grim', 'grim', 'calm']]);
  });

  test('rolls counts and chances, and lets recipes take turns', async () => {
    const campaign = await bakeEntries([
      '{ id: raids, recipe: [walks/a.yaml, walks/b.yaml], count: 3..4 }',
      '{ id: bonus, recipe: walks/a.yaml, chance: 0.5 }',
    ]);
    const orders = seeds(100).map((seed) =>
      missionsOf(campaign, { seed })
        .map(({ id, bundle }) => (id === 'bonus' ? '!' : bundle.name))
        .join(''),
    );
    expect([...new Set(orders)].sort()).toEqual(['aba', 'aba!', 'abab', 'abab!', 'bab', 'bab!', 'baba', 'baba!']);
  });

  test.each([
    ['unknown-option', /no option `sise`/, '{ id: a, recipe: walks/a.yaml, options: { sise: s } }'],
    ['unknown-option', /value `xl`/, '{ id: a, recipe: walks/a.yaml, options: { size: [s, { pick: [m, xl] }] } }'],
    ['missing-file', /walks\/c.yaml/, '{ id: a, recipe: walks/c.yaml }'],
    ['missing-file', /room.tmx/, '{ id: a, level: room.tmx }'],
    ['unknown-key', /`tun`/, '{ id: a, level: { tun: true, size: [3, 3] } }'],
    ['bad-value', /could be `x` or `y`/, '{ id: a, level: { from: two.yaml } }'],
    ['bad-value', /either `level` or `recipe`/, '{ id: a }'],
    ['bad-value', /campaign's seed/, '{ id: a, recipe: walks/a.yaml, seed: 1 }'],
    ['bad-value', /one story level/, '{ id: a, level: walks/a.yaml, count: 2 }'],
    ['repeated-id', /`intro`/, STORY],
  ])('refuses %s %s at its line', async (code, words, entry) => {
    const found = await refusalOf(() =>
      bakeEntries([STORY, entry], '', { 'two.yaml': '[{ id: x, size: [2, 2] }, { id: y, size: [3, 3] }]' }),
    );
    expect(found).toMatchObject([
      { code, message: expect.stringMatching(words), file: 'saga.yaml', line: 5, help: expect.any(String) },
    ]);
  });

  test('is told from a recipe that only speaks of one', () => {
    const is = (text, file = 'a.yaml') => isCampaign(new TextEncoder().encode(text), file);
    expect([is('\ufeffformat: 1\r\ncampaign: []\r\n'), is('{"campaign":[]}', 'a.json')]).toEqual([true, true]);
    expect([is('data:\n  campaign: 1\n'), is('{"data":{"campaign":1}}', 'a.json')]).toEqual([false, false]);
  });
});

test('the commands take a campaign, written or baked', () => {
  const folder = scratch();
  const run = (...args) => JSON.parse(levelwright([...args, '--json'], folder).stdout);
  const file = join(ROOT, 'examples/campaign/campaign.yaml');
  const { levels, diagnostics } = run('generate', file, '--seed', '5', '--out', 'all');
  expect(diagnostics).toEqual([]);
  const { missions } = JSON.parse(readFileSync(join(folder, 'all/campaign-5.campaign.json'), 'utf8'));
  expect([...missions.flatMap(({ files }) => files), 'campaign-5.campaign.json']).toEqual(namesIn(join(folder, 'all')));
  expect(missions.map(({ options }) => options.difficulty)).toEqual([
    undefined,
    'easy',
    'normal',
    'hard',
    'easy',
    'hard',
    undefined,
  ]);

  expect(run('bake', file, '--out', 'game/saga.json').diagnostics).toEqual([]);
  const alone = run('generate', 'game/saga.json', '--seed', '5', '--mission', '5', '--to', 'png', '--out', 'one');
  expect([alone.diagnostics, alone.levels.map(({ fingerprint }) => fingerprint)]).toEqual([
    [],
    [levels[4].fingerprint],
  ]);
  expect(run('verify', 'game/saga.json', levels[6].files[0]).diagnostics).toEqual([]);

  const baked = join(folder, 'game/saga.json');
  writeFileSync(baked, readFileSync(baked, 'utf8').replace('"count":[3,3]', '"count":[4,4]'));
  expect(run('check', baked).diagnostics).toMatchObject([{ code: 'not-a-campaign' }]);
});
