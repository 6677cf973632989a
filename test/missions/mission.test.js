import { expect, test } from 'vitest';
import { createMission } from '../../src/runtime/index.ts';
import { field } from './kit.js';

const FAR = [-500, -500, 0];
const three = (more) => ({ box: { actor: 'cell', count: 3, ...more } });

/** A mission of one objective at the start, or of several. */
async function missionOf(objective, more = {}, options = {}) {
  const objectives = { task: { at: 'start', always: true, ...objective }, ...more.objectives };
  const { bundle, level } = await field({ ...more, objectives });
  const ids = level.objectives.find(({ id }) => id === 'task').targets.map(({ id }) => id);
  const mission = createMission(bundle, level, options);
  mission.tick(0, FAR);
  return { bundle, level, ids, mission, now: () => mission.progress().find(({ id }) => id === 'task') };
}

const typesOf = (reports) => reports.map(({ type }) => type);

test('reach, defend and wait go by place and time', async () => {
  const stages = [{ type: 'reach', target: 'goal', radius: 5 }, { type: 'defend', seconds: 10 }, { type: 'wait', seconds: 4 }]; // prettier-ignore
  const { mission, level, now } = await missionOf({ stages });
  const [x, y, z] = level.goal;
  expect(mission.tick(1, [x + 5.1, y, z])).toEqual([]);
  expect(mission.tick(1, [FAR, [x + 4.9, y]])).toContainEqual({ type: 'stage', objective: 'task', stage: 1, time: 2 });
  mission.tick(4, level.start);
  mission.tick(100, FAR);
  expect(now()).toMatchObject({ index: 1, progress: 0.4 });
  for (let i = 0; i < 60; i++) mission.tick(0.1, level.start);
  expect(now()).toMatchObject({ index: 2, progress: 0 });
  expect(typesOf(mission.tick(4, FAR))).toEqual(['progress', 'signal', 'complete', 'mission-complete']);
  expect(mission.tick(4, FAR)).toEqual([]);
});

test('a target counts once, even if it was destroyed before its stage', async () => {
  const stages = ['reach', { type: 'destroy', target: 'box', count: 2 }];
  const { mission, level, ids, now } = await missionOf({ targets: three(), stages });
  for (const id of [ids[0], ids[0], 'a rock']) mission.send({ type: 'destroyed', id });
  mission.tick(1, level.start);
  expect(now()).toMatchObject({ index: 1, progress: 0.5, targets: [{ id: ids[1] }, { id: ids[2] }] });
  mission.send({ type: 'destroyed', id: ids[2] });
  expect(mission.status).toBe('complete');
});

test('kills count by kind', async () => {
  const { mission, now } = await missionOf(
    { stages: { type: 'kill', actor: 'ogre', count: 4 } },
    { spawn: { ogre: 4 } },
  );
  for (const actor of ['grunt', 'ogre', 'grunt']) mission.send({ type: 'killed', actor });
  expect(now().progress).toBe(0.25);
});

test('destroying a protected target fails its objective, and the mission unless that is support', async () => {
  const other = { objectives: { other: { at: 'goal', always: true, stages: 'reach' } } };
  for (const [slot, status] of [
    ['core', 'failed'],
    ['delivery', 'failed'],
    ['support', 'active'],
  ]) {
    const { mission, ids, now } = await missionOf(
      { slot, targets: three({ protected: true }), stages: 'reach' },
      other,
    );
    const [report] = mission.send({ type: 'destroyed', id: ids[1] });
    expect(report).toEqual({ type: 'failed', objective: 'task', reason: 'protected', id: ids[1], time: 0 });
    expect([now().status, mission.status]).toEqual(['failed', status]);
  }
});

test('an escort may lose all but its count', async () => {
  const objective = { targets: three(), stages: { type: 'escort', target: 'box', to: 'goal', count: 2 } };
  const won = await missionOf(objective);
  won.mission.send({ type: 'killed', id: won.ids[0] });
  for (const id of won.ids) won.mission.send({ type: 'moved', id, at: won.level.goal });
  expect(typesOf(won.mission.tick(1, FAR))).toContain('mission-complete');
  const lost = await missionOf(objective);
  expect(lost.ids.slice(1).flatMap((id) => lost.mission.send({ type: 'killed', id }))[0]).toMatchObject({
    reason: 'lost',
  });
});

