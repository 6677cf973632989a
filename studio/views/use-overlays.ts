import { useMemo } from 'preact/hooks';
import { OVERLAYS } from '../map/overlays.ts';
import { isModular, type Scene } from '../map/scene.ts';
import { outcome } from '../state/level.ts';
import { overlays, socketsFor } from '../state/ui.ts';
import type { Survey } from '../work/tasks.ts';
import { LANES, useJob } from '../work/use-job.ts';

const NOTHING: Survey = {};

/** The overlays that are on and suit a scene, with what a worker had to find out for them. */
export function useOverlays(scene: Scene, isFlat: boolean) {
  const { level, plan, bundle } = scene;
  const on = useMemo(
    () => overlays.value.filter((id) => OVERLAYS[id]?.has(scene) && (isFlat || !OVERLAYS[id].isFlat)),
    [level, overlays.value],
  );
  const wishes = {
    collision: on.includes('collision'),
    shapes: on.includes('collision'),
    nav: on.includes('nav'),
    route:
      on.includes('path') &&
      level.view === 'side' &&
      plan.player !== undefined &&
      !isModular(scene) &&
      !outcome.value?.faults,
    spots: on.includes('sockets') && Object.hasOwn(plan.actors, socketsFor.value) ? socketsFor.value : '',
  };
  const input = useMemo(
    () => (Object.values(wishes).some(Boolean) ? { level, wishes } : undefined),
    [level, JSON.stringify(wishes)],
  );
  const { result = NOTHING, faults, isDone } = useJob(LANES.survey, 'survey', bundle, input);
  return { on, survey: result, faults, isWaiting: input !== undefined && !isDone };
}
