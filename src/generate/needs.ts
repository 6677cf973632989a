import { invalid, LevelError } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { listed } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf, type Campaign } from '../model/campaign.ts';
import { possibleEntries } from '../model/choices.ts';
import { joinsByDoors } from '../model/joining.ts';
import { type Modules, withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import type { LayoutRules } from '../model/recipe.ts';
import type { Shape } from '../model/shape.ts';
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
  barriers: ['parts', 'drawn blockers', 'open', 'shut'],
  biomes: ['biomes'],
  boxes: ['boxes'],
  creatures: ['creatures'],
  drawn: ['drawn objects'],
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

/** Every shape has the key `objects`, so it says nothing by itself. */
const noteObjects = ({ objects }: Partial<Shape>, keys: Set<string>) => objects?.length && keys.add('drawn objects');

/**
 * Passes over the game's own words, such as an actor called `rock`. Only a mapping with `$at` is known to have fixed
 * keys; in any other, `data` may be a room's name, and a key too many does less harm than one too few.
 */
function addKeys(node: unknown, keys: Set<string>): void {
  if (!isObject(node)) return;
  if (Array.isArray(node)) return node.forEach((item) => addKeys(item, keys));
  noteObjects(node, keys);
  for (const [key, value] of Object.entries(node)) {
    if (value !== undefined && !(key === 'blocks' && value === false)) keys.add(key);
    const fixed = '$at' in node && key;
    if (fixed === 'data' || fixed === '$at' || !isObject(value)) continue;
    if (fixed === 'shape' && 'doors' in value) {
      for (const own of Object.keys(value)) keys.add(own);
      noteObjects(value as Shape, keys);
    } else addKeys(fixed === 'actors' || fixed === 'spawn' || fixed === 'rooms' ? Object.values(value) : value, keys);
  }
}

const neededBy = memo((bundle: Bundle): ModuleName[] => {
  const { layout, view } = bundle.recipe as { layout?: unknown; view?: string };
  const layouts = possibleEntries(layout) as LayoutRules[];
  const keys = new Set([`view: ${view}`, ...layouts.map(({ kind }) => `kind: ${kind}`)]);
  addKeys(bundle.recipe, keys);
  if (keys.has('drawn objects') && keys.has('blocks')) keys.add('drawn blockers');
  // The player is followed only through doors.
  if (!layouts.some((layout) => joinsByDoors({ layout }))) for (const key of KEYS.player) keys.delete(key);
  return Object.entries(KEYS).flatMap(([name, own]) => (own.some((key) => keys.has(key)) ? (name as ModuleName) : []));
});

/** The names of the modules that some level of a bundle or campaign may need. */
export const modulesFor = (baked: Bundle | Campaign): ModuleName[] => [...new Set(bundlesOf(baked).flatMap(neededBy))];

function missing(bundle: Bundle, names: string[]): LevelError {
  return new LevelError(
    invalid('missing-module', `\`${bundle.name}\` needs ${listed(names)}, which this generator was made without`, {
      help: `make it with \`createGenerator({ ${neededBy(bundle).join(', ')} })\``,
    }),
  );
}

/** Gives each plan the modules that its bundle needs and no others, so that having more never changes a level. */
export const equipper = (given: Partial<AllModules>) =>
  memo((plan: Plan) => {
    const needed = neededBy(plan.bundle);
    const absent = needed.filter((name) => !given[name]);
    if (absent.length) throw missing(plan.bundle, absent);
    return withModules(plan, Object.fromEntries(needed.map((name) => [name, given[name]])) as Modules);
  });
