import { expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/check.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { ACTORS, FORCES, LAYOUTS, missionOn, room } from './kit.js';

const recipe = (objective, more) => ({
  actors: ACTORS,
  pieces: [room('hall'), room('lab', { hosts: 'task' })],
  layout: { kind: 'route', sections: [{ id: 'halls', pieces: 5 }] },
  objectives: { task: { stages: 'reach', ...objective } },
  ...more,
});

async function findings(written) {
  const baking = bakeRecipe(written);
  return baking.then(checkBundle, () => refusalOf(() => baking));
}

const box = { box: { actor: 'cell' } };
const destroy = { type: 'destroy', target: 'box' };
const parted = (chance) => [
  room('hall'),
  room('lab', { hosts: 'task', parts: [{ use: 'box', at: [2, 2], chance }] }),
  { id: 'box', map: ['#'] },
];

test.each(Object.keys(LAYOUTS))('a sound mission on a %s has nothing to report', async (kind) => {
  expect(checkBundle(await missionOn(kind))).toEqual([]);
});

test.each([
  ['no-host', 'nothing can host `task`', {}, { pieces: [room('hall')] }],
  ['slot-unfilled', '`task`', {}, { layout: { kind: 'route', sections: [{ id: 'halls', use: 'hall', pieces: 5 }] } }],
  ['slot-unfilled', '`core`', {}, { mission: { core: 2 } }],
  ['slot-unfilled', 'in `sand`', { biomes: 'ice' }, { biomes: { ice: {}, sand: {} } }],
  ['cannot-complete', 'in `lab`', { targets: { box: 1 }, stages: destroy }],
  ['cannot-complete', 'sure to have 0 of `box`', { targets: { box: 1 }, stages: destroy }, { pieces: parted(0.9) }],
  [
    'cannot-complete',
    '`bomb`',
    {
      stages: [
        { type: 'reach', requires: 'bomb' },
        { type: 'reach', gives: 'bomb' },
      ],
    },
  ],
  ['cannot-complete', 'protected', { targets: { box: { actor: 'cell', protected: true } }, stages: destroy }],
  [
    'cannot-complete',
    'earlier stage destroys',
    { targets: box, stages: [destroy, { type: 'collect', target: 'box' }] },
  ],
  ['cannot-complete', 'only 1', { targets: box, stages: { ...destroy, count: 2 } }],
  ['cannot-complete', '`timeLimit`', { stages: { type: 'wait', seconds: 9, timeLimit: 5 } }],
  ['cannot-complete', 'at least 9 seconds', { stages: { type: 'wait', seconds: 9 } }, { mission: { timeLimit: 5 } }],
  ['cannot-complete', 'no host to serve `box`', { at: 'goal', targets: { box: 1 } }],
  ['cannot-complete', 'no goal', { at: 'goal' }, { layout: LAYOUTS.tiles }],
  ['cannot-complete', 'no enemies', { stages: { type: 'kill', count: 3 } }],
  [
    'cannot-complete',
    '`ogre`',
    { stages: { type: 'kill', actor: 'ogre' } },
    { ...FORCES, director: { squads: 'light' } },
  ],
  [
    'cannot-complete',
    'not destructible',
    { targets: { box: 1 }, stages: destroy },
    {
      ...FORCES,
      spawners: { hole: { encounters: 'light', destructible: false } },
      pieces: [room('lab', { spawners: 'hole', hosts: { objective: 'task', targets: { box: 'hole' } } })],
    },
  ],
  ['bad-stage', 'did you mean `destroy`?', { stages: 'destory' }],
  ['bad-stage', 'needs `seconds`', { stages: 'wait' }],
  ['bad-stage', 'takes no `terminal`', { stages: { type: 'reach', terminal: 'drill' } }],
  ['bad-stage', 'did you mean `box`?', { targets: box, stages: { type: 'collect', target: 'bax' } }],
  [
    'bad-stage',
    '`constructor`',
    { targets: box, stages: { type: 'interact', target: 'box', terminal: 'constructor' } },
  ],
  ['bad-value', 'at most 8', { stages: Array(9).fill('reach') }],
  ['no-squads', '`lab`', {}, { pieces: [room('lab', { hosts: 'task', garrison: 2 })] }],
  ['bad-director', '`leash`', {}, { director: { leash: 20, waves: { distance: '30..40' } } }],
  ['unknown-faction', '`elves`', {}, { options: { faction: ['elves'] }, factions: { orcs: {} } }],
  ['unused-host', 'did you mean `task`?', {}, { pieces: [room('lab', { hosts: ['task', 'tusk'] })] }],
  ['unused-objective', '`task`', { slot: 'support' }, { layout: { kind: 'walk', grid: 9, pieces: 4, use: 'hall' } }],
  [
    'unused-signal',
    'did you mean `alarm`?',
    {},
    { ...FORCES, spawners: { hole: { encounters: 'light', start: 'alram' } } },
  ],
  ['unused-region', 'did you mean `halls`?', {}, { weather: { fog: { regions: 'hals' } } }],
])('%s: %s', async (code, words, objective, more) => {
  const found = (await findings(recipe(objective, more))).find((each) => each.code === code);
  expect(`${found?.message} ${found?.help}`).toContain(words);
  expect(found).toMatchObject({ file: 'level.recipe', line: expect.any(Number), help: expect.any(String) });
});

test('what can be done is not reported', async () => {
  const stages = [{ type: 'hack', gives: 'bomb' }, { ...destroy, requires: 'bomb' }]; // prettier-ignore
  expect(
    await findings(recipe({ targets: { box: 1 }, stages }, { pieces: parted(1), mission: { stageTypes: 'hack' } })),
  ).toEqual([]);
});
