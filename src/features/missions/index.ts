import { LevelError } from '../../core/diagnostics.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Job } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { rollOpen } from '../../model/setting.ts';
import { garrisons, spawners } from '../forces/index.ts';
import { narrowToFaction } from '../forces/rules.ts';
import { chooseObjectives, type Fits } from './choose.ts';
import { objectives } from './objectives.ts';
import { makeRoom, type Objective } from './rules.ts';

/** Rolls the faction and the objectives, and gives a plan that has room for them. The stage `objectives` places them. */
function* rollMission(
  { plan: whole, stream, isCold }: Job,
  biome: Level['biome'],
  fits: Fits,
  take: number,
): Stepper<{ plan: Plan } & Pick<Level, 'faction' | 'objectives'>> {
  const faction = rollOpen(whole, 'faction', stream('objectives', 'faction'));
  const plan = narrowToFaction(whole, faction);
  const rolled = { plan, ...(faction && { faction }) };
  // What is wrong with the layout itself is for the layout to say.
  if (!plan.objectives || !fits(plan)) return rolled;
  if (isCold) yield { stage: 'plan', share: 0.75 };
  const chosen = chooseObjectives(plan, { biome, faction }, stream('objectives', take), fits);
  if (!Array.isArray(chosen)) throw new LevelError(chosen);
  const objectives = chosen.map((each): Objective => ({ ...each, at: [0, 0, 0], targets: [], stages: [] }));
  return { ...rolled, plan: makeRoom(plan, chosen), objectives };
}

export const missions = { rollMission, stages: [spawners, objectives, garrisons] };
