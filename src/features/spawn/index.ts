import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import { grouped } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Actor, Level } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { moduleOf } from '../../model/modules.ts';
import { rollCount } from '../../model/patience.ts';
import type { Plan } from '../../model/plan.ts';
import { piecesByScope, spawnId } from '../../model/scopes.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { placeActors, tablesOfSpots } from '../../space/spots/index.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { groupsAt, meanOf } from '../depth/rules.ts';
import { mostFor, standsOnLand } from './capacity.ts';
import { checkSpawn } from './check.ts';
import type { placeOnLand } from './land.ts';
import { noteShortage, RoomMaker } from './make-room.ts';
import { ordersOf, type SpawnOrder } from './orders.ts';
import { spreadAlong } from './spread.ts';

function countFor({ plan, attempt }: Job, order: SpawnOrder, random: Random, spots: number, density?: number): number {
  if (order.rule.density === undefined) return rollCount(random, order.count, mostFor(plan)(order), attempt);
  return Math.min(LIMITS.actors, Math.floor((density ?? meanOf(order.rule.density)) * spots + random.float()));
}

/** Where an order spreads its actors, in the order walked: a whole level's go along its path. */
function runOf({ path }: Level, { scope }: SpawnOrder, pieces: number[]): number[] {
  if (scope.kind === 'branch' || scope.kind === 'loop') return pieces;
  const within = new Set(pieces);
  return path.filter((piece) => within.has(piece));
}

type Filler = (random: Random, count: (spots: number, density?: number) => number) => Actor[];

function inPieces(plan: Plan, level: Level, order: SpawnOrder, pieces: number[]): Filler {
  const { actor, needs, blocks, rule } = order;
  if (rule.spread !== 'even')
    return (random, count) =>
      groupsAt(plan, level, pieces, rule.density ?? 0).flatMap(([group, density]) =>
        placeActors(plan, level, random, {
          actor,
          needs,
          blocks,
          pieces: group,
          count: (spots) => count(spots, density),
        }),
      );
  const run = runOf(level, order, pieces);
  const ground = groundOf(plan, level);
  const spots = sum(run.map((piece) => spotsOf(ground.room(piece).interior, needs).length));
  return (random, count) =>
    spreadAlong(ground, run, count(spots), random, (piece, choosy) =>
      placeActors(plan, level, random, { actor, needs, blocks, pieces: [piece], choosy }).at(0),
    );
}

/** One for each time that the order's scope appears in the level. */
function fillersOf(plan: Plan, level: Level, order: SpawnOrder, lists: Map<string, number[][]>): Filler[] {
  const { kind, key } = order.scope;
  if (!standsOnLand(plan, order.needs))
    return (lists.get(key) ?? (kind === 'section' ? [[]] : [])).map((pieces) => inPieces(plan, level, order, pieces));
  const sites = kind === 'level' ? [undefined] : level.sites!.filter(({ site }) => site === key);
  const terrain = moduleOf<{ placeOnLand: typeof placeOnLand }>(plan, 'terrain');
  return sites.map((site) => (random, count) => terrain.placeOnLand(plan, level, random, order, site, count));
}

function misfit({ actor, scope, rule }: SpawnOrder, wanted: number, placed: number): Diagnostic {
  const message = `${scope.title} has room for ${grouped(placed)} of \`${actor}\`, not ${grouped(wanted)}`;
  const help = 'ask for fewer, ease its `needs`, or give it more or larger pieces';
  return outOfBudget('actors-do-not-fit', message, at(rule, '', help));
}

const stage: Stage = {
  name: 'spawn',
  phase: 'actors',
  after: ['spawners', 'objectives'],
  check: checkSpawn,
  *tablesForCheck(plan) {
    for (const order of ordersOf(plan)) yield mostFor(plan)(order);
  },
  *tablesForRun(plan, level) {
    const lists = piecesByScope(plan, level);
    for (const { scope, needs } of ordersOf(plan))
      if (!standsOnLand(plan, needs)) yield* tablesOfSpots(plan, level, lists.get(scope.key)?.flat() ?? [], needs);
  },
  *run(job, level) {
    const orders = ordersOf(job.plan);
    if (!orders.length) return undefined;
    const lists = piecesByScope(job.plan, level);
    for (const [rank, order] of orders.entries()) {
      const { scope, actor, rule } = order;
      let number = 0;
      for (const [nth, fill] of fillersOf(job.plan, level, order, lists).entries()) {
        const random = job.stream('actors', scope.key, nth, actor);
        let wanted = 0;
        const placed = fill(random, (spots, density) => (wanted = countFor(job, order, random, spots, density)));
        if (rule.density === undefined && placed.length < wanted) {
          const all = lists.get(scope.key)?.[nth] ?? [];
          const pieces = rule.spread === 'even' ? runOf(level, order, all) : all;
          const shortage = { order, pieces, missing: wanted - placed.length, progress: [rank, nth, placed.length] };
          return noteShortage(misfit(order, wanted, placed.length), shortage);
        }
        for (const each of placed) each.id = spawnId(actor, scope.key, number++);
      }
      if (job.isCold) yield { stage: 'spawn', share: rank / orders.length };
    }
    return undefined;
  },
};

export const spawn = { stages: [stage], RoomMaker };
