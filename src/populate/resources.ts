import { type Diagnostic, outOfBudget } from '../core/diagnostics.ts';
import { sum } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import type { Random } from '../core/random.ts';
import { counted, listed } from '../core/words.ts';
import type { Job, Stage } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import { placeOf } from '../model/origin.ts';
import type { Plan } from '../model/plan.ts';
import { depositRange, playersIn, resourcesIn } from '../model/resources.ts';
import { type Resource, START_TAG } from '../model/rules/resources.ts';
import type { Players, TilesRules } from '../model/rules/tiles.ts';
import { rollAmounts } from './deposits/amounts.ts';
import { checkResources, mostDeposits, mostSpots } from './deposits/check.ts';
import { Claims } from './deposits/claims.ts';
import { Country, straightWalk } from './deposits/country.ts';
import { findSpots, type Spot, spotsIn } from './deposits/spots.ts';
import { homeSpots, nearestStart, spreadStarts, walkToBasics } from './deposits/starts.ts';

/** After so many layouts have had too few spots for the numbers rolled, any number in range will do. */
const LAYOUTS_AT_FULL_COUNT = 6;

/** How often starts are chosen afresh on one layout when they are not equally well off. */
const SPREADS_TRIED = 24;

/** One resource in one level. */
interface Order {
  resource: string;
  rule: Resource;
  spots: Spot[];
  least: number;
  count: number;
  random: Random;
}

/** Where things may go: all of it is within walking reach of all the rest. */
interface Site {
  job: Job;
  level: Level;
  country?: Country;
  sockets: Spot[];
  orders: Order[];
}

const hasStarts = memo(
  (plan: Plan) =>
    plan.layout.kind === 'tiles' && mostSpots(plan, ({ shape }) => spotsIn(shape, [START_TAG]).length) > 0,
);

function surveyOf(job: Job, level: Level): Site {
  const { plan } = job;
  const country = plan.layout.kind === 'tiles' ? new Country(plan as Plan<TilesRules>, level) : undefined;
  const regionOf = ({ at }: Spot) => country?.regionAt(at[0], at[1]) ?? 1;
  const found = new Map<string, Spot[]>();
  const rules = resourcesIn(plan, level).map(([resource, rule]) => {
    return {
      resource,
      rule,
      spots: entryOf(found, JSON.stringify([rule.on, rule.radius]), () => findSpots(plan, level, rule.on, rule.radius)),
    };
  });
  const sockets = hasStarts(plan) ? findSpots(plan, level, [START_TAG]) : [];
  const regions = new Set((sockets.length ? sockets : [...found.values()].flat()).map(regionOf));
  const home = country ? [...regions].sort((a, b) => country.areaOf(b) - country.areaOf(a))[0] || -1 : 1;
  const isHome = (spot: Spot) => regionOf(spot) === home;
  const orders = rules.map(({ resource, rule, spots }) => {
    const [least, most] = depositRange(plan, rule);
    const count = job
      .stream('resources', resource)
      .roll([least, Math.max(least, Math.min(most, mostDeposits(plan, rule)))]);
    const random = job.stream('resources', resource, job.attempt);
    return { resource, rule, least, count, random, spots: spots.filter(isHome) };
  });
  // Whichever has the least choice goes first.
  orders.sort((a, b) => a.spots.length - b.spots.length);
  return { job, level, country, sockets: sockets.filter(isHome), orders };
}

/** Takes up to `count` free spots, where possible ones that suit and that no other deposit reaches. */
function take(
  claims: Claims,
  { resource, rule, spots, random }: Order,
  count: number,
  suits: (spot: Spot) => boolean,
): void {
  const tests = [(spot: Spot) => !claims.isCrowded(spot) && suits(spot), suits, () => true];
  let left = count - claims.of(resource).length;
  for (const test of tests) {
    for (let dealt = 0; dealt < spots.length && left > 0; dealt++) {
      const other = dealt + random.below(spots.length - dealt);
      [spots[dealt], spots[other]] = [spots[other], spots[dealt]];
      if (claims.isTaken(spots[dealt]) || !test(spots[dealt])) continue;
      claims.add({ ...spots[dealt], resource, rule, amount: 0 });
      left--;
    }
  }
}

