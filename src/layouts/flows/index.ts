import { copyOf } from '../../core/copy.ts';
import { type Diagnostic, isFailure, LevelError } from '../../core/diagnostics.ts';
import { luby } from '../../core/luby.ts';
import { clamp } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { counted } from '../../core/words.ts';
import { culpritOf, type Job } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { GraphPlan } from '../assemble/graph/network.ts';
import { choicesOf } from '../assemble/graph/sites.ts';
import { refuteMinima, refuteRings } from '../assemble/reasons/outlines.ts';
import type { GraphRules } from '../assemble/schema.ts';
import { noteAt } from '../shared/faults.ts';
import { type FlowLevelKeys, grows } from './rules.ts';
import { findFlow, type GrownFlow, type PlanCheck } from './search.ts';
import { SIZES_GIVEN_UP, SizeSurvey } from './survey.ts';

/** Another flow is nearly always easier than more search, so one gets this share of a fixed graph's budget, times its Luby number. */
const shareOf = (size: number) => clamp(size, 16, 64) / 2048;
/** All flows of a seed together get so many times a fixed graph's budget. */
const ALL_SHARES = 3;
/** Sizes stay even as long as one of so many flows of each can be laid out. */
const FLOWS_OF_A_SIZE = 8;

const surveys = new WeakMap<Plan, SizeSurvey>();

function* surveyOf(plan: Plan, check: PlanCheck): Stepper<SizeSurvey> {
  if (!surveys.has(plan)) surveys.set(plan, yield* SizeSurvey.steps(plan as GraphPlan, check));
  return surveys.get(plan)!;
}

/** Takes a size that has a flow out of `sizes`. None comes again until all have had their turn. */
function* rollSize(survey: SizeSurvey, sizes: number[], random: Random, check: PlanCheck): Stepper<number> {
  for (let givenUp = 0; givenUp < SIZES_GIVEN_UP;) {
    if (!sizes.length) sizes.push(...survey.sizes);
    const [size] = sizes.splice(random.below(sizes.length), 1);
    const sample = yield* survey.sample(size, check);
    if ('plan' in sample) return size;
    if (!sample.isProof) givenUp++;
  }
  return survey.someSize;
}

function* growFlow(
  { stream }: Job,
  survey: SizeSurvey,
  size: number,
  take: number,
  check: PlanCheck,
): Stepper<GrownFlow> {
  const flow = yield* findFlow(survey.plan, survey.grammar, size, stream('flow', take), check);
  if ('plan' in flow) return flow;
  const { plan, grown } = (yield* survey.sample(size, check)) as GrownFlow;
  return { plan, grown: copyOf(grown) };
}

/** What one flow cannot do, another may. So its failure is no proof, and its rooms are not the recipe's to narrow down. */
function asOneOfMany(error: LevelError, { grown }: GrownFlow, { layout }: GraphPlan, count: number): Diagnostic[] {
  return error.diagnostics.map((fault) => {
    const named = grown.filter(({ id }) => fault.message.includes(`\`${id}.`)).map(({ pattern }) => pattern);
    const notes = [
      ...(fault.notes ?? []),
      ...[...new Set(named)].map((id) => noteAt(layout.patterns![id], '', `in the pattern \`${id}\``)),
      { message: `this is the last of ${counted(count, 'flow')} tried` },
    ];
    return { ...fault, kind: 'budget', notes };
  });
}

/** A ring of the written graph is in every flow, if none of its links may grow. */
function* refuteAllFlows(job: Job<GraphRules>): Stepper<Diagnostic | undefined> {
  const { forRooms } = choicesOf(job.plan);
  const ring = yield* refuteRings(
    job,
    ({ index }) => forRooms[index],
    ({ rules }) => !rules.grow,
  );
  return ring ?? (yield* refuteMinima(job));
}

/** Grows a flow and builds it as a fixed graph, and goes on to other flows while that fails. The budget only cuts this short. */
function* build(
  job: Job,
  buildFixed: (job: Job, keys: FlowLevelKeys) => Stepper<Level>,
  check: PlanCheck,
): Stepper<Level> {
  const survey = yield* surveyOf(job.plan, check);
  if (survey.diagnostics.some(isFailure)) return yield* buildFixed(job, {});
  const untried: number[] = [];
  // A flow may get just one layout, so the pieces that are blamed count against the next.
  const strikes = new Map<string, number>();
  for (let take = 0, size = 0, ranOut = 0, left = ALL_SHARES * job.budget; ; take++) {
    if (take % FLOWS_OF_A_SIZE === 0)
      size = yield* rollSize(survey, untried, job.stream('flow', 'size', take / FLOWS_OF_A_SIZE), check);
    const [flow, share] = [yield* growFlow(job, survey, size, take, check), shareOf(size) * luby(ranOut + 1)];
    try {
      return yield* buildFixed(
        { ...job, plan: flow.plan, budget: Math.min(share, left), strikes },
        { grown: flow.grown },
      );
    } catch (error) {
      if (!(error instanceof LevelError) || error.diagnostics.some(({ kind }) => kind === 'invalid')) throw error;
      if ((left -= share) <= 0) {
        const proof = yield* refuteAllFlows({ ...job, plan: survey.root });
        const diagnostics = proof ? [proof] : asOneOfMany(error, flow, survey.plan, take + 1);
        throw Object.assign(error, { diagnostics, during: 'growing' });
      }
      const culprit = culpritOf.get(error.diagnostics[0]);
      if (culprit) strikes.set(culprit.id, (strikes.get(culprit.id) ?? 0) + culprit.strikes);
      // A flow that is proved to have no level was not short of steps.
      if (error.diagnostics[0].kind === 'budget') ranOut++;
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
