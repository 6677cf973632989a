import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { clamp } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import { counted, grouped } from '../../core/words.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Actor, Level } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { piecesByScope, spawnId } from '../../model/scopes.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { placeActors } from '../../space/spots/index.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { mostFor } from './capacity.ts';
import { checkSpawn } from './check.ts';
import { ordersOf, type SpawnOrder } from './orders.ts';
import { spreadAlong } from './spread.ts';

/** A rolled count is kept for this many layouts. Over as many again it sinks to the least of its range, rather than fail. */
const PATIENCE = 16;

function rollCount({ plan, attempt }: Job, order: SpawnOrder, random: Random, spots: () => number): number {
  const { density } = order.rule;
  if (density !== undefined) return Math.min(LIMITS.actors, Math.floor(density * spots() + random.float()));
  const [low] = order.count;
  const rolled = random.roll([low, clamp(mostFor(plan)(order), low, order.count[1])]);
  return low + Math.floor((rolled - low) * clamp(2 - attempt / PATIENCE, 0, 1));
}

/** Where an order spreads its actors, in the order walked: a whole level's go along its path. */
function runOf({ path }: Level, { scope }: SpawnOrder, pieces: number[]): number[] {
  if (scope.kind === 'branch' || scope.kind === 'loop') return pieces;
  const within = new Set(pieces);
  return path.filter((piece) => within.has(piece));
}

function fill(job: Job, level: Level, order: SpawnOrder, all: number[], random: Random): [number, Actor[]] {
  const { plan } = job;
  const { actor, needs, blocks, rule } = order;
  const pieces = rule.spread === 'even' ? runOf(level, order, all) : all;
  const ground = groundOf(plan, level);
  const spots = () => pieces.reduce((total, piece) => total + spotsOf(ground.room(piece).interior, needs).length, 0);
  const count = rollCount(job, order, random, spots);
  if (!count) return [0, []];
  if (rule.spread !== 'even') return [count, placeActors(plan, level, random, { actor, needs, blocks, pieces, count })];
  const one = (piece: number, choosy: boolean) =>
    placeActors(plan, level, random, { actor, needs, blocks, pieces: [piece], choosy })[0];
  return [count, spreadAlong(level, pieces, count, random, one)];
}

function misfit({ actor, scope, rule }: SpawnOrder, wanted: number, placed: number, pieces: number): Diagnostic {
  return outOfBudget(
    'actors-do-not-fit',
    `${scope.title} has room for ${grouped(placed)} of ${grouped(wanted)} \`${actor}\``,
    {
      ...placeOf(rule),
      notes: [{ message: `in the last layout tried it had ${counted(pieces, 'piece')}` }],
      help: 'ask for fewer, ease its `needs`, or give it more or larger pieces',
    },
  );
}

export const spawn: Stage = {
  name: 'spawn',
  check: checkSpawn,
  run(job, level) {
    const orders = ordersOf(job.plan);
    if (!orders.length) return undefined;
    const scopes = piecesByScope(job.plan, level);
    for (const order of orders) {
      const { scope, actor, rule } = order;
      const lists = scopes.get(scope.key) ?? (scope.kind === 'section' ? [[]] : []);
      let number = 0;
      for (const [nth, pieces] of lists.entries()) {
        const [wanted, placed] = fill(job, level, order, pieces, job.stream('actors', scope.key, nth, actor));
        if (rule.density === undefined && placed.length < wanted)
          return misfit(order, wanted, placed.length, pieces.length);
        for (const each of placed) each.id = spawnId(actor, scope.key, number++);
      }
    }
    return undefined;
  },
};
