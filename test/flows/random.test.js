// Random patterns, held to a count of every flow and to a player who tries every order of moves.
import { expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { runToEnd } from '../../src/core/stepper.ts';
import { equipped } from '../../src/generate/index.ts';
import { checkPlan, checkSteps } from '../../src/generate/stages.ts';
import { generate, planOf, verify } from '../../src/index.ts';
import { SizeSurvey } from '../../src/layouts/flows/survey.ts';
import { refusalOf, seeds } from '../helpers.js';
import { gameOf, isFair } from '../locks/brute.js';
import { bakeFlow, growing, step } from './kit.js';

const DOORS = { one: 1, two: 2, three: 3, four: 4 };
const NAMES = ['p', 'q', 'r'];

/** A tree that joins `in`, `out` and up to three rooms, and maybe one link more. */
function randomPattern(random, roomOf, mark = () => ({})) {
  const own = ['a', 'b', 'c'].slice(0, random.roll([1, 3]));
  const order = random.shuffle(['in', 'out', ...own]);
  const pairs = order.slice(1).map((room, index) => random.shuffle([room, order[random.below(index + 1)]]));
  if (mark.mayLoop && random.chance(0.4)) pairs.push(random.shuffle([...order]).slice(0, 2));
  const links = pairs.map(([from, to]) =>
    random.chance(0.45) ? growing(from, to, random.pick(['any', ...NAMES])) : { from, to, ...mark(random) },
  );
  const limits = { ...(random.chance(0.3) && { min: 1 }), ...(random.chance(0.5) && { max: random.roll([1, 2]) }) };
  return { rooms: Object.fromEntries(own.map((name) => [name, roomOf(random)])), links, ...limits };
}

/** The sizes of all flows up to `most` rooms, by trying each link in turn: as it is, and as each pattern. */
function everySize(patterns, most) {
  const sizes = new Set();
  const visit = (doors, [link, ...waiting], uses) => {
    if (doors.length > most || doors.some((left) => left < 0)) return;
    if (!link) return void (NAMES.every((id) => uses[id] >= (patterns[id].min ?? 0)) && sizes.add(doors.length));
    visit(doors, waiting, uses);
    for (const id of NAMES.filter((each) => ['any', each].includes(link.grow))) {
      const { rooms, links, max = Infinity } = patterns[id];
      if (uses[id] === max) continue;
      const next = [...doors, ...Object.values(rooms).map(({ use }) => DOORS[use])];
      const at = { in: link.from, out: link.to, a: doors.length, b: doors.length + 1, c: doors.length + 2 };
      for (const end of [link.from, link.to]) next[end]++;
      for (const { from, to } of links) for (const end of [from, to]) next[at[end]]--;
      const fresh = links.map(({ from, to, grow }) => ({ from: at[from], to: at[to], grow }));
      visit(next, [...fresh, ...waiting], { ...uses, [id]: uses[id] + 1 });
    }
  };
  visit([2, 2], [growing(0, 1)], { p: 0, q: 0, r: 0 });
  return [...sizes].sort((a, b) => a - b);
}

test('the sizes that growth offers are just those that some flow has', async () => {
  const counts = new Set();
  for (const seed of seeds(80)) {
    const random = streamOf('sizes', seed);
    const roomOf = () => ({ use: random.pick(['two', 'three', 'four', 'four']) });
    const patterns = Object.fromEntries(NAMES.map((id) => [id, randomPattern(random, roomOf)]));
    const bundle = await bakeFlow('2..9', patterns, { rooms: { entry: { use: 'three' }, lair: { use: 'three' } } });
    const survey = runToEnd(SizeSurvey.steps(equipped(planOf(bundle, '')), checkSteps));
    const refusals = survey.diagnostics.filter(({ kind }) => kind !== 'warning');
    const offered = refusals.length
      ? []
      : survey.sizes.filter((size) => runToEnd(survey.sample(size, checkSteps)).plan);
    expect(offered, `patterns ${seed}`).toEqual(everySize(patterns, 9));
    for (const { kind } of refusals) expect(kind).toBe('impossible');
    counts.add(offered.length);
  }
  expect([...counts]).toEqual(expect.arrayContaining([0, 1, 3, 7]));
});

test('odd patterns give a sound level, or a reason with a line', async () => {
  const mark = (random) => random.pick([{}, {}, { oneWay: true }, { secret: true }, { lock: 'x' }]);
  mark.mayLoop = true;
  let levels = 0;
  for (const seed of seeds(Number(process.env.LEVELWRIGHT_RECIPES ?? 40))) {
    const random = streamOf('odd', seed);
    const patterns = Object.fromEntries(NAMES.map((id) => [id, randomPattern(random, () => ({ use: 'cell' }), mark)]));
    for (const pattern of Object.values(patterns).filter(({ links }) => links.some(({ lock }) => lock)))
      pattern.locks = {
        x: { usedUp: random.chance(0.3), ...(random.chance(0.7) && { key: { in: random.pick(['a', 'in', 'out']) } }) },
      };
    const bundle = await bakeFlow('8..12', { ...patterns, step }, { corridors: { use: 'four', pieces: '0..3' } });
    const request = { seed, budget: 0.05, explain: false };
    if (checkPlan(equipped(planOf(bundle, ''))).some(({ kind }) => kind !== 'warning')) {
      const [reason] = (await refusalOf(() => generate(bundle, request))).filter(({ kind }) => kind !== 'warning');
      expect(reason, `patterns ${seed}`).toMatchObject({ line: expect.any(Number), help: expect.any(String) });
      continue;
    }
    const level = generate(bundle, request);
    expect(verify(bundle, level), `patterns ${seed}`).toEqual([]);
    expect(isFair(gameOf(level)), `patterns ${seed}`).toBe(true);
    levels++;
  }
  expect(levels).toBeGreaterThan(20);
});
