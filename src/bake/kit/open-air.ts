import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import { sideFacing } from '../../core/sides.ts';
import { isLockCount, markingRules } from '../../features/locks/rules.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { strayGapsOf } from '../../space/shell.ts';

function barOf(plan: Plan): string | undefined {
  const { locks, patterns = {} } = regionOf(plan);
  const links = [...markingRules(regionOf(plan)), ...Object.values(patterns).flatMap((pattern) => pattern.links)];
  const count = !locks ? 0 : isLockCount(locks) ? locks[1] : Object.keys(locks).length;
  if (count || links.some(({ lock }) => lock !== undefined)) return 'a lock';
  return links.some(({ oneWay }) => oneWay) ? 'a one-way link' : undefined;
}

/** Nothing tells where a player who leaves a piece by the air comes down, so no door could be trusted to bar the way. */
export function checkOpenAir(plan: Plan): Diagnostic[] {
  const bar = plan.openAir && barOf(plan);
  if (!bar) return [];
  const piece = plan.pieces.find(
    ({ shape, max }) =>
      max !== 0 && shape.air && strayGapsOf(shape, true).some(({ facing }) => shape.air!.includes(sideFacing(facing))),
  );
  if (!piece) return [];
  const message = `\`openAir\` leaves \`${piece.id}\` open, so ${bar} could be walked round`;
  const help = 'remove `openAir`: an edge that is drawn with no wall keeps its look, and only gets collision';
  return [invalid('open-air-lock', message, { ...placeOf(plan, 'openAir'), help })];
}
