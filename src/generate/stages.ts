import { type Diagnostic, isFailure, withoutRepeats } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { pausing, runToEnd, type Stepper } from '../core/stepper.ts';
import { landmarkStage } from '../features/landmarks/index.ts';
import { PHASES, type Stage } from '../model/job.ts';
import { layoutKindOf } from '../model/modules.ts';
import { memoByStem, type Plan } from '../model/plan.ts';
import type { AllModules } from './needs.ts';

function inOrder(stages: Stage[]): Stage[] {
  const ordered = new Set<Stage>();
  const add = (stage: Stage) => {
    stages.filter(({ name }) => stage.after?.includes(name)).forEach(add);
    ordered.add(stage);
  };
  for (const phase of PHASES) stages.filter((stage) => stage.phase === phase).forEach(add);
  return [...ordered];
}

export const stagesOf = memoByStem(({ modules = {} }: Plan) =>
  inOrder([landmarkStage, ...Object.values(modules).flatMap((module) => module?.stages ?? [])]),
);

/** Undefined unless the plan's graph has yet to grow. */
export const growthOf = (plan: Plan) => (plan.modules as Partial<AllModules>).flows?.growthOf(plan);

type Checker = Pick<Stage, 'check' | 'tablesForCheck'>;

function* checkAll(plan: Plan, isCold: boolean): Stepper<Diagnostic[]> {
  const checkers: (Checker | undefined)[] = [layoutKindOf(plan), ...Object.values(plan.modules!), ...stagesOf(plan)];
  const found: Diagnostic[] = [];
  for (const checker of checkers) {
    if (!checker?.check) continue;
    if (isCold) yield* pausing('check', checker.tablesForCheck?.(plan));
    found.push(...checker.check(plan));
    if (isCold) yield { stage: 'check', share: 0 };
  }
  return found;
}

const checked = memo((_: Plan): { found?: Diagnostic[] } => ({}));

export function* checkSteps(plan: Plan, isCold = false): Stepper<Diagnostic[]> {
  return (checked(plan).found ??= withoutRepeats(
    yield* growthOf(plan)?.check(plan, (grown) => checkSteps(grown, isCold)) ?? checkAll(plan, isCold),
  ));
}

/** What keeps a plan from having a level, as far as can be told without a search. */
export const checkPlan = (plan: Plan): Diagnostic[] => runToEnd(checkSteps(plan));

export const fitsLayout = memo(
  (plan: Plan) => !(growthOf(plan) ? checkPlan(plan) : layoutKindOf(plan).check(plan)).some(isFailure),
);
