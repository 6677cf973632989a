import type { Range } from '../../core/random.ts';
import type { Scope } from '../../model/scopes.ts';
import type { Area } from '../../schema/area.ts';
import type { Selection } from '../../schema/values.ts';

interface Chain extends Area {
  pieces?: Range;
  length?: Range;
  count?: Range;
  end?: string[];
  keys?: boolean;
  branches?: Chain[];
  loops?: Chain[];
}

/** The area of a row of pieces, then those of its branches and loops. `also` chooses some of its pieces in its stead. */
export function areasAlong(
  rule: Chain,
  kind: Scope['kind'],
  key: string,
  { title = `the ${kind} \`${key}\``, certain = true, keys = true, also = [] as Selection[] } = {},
): Scope[] {
  const takes = [rule, ...also, ...(rule.end ? [{ use: rule.end }] : [])];
  const most = (rule.pieces ?? rule.length)?.[1] ?? Infinity;
  const least = rule.pieces?.[0] ?? Math.min(1, rule.length?.[0] ?? 1);
  const keyless = !(rule.keys ?? keys);
  const own: Scope = { kind, key, title, certain, rule, spawn: rule.spawn, takes, most, least, keyless };
  if (!rule.branches && !rule.loops) return [own];
  const sides = (['branches', 'loops'] as const).flatMap((list) =>
    (rule[list] ?? []).flatMap((side, number) => {
      const kind = list === 'loops' ? 'loop' : 'branch';
      return areasAlong(side, kind, `${key}.${list}.${number}`, {
        title: `a ${kind} of ${title}`,
        keys: !keyless,
        certain: certain && side.count![0] > 0,
      });
    }),
  );
  return [own, ...sides];
}

/** The layout with its `bounds`, if it has any, cut down to others. */
export const boundedBy = <Rules extends { bounds?: number[] }>(layout: Rules, bounds: number[]): Rules => ({
  ...layout,
  bounds: (layout.bounds ?? bounds).map((side, axis) => Math.min(side, bounds[axis] ?? side)),
});
