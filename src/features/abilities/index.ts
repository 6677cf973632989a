import { outOfBudget } from '../../core/diagnostics.ts';
import { memo } from '../../core/memo.ts';
import { isGraph, networkOf } from '../../layouts/assemble/graph/network.ts';
import type { RoutePlan } from '../../layouts/assemble/route/spec.ts';
import { at, firstFaults } from '../../layouts/shared/faults.ts';
import type { Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { memoByUnheld, type Plan } from '../../model/plan.ts';
import { placedBlockers } from '../../space/blockers.ts';
import { misfitOf } from '../player/misfit.ts';
import type { portals } from '../portals/index.ts';
import { keepsEveryPlayerMoving } from './blockers.ts';
import { checkOrder, checkWritten } from './check.ts';
import { gateFault, progressFault } from './faults.ts';
import { placeGift } from './gifts.ts';
import { GraphGating } from './graph.ts';
import { Grounds } from './ground.ts';
import { GrowingReach } from './reach.ts';
import { areasThat, givenIn } from './region.ts';
import { RouteGating } from './route.ts';
import { withAbilities } from './rules.ts';

const routeGatingOf = memoByUnheld((plan: RoutePlan) => new RouteGating(plan));

const writtenGating = memo((plan: Plan) => {
  if (!givenIn(plan).length || checkWritten(plan).length) return undefined;
  if (!isGraph(plan)) return routeGatingOf(plan as RoutePlan);
  return networkOf(plan).start && networkOf(plan).goal && new GraphGating(plan);
});

const orderFaults = memo((plan: Plan) => (writtenGating(plan) ? [...checkOrder(writtenGating(plan)!.order)] : []));

/** Undefined for a plan that gives no ability, or is refused for how it does. */
const gatingOf = (plan: Plan) => (orderFaults(plan).length ? undefined : writtenGating(plan));

const extremesOf = memoByUnheld((plan: Plan) =>
  plan.player && givenIn(plan).length ? [[], givenIn(plan)].map((held) => withAbilities(plan, held)) : undefined,
);

const checkGates = (plan: Plan) => firstFaults(plan, [checkWritten, orderFaults, () => gatingOf(plan)?.faults ?? []]);

const reaches = memo((level: Level) =>
  memo((plan: Plan) => {
    const gating = gatingOf(plan);
    return gating && new GrowingReach(plan, level, gating.order, gating.atGoal);
  }),
);
const reachOf = (plan: Plan, level: Level) => reaches(level)(plan);

const gifts: Stage = {
  name: 'abilities',
  phase: 'landmarks',
  after: ['landmarks', 'entrance'],
  *run(job, level) {
    const { plan } = job;
    const [gating, reach] = [gatingOf(plan), reachOf(plan, level)];
    if (!gating || !reach) return undefined;
    for (const bit of gating.order.found) {
      const [name] = gating.order.namesOf(bit);
      const elsewhere = (plan.modules?.portals as typeof portals | undefined)?.giftElsewhere(job, level, name);
      const isPlaced = yield* placeGift(
        reach.grounds,
        name,
        (gating.atGoal & bit) > 0,
        job.stream('locks', 'ability', name),
        elsewhere,
      );
      reach.forget();
      if (isPlaced) continue;
      const [{ title, rule }] = areasThat(plan, 'gives', name);
      const message = `in the last layout tried, ${title} has no place for \`${name}\` that the player can always get to`;
      return outOfBudget('ability-does-not-fit', message, at(rule, 'gives', 'give it more pieces, or fewer drops'));
    }
    // Keys are hidden by what each ability opens. Whether the gates hold may turn on where they are.
    if (plan.modules?.locks) yield* gateFault(reach.grounds);
  },
};

function* faultIn(grounds: Grounds) {
  return (yield* progressFault(grounds)) ?? (yield* gateFault(grounds));
}

const gates: Stage = {
  name: 'gates',
  phase: 'progress',
  after: ['locks', 'finishable'],
  *run(job, level) {
    const reach = reachOf(job.plan, level);
    return reach && misfitOf(job, level, yield* faultIn(reach.grounds));
  },
};

/** A blocker may bar the way, and may be a step up to a ledge. */
const cluttered: Stage = {
  name: 'unblocked-gates',
  phase: 'clutter',
  after: ['scatter', 'props', 'prefabs', 'overflow', 'unblocked'],
  *run(job, level) {
    const blocked = level.gated ? placedBlockers(job.plan, level.actors) : [];
    return misfitOf(job, level, blocked.length ? yield* faultIn(new Grounds(job.plan, level, blocked)) : undefined);
  },
};

export const abilities = {
  stages: [gifts, gates, cluttered],
  gatingOf,
  extremesOf,
  checkGates,
  reachOf,
  keepsPlayerMoving: keepsEveryPlayerMoving,
};
