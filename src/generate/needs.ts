import { refuseInput } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { listed } from '../core/words.ts';
import { type Bundle, withNested } from '../model/bundle.ts';
import { bundlesOf, type Campaign } from '../model/campaign.ts';
import { possibleEntries } from '../model/choices.ts';
import { type Modules, withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import type { LayoutRules } from '../model/recipe.ts';
import { joinsByDoors } from '../model/region.ts';
import type * as All from '../registry/modules.ts';
import { moduleKeys } from '../registry/rules.ts';

export type AllModules = typeof All;
export type ModuleName = keyof AllModules;

const isMapping = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** These hold the game's own words, or a drawing. */
const NO_RULES = ['$at', 'data', 'mood', 'shape'];

/**
 * Whether a key is written, whatever options and seeds make of it. A path passes through lists and choices. In it, `*`
 * is each name of a record, `**` any depth, and `key=value` a key with that value. `&` joins paths that must all be written.
 */
export function isWritten(node: unknown, [step, ...rest]: string[]): boolean {
  if (step === undefined) return node !== undefined;
  const [key, value] = step.split('=');
  return possibleEntries(node).some((entry) => {
    if (!isMapping(entry)) return false;
    if (value) return possibleEntries(entry[key]).some((each) => String(each) === value);
    if (key === '*') return Object.values(entry).some((inner) => isWritten(inner, rest));
    if (key !== '**') return isWritten(entry[key], rest);
    // Only a mapping with `$at` has fixed keys. In any other they are names, such as an actor's.
    const isRule = '$at' in entry;
    const inner = Object.keys(entry).filter((name) => !isRule || !NO_RULES.includes(name));
    return (isRule && isWritten(entry, rest)) || inner.some((name) => isWritten(entry[name], [step, ...rest]));
  });
}

const neededBy = memo(({ recipe }: Bundle): ModuleName[] => {
  const layouts = possibleEntries((recipe as { layout?: unknown }).layout) as LayoutRules[];
  const areWritten = (paths: string) => paths.split('&').every((path) => isWritten(recipe, path.split('.')));
  // The player is followed only through doors, but rock bars cells in any layout.
  const needsPlayer = layouts.some((layout) => joinsByDoors({ layout })) || areWritten('pieces.shape.rock');
  const names = Object.keys(moduleKeys) as (keyof typeof moduleKeys)[];
  return names.filter((name) => moduleKeys[name].some(areWritten) && (name !== 'player' || needsPlayer));
});

/** The names of the modules that some level of a bundle or campaign may need. */
export const modulesFor = (baked: Bundle | Campaign): ModuleName[] => [
  ...new Set(bundlesOf(baked).flatMap(withNested).flatMap(neededBy)),
];

/** Gives each plan the modules that its bundle needs and no others but `reasons`, so that having more never changes a level. */
export const equipper = (given: Partial<AllModules>) =>
  memo((plan: Plan) => {
    const forEntrance: ModuleName[] = plan.isBehind ? ['portals'] : [];
    const needed = [...new Set([...neededBy(plan.bundle), ...forEntrance])];
    const ofWhole = [...new Set([...modulesFor(plan.bundle), ...forEntrance])];
    const absent = ofWhole.filter((name) => !given[name]);
    if (absent.length) {
      const message = `\`${plan.bundle.name}\` needs ${listed(absent)}, which this generator was made without`;
      refuseInput('missing-module', message, `make it with \`createGenerator({ ${ofWhole.join(', ')} })\``);
    }
    const names: ModuleName[] = given.reasons ? [...needed, 'reasons'] : needed;
    return withModules(plan, Object.fromEntries(names.map((name) => [name, given[name]])) as Modules);
  });
