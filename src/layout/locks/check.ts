import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { memo, own } from '../../core/memo.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { type Located, placeOf } from '../../model/origin.ts';
import { allows, piecesFor, type Plan } from '../../model/plan.ts';
import { isLockCount, LOCK_LIMITS, namedLocks } from '../../model/rules/locks.ts';
import { scopesOf } from '../../model/scopes.ts';
import { capacityOf, describeMiss } from '../../space/spots/capacity.ts';
import { checkHiding, checkOneWay, roomsOf } from './check-graph.ts';
import { chokepointsOf, listsBy, soonest } from './maze.ts';
import { canLock, keyRuleOf, type LockPlan, numberedLock, pathLocks, writtenLocks } from './rules.ts';

/** At most how many links of the path could be locked, each with the areas that it may lead into. */
const lockable = memo(({ layout }: LockPlan): { into: string; most: number }[] => {
  if (layout.kind === 'route') {
    const sizes = layout.sections.map(({ id, pieces, length }) => ({ into: id, most: (pieces ?? length)?.[1] ?? 0 }));
    const first = sizes.find(({ most }) => most > 0);
    return sizes.map((size) => (size === first ? { ...size, most: size.most - 1 } : size));
  }
  const { ids, links, passages, start, goal } = roomsOf(layout)!;
  const exits = listsBy(ids.length, passages, 'from');
  const ways = soonest(exits, start);
  const path = [goal];
  for (let way; (way = ways.get(path.at(-1)!));) path.push(way.from);
  return chokepointsOf(exits, path.reverse())[0].flatMap(({ link, to, lock, secret }) => {
    const corridors = (links[link!].corridors ?? layout.corridors)?.pieces[1] ?? 0;
    return lock || secret
      ? []
      : [
          { into: ids[to], most: 1 },
          { into: '', most: corridors },
        ];
  });
});

export const roomForLocks = (plan: LockPlan, into?: string[]) =>
  sum(lockable(plan).map((each) => ((into?.includes(each.into) ?? true) ? each.most : 0)));

function checkCounts(plan: LockPlan): Diagnostic[] {
  const { layout } = plan;
  const named = pathLocks(plan).map(([name, rule]) => ({ name, rule, least: rule.count?.[0] ?? 1 }));
  const least = isLockCount(layout.locks) ? layout.locks[0] : sum(named.map((each) => each.least));
  const help = 'ask for fewer locks, or lengthen the path; a link that a loop goes round cannot be locked';
  const refuse = (what: string, most: number, rule: Located, key: string) =>
    impossible('too-many-locks', `${what}, and the path has at most ${counted(most, 'link')} for that which cannot be bypassed`, { ...placeOf(rule, key), help }); // prettier-ignore
  if (least && least > roomForLocks(plan))
    return [refuse(`\`locks\` asks for ${grouped(least)}`, roomForLocks(plan), layout, 'locks')];
  return named.flatMap(({ name, rule, least: wanted }) => {
    const { into } = rule;
    if (into && wanted > roomForLocks(plan, into))
      return refuse(
        `\`${name}\` is to lock ${counted(wanted, 'link')} into ${listed(into, 'or')}`,
        roomForLocks(plan, into),
        rule,
        'into',
      );
    const areas = rule.key?.in;
    if (layout.kind !== 'route' || !areas || !wanted) return [];
    // A loop may lead back from a later section, but then it goes round every lock between.
    const order = layout.sections.map(({ id }) => id);
    const [key, door] = [
      order.findIndex((id) => areas.includes(id)),
      order.findLastIndex((id) => into?.includes(id) ?? true),
    ];
    const tooLate = key > door || (key === door && layout.sections[key].pieces?.[1] === 1);
    const message = `the key of \`${name}\` has nowhere to lie: ${listed(areas)} cannot come before its lock`;
    return key < 0 || tooLate
      ? impossible('no-place-for-key', message, {
          ...placeOf(rule.key, 'in'),
          help: 'let it lie in an earlier section',
        })
      : [];
  });
}

/** Some piece where the key may lie has a spot for it. */
function checkSpot(plan: LockPlan, lock: string): Diagnostic[] {
  const rule = keyRuleOf(plan, lock);
  const { layout } = plan;
  const scopes = scopesOf(plan).filter(
    ({ key }) => rule.in?.some((id) => key === id || key.startsWith(`${id}.`)) ?? true,
  );
  const caps = typeof layout.unused === 'object' ? [{ use: layout.unused.cap }] : [];
  const takes = [...scopes.flatMap((scope) => scope.takes), ...caps];
  const pieces = piecesFor(plan, rule).filter((piece) => takes.some((selection) => allows(plan, selection, piece)));
  if (pieces.some((piece) => capacityOf(plan, piece, rule.needs))) return [];
  const { note, help } = describeMiss(plan, pieces, rule.needs);
  const place = rule.$at
    ? placeOf(rule)
    : rule.needs.$at
      ? placeOf(rule.needs)
      : placeOf(layout, layout.locks ? 'locks' : 'links');
  return [
    impossible('no-place-for-key', `no piece has a spot for the key of \`${lock}\`: ${note}`, { ...place, help }),
  ];
}

function checkWording(plan: LockPlan): Diagnostic[] {
  const { layout } = plan;
  return [...writtenLocks(plan)].flatMap((name) => {
    const rule = own(namedLocks(layout), name);
    const key = rule?.count ? 'count' : rule?.into && 'into';
    if (key)
      return invalid('bad-lock', `a link already says where \`${name}\` stands, so it can have no \`${key}\``, {
        ...placeOf(rule, key),
        help: `remove \`${key}\`, or the link's \`lock\``,
      });
    const doors = rule?.usedUp && layout.kind === 'graph' ? layout.links.filter(({ lock }) => lock === name).length : 0;
    if (doors <= LOCK_LIMITS.doorsOfOne) return [];
    return invalid('bad-lock', `\`${name}\` uses up keys on ${doors} links, and may on ${LOCK_LIMITS.doorsOfOne}`, {
      ...placeOf(rule),
      help: 'share the links among several locks',
    });
  });
}

export function checkLocks(plan: Plan): Diagnostic[] {
  if (!canLock(plan)) return [];
  const { layout } = plan;
  const marked = layout.kind === 'graph' && layout.links.some(({ lock, oneWay }) => lock || oneWay);
  if (!marked && !layout.locks) return [];
  const rooms = layout.kind === 'graph' ? roomsOf(layout) : undefined;
  if (layout.kind === 'graph' && !rooms) return [];
  const first = [...checkWording(plan), ...(rooms ? checkOneWay(rooms) : [])];
  if (first.length) return first;
  const certain = [
    ...(rooms?.links.flatMap(({ lock }) => lock ?? []) ?? []),
    ...pathLocks(plan).flatMap(([name, { count }]) => (count?.[0] === 0 ? [] : name)),
    ...(isLockCount(layout.locks) && layout.locks[0] ? [numberedLock(1)] : []),
  ];
  return [
    ...checkCounts(plan),
    ...[...new Set(certain)].flatMap((lock) => checkSpot(plan, lock)),
    ...(rooms ? checkHiding(plan, rooms) : []),
  ];
}
