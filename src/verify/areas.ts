import { mergeData } from '../model/data.ts';
import { regionOf } from '../model/region.ts';
import { scopeKeyOf, scopesOf } from '../model/scopes.ts';
import type { Area } from '../schema/area.ts';
import { agrees, fault, type Faults } from './check.ts';
import { type Scene, titleOf } from './scene.ts';

/** Each piece has the `mood` and `data` of its section, room or site. A cap or a part lies in the area of its holder. */
export function* checkAreas({ plan, level, all }: Scene): Faults {
  const rules = new Map<string | undefined, Area | undefined>(scopesOf(plan).map(({ key, rule }) => [key, rule]));
  for (const placed of all) {
    if (level.pieces[placed.index].inner) continue;
    const [{ role, source, area }, { mood, data, parent }] = [placed, level.pieces[placed.index]];
    const holder = role === 'cap' ? placed.ends[0]?.to : parent === undefined ? undefined : all[parent];
    const candidates: (Area | undefined)[] = holder
      ? (role === 'cap' || level.pieces[placed.index].map ? [{ data: undefined }] : holder.source.parts!).map(
          (rule) => ({ data: rule.data, mood: level.pieces[holder.index].mood }),
        )
      : [role === 'fill' ? regionOf(plan).fill : rules.get(scopeKeyOf(placed))];
    const fits = candidates.some(
      (rule) => agrees(mood, rule?.mood) && agrees(data, mergeData(source.data, rule?.data), true),
    );
    if (!fits || (holder && holder.area !== area))
      yield fault('wrong-area', `${titleOf(placed)} has not the \`area\`, \`mood\` or \`data\` that its rule gives`);
  }
}