test('what is carried goes with its carrier, and falls where they die', async () => {
  const { mission, level, ids, now } = await missionOf({
    targets: three(),
    stages: { type: 'deliver', target: 'box', to: 'goal', count: 2 },
  });
  mission.send({ type: 'pickup', id: ids[0], player: 'ann' });
  mission.send({ type: 'pickup', id: ids[1], player: 'bo' });
  mission.tick(1, { ann: [1, 2, 3], bo: level.goal });
  mission.tick(1, { bo: level.goal });
  mission.tick(1, { ann: level.goal });
  expect(now()).toMatchObject({ progress: 0.5, targets: [{ id: ids[0], at: [1, 2, 3] }, { id: ids[2] }] });
  mission.send({ type: 'pickup', id: ids[0], player: 'ann' });
  expect(typesOf(mission.tick(1, { ann: level.goal }))).toContain('complete');
});

test.each([{ type: 'collect' }, { type: 'deliver', to: 'goal' }])('$type takes a pickup, not a push', async (stage) => {
  const { mission, level, ids } = await missionOf({ targets: three(), stages: { ...stage, target: 'box', count: 1 } });
  mission.send({ type: 'moved', id: ids[0], at: level.goal });
  expect(mission.tick(1, level.goal)).toEqual([]);
  mission.send({ type: 'pickup', id: ids[0], player: 'ann' });
  mission.tick(1, { ann: level.goal });
  expect(mission.status).toBe('complete');
});

test('what was collected before its stage cannot be lost', async () => {
  const stages = ['reach', { type: 'collect', target: 'box' }];
  const { mission, level, ids } = await missionOf({ targets: three(), stages });
  for (const id of ids) for (const type of ['pickup', 'destroyed']) mission.send({ type, id, player: 'ann' });
  mission.tick(1, level.start);
  expect(mission.status).toBe('complete');
});

test('equipment must be held, and used', async () => {
  const stages = [{ type: 'call-in', requires: 'bomb', seconds: 5 }, { type: 'destroy', target: 'box', count: 1, requires: 'bomb' }]; // prettier-ignore
  const { mission, level, ids, now } = await missionOf(
    { targets: three(), stages },
    { mission: { equipment: 'bomb' } },
    { equipment: [] },
  );
  const call = (more) => [
    ...mission.send({ type: 'call-in', at: level.start, with: 'bomb', ...more }),
    ...mission.tick(5, FAR),
  ];
  expect([call(), now().blocked]).toEqual([[], true]);
  mission.send({ type: 'equip', with: 'bomb' });
  expect([call({ at: FAR }), call({ with: 'flag' })]).toEqual([[], []]);
  expect(typesOf(call())).toContain('stage');
  expect(mission.send({ type: 'destroyed', id: ids[0], with: 'rifle' })).toMatchObject([
    { type: 'refused', requires: ['bomb'] },
  ]);
  expect(typesOf(mission.send({ type: 'destroyed', id: ids[0], with: 'bomb' }))).toContain('complete');
});

const terminalOf = (terminal, more) =>
  missionOf({ targets: { desk: { actor: 'console' } }, stages: { type: 'interact', target: 'desk', terminal } }, more);

test.each([
  [undefined, 'press'],
  ['upload', 'press code code code code 45'],
  ['drill', 'press 30 press 30 press 30'],
  ['radar', 'press dial 15 press'],
  ['launch', `press ${'code '.repeat(8)}30 press`],
  ['own', 'press code dial 2 press 2 press'],
])('the terminal %s asks for: %s', async (terminal, expected) => {
  const { mission, ids, now } = await terminalOf(terminal, {
    terminals: { own: { code: 1, dial: 3, seconds: 4, stalls: 1, attended: true, confirm: true } },
  });
  const asked = [];
  while (mission.status === 'active' && asked.length < 20) {
    const [{ prompt, at }] = now().targets;
    asked.push(prompt.seconds ?? prompt.asks);
    if (prompt.seconds) mission.tick(prompt.seconds, at);
    else mission.send({ type: 'interact', id: ids[0], input: prompt.code?.[prompt.amount] ?? prompt.bearing + 362 });
  }
  expect(asked.join(' ')).toBe(expected);
});

