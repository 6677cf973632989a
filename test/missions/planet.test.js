import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/check.ts';
import { generate, levelCode } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { simulate } from '../../src/simulate/index.ts';
import { drawSimulation } from '../../src/simulate/picture.ts';
import { levelwright, ROOT, scratch } from '../helpers.js';
import { field, LAYOUTS, MISSION } from './kit.js';

const planet = await loadRecipe(join(ROOT, 'examples/planet/planet.yaml'));

test('the planet has a dozen objectives and more, and nothing to report', () => {
  expect(Object.keys(planet.recipe.objectives).length).toBeGreaterThanOrEqual(12);
  expect(checkBundle(planet)).toEqual([]);
});

test.each([
  ['swarm', ['hole', 'breach']],
  ['foundry', ['factory', 'dropship']],
  ['choir', ['portal']],
])('the %s arrives by %s, and is beaten', (faction, ways) => {
  const run = simulate(planet, generate(planet, { seed: 3, options: { faction, difficulty: 'hard' } }));
  const spawns = run.log.filter(({ type, cause }) => type === 'spawn' && cause !== 'patrol');
  expect(new Set(spawns.map(({ arrival }) => arrival))).toEqual(new Set(ways));
  expect(run.outcome).toBe('complete');
  expect(run.mostLiving).toBeLessThanOrEqual(90);
});

test('four processes write one log of 40 minutes, and so does one that is saved and restored', () => {
  const file = join(scratch({ 'planet.json': JSON.stringify(planet) }), 'planet.json');
  const code = levelCode(generate(planet, { seed: 3 }));
  const replay = (...breaks) =>
    spawnSync(process.execPath, [join(ROOT, 'test/missions/replay.mjs'), file, code, ...breaks], {
      encoding: 'utf8',
      maxBuffer: 1 << 26,
    }).stdout;
  const logs = [replay(), replay(), replay(), replay(), replay('701', '4800', '7003')];
  expect(new Set(logs).size).toBe(1);
  const log = JSON.parse(logs[0]);
  expect(log.at(-1).time).toBe(2400);
  const late = log.filter(({ time }) => time > 1200).map(({ type }) => type);
  expect([...new Set(late)]).toEqual(expect.arrayContaining(['spawn', 'phase', 'alarm', 'progress', 'complete']));
});

test('the squad does not get through what it cannot do', async () => {
  const rock = { id: 'rock', boxes: [[[-6, -6, 0], [6, 6, 6]]] }; // prettier-ignore
  const pieces = [rock, { ...rock, id: 'yard', hosts: 'climb', parts: [{ use: 'rock' }] }];
  const outcomeOf = async (radius, options) => {
    const objectives = {
      climb: { targets: { rock: 1 }, stages: { type: 'defend', target: 'rock', seconds: 200, radius } },
    };
    const { bundle, level } = await field({ pieces, objectives }, [{ id: 'camp', radius: 20, use: 'yard' }]);
    return simulate(bundle, level, options).outcome;
  };
  expect([await outcomeOf(2), await outcomeOf(14), await outcomeOf(14, { minutes: 3 })]).toEqual([
    'stuck',
    'complete',
    'unfinished',
  ]);
});

test('a title stays text in the picture', async () => {
  const title = '<b>Tom & "Jerry"</b>';
  const { bundle, level } = await field({ objectives: { go: { title, at: 'goal', stages: 'reach' } } });
  expect(parseXml(drawSimulation(bundle, level, simulate(bundle, level))).text).toContain(title);
});

test('the command draws a mission, sums up many, and says when one is not completed', () => {
  const folder = scratch({ 'raid.yaml': JSON.stringify({ format: 1, ...MISSION, layout: LAYOUTS.route }) });
  expect(levelwright(['simulate', 'raid.yaml'], folder).stdout).toMatch(/^seed 1: complete at/);
  expect(readFileSync(join(folder, 'raid-1-mission.png')).toString('latin1', 1, 4)).toBe('PNG');
  const { status, stdout } = levelwright(
    ['simulate', 'raid.yaml', '--seeds', '1..2', '--minutes', '0.2', '--json'],
    folder,
  );
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    runs: [{ outcome: 'unfinished' }, { seed: '2' }],
    files: [],
    diagnostics: [{ code: 'not-completed' }, { seed: '2' }],
  });
});
