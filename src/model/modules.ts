import type { LayoutKind, Stage } from './job.ts';
import { derivePlan, type Plan } from './plan.ts';

/** Code that only some recipes need, so that a game can leave it out. It may hold more, for those who ask for it by name. */
export interface Module {
  layout?: LayoutKind;
  stages?: Stage[];
  /** For a rule that has no stage, since the layout keeps it. */
  check?: Stage['check'];
  /** See `space/modules.ts`. */
  space?: object;
}

export type Modules = Record<string, Module | undefined>;

/** The plan with these modules at hand. Shared code reaches them through it, since an import would ship them in every game. */
export const withModules = <P extends Plan>(plan: P, modules: Modules): P =>
  derivePlan(plan, `modules ${Object.keys(modules)}`, () => ({ modules }) as Partial<P>);

export function moduleOf<Wanted = Module>({ modules }: Plan, name: string): Wanted {
  if (modules?.[name]) return modules[name] as Wanted;
  throw new Error(`this plan was not given the module \`${name}\``);
}

/** What only sharpens a failure comes with the module `reasons`, which a game may leave out. */
export const reasonsOf = <Share>({ modules }: Plan) => modules?.reasons as Share | undefined;

export const layoutKindOf = (plan: Plan) => moduleOf(plan, plan.layout.kind).layout!;
