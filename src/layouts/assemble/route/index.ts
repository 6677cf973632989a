import { sum } from '../../../core/maths.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import type { Random } from '../../../core/random.ts';
import type { Job, LayoutKind } from '../../../model/job.ts';
import type { Layout, Link } from '../../../model/level.ts';
import { at, namesOf, noLayout } from '../../shared/faults.ts';
import { rangeStream } from '../../shared/ranges.ts';
import { capDemand, checkDemands, isSearchable } from '../check.ts';
import { capsOf } from '../kit.ts';
import { leanings } from '../lean.ts';
import type { Node } from '../node.ts';
import { hopsAt, layoutOf } from '../output.ts';
import { pinsHelp } from '../pins/check.ts';
import { holdRoute } from '../pins/make.ts';
import { mayReplaceInRoute } from '../pins/replace.ts';
import type { RouteRules } from '../schema.ts';
import type { Problem, Search, Decision } from '../search.ts';
import { loosenessOf, type Problems, solve } from '../solve.ts';
import { checkRoute, tablesOfRoute } from './check.ts';
import { routeKitOf } from './counter.ts';
import { chainDemands, isRanged, lacksEnds } from './feasible.ts';
import { grow } from './grow.ts';
import { Hands, isDealt } from './hands.ts';
import { Dice, rollStrands, type Strand, tailOf } from './roll.ts';
import { Schedule } from './schedule.ts';
import { type ChainSpec, specsOf, type RoutePlan } from './spec.ts';

function growPath(schedule: Schedule, hands: Hands): Decision {
  const { search, strands } = schedule;
  const sections = strands.filter(({ role, size }) => role === 'path' && size > 0);
  const growFrom = (index: number, last?: Node): Decision => {
    const strand = sections[index];
    if (!strand) return search.finish();
    const then = (node: Node) => growFrom(index + 1, node);
    return grow({ schedule, hands, strand, target: undefined, grow, then }, last, last?.exit, strand.size);
  };
  return growFrom(0);
}

/** A lock and a secret lie where a side chain leaves, and a drop where it comes back. */
function mark({ lock, secret, oneWay }: ChainSpec['rules'], hops: Link[]): void {
  if (lock !== undefined) hops[0].lock = lock;
  if (secret) hops[0].secret = true;
  if (oneWay) hops.at(-1)!.oneWay = true;
}

/** A link of a loop points the way that the player takes it, whichever way it was grown. */
function readLayout({ board }: Search): Layout {
  const siteOf = (joint: number) => {
    const { from, to } = board.joints[joint];
    return (board.carver?.siteOf(joint) ?? (from.index > to.index ? from : to).site) as Strand;
  };
  const isReversed = (joint: number) => siteOf(joint).role === 'loop' && siteOf(joint).spec.flow === 'against';
  const layout = layoutOf(board, isReversed);
  // A corridor between two pieces has the area and mood of the later one.
  const onward = board.carver?.insert(layout, isReversed, (joint) => {
    const { area, rules, culprit, spec } = siteOf(joint);
    return { site: spec.carve ? siteOf(joint) : { role: 'corridor', area, rules: { mood: rules?.mood }, culprit } };
  });
  const hopsOf = new Map<Strand, Link[]>();
  for (const joint of board.joints.keys()) {
    const side = siteOf(joint);
    if (side.chain === undefined) continue;
    entryOf(hopsOf, side, () => [])[isReversed(joint) ? 'unshift' : 'push'](...hopsAt(layout, joint, onward));
  }
  for (const [{ spec }, hops] of hopsOf) mark(spec.rules, hops);
  for (let index = 0; index < board.count; index++) {
    const node = board.nodes[index];
    if (node.site.role !== 'path') continue;
    let entry = node.used;
    while (onward && entry?.before) entry = entry.before;
    if (index && onward?.has(entry!.joint)) layout.path.push(onward.get(entry!.joint)!.from);
    layout.path.push(index);
  }
  return layout;
}

/** The first piece could turn away from what is avoided, and a loop to its own section finds only the pieces before it. */
const isProvable = memo((plan: RoutePlan) => {
  const kit = routeKitOf(plan);
  const isPlain = ({ avoid, rejoin, section }: ChainSpec) =>
    rejoin !== section && !(kit.free && avoid.some(([, , z]) => !z));
  return isSearchable(plan, kit) && specsOf(plan).every(isPlain);
});

function problemOf(job: Job<RouteRules>, strands: Strand[]): Problem | undefined {
  const { plan } = job;
  const kit = routeKitOf(plan);
  const caps = capsOf(plan, kit);
  const demands = [
    ...strands.flatMap(({ counter, size }) => chainDemands(counter, [size, size], [1, 1])),
    ...capDemand(plan, caps),
  ];
  if (checkDemands(plan, kit, demands) ?? lacksEnds(plan, strands, capDemand(plan, caps))) return undefined;
  const size = Math.ceil(sum(strands.map(({ size, counter }) => size / counter.pace)));
  const begin = (search: Search, isPathFirst = false) => {
    const hands = new Hands(search);
    return {
      first: () => growPath(new Schedule(search, strands, isPathFirst), hands),
      layout: () => readLayout(search),
    };
  };
  // In a crowded level, branches that are grown as the path goes wall it in. So two fallbacks in three lay the path first.
  function* fallbacks(random: Random): ReturnType<Problem['fallbacks']> {
    const pathFirst = leanings({ ...problem, begin: (search) => begin(search, true) }, random);
    const plain = leanings(problem, random);
    for (;;) for (const each of [pathFirst, pathFirst, plain]) yield each.next().value;
  }
  const isPicky = strands.some((strand) => isDealt(strand, plan));
  const problem: Problem = {
    plan,
    kit,
    caps,
    demands,
    size,
    strands,
    isProvable: () => isProvable(plan),
    isPicky,
    looseness: loosenessOf(job),
    begin,
    fallbacks,
    *tables() {
      for (const loop of strands)
        if (loop.role === 'loop') yield* tailOf(loop, loop.size).onwardTables(loop.counter.kinds);
    },
  };
  return problem;
}

function problemsOf(job: Job<RouteRules>): Problems {
  const { plan } = job;
  const dice = new Dice(rangeStream(job));
  return {
    varies: specsOf(plan).some(isRanged),
    refute: () => dice.refute(),
    roll() {
      if (!dice.reset()) return 'none';
      const strands = rollStrands(plan, dice);
      return (strands && problemOf(job, strands)) ?? 'miscounted';
    },
    refusal() {
      const { sections, bounds, pins } = plan.layout;
      const what = `no route through ${namesOf(sections)} can be built${bounds ? ' within the bounds' : ''}`;
      const help = `${pinsHelp(plan)}${bounds ? 'widen `bounds`, ' : ''}add pieces of other shapes, let pieces \`turn\`, or ask for fewer pieces, branches or loops`;
      return noLayout(what, at(plan.layout, pins ? 'pins' : 'sections', help));
    },
  };
}

const layout: LayoutKind<RouteRules> = {
  check: checkRoute,
  tablesForCheck: tablesOfRoute,
  layOut: (job) => solve(job, problemsOf(job)),
  hold: holdRoute,
  mayReplace: mayReplaceInRoute,
  triesEveryMin: true,
};

export const route = { layout };
