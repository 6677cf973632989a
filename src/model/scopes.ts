import { entryOf, memo } from '../core/memo.ts';
import type { Range } from '../core/random.ts';
import type { Spawn } from '../features/spawn/schema.ts';
import type { Chain } from '../layouts/assemble/schema.ts';
import type { Selection } from '../schema/values.ts';
import type { Level, Placement } from './level.ts';
import type { Plan } from './plan.ts';

/** Something in a recipe that can have a `spawn`. */
export interface Scope {
  kind: 'level' | 'section' | 'branch' | 'loop' | 'room' | 'walk' | 'site';
  /** Its id, followed by the way to a branch or loop, as in `halls.branches.0`. */
  key: string;
  /** For messages. */
  title: string;
  spawn?: Spawn;
  /** The pieces that it may hold, and at most how many. */
  takes: Selection[];
  most: number;
  /** Every level has one. */
  certain: boolean;
}

type SideChain = Pick<Chain, 'use' | 'except' | 'spawn' | 'pieces' | 'length'> & {
  count?: Range;
  end?: string[];
  branches?: SideChain[];
  loops?: SideChain[];
};

function chainScopes(
  rule: SideChain,
  scope: Pick<Scope, 'kind' | 'key' | 'title' | 'certain'>,
  also: Selection[] = [],
): Scope[] {
  const takes = [rule, ...also, ...(rule.end ? [{ use: rule.end }] : [])];
  const most = (rule.pieces ?? rule.length)?.[1] ?? Infinity;
  const sides = (['branches', 'loops'] as const).flatMap((list) =>
    (rule[list] ?? []).flatMap((side, number) => {
      const kind = list === 'loops' ? 'loop' : 'branch';
      const certain = scope.certain && side.count![0] > 0;
      return chainScopes(side, {
        kind,
        key: `${scope.key}.${list}.${number}`,
        title: `a ${kind} of ${scope.title}`,
        certain,
      });
    }),
  );
  return [{ ...scope, spawn: rule.spawn, takes, most }, ...sides];
}

function layoutScopes({ layout }: Plan): Scope[] {
  const named = (kind: Scope['kind'], key: string) => ({ kind, key, title: `the ${kind} \`${key}\``, certain: true });
  switch (layout.kind) {
    case 'route':
      return layout.sections.flatMap((section) => chainScopes(section, named('section', section.id)));
    case 'graph':
      return Object.entries(layout.rooms).flatMap(([id, room]) =>
        chainScopes({ ...room, pieces: [1, 1] }, named('room', id)),
      );
    case 'walk': {
      const ends = [layout.start, layout.goal].flatMap((use) => (use ? { use } : []));
      return chainScopes(layout, { ...named('walk', 'walk'), title: 'the walk' }, ends);
    }
    case 'terrain':
      return layout.sites.map((site) => ({
        ...named('site', site.id),
        spawn: site.spawn,
        takes: site.use ? [site] : [],
        most: 1,
        certain: site.count[0] > 0,
      }));
    default:
      return [];
  }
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
    certain: true,
  },
  ...layoutScopes(plan),
]);

/** The key of the scope that a piece belongs to, besides the whole level. Caps, corridors and fill have none. */
export function scopeKeyOf({ role, area = 'walk', rule }: Placement): string | undefined {
  if (role === 'branch' || role === 'loop') return `${area}.${rule}`;
  return role === 'path' || role === 'room' || role === 'site' ? area : undefined;
}

/** By the key of a scope, the pieces of each time that it appears in a level: every chain and site has a list of its own. */
export function piecesByScope({ layout }: Plan, { pieces }: Level): Map<string, number[][]> {
  const whole: number[] = [];
  const lists = new Map<string, Map<number, number[]>>();
  pieces.forEach((placement, index) => {
    const { role, chain = -1 } = placement;
    // Nothing leads into the fill around a walk.
    if (role !== 'part' && !(role === 'fill' && layout.kind === 'walk')) whole.push(index);
    const key = scopeKeyOf(placement);
    if (key === undefined) return;
    const chains = entryOf(lists, key, () => new Map<number, number[]>());
    entryOf(chains, role === 'site' ? index : role === 'path' ? -1 : chain, () => []).push(index);
  });
  return new Map([...lists].map(([key, chains]) => [key, [...chains.values()]])).set(WHOLE_LEVEL, [whole]);
}

/** The id of a spawned actor names what asked for it, so that it stays the same while other rules change. */
export const spawnId = (actor: string, key: string, number: number | '') => `${actor}@${key}#${number}`;
