import { own } from '../../../core/memo.ts';
import { isLockCount } from '../../../features/locks/rules.ts';
import type { LayoutRules } from '../../../model/recipe.ts';

/** The ids of the areas in which a route or graph starts and ends. */
export function endAreasOf(layout: LayoutRules): (string | undefined)[] {
  if ('sections' in layout) return [layout.sections[0].id, layout.sections.at(-1)!.id];
  const rooms = 'rooms' in layout ? Object.keys(layout.rooms) : [];
  return 'rooms' in layout ? [layout.start ?? rooms[0], layout.goal ?? rooms.at(-1)] : [];
}

/** A route or graph in which this area gives one more ability. Any other layout stays as it is. */
export function withGift(layout: LayoutRules, area: string, name: string): LayoutRules {
  const giving = <Rule extends { gives?: string[] }>(rule: Rule) => ({ ...rule, gives: [...(rule.gives ?? []), name] });
  if ('sections' in layout)
    return { ...layout, sections: layout.sections.map((each) => (each.id === area ? giving(each) : each)) };
  if (!('rooms' in layout) || !own(layout.rooms, area)) return layout;
  return { ...layout, rooms: { ...layout.rooms, [area]: giving(layout.rooms[area]) } };
}

/** The key of a named lock then lies in these areas, or anywhere, whatever its rule said. */
export function withKeyIn(layout: LayoutRules, areas: string[] | undefined, name: string): LayoutRules {
  const locks = 'locks' in layout && layout.locks && !isLockCount(layout.locks) ? layout.locks : {};
  const rule = own(locks, name);
  return rule
    ? ({ ...layout, locks: { ...locks, [name]: { ...rule, key: { $at: rule.$at, in: areas } } } } as LayoutRules)
    : layout;
}
