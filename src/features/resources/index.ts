import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { counted, listed } from '../../core/words.ts';
import type { Players } from '../../layouts/tiles/schema.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import { piecesFor } from '../../model/plan.ts';
import { joiningOf, regionOf } from '../../model/region.ts';
import { rollAmounts } from './amounts.ts';
import { checkResources, mostDeposits, mostStarts } from './check.ts';
import { Claims } from './claims.ts';
import { Country, straightWalk, tablesOfCountry } from './country.ts';
import { countOwed, depositRange, playerCountOf, resourcesIn, START_TAG } from './rules.ts';
import type { Resource } from './schema.ts';
import { type DepositSpot, findSpots, spotsIn } from './spots.ts';
import { type Home, homesFor, nearestStart, spreadStarts, walkToBasics } from './starts.ts';

/** How often starts are chosen afresh on one layout when they are not equally well off. */
const SPREADS_TRIED = 24;

/** One resource in one level. */
interface Order {
  resource: string;
  rule: Resource;
  spots: DepositSpot[];
  least: number;
  count: number;
  random: Random;
}

/** Where things may go in one level: all of it is within walking reach of all the rest. */
interface Prospect {
  job: Job;
  level: Level;
  country?: Country;
  /** Those on which a player may start. */
  sockets: DepositSpot[];
  orders: Order[];
}

/** Whether a spot lies in the largest part of the country that has any of these spots. */
function inLargestOf(country: Country | undefined, spots: DepositSpot[]): (spot: DepositSpot) => boolean {
  if (!country) return () => true;
  const patchOf = ({ cell }: DepositSpot) => country.regionAt(...cell);
  const [largest] = [...new Set(spots.map(patchOf))].sort((a, b) => country.areaOf(b) - country.areaOf(a));
  return (spot) => largest > 0 && patchOf(spot) === largest;
}

