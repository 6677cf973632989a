// The stronger player is held to a character that moves in small ticks and shares no code with it, with no margin.
import { expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { stronger } from '../../src/features/player/rules.ts';
import { trialOf } from '../../src/play/movement/crossings.ts';
import { seeds } from '../helpers.js';
import { planWith, variantIn } from './kit.js';

const [WIDTH, HEIGHT] = [26, 18];
const ROOMS = Number(process.env.LEVELWRIGHT_ROOMS ?? 6);
const TICK = 1 / 60;

const boxAt = (x, y, width, height) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** Islands over a floor, as cells or as rock with slopes. */
function roomOf(random, isRock) {
  const polygons = seeds(16).map(() => {
    const [x, y] = [random.roll([0, WIDTH - 4]), random.roll([3, HEIGHT - 3])];
    const box = boxAt(x, y, random.roll([1, 3]), random.roll([1, 2]));
    return isRock ? box.map((corner) => corner.map((value) => value + 0.9 * random.float())) : box;
  });
  const isSolid = (x, y) =>
    polygons.some(([[left, top], , [right, bottom]]) => x >= left && x < right && y >= top && y < bottom);
  const map = seeds(HEIGHT, 0).map((y) =>
    seeds(WIDTH, 0)
      .map((x) => (isSolid(x, y) || x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0 ? '#' : '.'))
      .join(''),
  );
  const piece = isRock ? { size: [WIDTH, HEIGHT], rock: polygons } : { map };
  const edges = [...polygons, isRock ? boxAt(0, 0, WIDTH, HEIGHT) : boxAt(1, 1, WIDTH - 2, HEIGHT - 2)].flatMap(
    (ring) => ring.map((point, i) => [point, ring.at(i - 1)]),
  );
  return { piece, edges };
}

/** Time goes in the time that a jump takes to rise. Gives the first ground that the body comes down on. */
function flight(random, { radius, height, jump, airJumps = 0, dash, wallJumps }, edges, [x, y]) {
  const hits = (x, y) =>
    edges.filter(([[x0, y0], [x1, y1]]) => {
      if (Math.max(x0, x1) <= x - radius || Math.min(x0, x1) >= x + radius) return false;
      if (Math.max(y0, y1) <= y - height || Math.min(y0, y1) >= y) return false;
      const aside = (x1 - x0) * (y - height / 2 - y0) - (y1 - y0) * (x - x0);
      return Math.abs(aside) < (Math.abs(x1 - x0) * height) / 2 + Math.abs(y1 - y0) * radius;
    });
  /** As much of a move as is free. */
  const slide = (dx, dy) => {
    let share = Number(!hits(x + dx, y + dy).length);
    for (let bit = 0.5; share < 1 && bit > 0.004; bit /= 2)
      if (!hits(x + dx * (share + bit), y + dy * (share + bit)).length) share += bit;
    [x, y] = [x + dx * share, y + dy * share];
    return share < 1;
  };
  const leap = 2 * jump.up;
  let [speed, way, wall] = [random.chance(0.8) ? -leap : 0, random.pick([-1, 1]), 0];
  if (!speed) while (hits(x, y + 0.01).length && !slide(way * 0.01, 0));
  for (let ticks = 0; ticks < 900; ticks++) {
    if (random.chance(0.006)) way = -way;
    if (speed < 0 && random.chance(0.004)) speed *= random.float();
    if (airJumps && random.chance(speed < 0 ? 0.002 : 0.02)) [speed, airJumps] = [-leap, airJumps - 1];
    if (dash && random.chance(0.015)) {
      for (let step = 0; step < 20; step++) slide((way * dash) / 20, 0);
      [speed, dash] = [0, 0];
    }
    if (slide((way * jump.across * TICK) / 2, 0) && wallJumps && wall !== way && random.chance(0.3))
      [speed, wall, way] = [-leap, way, -way];
    const down = (speed + (leap * TICK) / 2) * TICK;
    speed += leap * TICK;
    if (!slide(0, down)) continue;
    const isGentle = ([[x0, y0], [x1, y1]]) => Math.abs(y1 - y0) <= Math.abs(x1 - x0);
    if (down > 0 && hits(x, y + 0.003).some(isGentle)) return [x, y];
    speed = 0;
  }
}

test.each([false, true])('no flight of a real character leaves the stronger bound (rock: %s)', async (isRock) => {
  let [flights, pastWeaker] = [0, 0];
  for (const seed of seeds(ROOMS)) {
    const random = streamOf(`${seed}`, 'bound');
    const player = {
      radius: random.pick([0.3, 0.45]),
      height: random.pick([isRock ? 1.6 : 0.9, 1.5, 1.8]),
      jump: { up: random.pick([1.5, 2, 3]), across: random.pick([2, 3.3, 5]) },
      airJumps: random.pick([0, 1, 2]),
      dash: random.pick([0, 2.5]),
      wallJumps: !isRock && random.chance(0.3),
      margin: 0,
    };
    const { piece, edges } = roomOf(random, isRock);
    const plan = await planWith([piece], { player });
    const [weak, strong] = [plan, { ...plan, player: stronger(plan.player) }].map((each) =>
      trialOf(each, variantIn(plan)),
    );
    // What lies under the feet, even if the body is only just over its edge.
    const under = ({ survey, margin }, [x, y]) =>
      survey.treads.filter(({ kind, line, low, high }) => {
        const above = (y + margin) * survey.body.perCell - line;
        return (
          kind === 'ground' &&
          above > -0.1 &&
          above < (isRock ? 1 : 0.1) &&
          low - 0.01 <= x + margin &&
          high + 0.01 >= x + margin
        );
      });
    const leads = (trial, from, to) => {
      const reached = new Set(under(trial, from));
      for (const tread of [...reached]) for (const next of trial.survey.next(tread)) reached.add(next);
      for (const tread of reached)
        if (tread.kind === 'kick') for (const next of trial.survey.next(tread)) reached.add(next);
      return under(trial, to).some((tread) => reached.has(tread));
    };
    const starts = weak.survey.treads.filter(({ kind }) => kind === 'ground');
    for (let tries = 0; tries < 30; tries++) {
      const { line, low, high } = random.pick(starts);
      let from = [
        random.pick([low + 0.001, high - 0.001]) - weak.margin,
        line / weak.survey.body.perCell - weak.margin - 1e-6,
      ];
      for (let hops = 0; hops < 3; hops++) {
        const to = flight(random, player, edges, from);
        if (!to) break;
        // The first start is the model's, which on rock may lie above the ground.
        if (hops || !isRock) {
          expect(
            leads(strong, from, to),
            `room ${seed}, ${JSON.stringify(player)} from ${from} to ${to}\n${piece.map?.join('\n')}`,
          ).toBe(true);
          [flights, pastWeaker] = [flights + 1, pastWeaker + Number(!leads(weak, from, to))];
        }
        from = to;
      }
    }
  }
  expect(flights).toBeGreaterThan(30 * ROOMS);
  // The character is good enough to outdo the weaker player.
  expect(pastWeaker).toBeGreaterThan(0);
});
