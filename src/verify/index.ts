import { type Diagnostic, isFailure, LevelError, withoutRepeats } from '../core/diagnostics.ts';
import { narrowToBiome } from '../features/biomes/rules.ts';
import { missionPlan } from '../features/missions/rules.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { verifiers } from '../registry/verify.ts';
import { checkAreas } from './areas.ts';
import { type Check, fault, type Faults, TOLD } from './check.ts';
import { checkDoors, checkJoined } from './doors.ts';
import { checkEnclosure } from './enclosure.ts';
import { checkForm, checkHeader, checkPiecesKnown } from './form.ts';
import { checkPlayer } from './player.ts';
import { sceneOf } from './scene.ts';
import { checkSolids } from './solids.ts';
import { checkPieceLimits, checkSpace } from './space.ts';

/** Each round counts on what those before it have shown, and is left out once one of them fails. */
const COMMON = {
  pieces: [checkPieceLimits, checkSpace, checkDoors],
  layout: [checkJoined],
  contents: [checkAreas],
  play: [checkEnclosure, checkPlayer],
  looks: [checkSolids],
};
type Round = keyof typeof COMMON;

const ROUNDS = (Object.keys(COMMON) as Round[]).map((round) =>
  [COMMON, ...verifiers].flatMap((verifier: Partial<Record<Round, Check[]>>) => verifier[round] ?? []),
);

function inspect(bundle: Bundle, level: Level, found: Diagnostic[]): void {
  const passes = (faults: Faults) => {
    const first = found.length;
    for (const each of faults) if (found.push(each) - first >= TOLD) break;
    return !found.slice(first).some(isFailure);
  };
  if (!passes(checkForm(level))) return;
  // A mission raises `min`s and the counts of sites.
  const plan = missionPlan(narrowToBiome(planFor(bundle, level), level.biome), level);
  passes(checkHeader(bundle, plan, level));
  if (!passes(checkPiecesKnown(plan, level))) return;
  const scene = sceneOf(plan, level);
  for (const round of ROUNDS) if (round.map((check) => passes(check(scene))).includes(false)) return;
}

/** What is wrong with a level, judged from its geometry and its recipe alone. Empty when it is sound; never throws. */
export function verify(bundle: Bundle, level: Level): Diagnostic[] {
  const found: Diagnostic[] = [];
  try {
    inspect(bundle, level, found);
  } catch (error) {
    // Only the core of a level is checked for its form. A fault in the rest, such as its roads, ends up here.
    if (error instanceof LevelError) found.push(...error.diagnostics);
    else found.push(fault('not-a-level', `the level could not be read to its end: ${String(error)}`));
  }
  return withoutRepeats(found);
}
