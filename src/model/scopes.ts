import { entryOf, memo } from '../core/memo.ts';
import type { Spawn } from '../features/spawn/schema.ts';
import type { Area } from '../schema/area.ts';
import type { Selection } from '../schema/values.ts';
import type { Level, Placement } from './level.ts';
import type { Plan } from './plan.ts';
import { regionOf } from './region.ts';

/** Something in a recipe that can have a `spawn`. */
export interface Scope {
  kind: 'level' | 'section' | 'branch' | 'loop' | 'room' | 'walk' | 'site';
  /** Its id, followed by the way to a branch or loop, as in `halls.branches.0`. */
  key: string;
  /** For messages. */
  title: string;
  /** As the recipe wrote it. The whole level has none. */
  rule?: Area;
  spawn?: Spawn;
  /** The pieces that it may hold, and at most how many. */
  takes: Selection[];
  most: number;
  /** The fewest pieces that it has when it is there, as far as its size tells. */
  least: number;
  /** No key may lie in it. */
  keyless?: boolean;
  /** Every level has one. */
  certain: boolean;
}

/** No id starts with a star. */
export const WHOLE_LEVEL = '*';

export const scopesOf = memo((plan: Plan): Scope[] => [
  {
    kind: 'level',
    key: WHOLE_LEVEL,
    title: 'the level',
    spawn: plan.spawn,
    takes: [{}],
    most: Infinity,
    least: 0,
    certain: true,
  },
  ...(regionOf(plan).areas ?? []),
]);

/** The key of the scope that a piece belongs to, besides the whole level. Caps, corridors and fill have none. */
export function scopeKeyOf({ role, area = 'walk', rule }: Placement): string | undefined {
  if (role === 'branch' || role === 'loop') return `${area}.${rule}`;
  return role === 'path' || role === 'room' || role === 'site' ? area : undefined;
}

/** By the key of a scope, the pieces of each time that it appears in a level: every chain and site has a list of its own. */
export function piecesByScope(plan: Plan, { pieces }: Level): Map<string, number[][]> {
  const { shutIn } = regionOf(plan);
  const whole: number[] = [];
  const lists = new Map<string, Map<number, number[]>>();
  pieces.forEach((placement, index) => {
    const { role, chain = -1 } = placement;
    if (role !== 'part' && role !== shutIn) whole.push(index);
    const key = scopeKeyOf(placement);
    if (key === undefined) return;
    const chains = entryOf(lists, key, () => new Map<number, number[]>());
    entryOf(chains, role === 'site' ? index : role === 'path' ? -1 : chain, () => []).push(index);
  });
  return new Map([...lists].map(([key, chains]) => [key, [...chains.values()]])).set(WHOLE_LEVEL, [whole]);
}

/** The id of a spawned actor names what asked for it, so that it stays the same while other rules change. */
export const spawnId = (actor: string, key: string, number: number | '') => `${actor}@${key}#${number}`;
