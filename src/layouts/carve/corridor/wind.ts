import type { Random } from '../../../core/random.ts';
import type { Style } from '../rules.ts';
import {
  bendsOf,
  extend,
  legsOf,
  pathLength,
  type CorridorPath,
  sideOfLeg,
  STEP_X,
  STEP_Y,
  legLength,
} from './path.ts';

/** How far a stretch swings out, at most, in widths of the corridor. */
const SWING = 3;

/** A path with one stretch of it pushed sideways, unless the stretch that was drawn is too short. */
function swing(path: CorridorPath, width: number, random: Random): CorridorPath | undefined {
  const leg = random.below(legsOf(path));
  // It still leaves each door squarely, and stays a wall away from its own corners.
  const room = legLength(path, leg) - 2 * (width + 1);
  if (room <= width) return undefined;
  const span = random.roll([width + 1, Math.min(room, 3 * (width + 1))]);
  const start = width + 1 + random.below(room - span + 1);
  const side = sideOfLeg(path, leg);
  const out = random.roll([1, SWING * width]) * (random.chance(0.5) ? 1 : -1);
  const swung = path.slice(0, 2 * leg + 2);
  for (const [along, aside] of [
    [start, 0],
    [start, out],
    [start + span, out],
    [start + span, 0],
  ]) {
    const x = path[2 * leg] + along * STEP_X[side] + aside * STEP_Y[side];
    extend(swung, x, path[2 * leg + 1] + along * STEP_Y[side] + aside * STEP_X[side]);
  }
  return [...swung, ...path.slice(2 * leg + 2)];
}

/** Bends a corridor to and fro where `isClear` finds space: as its style allows if it is winding, else to its least length. */
export function wind(
  path: CorridorPath,
  width: number,
  style: Style,
  random: Random,
  isClear: (path: CorridorPath) => boolean,
): CorridorPath {
  const [least, most] = style.length;
  for (let tries = Math.max(least, pathLength(path, width)); tries > 0; tries--) {
    if (!style.winding && pathLength(path, width) >= least) break;
    const swung = swing(path, width, random);
    if (swung && pathLength(swung, width) <= most && bendsOf(swung) <= style.bends && isClear(swung)) path = swung;
  }
  return path;
}
