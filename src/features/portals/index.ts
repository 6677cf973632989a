import { type Diagnostic, LevelError } from '../../core/diagnostics.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import { planFor } from '../../model/plan.ts';
import { type RequestBehind, requestBehind } from './rules/behind.ts';
import { withArrival } from './rules/crossing.ts';
import { giftElsewhere, keyStage } from './elsewhere.ts';
import { entranceStage, outlineStage } from './entrance.ts';
import { originOf } from './rules/footprint.ts';
import { fenced, proofWithoutFence } from './fence.ts';
import { broughtStage, hubStage, withoutDrops } from './hubs.ts';
import { portalStage } from './place.ts';

/** Makes the levels behind a level's portals. Gives the reasons if one has none. */
function* fill(
  bundle: Bundle,
  level: Level,
  make: (behind: RequestBehind) => Stepper<Level>,
): Stepper<Diagnostic[] | undefined> {
  for (const portal of level.portals ?? []) {
    const behind = requestBehind(bundle, level, portal.id);
    try {
      portal.level = yield* make(behind);
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      const rule = planFor(bundle, level).portals![portal.id];
      const bounds = behind.request.entrance.footprint?.bounds;
      const within = bounds ? `, which \`align\` gives \`bounds\` of ${bounds.join('×')}` : '';
      const note = { ...placeOf(rule), message: `in the level behind \`${portal.id}\`${within}` };
      return error.diagnostics.map((each) => ({ ...each, notes: [...(each.notes ?? []), note] }));
    }
    const origin = originOf(portal.level);
    if (origin) portal.origin = origin;
  }
}

export const portals = {
  stages: [outlineStage, entranceStage, portalStage, keyStage, hubStage, broughtStage],
  withArrival,
  fenced,
  proofWithoutFence,
  withoutDrops,
  giftElsewhere,
  fill,
};
