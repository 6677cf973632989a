import { type Diagnostic, isFailure, withoutRepeats } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { layoutKindOf } from '../layout/index.ts';
import { locks } from '../layout/locks/index.ts';
import { parts } from '../layout/parts/index.ts';
import { finishable, playable } from '../layout/playable.ts';
import type { Stage } from '../model/job.ts';
import type { Plan } from '../model/plan.ts';
import { creatures } from '../populate/creatures.ts';
import { drawn } from '../populate/drawn.ts';
import { foliage } from '../populate/foliage.ts';
import { landmarks } from '../populate/landmarks.ts';
import { lights } from '../populate/lights.ts';
import { garrisons, spawners } from '../populate/missions/forces.ts';
import { objectives } from '../populate/missions/objectives.ts';
import { weather } from '../populate/missions/weather.ts';
import { prefabs } from '../populate/prefabs.ts';
import { props } from '../populate/props.ts';
import { resources } from '../populate/resources.ts';
import { footing } from '../populate/scatter/ground.ts';
import { scatter } from '../populate/scatter/index.ts';
import { spawn } from '../populate/spawn/index.ts';

/** What follows the layout, in order. Decoration comes last, so that rerolling it moves nothing that matters to play. */
export const AFTER_LAYOUT: Stage[] = [
  parts,
  footing,
  playable,
  drawn,
  resources,
  landmarks,
  locks,
  finishable,
  spawners,
  objectives,
  spawn,
  garrisons,
  creatures,
  scatter,
  props,
  prefabs,
  foliage,
  lights,
  weather,
];

/** All that can be told of a plan without a search. */
export const checkPlan = memo((plan: Plan): Diagnostic[] =>
  withoutRepeats([layoutKindOf(plan), ...AFTER_LAYOUT].flatMap((stage) => stage.check?.(plan) ?? [])),
);

export const fitsLayout = memo((plan: Plan) => !layoutKindOf(plan).check(plan).some(isFailure));
