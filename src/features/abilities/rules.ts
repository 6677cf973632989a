import { own } from '../../core/memo.ts';
import { type Actor, type Level, pickupsIn } from '../../model/level.ts';
import { derivePlan, type Plan } from '../../model/plan.ts';
import { stronger } from '../player/rules.ts';
import type { Player } from '../player/schema.ts';

export const abilityModuleKeys = { abilities: ['abilities'] };

export interface AbilityLevelKeys {
  /** For each ability, the pieces that the player cannot get into without it. */
  gated?: Record<string, number[]>;
}

export const giftsOf = (level: Level): Actor[] => pickupsIn(level).filter(({ gives }) => gives !== undefined);

/** The player is the abler the less they have of these. */
const LESS_IS_MORE = ['height', 'radius', 'crawl'];

/** The abler of two values of a key of `player`. */
export function ablerOf(key: string, was: unknown, is: unknown): unknown {
  if (is === undefined || key === '$at' || (key === 'fall' && was === undefined)) return was;
  if (was === undefined) return is;
  if (typeof is === 'number') return (LESS_IS_MORE.includes(key) ? Math.min : Math.max)(was as number, is);
  if (typeof is === 'boolean') return was || is;
  const [old, changes] = [was, is] as Record<string, unknown>[];
  // In an order of their own, so that the order of finding abilities does not show in the result.
  const keys = Object.keys({ ...old, ...changes }).sort();
  return Object.fromEntries(keys.map((inner) => [inner, ablerOf(inner, old[inner], changes[inner])]));
}

/** The recipe's player once they hold these abilities. Where two set one key, the abler value counts. */
export function playerWith({ player, abilities }: Plan, names: Iterable<string>): Player {
  let merged = ablerOf('', player, {});
  for (const name of names) merged = ablerOf('', merged, own(abilities, name));
  return merged as Player;
}

/** The plan of a player who holds these abilities for good. Gates must hold against one who is a little `stronger`. */
export function withAbilities(plan: Plan, names: Iterable<string>, bound?: 'stronger'): Plan {
  const stated = playerWith(plan, names);
  const player = bound ? stronger(stated) : stated;
  return derivePlan(plan, `player ${JSON.stringify(player)}`, () => ({ player, abilities: undefined }));
}

/** The plan of the player as they surely are once they have been in all of these pieces. */
export function planIn(plan: Plan, { gated }: Level, pieces: number[]): Plan {
  if (!gated) return plan;
  const held = Object.keys(gated).filter((name) => pieces.some((piece) => gated[name].includes(piece)));
  return withAbilities(plan, held);
}
