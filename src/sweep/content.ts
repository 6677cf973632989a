// What a recipe's levels can hold under a sweep's options, whatever the seed.
import { entryOf, memo, own } from '../core/memo.ts';
import { BIOME_OPTION, biomeAllows } from '../features/biomes/rules.ts';
import { artIdsOf } from '../model/door-types.ts';
import type { NestedLevel } from '../features/portals/rules/whole.ts';
import type { Bundle } from '../model/bundle.ts';
import { branchesUnder, possibleEntries, settle } from '../model/choices.ts';
import { isMarker } from '../model/level.ts';
import { type Options, optionsKey } from '../model/options.ts';
import type { Piece } from '../model/piece.ts';
import { innerPlansOf, type Plan, planOf } from '../model/plan.ts';
import type { SweepRules } from '../schema/sweep.ts';

/** The pieces that the biome of the options rules out, whichever extras it rolls. */
function barredIn(plan: Plan): string[] {
  const id = plan.options[BIOME_OPTION];
  const extras = own(plan.biomes, id)?.extras?.pool.map(({ name }) => name);
  return plan.pieces.filter((piece) => !biomeAllows(plan, { id, extras }, piece)).map((piece) => piece.id);
}

/** A piece of a recipe that lies inside another goes by that recipe's name too, since two kits may share an id. */
export const innerIdOf = ({ bundle }: Plan, id: string) => `${bundle.name}/${id}`;

/** The ids of the pieces that a level may place. The art of doors is not placed. */
export function placeableIn(bundle: Bundle, options: Options): string[] {
  const plan = planOf(bundle, '1', options);
  const others = new Set([...barredIn(plan), ...artIdsOf(plan)]);
  const pieces = possibleEntries((bundle.recipe as { pieces?: unknown }).pieces, branchesUnder(options)) as Piece[];
  const inner = innerPlansOf(plan).flatMap((each) =>
    placeableIn(each.bundle, each.options).map((id) => (id.includes('/') ? id : innerIdOf(each, id))),
  );
  return [...new Set([...pieces.map(({ id }) => id), ...inner])].filter((id) => !others.has(id));
}

/** The kinds of actor that are declared or drawn. */
export function actorsIn(bundle: Bundle, options: Options): string[] {
  const { actors, pieces } = planOf(bundle, '1', options);
  const drawn = pieces.flatMap(({ shape }) => shape.objects.map(({ actor }) => actor));
  const further = (bundle.nested ?? []).flatMap((other) => actorsIn(other, {}));
  return [...new Set([...Object.keys(actors), ...drawn.filter((actor) => !isMarker(actor)).sort(), ...further])];
}

const settledRules = memo((_: Bundle) => new Map<string, SweepRules>());

/** The recipe's expectations and pacing. */
export const sweepRulesOf = (bundle: Bundle, options: Options): SweepRules =>
  entryOf(settledRules(bundle), optionsKey(options), () =>
    settle(bundle.sweep ?? {}, { options, roll: (choice) => Number('$if' in choice) }),
  );

/** A level whose recipe has no `pacing` takes that of the level in front. */
export const pacingOf = ({ bundle, level, from }: NestedLevel): SweepRules['pacing'] =>
  sweepRulesOf(bundle, level.options).pacing ?? (from && pacingOf(from));
