import { distance, type Vec } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Claim } from './claims.ts';
import { type Country, straightWalk } from './country.ts';
import type { Spot } from './spots.ts';

/** The summed walk to the nearest deposit of each basic resource. Infinity if it is not less than `most`. */
export function walkToBasics(country: Country, from: Vec, basics: Claim[][], most = Infinity): number {
  let total = 0;
  for (const claims of basics) total += country.nearest(from, claims, most - total)?.[1] ?? Infinity;
  return total;
}

/** The straight line is never longer than the walk, so only the most promising sockets are walked from. */
export function nearestStart(country: Country, sockets: Spot[], basics: Claim[][]): Spot {
  const boundOf = (from: Vec) =>
    sum(basics.map((claims) => claims.reduce((least, { at }) => Math.min(least, straightWalk(from, at)), Infinity)));
  const promising = sockets.map((socket) => ({ socket, bound: boundOf(socket.at) })).sort((a, b) => a.bound - b.bound);
  let [best, least] = [promising[0].socket, Infinity];
  for (const { socket, bound } of promising) {
    if (bound >= least) break;
    const walk = walkToBasics(country, socket.at, basics, least);
    if (walk < least) [best, least] = [socket, walk];
  }
  return best;
}

/** As many sockets as there are players, as far apart as is easily had, and at least `apart`. */
export function spreadStarts(
  sockets: Spot[],
  players: number,
  apart: number,
  ideal: number,
  random: Random,
): Spot[] | undefined {
  for (let tenths = 10; tenths >= 0; tenths--) {
    const gap = Math.max(apart + ((ideal - apart) * tenths) / 10, apart, 0.01);
    const starts: Spot[] = [];
    for (const socket of random.shuffle([...sockets])) {
      if (starts.every(({ at }) => distance(at, socket.at) >= gap) && starts.push(socket) === players) return starts;
    }
  }
  return undefined;
}

/** How many of the spots nearest to a start are considered for its own deposit. */
const HOME_SPOTS = 6;

/**
 * A spot for each start's own deposit of one resource, chosen so that their `walks` so far even out. Adds to `walks`.
 * A spot is offered only to the start that is nearest to it.
 */
export function homeSpots(country: Country, starts: Spot[], spots: Spot[], walks: number[]): Spot[] | undefined {
  const offers = starts.map((start, player) =>
    spots
      .filter(({ at }) =>
        starts.every((other) => other === start || straightWalk(other.at, at) > straightWalk(start.at, at)),
      )
      .sort((a, b) => straightWalk(start.at, a.at) - straightWalk(start.at, b.at))
      .slice(0, HOME_SPOTS)
      .map((spot) => ({ spot, walk: walks[player] + country.walk(start.at, spot.at) })),
  );
  if (offers.some((offer) => !offer.length)) return undefined;
  const aim = Math.max(...offers.map((offer) => Math.min(...offer.map(({ walk }) => walk))));
  return offers.map((offer, player) => {
    const [{ spot, walk }] = offer.sort((a, b) => Math.abs(a.walk - aim) - Math.abs(b.walk - aim));
    walks[player] = walk;
    return spot;
  });
}
