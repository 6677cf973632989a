// What a recipe's levels can hold under a sweep's options, whatever the seed.
import { own } from '../core/memo.ts';
import { BIOME_OPTION, biomeAllows } from '../model/biome.ts';
import type { Bundle } from '../model/bundle.ts';
import { branchesOf, type Choice, isChoice, type Splice } from '../model/choices.ts';
import type { Piece } from '../model/piece.ts';
import { planOf } from '../model/plan.ts';

type Options = Record<string, string>;

function branchesUnder(node: Choice | Splice, options: Options): unknown[] {
  if ('$by' in node) return [own(node.cases, options[node.$by]) ?? node.else];
  const when = '$if' in node ? Object.entries(node.$if.when ?? {}) : [];
  return when.every(([option, values]) => values.includes(options[option])) ? branchesOf(node) : [];
}

function entriesUnder(list: unknown, options: Options): unknown[] {
  if (typeof list !== 'object' || list === null) return [];
  if (!Array.isArray(list) && !isChoice(list) && !('$all' in list)) return [list];
  const inner = Array.isArray(list) ? list : branchesUnder(list as Choice | Splice, options);
  return inner.flatMap((each) => entriesUnder(each, options));
}

/** The pieces that the biome of the options rules out, whichever extras it rolls. */
function barredIn(bundle: Bundle, options: Options): string[] {
  const plan = planOf(bundle, '1', options);
  const id = options[BIOME_OPTION];
  const extras = own(plan.biomes, id)?.extras?.pool.map(({ name }) => name);
  return plan.pieces.filter((piece) => !biomeAllows(plan, { id, extras }, piece)).map((piece) => piece.id);
}

/** The ids of the pieces that a level may place. The art of doors is not placed. */
export function placeableIn(bundle: Bundle, options: Options): string[] {
  const recipe = bundle.recipe as { pieces?: unknown; doors?: unknown };
  const doors = JSON.stringify(recipe.doors);
  const barred = new Set(barredIn(bundle, options));
  const isArt = (id: string) => ['open', 'shut'].some((state) => doors.includes(`"${state}":${JSON.stringify(id)}`));
  return [...new Set((entriesUnder(recipe.pieces, options) as Piece[]).map(({ id }) => id))].filter(
    (id) => !isArt(id) && !barred.has(id),
  );
}

/** An object that is drawn only to say where the start or the goal is. */
export const isMarker = (actor: string) => /^(start|goal)$/i.test(actor);

/** The kinds of actor that are declared or drawn. */
export function actorsIn(bundle: Bundle, options: Options): string[] {
  const { actors, pieces } = planOf(bundle, '1', options);
  const drawn = pieces.flatMap(({ shape }) => shape.objects.map(({ actor }) => actor));
  return [...new Set([...Object.keys(actors), ...drawn.filter((actor) => !isMarker(actor)).sort()])];
}
