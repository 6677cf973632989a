import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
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
import { placeActorSteps, shareOf, type SpotRequest, tablesOfSpots } from '../../space/spots/index.ts';
import { groupsAt, meanOf } from '../depth/rules.ts';
import { overflowOf } from '../inside/rules.ts';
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

/** With `leavesGaps`, the list has a gap for each actor that fell to a holder with no spot left. */
type Filler = (
  random: Random,
  count: (spots: number, density?: number) => number,
  leavesGaps?: boolean,
) => Stepper<(Actor | undefined)[]>;

function inPieces(plan: Plan, level: Level, order: SpawnOrder, pieces: number[]): Filler {
  const { actor, needs, blocks, rule } = order;
  return function* (random, count, leavesGaps) {
    const all: (Actor | undefined)[] = [];
    function* place(request: Pick<SpotRequest, 'pieces' | 'count' | 'choosy'>) {
      const [first, gaps] = [all.length, new Set<number>()];
      const onFull = leavesGaps ? (placed: number) => void gaps.add(first + placed + gaps.size) : undefined;
      // QuickJS cannot compile a `yield*` in the head of a loop.
      const actors = yield* placeActorSteps(plan, level, random, { actor, needs, blocks, onFull, ...request });
      for (const each of actors) {
        while (gaps.delete(all.length)) all.push(undefined);
        all.push(each);
      }
      return (all.length += gaps.size) > first;
    }
    if (rule.spread !== 'even') {
      for (const [group, density] of groupsAt(plan, level, pieces, rule.density ?? 0))
        yield* place({ pieces: group, count: (spots) => count(spots, density) });
      return all;
    }
    const [run, ground] = [runOf(level, order, pieces), groundOf(plan, level)];
    const spots = sum(run.map((piece) => shareOf(ground.room(piece), needs)));
    spreadAlong(ground, run, count(spots), random, (piece, choosy) => runToEnd(place({ pieces: [piece], choosy })));
    return all;
  };
}

/** One for each time that the order's scope appears in the level. */
function fillersOf(plan: Plan, level: Level, order: SpawnOrder, lists: Map<string, number[][]>): Filler[] {
  const { kind, key } = order.scope;
  if (!standsOnLand(plan, order.needs))
    return (lists.get(key) ?? (kind === 'section' ? [[]] : [])).map((pieces) => inPieces(plan, level, order, pieces));
  const sites = kind === 'level' ? [undefined] : level.sites!.filter(({ site }) => site === key);
  const terrain = moduleOf<{ placeOnLand: typeof placeOnLand }>(plan, 'terrain');
  return sites.map(
    (site) =>
      // eslint-disable-next-line require-yield -- land has no rooms to survey
      function* (random, count) {
        return terrain.placeOnLand(plan, level, random, order, site, count);
      },
  );
}

function misfit({ actor, scope, rule }: SpawnOrder, wanted: number, placed: number): Diagnostic {
  const message = `${scope.title} has room for ${grouped(placed)} of \`${actor}\`, not ${grouped(wanted)}`;
  const help = 'ask for fewer, ease its `needs`, or give it more or larger pieces';
  return outOfBudget('actors-do-not-fit', message, at(rule, '', help));
}

/** For so many layouts, what a holder has no room for is placed last. A `density` may never leave it a spot. */
const OVERFLOW_WAITS = 4;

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
        const count = (spots: number, density?: number) => (wanted = countFor(job, order, random, spots, density));
        const isCounted = rule.density === undefined;
        const leavesGaps = !!level.insides && (!isCounted || job.attempt < OVERFLOW_WAITS);
        const dealt = yield* fill(random, count, leavesGaps);
        const first = number;
        number += isCounted ? wanted : dealt.length;
        const gaps: string[] = [];
        for (let i = first; i < number; i++) {
          const [each, id] = [dealt[i - first], spawnId(actor, scope.key, i)];
          if (each) each.id = id;
          else if (isCounted) gaps.push(id);
        }
        if (!gaps.length) continue;
        const shortOf = (missing: number) => {
          const all = lists.get(scope.key)?.[nth] ?? [];
          const pieces = rule.spread === 'even' ? runOf(level, order, all) : all;
          const shortage = { order, pieces, missing, progress: [rank, nth, wanted - missing] };
          return noteShortage(misfit(order, wanted, wanted - missing), shortage);
        };
        if (!leavesGaps) return shortOf(gaps.length);
        overflowOf(level).push(() => {
          const late = runToEnd(fill(random, () => gaps.length));
          late.forEach((each, i) => (each!.id = gaps[i]));
          return late.length < gaps.length ? shortOf(gaps.length - late.length) : undefined;
        });
      }
      if (job.isCold) yield { stage: 'spawn', share: rank / orders.length };
    }
    return undefined;
  },
};

export const spawn = { stages: [stage], RoomMaker };