/** Every resource gets its fewest before any gets the rest. */
function takeAll(
  { job, orders }: Site,
  claims: Claims,
  suits: (order: Order, spot: Spot) => boolean,
): Diagnostic | undefined {
  for (const key of ['least', 'count'] as const) {
    for (const order of orders) {
      take(claims, order, order[key], (spot) => suits(order, spot));
      const found = claims.of(order.resource).length;
      if (found >= (job.attempt < LAYOUTS_AT_FULL_COUNT ? order[key] : order.least)) continue;
      const message = `\`${order.resource}\` needs ${counted(order[key], 'deposit')}, and the layouts tried had free spots for ${listed(order.rule.on, 'or')} within walking reach for only ${found}`;
      return outOfBudget('no-spots', message, {
        ...placeOf(order.rule, 'deposits'),
        help: 'ask for fewer, add sockets, or give the pieces that have them a `min` or more weight',
      });
    }
  }
}

const basicsOf = ({ orders }: Site, claims: Claims) =>
  orders.filter(({ rule }) => rule.basic).map(({ resource }) => claims.of(resource));

function noStarts({ job: { plan } }: Site, message: string): Diagnostic {
  const help = `add sockets tagged \`${START_TAG}\` and spots for resources, enlarge the map, or ease \`players\``;
  return outOfBudget('no-starts', message, { ...placeOf(plan.layout, 'players'), help });
}

/** Deposits go anywhere, and the start goes to them. */
function settleAlone(site: Site): Claims | Diagnostic {
  const { job, level, country, sockets } = site;
  const claims = new Claims(job.plan, level, country);
  const shortage = takeAll(site, claims, () => true);
  if (shortage) return shortage;
  if (!sockets.length) {
    const isAsked = site.orders.length > 0 || (job.plan.layout as TilesRules).players;
    return hasStarts(job.plan) && isAsked
      ? noStarts(site, `no layout had an open socket tagged \`${START_TAG}\``)
      : claims;
  }
  const basics = basicsOf(site, claims);
  level.start = (
    basics.length ? nearestStart(country!, sockets, basics) : job.stream('resources', START_TAG, 0).pick(sockets)
  ).at;
  return claims;
}

/** The starts are spread first, and each gets a deposit of its own of every basic resource. */
function settleMany(site: Site, { count, apart, tolerance }: Players): Claims | Diagnostic {
  const { job, level, sockets, orders } = site;
  const country = site.country!;
  const random = job.stream('resources', START_TAG, count, job.attempt);
  const room = Math.sqrt((level.size[0] * level.size[1]) / count);
  for (let tries = 0; tries < SPREADS_TRIED; tries++) {
    const starts = spreadStarts(sockets, count, apart ?? room / 2, room, random);
    if (!starts) continue;
    const claims = new Claims(job.plan, level, country);
    const walks = starts.map(() => 0);
    const reach = new Map<Order, number[]>();
    for (const order of orders.filter(({ rule }) => rule.basic)) {
      const before = [...walks];
      for (const spot of homeSpots(
        country,
        starts,
        order.spots.filter((each) => !claims.isTaken(each)),
        walks,
      ) ?? [])
        claims.add({ ...spot, resource: order.resource, rule: order.rule, amount: 0 });
      reach.set(
        order,
        walks.map((walk, player) => walk - before[player]),
      );
    }
    if (basicsOf(site, claims).some((homes) => !homes.length)) continue;
    const shortage = takeAll(site, claims, (order, { at }) =>
      starts.every((start, i) => straightWalk(start.at, at) >= (reach.get(order)?.[i] ?? 0)),
    );
    if (shortage) return shortage;
    const totals = starts.map(({ at }) => walkToBasics(country, at, basicsOf(site, claims)));
    if (Math.max(...totals) > Math.min(...totals) * (1 + tolerance) || sum(totals) === Infinity) continue;
    level.starts = starts.map(({ at }) => at);
    level.start = [...starts[0].at];
    return claims;
  }
  return noStarts(
    site,
    `no layout had ${counted(count, 'start')} that lie apart and are equally near the basic resources`,
  );
}

/** Places the deposits and, in a map of tiles, the starts. */
export const resources: Stage = {
  name: 'resources',
  check: checkResources,
  run(job, level) {
    const { plan } = job;
    if (!plan.resources && !hasStarts(plan)) return;
    const site = surveyOf(job, level);
    const players = playersIn(plan);
    const claims = players > 1 ? settleMany(site, (plan.layout as TilesRules).players!) : settleAlone(site);
    if (!(claims instanceof Claims)) return claims;
    for (const { resource, rule } of site.orders) {
      const own = claims.of(resource);
      const amounts = rollAmounts(
        rule,
        own.length,
        rule.basic ? players : 0,
        job.stream('resources', resource, 'amounts'),
      );
      own.forEach((claim, i) => (claim.amount = amounts[i]));
    }
    if (plan.resources) level.deposits = claims.deposits();
  },
};
