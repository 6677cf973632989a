import { moduleOf } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import type * as Modules from './modules.ts';

type Space = Omit<typeof Modules, 'withSpace'>;

/** This folder's share of one of a plan's modules. */
export const spaceOf = <Name extends keyof Space>(plan: Plan, name: Name) =>
  moduleOf<{ space: Space[Name] }>(plan, name).space;