function prospectOf(job: Job, level: Level): Prospect {
  const { plan, stream, attempt } = job;
  const country = joiningOf(plan) === 'edges' ? new Country(plan, level) : undefined;
  const found = new Map<string, DepositSpot[]>();
  const spotsFor = ({ on, radius }: Resource) =>
    entryOf(found, JSON.stringify([on, radius]), () => findSpots(plan, level, on, radius));
  const rules = resourcesIn(plan, level);
  const sockets = mostStarts(plan) ? findSpots(plan, level, [START_TAG]) : [];
  const isHome = inLargestOf(country, sockets.length ? sockets : rules.flatMap(([, rule]) => spotsFor(rule)));
  const orders = rules.map(([resource, rule]): Order => {
    const [least, most] = depositRange(plan, rule);
    const count = stream('resources', resource).roll([
      least,
      Math.max(least, Math.min(most, mostDeposits(plan, rule))),
    ]);
    const random = stream('resources', resource, attempt);
    return { resource, rule, least, count, random, spots: spotsFor(rule).filter(isHome) };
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
  suits: (spot: DepositSpot) => boolean,
): void {
  const tests = [(spot: DepositSpot) => !claims.isCrowded(spot) && suits(spot), suits, () => true];
  let left = count - claims.of(resource).length;
  for (const test of tests) {
    for (let dealt = 0; dealt < spots.length && left > 0; dealt++) {
      const other = dealt + random.below(spots.length - dealt);
      [spots[dealt], spots[other]] = [spots[other], spots[dealt]];
      if (claims.isTaken(spots[dealt]) || !test(spots[dealt])) continue;
      claims.add(spots[dealt], resource, rule);
      left--;
    }
  }
}

/** Every resource gets its fewest before any gets the rest. */
function takeAll(
  { job, orders }: Prospect,
  claims: Claims,
  suits: (order: Order, spot: DepositSpot) => boolean,
): Diagnostic | undefined {
  for (const key of ['least', 'count'] as const) {
    for (const order of orders) {
      take(claims, order, order[key], (spot) => suits(order, spot));
      const found = claims.of(order.resource).length;
      if (found >= countOwed(order[key], order.least, job.attempt)) continue;
      const message = `\`${order.resource}\` needs ${counted(order[key], 'deposit')}, and the layouts tried had free spots for ${listed(order.rule.on, 'or')} within walking reach for only ${found}`;
      return outOfBudget('no-spots', message, {
        ...placeOf(order.rule, 'deposits'),
        help: 'ask for fewer, add sockets, or give the pieces that have them a `min` or more weight',
      });
    }
  }
}

const basicsOf = ({ orders }: Prospect, claims: Claims) =>
  orders.filter(({ rule }) => rule.basic).map(({ resource }) => claims.of(resource));

function noStarts({ plan }: Job, message: string): Diagnostic {
  const help = `add sockets tagged \`${START_TAG}\` and spots for resources, enlarge the map, or ease \`players\``;
  return outOfBudget('no-starts', message, { ...placeOf(plan.layout, 'players'), help });
}

/** Deposits go anywhere, and the start goes to them. */
function settleAlone(prospect: Prospect): Claims | Diagnostic {
  const { job, level, country, sockets, orders } = prospect;
  const claims = new Claims(job.plan, level, country);
  const shortage = takeAll(prospect, claims, () => true);
  if (shortage) return shortage;
  if (sockets.length) {
    const basics = basicsOf(prospect, claims);
    const random = job.stream('resources', START_TAG, 0);
    level.start = (basics.length ? nearestStart(country!, sockets, basics) : random.pick(sockets)).at;
  } else if (mostStarts(job.plan) && (orders.length || regionOf(job.plan).players))
    return noStarts(job, `no layout had an open socket tagged \`${START_TAG}\``);
  return claims;
}

/** Gives each start a deposit of its own of every basic resource. Undefined if some start has no spot near. */
function claimHomes(
  { country, orders }: Prospect,
  claims: Claims,
  starts: DepositSpot[],
): Map<Order, Home[]> | undefined {
  const homes = new Map<Order, Home[]>();
  const walks = starts.map(() => 0);
  for (const order of orders.filter(({ rule }) => rule.basic)) {
    const free = order.spots.filter((spot) => !claims.isTaken(spot));
    const chosen = homesFor(country!, starts, free, walks);
    if (!chosen) return undefined;
    homes.set(order, chosen);
    for (const [player, { spot, walk }] of chosen.entries()) {
      claims.add(spot, order.resource, order.rule);
      walks[player] += walk;
    }
  }
  return homes;
}

/** The starts are spread first. Other deposits keep further from each than its own, where they can. */
function settleMany(prospect: Prospect, { count, apart, tolerance }: Players): Claims | Diagnostic {
  const { job, level, country, sockets } = prospect;
  const random = job.stream('resources', START_TAG, count, job.attempt);
  const room = Math.sqrt((level.size[0] * level.size[1]) / count);
  for (let tries = 0; tries < SPREADS_TRIED; tries++) {
    const starts = spreadStarts(sockets, count, apart ?? room / 2, room, random);
    const claims = new Claims(job.plan, level, country);
    const homes = starts && claimHomes(prospect, claims, starts);
    if (!homes) continue;
    const shortage = takeAll(prospect, claims, (order, { cell }) =>
      starts.every((start, player) => straightWalk(start.cell, cell) >= (homes.get(order)?.[player].walk ?? 0)),
    );
    if (shortage) return shortage;
    const walks = starts.map(({ cell }) => walkToBasics(country!, cell, basicsOf(prospect, claims)));
    if (walks.includes(Infinity) || Math.max(...walks) > Math.min(...walks) * (1 + tolerance)) continue;
    level.starts = starts.map(({ at }) => at);
    level.start = [...starts[0].at];
    return claims;
  }
  const message = `no layout had ${counted(count, 'start')} that lie apart and are equally near the basic resources`;
  return noStarts(job, message);
}

/** Places the deposits and, in a map of tiles, the starts. */
const stage: Stage = {
  name: 'resources',
  phase: 'landmarks',
  after: ['drawn'],
  check: checkResources,
  *tablesForCheck(plan) {
    for (const { on, radius } of Object.values(plan.resources ?? {}))
      for (const { shape } of piecesFor(plan, {})) yield spotsIn(shape, on, radius);
  },
  tablesForRun: (plan, level) => (joiningOf(plan) === 'edges' ? tablesOfCountry(plan, level) : []),
  *run(job, level) {
    const { plan, stream } = job;
    if (!plan.resources && !mostStarts(plan)) return;
    const prospect = prospectOf(job, level);
    if (job.isCold) yield { stage: 'resources', share: 0.5 };
    const players = playerCountOf(plan);
    const claims = players > 1 ? settleMany(prospect, regionOf(plan).players!) : settleAlone(prospect);
    if (!(claims instanceof Claims)) return claims;
    for (const { resource, rule } of prospect.orders) {
      const own = claims.of(resource);
      const amounts = rollAmounts(rule, own.length, rule.basic ? players : 0, stream('resources', resource, 'amounts'));
      own.forEach((claim, i) => (claim.amount = amounts[i]));
    }
    if (plan.resources) level.deposits = claims.deposits();
  },
};

export const resources = { stages: [stage] };