test('a terminal takes no wrong arrow or bearing, and does not work unattended', async () => {
  const { mission, ids, now } = await terminalOf('upload', { terminals: { upload: { code: 2, dial: 5 } } });
  const enter = (input) => mission.send({ type: 'interact', id: ids[0], input });
  const prompt = () => now().targets[0].prompt;
  enter();
  const { code } = prompt();
  [code[0], 'sideways'].forEach(enter);
  expect(prompt()).toMatchObject({ asks: 'code', amount: 0 });
  code.forEach(enter);
  enter(prompt().bearing - 6);
  enter(prompt().bearing - 5);
  mission.tick(100, FAR);
  expect(prompt()).toMatchObject({ seconds: 45, amount: 0 });
});

test('deliveries wait for the core, and extraction for all that is required and for everyone', async () => {
  const objectives = {
    errand: { slot: 'delivery', at: 'start', stages: { type: 'wait', seconds: 5 } },
    extra: { slot: 'support', at: 'start', stages: { type: 'wait', seconds: 999 } },
    leave: { slot: 'delivery', always: true, at: 'goal', stages: { type: 'extract', seconds: 3 } },
  };
  const { mission, level } = await missionOf({ stages: 'reach' }, { objectives });
  const after = (seconds, players) => {
    mission.tick(seconds, players);
    return mission
      .progress()
      .map(({ status, blocked }) => (blocked ? 'blocked' : status))
      .join(' ');
  };
  expect(after(20, level.goal)).toBe('active active waiting waiting');
  expect(after(0, level.start)).toBe('complete active active blocked');
  expect(after(5, level.goal)).toBe('complete active complete active');
  expect(after(9, [level.goal, FAR])).toBe('complete active complete active');
  after(0, [level.goal, level.goal]);
  expect(mission.status).toBe('complete');
});

test('stages and missions run out of time', async () => {
  const stage = await missionOf({ stages: { type: 'reach', timeLimit: 10 } });
  expect(stage.mission.tick(10, FAR)).toEqual([]);
  expect(stage.mission.tick(1, FAR)).toMatchObject([{ type: 'failed', reason: 'time' }, { type: 'mission-failed' }]);
  const whole = await missionOf({ stages: 'reach' }, { mission: { timeLimit: 10 } });
  expect(whole.mission.tick(11, FAR)).toMatchObject([{ type: 'mission-failed', reason: 'time' }]);
});

test("a game's own stage types run on its code, or on progress events, and are saved", async () => {
  const dance = {
    event: ({ memory }, { type }) => type === 'step' && (memory.own = (memory.own ?? 0) + 1),
    progress: ({ memory, stage }) => (memory.own ?? 0) / stage.data.steps,
  };
  const stages = [{ type: 'dance', data: { steps: 2 } }, 'constructor'];
  const options = { stageTypes: { dance } };
  const { bundle, level, mission } = await missionOf(
    { stages },
    { mission: { stageTypes: ['dance', 'constructor'] } },
    options,
  );
  mission.send({ type: 'step' });
  const restored = createMission(bundle, level, { ...options, state: JSON.parse(JSON.stringify(mission.save())) });
  expect(typesOf(restored.send({ type: 'step' }))).toContain('stage');
  for (let i = 0; i < 10; i++) restored.send({ type: 'progress', objective: 'task', amount: 0.1 });
  expect(restored.status).toBe('complete');
});

test('wrong calls are refused', async () => {
  const { bundle, level, mission } = await missionOf({ stages: 'reach' });
  expect(() => mission.tick(-1, FAR)).toThrow('bad-setting');
  expect(() => mission.tick(1)).toThrow('bad-position');
  expect(() => mission.tick(1, [NaN, 0])).toThrow('bad-position');
  expect(() => mission.send({ type: 'pickup', id: 'x' })).toThrow('has no `player`');
  expect(() => mission.send('killed')).toThrow('bad-event');
  expect(() => createMission(bundle, { ...level, fingerprint: 'x' }, { state: mission.save() })).toThrow('other-level');
});
