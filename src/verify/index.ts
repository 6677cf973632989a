// UNBUILT
import type { Diagnostic } from '../core/diagnostics.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { checkParts } from './parts.ts';
import { checkPlayer } from './player.ts';
import { checkResources } from './resources.ts';
import { checkTerrain } from './terrain.ts';
import { checkTiles } from './tiles.ts';
import { checkWalk } from './walk.ts';

const CHECKS = [checkWalk, checkParts, checkTiles, checkResources, checkTerrain, checkPlayer];

export function verify(bundle: Bundle, level: Level): Diagnostic[] {
  const plan = planFor(bundle, level);
  return CHECKS.flatMap((check) => check(plan, level));
}
