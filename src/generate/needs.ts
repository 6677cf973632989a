import { invalid, LevelError } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { listed } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { possibleEntries } from '../model/choices.ts';
import { type Modules, withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import type { LayoutRules } from '../model/recipe.ts';
import type * as All from './modules.ts';

export type AllModules = typeof All;
export type ModuleName = keyof AllModules;

/** A module is needed if one of its keys stands anywhere in the recipe, whatever options and seeds make of it. */
const KEYS: Record<Exclude<ModuleName, 'reasons'>, string[]> = {
  route: ['kind: route'],
  graph: ['kind: graph'],
  walk: ['kind: walk'],
  tiles: ['kind: tiles'],
  terrain: ['kind: terrain', 'scatter'],
  biomes: ['biomes'],
  boxes: ['boxes'],
  creatures: ['creatures'],
  foliage: ['foliage'],
  lights: ['lights'],
  locks: ['locks', 'lock', 'oneWay'],
  missions: ['objectives', 'factions', 'spawners', 'garrison'],
  parts: ['parts'],
  player: ['player', 'rock'],
  prefabs: ['prefabs'],
  props: ['props'],
  resources: ['resources', 'kind: tiles'],
  spawn: ['spawn'],
  surfaces: ['view: side', 'surface'],
  weather: ['weather', 'skies', 'climate'],
};

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function addKeys(node: object, keys: Set<string>): Set<string> {
  if (Array.isArray(node)) {
    for (const item of node) if (isObject(item)) addKeys(item, keys);
    return keys;
  }
  for (const [key, value] of Object.entries(node)) {
    if (value !== undefined) keys.add(key);
    if (isObject(value)) addKeys(value, keys);
  }
  return keys;
}

/** The names of the modules that some level of a bundle may need. */
export const modulesFor = memo(({ recipe }: Bundle): readonly ModuleName[] => {
  const { layout, view } = recipe as { layout?: unknown; view?: string };
  const layouts = possibleEntries(layout) as LayoutRules[];
  const keys = addKeys(recipe, new Set([`view: ${view}`, ...layouts.map(({ kind }) => `kind: ${kind}`)]));
  // The player is followed only through doors.
  if (layouts.every(({ kind }) => kind === 'tiles' || kind === 'terrain')) for (const key of KEYS.player) keys.delete(key);
  return Object.entries(KEYS).flatMap(([name, own]) => (own.some((key) => keys.has(key)) ? (name as ModuleName) : []));
});

function missing(bundle: Bundle, names: string[]): LevelError {
  return new LevelError(
    invalid('missing-module', `\`${bundle.name}\` needs ${listed(names)}, which this generator was made without`, {
      help: `make it with \`createGenerator({ ${modulesFor(bundle).join(', ')} })\``,
    }),
  );
}

/** Gives each plan the modules that its bundle needs and no others, so that having more never changes a level. */
export const equipper = (given: Partial<AllModules>) =>
  memo((plan: Plan) => {
    const needed = modulesFor(plan.bundle);
    const absent = needed.filter((name) => !given[name]);
    if (absent.length) throw missing(plan.bundle, absent);
    return withModules(plan, Object.fromEntries(needed.map((name) => [name, given[name]])) as Modules);
  });
