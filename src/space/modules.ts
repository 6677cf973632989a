import { withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';

/** The plan with all of this folder's modules, for code outside generation that asks for spots or crossings. */
export const withSpace = (plan: Plan) => withModules(plan, {});
