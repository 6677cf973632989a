import { copyOf } from '../../core/copy.ts';
import { isFailure, LevelError } from '../../core/diagnostics.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { counted } from '../../core/words.ts';
import type { Job } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { GraphPlan } from '../assemble/graph/network.ts';
import { noteAt } from '../shared/faults.ts';
import { type FlowLevelKeys, grows } from './rules.ts';
import { findFlow, type GrownFlow, type PlanCheck } from './search.ts';
import { SIZES_GIVEN_UP, SizeSurvey } from './survey.ts';

/** Another flow is nearly always easier than more search, so the first gets this share of a fixed graph's budget. */
const FIRST_SHARE = 1 / 128;
/** Each gets this much more than the last that ran out, since large graphs need more. */
const MORE = 1.25;
/** All flows of a seed together get so many times a fixed graph's budget. */
const ALL_SHARES = 3;
/** Sizes stay even as long as one of so many flows of each can be laid out. */
const FLOWS_OF_A_SIZE = 8;

const surveys = new WeakMap<Plan, SizeSurvey>();

function* surveyOf(plan: Plan, check: PlanCheck): Stepper<SizeSurvey> {
  if (!surveys.has(plan)) surveys.set(plan, yield* SizeSurvey.steps(plan as GraphPlan, check));
  return surveys.get(plan)!;
}

function* rollSize(survey: SizeSurvey, random: Random, check: PlanCheck): Stepper<number> {
  const sizes = [...survey.sizes];
  for (let givenUp = 0; givenUp < SIZES_GIVEN_UP;) {
    const [size] = sizes.splice(random.below(sizes.length), 1);
    const sample = yield* survey.sample(size, check);
    if ('plan' in sample) return size;
    if (!sample.isProof) givenUp++;
  }
  return survey.someSize;
}

function* growFlow({ stream }: Job, survey: SizeSurvey, take: number, check: PlanCheck): Stepper<GrownFlow> {
  const size = yield* rollSize(survey, stream('flow', 'size', Math.floor(take / FLOWS_OF_A_SIZE)), check);
  const flow = yield* findFlow(survey.plan, survey.grammar, size, stream('flow', take), check);
  return 'plan' in flow ? flow : ((yield* survey.sample(size, check)) as GrownFlow);
}

/** What one flow cannot do, another may. So its failure is no proof, and its rooms are not the recipe's to narrow down. */
function asOneOfMany(error: LevelError, { grown }: GrownFlow, { layout }: GraphPlan, count: number): LevelError {
  const diagnostics = error.diagnostics.map((fault) => {
    const named = grown.filter(({ id }) => fault.message.includes(`\`${id}.`)).map(({ pattern }) => pattern);
    const notes = [
      ...(fault.notes ?? []),
      ...[...new Set(named)].map((id) => noteAt(layout.patterns![id], '', `in the pattern \`${id}\``)),
      { message: `this is the last of ${counted(count, 'flow')} tried` },
    ];
    return { ...fault, kind: 'budget', notes };
  });
  return Object.assign(error, { diagnostics, during: 'growing' });
}

/** Grows a flow and builds it as a fixed graph, and goes on to other flows while that fails. The budget only cuts this short. */
function* build(
  job: Job,
  buildFixed: (job: Job, keys: FlowLevelKeys) => Stepper<Level>,
  check: PlanCheck,
): Stepper<Level> {
  const survey = yield* surveyOf(job.plan, check);
  if (survey.diagnostics.some(isFailure)) return yield* buildFixed(job, {});
  for (let take = 0, share = FIRST_SHARE, left = ALL_SHARES * job.budget; ; take++) {
    const flow = yield* growFlow(job, survey, take, check);
    try {
      return yield* buildFixed(
        { ...job, plan: flow.plan, budget: Math.min(share, left) },
        { grown: copyOf(flow.grown) },
      );
    } catch (error) {
      if (!(error instanceof LevelError) || error.diagnostics.some(({ kind }) => kind === 'invalid')) throw error;
      if ((left -= share) <= 0) throw asOneOfMany(error, flow, survey.plan, take + 1);
      // A flow that is proved to have no level was not short of steps.
      if (error.diagnostics[0].kind === 'budget') share *= MORE;
    }
    job.watch?.({ type: 'restart' });
    yield { stage: 'layout', share: 0 };
  }
}

const growing = {
  build,
  *check(plan: Plan, check: PlanCheck) {
    return (yield* surveyOf(plan, check)).diagnostics;
  },
};

/** Under some options, a recipe with patterns may have another layout. */
export const flows = { growthOf: (plan: Plan) => (grows(plan.layout) ? growing : undefined) };
