import { type Diagnostic, isFailure, withoutRepeats } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { landmarkStage } from '../features/landmarks/index.ts';
import { PHASES, type Stage } from '../model/job.ts';
import { layoutKindOf } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';

function inOrder(stages: Stage[]): Stage[] {
  const ordered = new Set<Stage>();
  const add = (stage: Stage) => {
    stages.filter(({ name }) => stage.after?.includes(name)).forEach(add);
    ordered.add(stage);
  };
  for (const phase of PHASES) stages.filter((stage) => stage.phase === phase).forEach(add);
  return [...ordered];
}

export const stagesOf = memo(({ modules = {} }: Plan) =>
  inOrder([landmarkStage, ...Object.values(modules).flatMap((module) => module?.stages ?? [])]),
);

/** What keeps a plan from having a level, as far as can be told without a search. */
export const checkPlan = memo((plan: Plan): Diagnostic[] =>
  withoutRepeats([layoutKindOf(plan), ...stagesOf(plan)].flatMap((stage) => stage.check?.(plan) ?? [])),
);

export const fitsLayout = memo((plan: Plan) => !layoutKindOf(plan).check(plan).some(isFailure));
