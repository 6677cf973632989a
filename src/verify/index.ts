import { type Diagnostic, isFailure, LevelError, withoutRepeats } from '../core/diagnostics.ts';
import { forget } from '../core/memo.ts';
import { narrowToBiome } from '../features/biomes/rules.ts';
import { missionPlan } from '../features/missions/rules.ts';
import { withArrival } from '../features/portals/rules/crossing.ts';
import { levelsBehind, type NestedLevel } from '../features/portals/rules/whole.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { type Plan, planFor } from '../model/plan.ts';
import { verifiers } from '../registry/verify.ts';
import { checkAreas } from './areas.ts';
import { type Check, fault, type Faults, TOLD } from './check.ts';
import { checkDoors, checkJoined } from './doors.ts';
import { checkEnclosure } from './enclosure.ts';
import { checkForm, checkHeader, checkPiecesKnown } from './form.ts';
import { checkInsidesListed, innerLevelOf } from './inner-levels.ts';
import { checkPlayer } from './player.ts';
import { sceneOf } from './scene.ts';
import { checkSolids } from './solids.ts';
import { checkPieceLimits, checkSpace } from './space.ts';
import { checkAligned, checkAskedFor, checkWholePlay, titleOfLevel } from './whole.ts';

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

function* within(holder: number, faults: Faults): Faults {
  for (const each of faults) yield { ...each, message: `inside piece ${holder}: ${each.message}` };
}

/** Holds a level to its plan, and then each level inside it to that one's. */
function obeys(plan: Plan, level: Level, passes: (faults: Faults) => boolean): boolean {
  if (!passes(checkPiecesKnown(plan, level)) || !passes(checkInsidesListed(plan, level))) return false;
  const scene = sceneOf(plan, level);
  const isSound = ROUNDS.every((round) => !round.map((check) => passes(check(scene))).includes(false));
  forget(scene);
  if (!isSound) return false;
  return (level.insides ?? []).every((inside) => {
    const inner = innerLevelOf(plan, level, inside);
    const passesInside = (faults: Faults) => passes(within(inside.in, faults));
    return passesInside(checkForm(inner.level)) && obeys(inner.plan, inner.level, passesInside);
  });
}

function inspect(bundle: Bundle, level: Level, found: Diagnostic[]): void {
  const passes = (faults: Faults) => {
    const first = found.length;
    for (const each of faults) if (found.push(each) - first >= TOLD) break;
    return found.length === first || !found.slice(first).some(isFailure);
  };
  if (!passes(checkForm(level))) return;
  // A mission raises `min`s and the counts of sites.
  const plan = missionPlan(withArrival(narrowToBiome(planFor(bundle, level), level.biome), level.entrance), level);
  passes(checkHeader(bundle, plan, level));
  obeys(plan, level, passes);
}

/** Each level by itself, and then all together. One behind a faulty level is not looked at. */
function inspectWhole(first: NestedLevel, found: Diagnostic[]): void {
  const levels: NestedLevel[] = [];
  const visit = (nested: NestedLevel) => {
    const own: Diagnostic[] = [];
    try {
      inspect(nested.bundle, nested.level, own);
    } finally {
      const prefix = nested.from ? `in ${titleOfLevel(nested)}: ` : '';
      found.push(...own.map((each) => ({ ...each, message: prefix + each.message })));
    }
    if (own.some(isFailure)) return;
    if (nested.from) found.push(...checkAskedFor(nested));
    levels.push(nested);
    levelsBehind(nested).forEach(visit);
  };
  visit(first);
  if (levels.length > 1 && !found.some(isFailure)) found.push(...checkAligned(levels), ...checkWholePlay(levels));
}

/** What is wrong with a level and those behind its portals, judged from its geometry and its recipe alone. Empty when it is sound; never throws. */
export function verify(bundle: Bundle, level: Level): Diagnostic[] {
  const found: Diagnostic[] = [];
  try {
    inspectWhole({ way: [], bundle, level }, found);
  } catch (error) {
    // Only the core of a level is checked for its form. A fault in the rest, such as its roads, ends up here.
    if (error instanceof LevelError) found.push(...error.diagnostics);
    else found.push(fault('not-a-level', `the level could not be read to its end: ${String(error)}`));
  }
  return withoutRepeats(found);
}
