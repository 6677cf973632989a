// A drop is a door that shuts behind the player. With locks, they must not be able to take it and leave a key behind.
import { flood } from '../../core/flood.ts';
import { entryOf } from '../../core/memo.ts';
import type { Actor, Level, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { LevelSurvey } from '../movement/level-survey.ts';
import { backwards } from '../movement/survey.ts';
import { isPlace, type Tread } from '../movement/treads.ts';
import { type Fault, locate, type Reach } from '../reach.ts';
import { Inventory } from './inventory.ts';

/** Orders of spending used-up keys that are tried for one key. A layout with more is given up rather than trusted. */
const MOST_ORDERS = 256;

/** Where the player gets while these doors are shut. */
interface Tour {
  shut: Link[];
  ground: LevelSurvey;
  reached: Set<Tread>;
}

export const keysOf = ({ actors, links }: Level) =>
  actors.filter(({ opens }) => opens !== undefined && links.some(({ lock }) => lock === opens));

/** For each key, goes as far as is possible without it. From all those places, the key or the goal must be in reach. */
export function keyFault(plan: Plan, level: Level, reach: Reach): Fault | undefined {
  const start = level.start ?? reach.ground.pointOn(reach.start!);
  const goal = level.goal ?? reach.ground.pointOn(reach.goal!);
  const nameOf = (key: Actor) => `the key of \`${key.opens}\``;
  const lost = (key: Actor): Fault => ({
    code: 'key-out-of-reach',
    message: `the player cannot get to ${nameOf(key)}`,
    piece: key.in ?? 0,
  });
  const keys = keysOf(level);
  const unreached = keys.find(({ at }) => !reach.has(at));
  if (unreached) return lost(unreached);
  const locked = level.links.filter(({ lock }) => keys.some(({ opens }) => opens === lock));
  const tours = new Map<string, Tour>();

  function tour(shut: Link[]): Tour {
    return entryOf(tours, shut.map((link) => locked.indexOf(link)).join(), () => {
      const ground = new LevelSurvey(plan, level, reach.ground.blocked, shut);
      return { shut, ground, reached: flood([ground.survey.treadAt(start) ?? []].flat(), ground.survey.next) };
    });
  }

  /** What opening doors with the other keys in reach leads to. Which door a used-up key opens is the player's choice. */
  function onwardWithout(key: Actor, { shut, ground, reached }: Tour): Tour[] {
    const inventory = new Inventory(level);
    for (const other of keys)
      if (other !== key && reached.has(ground.survey.treadAt(other.at)!)) inventory.take(other.opens!);
    for (const link of locked) if (!shut.includes(link)) inventory.open(link);
    if (shut.some(inventory.isOpen)) return [tour(shut.filter((link) => !inventory.isOpen(link)))];
    const opening = shut.filter(inventory.canOpen);
    if (!opening.length) return [];
    const visited = flood([level.path[0]], (piece) =>
      level.links.flatMap((link) =>
        shut.includes(link) ? [] : link.from === piece ? link.to : link.to === piece ? link.from : [],
      ),
    );
    return opening
      .filter(({ from, to }) => visited.has(from) || visited.has(to))
      .map((link) => tour(shut.filter((other) => other !== link)));
  }

  function faultWithout(key: Actor, { ground, reached }: Tour): Fault | undefined {
    const [spot, end] = [key.at, goal].map((at) => ground.survey.treadAt(at)!);
    // The player may reach the goal and never need a key that is used up.
    if (!reached.has(spot) && !(new Inventory(level).usesUp(key.opens!) && reached.has(end))) return lost(key);
    const leading = backwards(reached, ground.survey.next)([spot, end]);
    const traps = [...reached].filter((tread) => isPlace(tread) && !leading.has(tread));
    if (!traps.length) return undefined;
    const { piece, where } = locate(ground, level, traps);
    return { code: 'trap', message: `the player can get stuck ${where} without ${nameOf(key)}`, piece };
  }

  for (const key of keys) {
    const tried = new Set([tour(locked)]);
    for (const each of tried) {
      const onward = onwardWithout(key, each);
      const fault = onward.length ? undefined : faultWithout(key, each);
      if (fault) return fault;
      for (const next of onward) tried.add(next);
      if (tried.size <= MOST_ORDERS) continue;
      return {
        code: 'trap',
        message: `${nameOf(key)} can be spent in too many orders to rule out a trap`,
        piece: key.in ?? 0,
      };
    }
  }
}
