import { entryOf } from '../../core/memo.ts';
import type { Random, Range } from '../../core/random.ts';
import type { AssemblyPlan } from '../../layouts/assemble/kit.ts';
import type { Job } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { rollCount } from '../../model/patience.ts';
import { roomForLocks } from './check.ts';
import type { Chokepoint } from './chokepoints.ts';
import { isLockCount } from './rules.ts';
import { numberedLock, pathLocks, writtenLocks } from './written.ts';

/** A door to lock. Those of a plain count get their names once their order along the path is known. */
export interface Wanted {
  lock?: string;
  into?: string[];
}

/** Counts are rolled from streams of their own, so that every layout that is tried gets the same. */
export function wantedDoors(job: Job, plan: AssemblyPlan): Wanted[] {
  const roll = (count: Range, name: string, into?: string[]) => ({
    length: rollCount(job.stream('locks', 'count', name), count, roomForLocks(plan, into), job.attempt),
  });
  const { locks } = plan.layout;
  const named = pathLocks(plan).flatMap(([lock, { count = [1, 1] as const, into }]) =>
    Array.from(roll(count, lock, into), () => ({ lock, into })),
  );
  return isLockCount(locks) ? [...named, ...Array.from(roll(locks, ''), () => ({}))] : named;
}

/**
 * Chooses a link for each door, one in each equal stretch of those that can be locked. `earliest` gives the first step
 * of the path at which a lock's key can have been found: off the path, and anywhere. Undefined if they do not all fit.
 */
export function chooseLinks(
  plan: AssemblyPlan,
  { pieces }: Level,
  chokepoints: Chokepoint[],
  wanted: Wanted[],
  earliest: (lock: string) => [offPath: number, anywhere: number],
  random: Random,
): Map<number, string> | undefined {
  const chosen = new Map<Chokepoint, string | undefined>();
  const free = random.shuffle(wanted.filter(({ into }) => !into));
  const lists = new Map<string, Chokepoint[]>();
  for (const door of [...random.shuffle(wanted.filter(({ into }) => into)), ...free]) {
    const nth = free.indexOf(door);
    const [offPath, anywhere] = earliest(door.lock ?? numberedLock(1));
    const from = (first: number) =>
      entryOf(lists, `${first} ${door.into}`, () =>
        chokepoints.filter(({ step, to }) => step >= first && (door.into?.includes(pieces[to].area!) ?? true)),
      );
    const isEnough = (list: Chokepoint[]) =>
      list.length >= (nth < 0 ? 1 : free.length) && list.some((link) => !chosen.has(link));
    // A lock on the very first link would have its key under the player's feet.
    const links = [offPath, Math.max(1, anywhere)].map(from).find(isEnough) ?? from(anywhere);
    const at = Math.floor((nth < 0 ? random.float() : (nth + random.float()) / free.length) * links.length);
    const link =
      links.find((each, index) => index >= at && !chosen.has(each)) ?? links.findLast((each) => !chosen.has(each));
    if (!link) return undefined;
    chosen.set(link, door.lock);
  }
  let number = 0;
  const nextName = (): string => (writtenLocks(plan).has(numberedLock(++number)) ? nextName() : numberedLock(number));
  return new Map(
    [...chosen].sort(([a], [b]) => a.step - b.step).map(([{ link }, lock]) => [link!, lock ?? nextName()]),
  );
}
