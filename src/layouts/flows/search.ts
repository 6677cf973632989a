// Finds a flow of one size against which counting has nothing to say.
import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import { luby } from '../../core/luby.ts';
import { memo } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { type Plan, withOwnLayout } from '../../model/plan.ts';
import type { GraphPlan } from '../assemble/graph/network.ts';
import type { Grammar, Production } from './grammar.ts';
import type { GraphGrowth } from './growth.ts';
import { pinnedGrowth } from './kept.ts';
import { grownLayout, type Replacement } from './rules.ts';

/** The checks of the layout and of every stage, for a graph that no longer grows. */
export type PlanCheck = (plan: Plan) => Stepper<Diagnostic[]>;

export interface GrownFlow {
  grown: Replacement[];
  plan: GraphPlan;
}

export interface NoFlow {
  /** Every flow of the size was tried. */
  isProof: boolean;
  /** Why the last flow that had the size was turned down, and the replacement that brought that about. */
  fault?: Diagnostic;
  culprit?: Replacement;
}

/** Further growth only adds rooms and bars ways, so it mends none of these. */
const LASTING = new Set([
  ...['no-way-in', 'no-way-on', 'no-place-for-key', 'links-cross', 'too-few-doors', 'no-pieces', 'no-door'],
  ...['too-few-pieces', 'out-of-bounds', 'nowhere-to-stand', 'too-many-actors'],
]);
export const isLasting = ({ kind, code }: Diagnostic) => kind === 'invalid' || LASTING.has(code);

/** A search may take so many steps, and so many more for each room. */
const STEPS = { least: 20_000, complete: 200_000, each: 200 };
/** Checking a graph takes about as long as this many steps, for each of its rooms. */
const CHECK_STEPS = 4;
/** A search starts again after so many dead ends, or a multiple: the step at fault is more often early than late. */
const DEAD_ENDS = 16;

/** Steps between pauses. */
const BATCH = 8;

/** What stands before the last dot in the names of the recipe's own rooms and locks, which no replacement may be called. */
const takenIds = memo(({ layout: { rooms, links, locks = {} } }: GraphPlan) =>
  [...Object.keys(rooms), ...Object.keys(locks), ...links.flatMap(({ lock }) => lock ?? [])].filter((name) =>
    /-\d/.test(name),
  ),
);

function idFor(plan: GraphPlan, { steps, pinned }: GraphGrowth, production: Production): string {
  const taken = [...takenIds(plan), ...steps.slice(0, pinned).map(({ id }) => id)];
  const isFree = (id: string) => !taken.some((name) => name === id || name.startsWith(`${id}.`));
  const last = steps.findLast((step, index) => index >= pinned && step.production === production);
  let number = last ? Number(last.id.slice(production.id.length + 1)) : 0;
  while (!isFree(`${production.id}-${++number}`));
  return `${production.id}-${number}`;
}

/** The fewest steps after which the graph has a fault with this code, and that fault. */
function* firstWith(growth: GraphGrowth, fault: Diagnostic, checkAfter: (count: number) => Stepper<Diagnostic[]>) {
  let [sound, faulty] = [growth.pinned - 1, growth.steps.length];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >> 1;
    const same = (yield* checkAfter(middle)).filter(isFailure).find(({ code }) => code === fault.code);
    if (same) [faulty, fault] = [middle, same];
    else sound = middle;
  }
  return { count: faulty, fault };
}

/**
 * Grows the whole graph on counting alone, and only then checks it, as the layout would anyway. Where that finds a
 * fault, it goes back to the step that brought it about. One that `isComplete` skips no flow that growth might mend.
 */
export function* findFlow(
  plan: GraphPlan,
  grammar: Grammar,
  size: number,
  random: Random,
  check: PlanCheck,
  isComplete = false,
): Stepper<GrownFlow | NoFlow> {
  let stepsLeft = (isComplete ? STEPS.complete : STEPS.least) + STEPS.each * size;
  let blame: Omit<NoFlow, 'isProof'> = {};
  const flowOf = (grown: Replacement[]): GrownFlow => {
    stepsLeft -= CHECK_STEPS * size;
    return { grown, plan: withOwnLayout(plan, grownLayout(plan.layout, grown)) };
  };
  for (let start = 1; stepsLeft > 0; start++) {
    const growth = pinnedGrowth(plan, grammar, size);
    let isProof = true;
    for (let deadEnds = isComplete ? Infinity : (DEAD_ENDS + size) * luby(start); deadEnds > 0 && stepsLeft-- > 0;) {
      if (stepsLeft % BATCH === 0) yield { stage: 'layout', share: 0 };
      const choice = growth.isDone ? undefined : growth.choose(random);
      if (choice) {
        growth.replace(...choice, idFor(plan, growth, choice[1]));
        continue;
      }
      deadEnds--;
      if (growth.isDone) {
        const flow = flowOf(growth.replacements());
        const faults = (yield* check(flow.plan)).filter(isFailure);
        if (!faults.length) return flow;
        if (isComplete && blame.fault && !faults.some(isLasting) && growth.takeBack()) continue;
        const checkAfter = (count: number) => check(flowOf(flow.grown.slice(0, count)).plan);
        const { count, fault } = yield* firstWith(growth, faults.find(isLasting) ?? faults[0], checkAfter);
        blame = { fault, culprit: count > growth.pinned ? flow.grown[count - 1] : undefined };
        // The graph lacked something from the start, and no step is more to blame than another.
        if ((isComplete || !blame.culprit) && !isLasting(fault)) deadEnds -= size;
        else {
          isProof &&= isLasting(fault);
          while (growth.steps.length > count) growth.takeBack();
        }
      }
      if (growth.takeBack()) continue;
      if (isProof) return { isProof, ...blame };
      break;
    }
  }
  return { isProof: false, ...blame };
}
