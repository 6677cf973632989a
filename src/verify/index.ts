import { type Diagnostic, isFailure, LevelError, withoutRepeats } from '../core/diagnostics.ts';
import { narrowToBiome } from '../model/biome.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { missionPlan } from '../model/missions.ts';
import { planFor } from '../model/plan.ts';
import { checkActors } from '../features/spawn/verify/index.ts';
import { checkAreas } from './areas.ts';
import { checkBiome } from '../features/biomes/verify.ts';
import { type Check, fault, type Faults, TOLD } from './check.ts';
import { checkLights, checkProps } from '../features/decor/verify.ts';
import { checkDoors, checkJoined } from './doors.ts';
import { checkEnclosure } from './enclosure.ts';
import { checkFoliage } from '../features/foliage/verify.ts';
import { checkForces } from '../features/forces/verify.ts';
import { checkForm, checkHeader, checkKit } from './form.ts';
import { checkGraph } from '../layouts/assemble/verify/graph.ts';
import { checkKeys } from '../features/locks/verify.ts';
import { checkObjectives } from '../features/missions/verify/index.ts';
import { checkParts } from '../features/parts/verify.ts';
import { checkPins } from './pins.ts';
import { checkPlayer } from './player.ts';
import { checkPrefabs } from '../features/masks/verify.ts';
import { checkResources } from '../features/resources/verify/index.ts';
import { checkRoute } from '../layouts/assemble/verify/route.ts';
import { sceneOf } from './scene.ts';
import { checkSolids } from './solids.ts';
import { checkPieces, checkSpace } from './space.ts';
import { checkScatter } from '../layouts/terrain/verify/scatter.ts';
import { checkTerrain } from '../layouts/terrain/verify/index.ts';
import { checkTiles } from '../layouts/tiles/verify.ts';
import { checkTour } from '../features/missions/verify/tour.ts';
import { checkWalk } from '../layouts/walk/verify.ts';
import { checkWeather } from '../features/weather/verify.ts';

/** Each round counts on what those before it have shown, and is left out once one of them fails. */
const ROUNDS: Check[][] = [
  [checkBiome, checkPieces, checkSpace, checkDoors, checkParts],
  [checkJoined, checkRoute, checkGraph, checkWalk, checkTiles, checkTerrain],
  [checkAreas, checkKeys, checkActors, checkObjectives, checkForces, checkWeather, checkPins],
  [checkResources, checkEnclosure, checkPlayer, checkTour],
  [checkSolids, checkProps, checkLights, checkFoliage, checkPrefabs, checkScatter],
];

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
  if (!passes(checkKit(plan, level))) return;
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
