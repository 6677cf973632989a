import { type Diagnostic, isFailure, withoutRepeats } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { layoutKindOf } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import { landmarks } from '../features/landmarks/index.ts';

/** What follows the layout, in order. Decoration comes last, so that rerolling it moves nothing that matters to play. */
const ORDER = [
  'parts',
  'footing',
  'playable',
  'drawn',
  'resources',
  'landmarks',
  'locks',
  'finishable',
  'spawners',
  'objectives',
  'spawn',
  'garrisons',
  'creatures',
  'scatter',
  'props',
  'prefabs',
  'unblocked',
  'foliage',
  'lights',
  'weather',
];

export const stagesOf = memo(({ modules = {} }: Plan) =>
  [landmarks, ...Object.values(modules).flatMap((module) => module?.stages ?? [])].sort(
    (a, b) => ORDER.indexOf(a.name) - ORDER.indexOf(b.name),
  ),
);

/** What keeps a plan from having a level, as far as can be told without a search. */
export const checkPlan = memo((plan: Plan): Diagnostic[] =>
  withoutRepeats([layoutKindOf(plan), ...stagesOf(plan)].flatMap((stage) => stage.check?.(plan) ?? [])),
);

export const fitsLayout = memo((plan: Plan) => !layoutKindOf(plan).check(plan).some(isFailure));
