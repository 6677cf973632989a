import { flood } from '../../core/flood.ts';
import { entryOf, own } from '../../core/memo.ts';
import { counted, rangeText } from '../../core/words.ts';
import { type Actor, type Link, pickupsIn } from '../../model/level.ts';
import { allows } from '../../model/plan.ts';
import { type Region, regionOf } from '../../model/region.ts';
import { fault, type Faults, groupBy, isInRange, tooManyOrders } from '../../verify/check.ts';
import { playEveryOrder } from '../../verify/moves.ts';
import { leadsOn, type Placed, type Scene, titleOf } from '../../verify/scene.ts';
import { isForOthers } from '../portals/rules.ts';
import { isKeyless, isLockCount, KEY_ACTOR, markingRules, namedLocks } from './rules.ts';

const wrongLock = (message: string, rules: Region) => fault('wrong-lock', message, rules, 'locks');

/** The links without which the goal is out of reach. Each detour off the path is followed once. */
function unavoidable({ path }: Scene): Set<Link> {
  const steps = new Map(path.map((placed, step) => [placed, step]));
  const seen = new Set<Placed>();
  const found = new Set<Link>();
  let furthest = 0;
  for (const [step, placed] of path.entries()) {
    const onward = placed.ends.find((end) => end.to === path[step + 1] && leadsOn(end))?.link;
    flood([placed], ({ ends }) =>
      ends.filter(leadsOn).flatMap(({ link, to }) => {
        if (link === onward || seen.has(to)) return [];
        furthest = Math.max(furthest, steps.get(to) ?? 0);
        return steps.has(to) ? [] : (seen.add(to), [to]);
      }),
    );
    if (onward && furthest <= step) found.add(onward);
  }
  return found;
}

/** The locks that the layout's `locks` adds are as many as it says, where it says, and cannot be walked round. */
function* checkAdded(scene: Scene, rules: Region, doors: Map<string, Link[]>): Faults {
  const written = new Set(markingRules(rules).map(({ lock }) => lock));
  const named = namedLocks(rules);
  const added = [...new Set([...doors.keys(), ...Object.keys(named)])].filter((name) => !written.has(name));
  const numbered = added.filter((name) => !own(named, name)).flatMap((name) => doors.get(name)!);
  const count = isLockCount(rules.locks) ? rules.locks : ([0, 0] as const);
  if (!isInRange(numbered.length, count) || numbered.some(({ lock }) => doors.get(lock!)!.length > 1))
    yield wrongLock(
      `the path has ${counted(numbered.length, 'lock')}, not ${rangeText(count)} that each have a name`,
      rules,
    );
  if (!added.length) return;
  const cuts = unavoidable(scene);
  const steps = new Map(scene.level.path.map((index, step) => [index, step]));
  for (const name of added) {
    const [rule, links = []] = [own(named, name), doors.get(name)];
    if (rule && !isInRange(links.length, rule.count ?? [1, 1]))
      yield wrongLock(`\`${name}\` locks ${counted(links.length, 'link')}`, rules);
    if (links.some((link) => !cuts.has(link))) yield wrongLock(`the lock \`${name}\` can be bypassed`, rules);
    const behind = links.map(({ from, to }) => scene.all[steps.get(from)! > steps.get(to)! ? from : to]);
    if (rule?.into && behind.some(({ area }) => !rule.into!.includes(area!)))
      yield wrongLock(`the lock \`${name}\` does not lead where it should`, rules);
  }
}

/** Each lock has its keys, where they may lie. Then every order of moves is played. */
function* checkKeys(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const rules = regionOf(plan);
  const isOwn = (key: Actor) => !level.elsewhere?.includes(key);
  const hasDoor = ({ opens }: Actor) => level.links.some(({ lock }) => lock === opens);
  const keys = pickupsIn(level).filter(
    (key) => key.opens !== undefined && (isOwn(key) ? !isForOthers(level, key) : hasDoor(key)),
  );
  if (!rules.links) {
    if (keys.length || level.links.some((link) => link.lock !== undefined || link.oneWay || link.secret))
      yield fault('wrong-lock', `a \`${plan.layout.kind}\` layout has no locks, keys, or one-way or secret links`);
    return;
  }
  const doors = new Map<string, Link[]>();
  for (const link of level.links) if (link.lock !== undefined) entryOf(doors, link.lock, () => []).push(link);
  yield* checkAdded(scene, rules, doors);

  const named = namedLocks(rules);
  const usedUp = [...doors.keys()].filter((name) => own(named, name)?.usedUp).sort();
  if (JSON.stringify(usedUp) !== JSON.stringify(level.usedUp ?? []))
    yield wrongLock("the level's `usedUp` is wrong", rules);
  const counts = new Map([...doors.keys()].map((name) => [name, 0]));
  for (const key of keys) {
    counts.set(key.opens!, (counts.get(key.opens!) ?? 0) + 1);
    if (!isOwn(key)) continue;
    const rule = own(named, key.opens!)?.key ?? {};
    const home = all[key.in!]?.host;
    if (
      !home ||
      isKeyless(rules, level, home.index) ||
      key.actor !== (rule.actor ?? KEY_ACTOR) ||
      !allows(plan, rule, home.source) ||
      rule.in?.includes(home.area!) === false
    )
      return yield fault('wrong-key', `the key of \`${key.opens}\` is not what or where it should be`, rule);
  }
  for (const [name, count] of counts) {
    const wanted = usedUp.includes(name) ? doors.get(name)!.length : Number(doors.has(name));
    if (count !== wanted) return yield fault('wrong-key', `\`${name}\` has ${counted(count, 'key')}, not ${wanted}`);
  }
  if (!keys.length && !level.links.some((link) => link.oneWay)) return;

  const keysIn = groupBy(keys, (key) => all[key.in!].host);
  const [fully, openly] = [true, false].map((secrets) =>
    playEveryOrder<Placed>({
      start: scene.path[0],
      goals: scene.path.slice(-1),
      usedUp,
      keysAt: (placed) => keysIn.get(placed) ?? [],
      movesFrom: ({ ends }) =>
        ends
          .filter((end) => (secrets || !end.link.secret) && leadsOn(end))
          .map(({ link, to }) => ({ to, locked: link.lock === undefined ? [] : [link] })),
    }),
  );
  if (!fully || !openly) return yield tooManyOrders();
  const unseen = scene.laidOut.find((placed) => !fully.seen.has(placed));
  if (unseen) yield fault('out-of-reach', `${titleOf(unseen)} cannot be reached with the keys that can`);
  if (fully.stranded) yield fault('stranded', `the player can get stuck in ${titleOf(fully.stranded[0])}`);
  for (const key of unseen ? [] : keys)
    if (!openly.seen.has(all[key.in!].host))
      yield fault('wrong-key', `the key of \`${key.opens}\` lies behind a secret door`);
}

export const lockVerifier = { contents: [checkKeys] };
