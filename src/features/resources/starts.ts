import { distance, type Point } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Claim } from './claims.ts';
import { type Country, straightWalk } from './country.ts';
import type { DepositSpot } from './spots.ts';

/** The summed walk to the nearest deposit of each basic resource. Infinity if it is not less than `most`. */
export function walkToBasics(country: Country, from: Point, basics: Claim[][], most = Infinity): number {
  let total = 0;
  for (const claims of basics) total += country.walkToNearest(from, claims, most - total);
  return total;
}

/** The straight line is never longer than the walk, so only the most promising sockets are walked from. */
export function nearestStart(country: Country, sockets: DepositSpot[], basics: Claim[][]): DepositSpot {
  const boundOf = (from: Point) =>
    sum(
      basics.map((claims) => claims.reduce((least, { cell }) => Math.min(least, straightWalk(from, cell)), Infinity)),
    );
  const promising = sockets
    .map((socket) => ({ socket, bound: boundOf(socket.cell) }))
    .sort((a, b) => a.bound - b.bound);
  let [best, least] = [promising[0].socket, Infinity];
  for (const { socket, bound } of promising) {
    if (bound >= least) break;
    const walk = walkToBasics(country, socket.cell, basics, least);
    if (walk < least) [best, least] = [socket, walk];
  }
  return best;
}

/** As many sockets as there are players, as far apart as is easily had, and at least `apart`. */
export function spreadStarts(
  sockets: DepositSpot[],
  players: number,
  apart: number,
  ideal: number,
  random: Random,
): DepositSpot[] | undefined {
  for (let tenths = 10; tenths >= 0; tenths--) {
    const gap = Math.max(apart + ((ideal - apart) * tenths) / 10, apart, 0.01);
    const starts: DepositSpot[] = [];
    for (const socket of random.shuffle([...sockets])) {
      if (starts.every(({ at }) => distance(at, socket.at) >= gap) && starts.push(socket) === players) return starts;
    }
  }
  return undefined;
}

/** How many of the spots nearest to a start are considered for its own deposit. */
const HOME_SPOTS = 6;

/** The spot of a start's own deposit of one resource, and the walk to it. */
export interface Home {
  spot: DepositSpot;
  walk: number;
}

/** A home for each start, chosen so that their `walks` so far even out. A spot is offered only to its nearest start. */
export function homesFor(
  country: Country,
  starts: DepositSpot[],
  spots: DepositSpot[],
  walks: number[],
): Home[] | undefined {
  const offers = starts.map((start) =>
    spots
      .filter(({ cell }) =>
        starts.every((other) => other === start || straightWalk(other.cell, cell) > straightWalk(start.cell, cell)),
      )
      .sort((a, b) => straightWalk(start.cell, a.cell) - straightWalk(start.cell, b.cell))
      .slice(0, HOME_SPOTS)
      .map((spot) => ({ spot, walk: country.walk(start.cell, spot.cell) })),
  );
  if (offers.some((offer) => !offer.length)) return undefined;
  const aim = Math.max(...offers.map((offer, player) => walks[player] + Math.min(...offer.map(({ walk }) => walk))));
  return offers.map((offer, player) => {
    const missOf = ({ walk }: Home) => Math.abs(walks[player] + walk - aim);
    return offer.sort((a, b) => missOf(a) - missOf(b))[0];
  });
}
