import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { pausing, type Stepper } from '../../core/stepper.ts';
import { counted, listed } from '../../core/words.ts';
import { type AssemblyPlan, isAssembled } from '../../layouts/assemble/kit.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { regionOf } from '../../model/region.ts';
import { keyOfAbility } from '../../play/progress/inventory.ts';
import { mazeOf } from '../../play/progress/maze.ts';
import { linkPassages, listsBy, soonest } from '../../play/progress/passages.ts';
import { IN_HAND } from '../../play/progress/play-through.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { tablesOfRooms } from '../../space/spots/index.ts';
import { giftsOf } from '../abilities/rules.ts';
import { checkLocks } from './check.ts';
import { chokepointsOf } from './chokepoints.ts';
import { chooseLinks, wantedDoors } from './doors.ts';
import { hideKeys, type Hiding } from './hide.ts';
import { Caches, keyElsewhere } from './keys.ts';
import { type Nook, type Ways, waysOf } from './ways.ts';
import { keyedDoors, levelRulesOf } from './written.ts';

/** How many choices of links are tried in one layout. Past a few, a new layout is the better bet. */
const CHOICES_TRIED = 6;

/** For each key, its lock and the nooks where it is safe. Undefined if some key has none. */
function findNooks(
  plan: AssemblyPlan,
  level: Level,
  ways: Ways,
  caches: Caches,
  locked: Map<number, string>,
  random: Random,
) {
  const { path } = level;
  const passages = ways.passages.map((passage) =>
    locked.has(passage.link!) ? { ...passage, lock: locked.get(passage.link!) } : passage,
  );
  const maze = mazeOf(ways.places, passages, ways.start, ways.goals, levelRulesOf(plan, locked.values()));
  const nooksIn = new Map([[IN_HAND, ways.nooks.filter(({ piece }) => piece === path[0])]]);
  for (const nook of ways.nooks) entryOf(nooksIn, maze.zoneOf[nook.place], (): Nook[] => []).push(nook);
  // Each locked link from the side where the player meets it first, in the order met.
  const met = new Map<number, { lock: string; doorstep: number }>();
  for (const zone of soonest(maze.exits, [maze.start]).keys())
    for (const { link, lock } of maze.exits[zone]) if (lock) entryOf(met, link!, () => ({ lock, doorstep: zone }));
  if (met.size < locked.size) return undefined;
  const zoneOf = (home?: number) => maze.zoneOf[ways.nooks.find(({ piece }) => piece === home)!.place];
  const hidings = keyedDoors(plan, [...met.values()]).map(({ lock, doorstep }): Hiding => {
    const key = keyElsewhere(level, lock);
    return key ? { lock, zones: () => [zoneOf(key.in)] } : caches.hiding(maze, nooksIn, lock, doorstep, random);
  });
  const found = giftsOf(level).map(({ gives, in: home }) => ({ lock: keyOfAbility(gives!), zone: zoneOf(home) }));
  const keys = hideKeys(maze, hidings, found);
  return typeof keys === 'string' ? undefined : keys.map(({ lock, zone }) => ({ lock, nooks: nooksIn.get(zone)! }));
}

const LOCKING = { stage: 'locks', share: 0.5 };

function* lockUp(job: Job, plan: AssemblyPlan, level: Level): Stepper<Diagnostic | undefined> {
  const wanted = wantedDoors(job, plan);
  const written = new Map(level.links.flatMap(({ lock }, link) => (lock ? [[link, lock]] : [])));
  if (!wanted.length && !written.size) return undefined;
  if (job.isCold) yield* pausing('locks', tablesOfRooms(plan, level));
  const atLocks = (help: string) => at(plan.layout, plan.layout.locks ? 'locks' : 'links', help);
  const ground = groundOf(plan, level);
  const passages = linkPassages(level);
  const ways = waysOf(ground, passages);
  const caches = new Caches(ground, plan, passages);
  // A route's loop that leads back one way still goes round the links between its ends.
  const back = passages
    .filter(({ link }) => level.links[link!].oneWay && !regionOf(plan).links!.length)
    .map((passage) => ({ ...passage, from: passage.to, to: passage.from }));
  const [all, firstStep] = chokepointsOf(listsBy(level.pieces.length, [...passages, ...back], 'from'), level.path);
  const chokepoints = all.filter(({ link, secret }) => !secret && !written.has(link!));
  if (chokepoints.length < wanted.length) {
    const message = `the path has ${counted(chokepoints.length, 'link')} that cannot be bypassed, too few for ${counted(wanted.length, 'lock')}`;
    return outOfBudget(
      'locks-do-not-fit',
      message,
      atLocks('ask for fewer locks or fewer loops, or lengthen the path'),
    );
  }
  if (job.isCold) yield LOCKING;
  const earliest = caches.earliest(ways.nooks, firstStep);
  // The next layout may well be the same one, so it must not get the locks that have just failed.
  const random = job.stream('locks', 'places', ...(job.attempt ? [job.attempt] : []));
  for (let tried = 0; tried < (wanted.length ? CHOICES_TRIED : 1); tried++) {
    const added = chooseLinks(plan, level, chokepoints, wanted, earliest, random);
    if (job.isCold) yield LOCKING;
    const keys = added && findNooks(plan, level, ways, caches, new Map([...written, ...added]), random);
    if (!keys) continue;
    for (const [link, lock] of added) level.links[link].lock = lock;
    Object.assign(
      level,
      levelRulesOf(
        plan,
        keys.map(({ lock }) => lock),
      ),
    );
    let placed = 0;
    for (const { lock, nooks } of keys) {
      if (job.isCold) yield LOCKING;
      if (!(keyElsewhere(level, lock) ?? caches.place(nooks, lock, random))) break;
      placed++;
    }
    if (placed === keys.length) return undefined;
    break;
  }
  const names = new Set([...written.values(), ...wanted.flatMap(({ lock }) => lock ?? [])]);
  const message = `no safe place was found for the keys of ${names.size ? listed(names) : 'the locks'}`;
  return outOfBudget(
    'keys-do-not-fit',
    message,
    atLocks('let the keys lie in more rooms or pieces, or ease their `needs`'),
  );
}

const stage: Stage = {
  name: 'locks',
  phase: 'progress',
  check: checkLocks,
  run: (job, level) => (isAssembled(job.plan) ? lockUp(job, job.plan, level) : undefined),
};

export const locks = { stages: [stage] };
