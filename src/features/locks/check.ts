import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { memo, own } from '../../core/memo.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import type { GraphPlan } from '../../layouts/assemble/graph/network.ts';
import { type AssemblyPlan, isAssembled } from '../../layouts/assemble/kit.ts';
import type { RouteRules } from '../../layouts/assemble/schema.ts';
import { at, firstFaults, type Refusals } from '../../layouts/shared/faults.ts';
import { moduleOf } from '../../model/modules.ts';
import type { Located } from '../../model/origin.ts';
import { allows, piecesFor, type Plan, stemOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { scopesOf } from '../../model/scopes.ts';
import { capacityOf, describeMiss } from '../../space/spots/capacity.ts';
import { fetcherOf } from '../portals/rules.ts';
import type { graphLockChecks } from './check-graph.ts';
import { isLockCount, type LinkMarks, LOCK_LIMITS, markingRules, namedLocks } from './rules.ts';
import { keyRuleOf, numberedLock, pathLocks, usesKeysUp, writtenLocks } from './written.ts';

/** These come with the module `graph`, so that a game of routes does not ship them. */
const graphChecksOf = (plan: Plan) =>
  moduleOf<{ lockChecks?: typeof graphLockChecks }>(plan, plan.layout.kind).lockChecks;

/** At most how many links of the path could be locked, each with the areas that it may lead into. */
const lockable = memo((plan: AssemblyPlan): { into: string; most: number }[] => {
  const inGraph = graphChecksOf(plan)?.lockable(plan as GraphPlan);
  if (inGraph) return inGraph;
  const { sections } = plan.layout as RouteRules;
  const sizes = sections.map(({ id, pieces, length }) => ({ into: id, most: (pieces ?? length)?.[1] ?? 0 }));
  const first = sizes.find(({ most }) => most > 0);
  return sizes.map((size) => (size === first ? { ...size, most: size.most - 1 } : size));
});

export const roomForLocks = (plan: AssemblyPlan, into?: string[]) =>
  sum(lockable(plan).map((each) => ((into?.includes(each.into) ?? true) ? each.most : 0)));

function tooManyLocks(what: string, most: number, rule: Located, key: string): Diagnostic {
  const message = `${what}, and the path has at most ${counted(most, 'link')} for that which cannot be bypassed`;
  const help =
    'ask for fewer locks, or lengthen the path; a link cannot be locked if a loop goes round it, or no key can lie before it';
  return impossible('too-many-locks', message, at(rule, key, help));
}

/** A loop may lead back from a later section, but then it goes round every lock between. */
function comesTooLate({ sections }: RouteRules, areas: string[], into: string[] | undefined): boolean {
  const key = sections.findIndex(({ id }) => areas.includes(id));
  const door = sections.findLastIndex(({ id }) => into?.includes(id) ?? true);
  return key < 0 || key > door || (key === door && sections[key].pieces?.[1] === 1);
}

function* checkPathLocks(plan: AssemblyPlan): Refusals {
  const { layout } = plan;
  const named = pathLocks(plan).map(([name, rule]) => ({ name, rule, least: rule.count?.[0] ?? 1 }));
  const total = isLockCount(layout.locks) ? layout.locks[0] : sum(named.map(({ least }) => least));
  if (total && total > roomForLocks(plan))
    return yield tooManyLocks(`\`locks\` asks for ${grouped(total)}`, roomForLocks(plan), layout, 'locks');
  for (const { name, rule, least } of named) {
    const { into, key } = rule;
    if (into && least > roomForLocks(plan, into)) {
      const what = `\`${name}\` is to lock ${counted(least, 'link')} into ${listed(into, 'or')}`;
      yield tooManyLocks(what, roomForLocks(plan, into), rule, 'into');
    } else if (least && key?.in && layout.kind === 'route' && comesTooLate(layout, key.in, into)) {
      const message = `the key of \`${name}\` has nowhere to lie: ${listed(key.in)} cannot come before its lock`;
      yield impossible('no-place-for-key', message, at(key, 'in', 'let it lie in an earlier section'));
    }
  }
}

/** Some piece where the key may lie has a spot for it. */
function checkSpot(plan: AssemblyPlan, lock: string): Diagnostic | undefined {
  const rule = keyRuleOf(plan, lock);
  const { layout } = plan;
  const named = regionOf(plan).areas!.filter(
    ({ key }) => rule.in?.some((id) => key === id || key.startsWith(`${id}.`)) ?? true,
  );
  const open = named.filter(({ keyless }) => !keyless);
  if (named.length && !open.length) {
    const message = `the key of \`${lock}\` has nowhere to lie: all that could hold it has \`keys: false\``;
    return impossible('keys-barred', message, at(named[0].rule, 'keys', 'let it hold keys, or widen `in`'));
  }
  // The whole level's scope stands for its corridors, and for the rooms that a graph has still to grow.
  const scopes = rule.in ? open : scopesOf(stemOf(plan));
  const caps = typeof layout.unused === 'object' ? [{ use: layout.unused.cap }] : [];
  const takes = [...scopes.flatMap((scope) => scope.takes), ...caps];
  const pieces = piecesFor(plan, rule).filter((piece) => takes.some((selection) => allows(plan, selection, piece)));
  if (pieces.some((piece) => capacityOf(plan, piece, rule.needs))) return undefined;
  const { note, help } = describeMiss(plan, pieces, rule.needs);
  const written = [rule, rule.needs].find(({ $at }) => $at);
  const details = written ? at(written, '', help) : at(layout, layout.locks ? 'locks' : 'links', help);
  return impossible('no-place-for-key', `no piece has a spot for the key of \`${lock}\`: ${note}`, details);
}

/** The locks that links, branches and loops name. */
function* checkWritten(plan: AssemblyPlan): Refusals {
  for (const name of writtenLocks(plan)) {
    const rule = own(namedLocks(plan.layout), name);
    const key = rule?.count ? 'count' : rule?.into && 'into';
    const doors = usesKeysUp(plan, name) ? markingRules(regionOf(plan)).filter(({ lock }) => lock === name).length : 0;
    if (key) {
      const message = `a \`lock\` already says where \`${name}\` stands, so it can have no \`${key}\``;
      yield invalid('bad-lock', message, at(rule, key, `remove \`${key}\`, or that \`lock\``));
    } else if (doors > LOCK_LIMITS.doorsOfOne) {
      const message = `\`${name}\` uses up keys on ${doors} links, and may on ${LOCK_LIMITS.doorsOfOne}`;
      yield invalid('bad-lock', message, at(rule, '', 'share the links among several locks'));
    }
  }
}

/** `written` are the locks on links that are sure to be in the level. */
function* checkKeys(plan: AssemblyPlan, written: string[]): Refusals {
  const { locks } = plan.layout;
  const certain = new Set([
    ...written,
    ...pathLocks(plan).flatMap(([name, { count }]) => (count?.[0] === 0 ? [] : name)),
    ...(isLockCount(locks) && locks[0] ? [numberedLock(1)] : []),
  ]);
  yield* checkPathLocks(plan);
  // A key from behind a portal needs no spot here.
  for (const lock of certain) if (!fetcherOf(plan, lock)) yield checkSpot(plan, lock);
}

export function checkLocks(plan: Plan): Diagnostic[] {
  if (!isAssembled(plan)) return [];
  const onSides = scopesOf(plan).flatMap(({ certain, rule }) => (certain && (rule as LinkMarks)?.lock) || []);
  const checkRest = () => graphChecksOf(plan)?.check(plan as GraphPlan, checkKeys) ?? checkKeys(plan, onSides);
  return firstFaults(plan, [checkWritten, checkRest]);
}
