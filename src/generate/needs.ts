import { refuseInput } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { listed } from '../core/words.ts';
import { type Bundle, withNested } from '../model/bundle.ts';
import { bundlesOf, type Campaign } from '../model/campaign.ts';
import { possibleEntries } from '../model/choices.ts';
import { isWritten } from '../model/is-written.ts';
import { type Modules, withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import type { LayoutRules } from '../model/recipe.ts';
import { joinsByDoors } from '../model/region.ts';
import type * as All from '../registry/modules.ts';
import { moduleKeys } from '../registry/rules.ts';

export type AllModules = typeof All;
export type ModuleName = keyof AllModules;

const neededBy = memo((recipe: object): ModuleName[] => {
  const layouts = possibleEntries((recipe as { layout?: unknown }).layout) as LayoutRules[];
  const areWritten = (paths: string | ((recipe: object) => boolean)) =>
    typeof paths === 'function' ? paths(recipe) : paths.split('&').every((path) => isWritten(recipe, path.split('.')));
  // The player is followed only through doors, but rock bars cells in any layout.
  const needsPlayer = layouts.some((layout) => joinsByDoors({ layout })) || areWritten('pieces.shape.rock');
  const names = Object.keys(moduleKeys) as (keyof typeof moduleKeys)[];
  return names.filter((name) => moduleKeys[name].some(areWritten) && (name !== 'player' || needsPlayer));
});

/** A level behind a portal needs what one with portals does. */
const asBehind = memo((recipe: object) => ('portals' in recipe ? recipe : { portals: {}, ...recipe }));

const neededByWhole = (bundle: Bundle): ModuleName[] =>
  withNested(bundle).flatMap(({ recipe }) => neededBy('portals' in bundle.recipe ? asBehind(recipe) : recipe));

/** The names of the modules that some level of a bundle or campaign may need. */
export const modulesFor = (baked: Bundle | Campaign): ModuleName[] => [
  ...new Set(bundlesOf(baked).flatMap(neededByWhole)),
];

/** Gives each plan the modules that its bundle needs and no others but `reasons`, so that having more never changes a level. */
export const equipper = (given: Partial<AllModules>) =>
  memo((plan: Plan) => {
    const { recipe } = plan.bundle;
    const own = neededBy((plan.isBehind ?? plan.arrival) ? asBehind(recipe) : recipe);
    // Abilities may be brought from other levels.
    const needed: ModuleName[] = plan.abilities ? [...own, 'moves'] : own;
    const ofWhole = [...new Set([...needed, ...modulesFor(plan.bundle)])];
    const absent = ofWhole.filter((name) => !given[name]);
    if (absent.length) {
      const message = `\`${plan.bundle.name}\` needs ${listed(absent)}, which this generator was made without`;
      refuseInput('missing-module', message, `make it with \`createGenerator({ ${ofWhole.join(', ')} })\``);
    }
    const names: ModuleName[] = given.reasons ? [...needed, 'reasons'] : needed;
    return withModules(plan, Object.fromEntries(names.map((name) => [name, given[name]])) as Modules);
  });
