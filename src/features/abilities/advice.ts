import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Plan } from '../../model/plan.ts';
import { areasThat } from './region.ts';

export const adviseOnAbilities = (plan: Plan): Diagnostic[] =>
  Object.entries(plan.abilities ?? {}).flatMap(([name, ability]) => {
    if (areasThat(plan, 'gives', name).length || areasThat(plan, 'needs', name).length) return [];
    const help = `write \`gives: ${name}\` on a section, branch or loop of a route, or on a room of a graph`;
    return warning('unused-ability', `nothing gives \`${name}\``, at(ability, '', help));
  });
