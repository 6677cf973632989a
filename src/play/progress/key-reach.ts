// A drop is a door that shuts behind the player. With locks, they must not be able to take it and leave a key behind.
import { flood } from '../../core/flood.ts';
import type { Stepper } from '../../core/stepper.ts';
import { type Actor, type Level, type Link, pickupsIn } from '../../model/level.ts';
import type { Fault } from '../reach.ts';
import { Inventory } from './inventory.ts';
import { hasOneWays } from './one-way.ts';
import type { Roaming } from './roaming.ts';

/** Orders of spending used-up keys that are tried for one key. A layout with more is given up rather than trusted. */
const MOST_ORDERS = 256;

/** Where the player gets while these doors are shut. */
interface Tour {
  shut: Link[];
  roaming: Roaming;
}

export const keysOf = (level: Level) =>
  pickupsIn(level).filter(({ opens }) => opens !== undefined && level.links.some(({ lock }) => lock === opens));

/** For each key, goes as far as is possible without it. From all those places, the key or the goal must be in reach. */
export function* keyFault(
  level: Level,
  roam: (shut: Link[], isTwoWay: boolean) => Stepper<Roaming>,
): Stepper<Fault | undefined> {
  const nameOf = (key: Actor) => `the key of \`${key.opens}\``;
  const lost = (key: Actor): Fault => ({
    code: 'key-out-of-reach',
    message: `the player cannot get to ${nameOf(key)}`,
    piece: key.in ?? 0,
  });
  const keys = keysOf(level);
  const locked = level.links.filter(({ lock }) => keys.some(({ opens }) => opens === lock));
  const tours = new Map<string, Tour>();

  function* tour(shut: Link[], key?: Actor): Stepper<Tour> {
    // A key in the first piece counts as taken before any one-way link is.
    const isTwoWay = key?.in === level.path[0] && hasOneWays(level);
    const name = `${isTwoWay} ${shut.map((link) => locked.indexOf(link))}`;
    if (!tours.has(name)) tours.set(name, { shut, roaming: yield* roam(shut, isTwoWay) });
    return tours.get(name)!;
  }
  const unlocked = keys.length ? yield* tour([]) : undefined;
  const unreached = keys.find(({ at }) => !unlocked!.roaming.treadsAt(at).length);
  if (unreached) return lost(unreached);

  /** The doors that stay shut once the other keys in reach are used. Which door a used-up key opens is the player's choice. */
  function onwardWithout(key: Actor, { shut, roaming }: Tour): Link[][] {
    const inventory = new Inventory(level);
    for (const other of keys) if (other !== key && roaming.treadsAt(other.at).length) inventory.pickUp(other);
    for (const link of locked) if (!shut.includes(link)) inventory.open(link);
    if (shut.some(inventory.isOpen)) return [shut.filter((link) => !inventory.isOpen(link))];
    const opening = shut.filter(inventory.canOpen);
    if (!opening.length) return [];
    const visited = flood([level.path[0]], (piece) =>
      level.links.flatMap((link) =>
        shut.includes(link) ? [] : link.from === piece ? link.to : link.to === piece && !link.oneWay ? link.from : [],
      ),
    );
    return opening
      .filter(({ from, to }) => visited.has(from) || visited.has(to))
      .map((link) => shut.filter((other) => other !== link));
  }

  function faultWithout(key: Actor, { roaming }: Tour): Fault | undefined {
    const [spots, ends] = [key.at, level.goal!].map((at) => roaming.treadsAt(at));
    // The player may reach the goal and never need a key that is used up.
    if (!spots.length && !(new Inventory(level).usesUp(key.opens!) && ends.length)) return lost(key);
    return roaming.trapFault(level, [...spots, ...ends], ` without ${nameOf(key)}`);
  }

  for (const key of keys) {
    const tried = new Set([yield* tour(locked, key)]);
    for (const each of tried) {
      const onward = onwardWithout(key, each);
      const fault = onward.length ? undefined : faultWithout(key, each);
      if (fault) return fault;
      for (const shut of onward) tried.add(yield* tour(shut, key));
      if (tried.size <= MOST_ORDERS) continue;
      return {
        code: 'trap',
        message: `${nameOf(key)} can be spent in too many orders to rule out a trap`,
        piece: key.in ?? 0,
      };
    }
  }
}
