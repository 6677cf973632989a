import { moduleOf } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import type { SPACES } from './modules.ts';
import type { Variant } from './variants.ts';

type Spaces = typeof SPACES;

/** This folder's share of one of a plan's modules. */
export const spaceOf = <Name extends keyof Spaces>(plan: Plan, name: Name) =>
  moduleOf<{ space: Spaces[Name]['space'] }>(plan, name).space;

/** Undefined for a recipe in which only walls and hazards bar the way. */
export const barriersIn = (plan: Plan) => plan.modules?.barriers && spaceOf(plan, 'barriers');

/** The variant as the player meets it. */
export const asMet = (plan: Plan, variant: Variant) => barriersIn(plan)?.withBarriers(plan, variant) ?? variant;
