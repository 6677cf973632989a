import type { Pose } from '../core/geometry.ts';
import type { ClearFloor } from '../model/shape.ts';

/** How far a body steps up or down from one sample of a floor to the next, in samples. A hair over, for steps of just that height. */
export const CLIMB = 2.1;

export const fixtureKey = (id: string, { at, turn }: Pose) => `${id} ${at} ${turn}`;

/** The heights at which a body can stand over a point. */
function heightsOver({ step, patches }: ClearFloor, at: readonly number[]): number[] {
  const x = Math.round(at[0] / step);
  const y = Math.round(at[1] / step);
  const heights = [];
  for (let i = 0; i < patches.length; i++) {
    const patch = patches[i];
    if (x >= patch[0] && x <= patch[2] && y >= patch[1] && y <= patch[3]) heights.push(patch[4]);
  }
  return heights;
}

/** The height of the floor at a point, if that is its usual one or near `z`. Undefined in a wall, on furniture or over a pit. */
export const footingAt = (floor: ClearFloor, at: readonly number[], z: number) =>
  heightsOver(floor, at).find((height) => height === floor.z || Math.abs(height - z) <= floor.step);
