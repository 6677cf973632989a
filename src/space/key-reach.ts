// A drop is a door that shuts behind the player. With locks, they must not be able to take it and leave a key behind.
import { entryOf } from '../core/memo.ts';
import type { Actor, Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { Ground } from './movement/ground.ts';
import { backwards, flood } from './movement/survey.ts';
import { isPlace } from './movement/treads.ts';
import { type Fault, locate, type Reach } from './reach.ts';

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
  // Which door a key that is used up opens is the player's choice. Those doors count as open here.
  const keys = keysOf(level).filter(({ opens }) => !level.usedUp?.includes(opens!));
  const unreached = keysOf(level).find(({ at }) => !reach.has(at));
  if (unreached) return lost(unreached);
  const tours = new Map<string, ReturnType<typeof tour>>();

  function tour(missing: Actor[]) {
    const ground = new Ground(
      plan,
      level,
      level.links.filter(({ lock }) => missing.some(({ opens }) => opens === lock)),
    );
    const reached = flood([ground.survey.treadAt(start) ?? []].flat(), ground.survey.next);
    return { ground, reached };
  }

  function furthestWithout(key: Actor, missing = keys): ReturnType<typeof tour> {
    const { ground, reached } = entryOf(tours, missing.map(({ id }) => id).join('\n'), () => tour(missing));
    const left = missing.filter((other) => other === key || !reached.has(ground.survey.treadAt(other.at)!));
    return left.length < missing.length ? furthestWithout(key, left) : { ground, reached };
  }

  for (const key of keys) {
    const { ground, reached } = furthestWithout(key);
    const [spot, end] = [key.at, goal].map((at) => ground.survey.treadAt(at)!);

    if (!reached.has(spot)) return lost(key);
    const leading = backwards(reached, ground.survey.next)([spot, end]);
    const traps = [...reached].filter((tread) => isPlace(tread) && !leading.has(tread));
    if (!traps.length) continue;
    const { piece, where } = locate(ground, level, traps);
    return { code: 'trap', message: `the player can get stuck ${where} without ${nameOf(key)}`, piece };
  }
}
