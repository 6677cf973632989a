// What counting can tell of whether so many sites fit. `counts` go with the layout's `sites`.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { hypot, sum } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import { counted, grouped } from '../../core/words.ts';
import { at, namesOf, noteAt } from '../shared/faults.ts';
import { pinnedOf } from './pins.ts';
import type { SiteRule, TerrainRules } from './schema.ts';

const SLACK = 1e-9;

/** The least distance between the centres of two sites. */
export const leastApart = (a: SiteRule, b: SiteRule) =>
  Math.max(a.radius + b.radius, own(a.awayFrom, b.id) ?? 0, own(b.awayFrom, a.id) ?? 0);

/** An upper bound on how many discs of a radius lie inside the map with their centres `apart`. */
function capacity(size: Point, radius: number, apart: number): number {
  const [narrow, long] = size.map((side) => (side - 2 * radius) / apart).sort((a, b) => a - b);
  if (narrow < -SLACK) return 0;
  // Oler's inequality, for points in a convex shape.
  let most = Math.floor((2 * narrow * long) / Math.sqrt(3) + narrow + long + 1 + SLACK);
  // Cut into strips: in each, two centres are some way apart along it.
  for (let strips = Math.floor(narrow) + 1; strips <= narrow * 2 + 2; strips++) {
    const along = Math.sqrt(1 - (narrow * narrow) / (strips * strips));
    most = Math.min(most, strips * Math.floor(long / along + 1 + SLACK));
  }
  return most;
}

type Group = { rule: SiteRule; count: number };

const areaOf = ({ rule, count }: Group) => count * Math.PI * rule.radius * rule.radius;

function noRoom({ size }: TerrainRules, groups: Group[], reason: string): Diagnostic {
  const { rule } = groups.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a));
  const message = `a map of ${size.join('×')} has no room for ${namesOf(groups.map((group) => group.rule))}: ${reason}`;
  const help = `lower the \`count\` or \`radius\` of \`${rule.id}\`${rule.awayFrom ? ', or its `awayFrom`' : ''}, or raise the layout's \`size\``;
  const notes = groups.map(({ rule, count }) =>
    noteAt(rule, '', `${counted(count, 'site')} \`${rule.id}\` of radius ${rule.radius}`),
  );
  return impossible('no-room-for-sites', message, at(rule, 'count', help, notes));
}

function whyTooMany(rules: TerrainRules, groups: Group[]): Diagnostic | undefined {
  const { size } = rules;
  for (const group of groups) {
    const { rule, count } = group;
    const most = capacity(size, rule.radius, leastApart(rule, rule));
    if (count > most) return noRoom(rules, [group], most ? `at most ${most} fit` : 'one is wider than the map');
  }
  for (const { rule } of groups) {
    const large = groups.filter((other) => other.rule.radius >= rule.radius);
    const most = capacity(size, rule.radius, 2 * rule.radius);
    if (sum(large.map(({ count }) => count)) > most)
      return noRoom(rules, large, `at most ${most} discs of radius ${rule.radius} or more fit`);
    // No disc reaches into the corners.
    const [needed, there] = [sum(large.map(areaOf)), size[0] * size[1] - (4 - Math.PI) * rule.radius * rule.radius];
    if (needed > there * (1 + SLACK))
      return noRoom(
        rules,
        large,
        `they cover ${grouped(Math.round(needed))} square cells of ${grouped(Math.round(there))}`,
      );
  }
}

function whyTooFar(rules: TerrainRules, groups: Group[]): Diagnostic | undefined {
  for (const a of groups) {
    for (const b of groups) {
      const [least, both] = [leastApart(a.rule, b.rule), a.rule.radius + b.rule.radius];
      const most = hypot(rules.size[0] - both, rules.size[1] - both);
      if (a !== b && least > most + SLACK)
        return noRoom(rules, [a, b], `they must be ${least} apart, and can be ${Math.floor(most)}`);
    }
  }
}

function whyNeverNear({ sites }: TerrainRules, groups: Group[], others: number[]): Diagnostic | undefined {
  for (const { rule } of groups) {
    for (const [id, most] of Object.entries(rule.near ?? {})) {
      const other = sites.find((each, i) => each.id === id && others[i] > Number(each === rule));
      if (other && leastApart(rule, other) <= most) continue;
      const reason = other ? `they are at least ${leastApart(rule, other)} apart` : 'there is no other such site';
      const help = other ? 'raise `near`: it is measured from centre to centre' : `raise the \`count\` of \`${id}\``;
      const message = `\`${rule.id}\` cannot be within ${most} of \`${id}\`: ${reason}`;
      return impossible('never-near', message, at(rule, 'near', help));
    }
  }
}

/** Why there is no room for this many sites. `others` is how many of each there can be for a site to be near. */
export function whyNoRoom(rules: TerrainRules, counts: number[], others = mostSites(rules)): Diagnostic | undefined {
  const groups = rules.sites.map((rule, i) => ({ rule, count: counts[i] })).filter(({ count }) => count > 0);
  return whyTooMany(rules, groups) ?? whyTooFar(rules, groups) ?? whyNeverNear(rules, groups, others);
}

export const fewestSites = (rules: TerrainRules) =>
  rules.sites.map((rule) => Math.max(rule.count[0], pinnedOf(rules, rule).length));
export const mostSites = ({ sites }: TerrainRules) => sites.map(({ count }) => count[1]);
