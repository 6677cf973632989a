import type { Vec } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { blocks } from '../../space/blockers.ts';
import type { LandWalking } from '../../play/land-reach.ts';

/** The samples round one, each beside the next. The even ones are at its sides. */
// prettier-ignore
const RING = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/** A blocker closes a whole sample of the nav grid, however wide. This claims that sample, if the way goes round it. */
export function sampleClaimer(plan: Plan, level: Level, { canStand, canStep }: LandWalking): (at: Vec) => boolean {
  const { columns, rows, spacing } = level.terrain!;
  const sampleAt = ([x, y]: Vec) => Math.round(y / spacing) * columns + Math.round(x / spacing);
  const closed = new Set(level.actors.filter(({ actor }) => blocks(plan, actor)).map(({ at }) => sampleAt(at)));
  const ends = [level.start, level.goal].map((end) => end && sampleAt(end));

  const ringOf = (sample: number) =>
    RING.map(([dx, dy]) => {
      const [x, y] = [(sample % columns) + dx, Math.floor(sample / columns) + dy];
      const next = y * columns + x;
      return x >= 0 && y >= 0 && x < columns && y < rows && canStand(next) ? next : -1;
    });
  const beside = (sample: number) =>
    ringOf(sample).filter((next, i) => i % 2 === 0 && next >= 0 && canStep(sample, next));

  /** Whether it is the last open sample beside some blocker. */
  const shutsIn = (sample: number) =>
    beside(sample).some(
      (other) => closed.has(other) && beside(other).every((next) => next === sample || closed.has(next)),
    );

  function hasWayRound(sample: number): boolean {
    const ring = ringOf(sample).map((next) => (closed.has(next) ? -1 : next));
    const leadsOn = (i: number) => ring[i] >= 0 && ring[(i + 1) % 8] >= 0 && canStep(ring[i], ring[(i + 1) % 8]);
    const sides = [0, 2, 4, 6].filter((i) => ring[i] >= 0 && canStep(sample, ring[i]));
    const leadsToNext = (side: number, nth: number) => {
      for (let i = side; i !== sides[(nth + 1) % sides.length]; i = (i + 1) % 8) if (!leadsOn(i)) return false;
      return true;
    };
    // A ring stays in one piece with one break in it.
    return sides.filter(leadsToNext).length >= sides.length - 1;
  }

  return (at) => {
    const sample = sampleAt(at);
    if (!closed.has(sample) && (ends.includes(sample) || !hasWayRound(sample) || shutsIn(sample))) return false;
    closed.add(sample);
    return true;
  };
}
