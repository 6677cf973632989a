import { invalid, LevelError, refuseOn } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import type { Range } from '../core/random.ts';
import { suggest } from '../core/words.ts';
import { playerWith } from '../features/abilities/rules.ts';
import { creatureNeeds } from '../features/resources/rules.ts';
import type { Spawn } from '../features/spawn/schema.ts';
import type { Branch, RouteRules, Section } from '../layouts/assemble/schema.ts';
import type { Bundle } from '../model/bundle.ts';
import { findPiece, type Plan, planOf } from '../model/plan.ts';
import { regionOf } from '../model/region.ts';
import { scopesOf } from '../model/scopes.ts';

/** What the theatre shows: one piece or one section. */
export interface Staging {
  piece?: string;
  section?: string;
  /** How many of each actor. A section keeps its own `spawn` if this is left out. */
  actors?: Record<string, Range>;
  options?: Record<string, string>;
}

const unknown = (kind: string, name: string, known: string[]) =>
  invalid('unknown-name', `there is no ${kind} \`${name}\``, {
    help: suggest(name, known, `the recipe has no ${kind}s`),
  });

function named<Item extends { id: string }>(kind: string, name: string, items: Item[]): Item {
  const ids = items.map(({ id }) => id);
  if (!ids.includes(name)) throw new LevelError(unknown(kind, name, ids));
  return items[ids.indexOf(name)];
}

/** Loops that rejoin another section have nowhere to go when theirs stands alone. */
function alone<Chain extends Section | Branch>(chain: Chain, id: string): Chain {
  const loops = chain.loops?.filter(({ rejoin = id }) => rejoin === id).map((loop) => alone(loop, id));
  return { ...chain, loops, branches: chain.branches?.map((branch) => alone(branch, id)) };
}

export const sectionsOf = (plan: Plan) =>
  scopesOf(plan).flatMap(({ kind, rule }) => (kind === 'section' ? (rule as Section) : []));

/** Who can be put on stage: the recipe's actors but for scatter, and its creatures, which need no declaration. */
export function castOf(plan: Plan): Plan['actors'] {
  const creatures = (plan.creatures ?? []).map((rule) => [
    rule.actor,
    { ...own(plan.actors, rule.actor), needs: creatureNeeds(plan, rule) },
  ]);
  const declared = Object.entries(plan.actors).filter(([name]) => !own(plan.scatter, name));
  return Object.fromEntries([...declared, ...creatures]);
}

function sectionOf(plan: Plan, { piece, section }: Staging): Section {
  if (piece === undefined) return alone(named('section', String(section), sectionsOf(plan)), String(section));
  const { id } = findPiece(plan, piece) ?? named('piece', piece, plan.pieces);
  return { id, use: [id], pieces: [1, 1], $at: plan.$at };
}

/** A bundle whose levels are just one piece, as drawn, or one section of a route, to try out what stands in it. */
export function theatreOf(bundle: Bundle, staging: Staging): Bundle {
  const plan = planOf(bundle, '1', staging.options);
  const section = sectionOf(plan, staging);
  const actors = { ...plan.actors, ...castOf(plan) };
  const cast = Object.entries(staging.actors ?? {});
  refuseOn(cast.filter(([name]) => !own(actors, name)).map(([name]) => unknown('actor', name, Object.keys(actors))));
  const spawn: Spawn = Object.fromEntries(
    cast.map(([name, count]) => [name, { ...own(section.spawn, name), count, density: undefined }]),
  );

  const isPiece = staging.piece !== undefined;
  const whole = isPiece ? undefined : regionOf(plan);
  const layout: RouteRules = {
    kind: 'route',
    grid: whole?.grid ?? [1, 1],
    overlap: whole?.overlap ?? 0,
    unused: 'wall',
    sections: [staging.actors ? { ...section, spawn } : section],
  };
  // A cast is counted for one piece; a level's minimums, and what the whole of it spawns, do not apply.
  const pieces = plan.pieces.map((piece) => ({
    ...piece,
    min: 0,
    ...(isPiece && { max: undefined, weight: 1, weightByDepth: undefined, turn: false, mirror: false }),
  }));
  const { view, unit, sets, doors, moods, $at } = plan;
  // What stands alone is not gated, so the player has every ability.
  const player = plan.player && playerWith(plan, Object.keys(plan.abilities ?? {}));
  const recipe = {
    view,
    unit,
    sets,
    doors,
    actors,
    player,
    moods,
    $at,
    pieces,
    layout,
    isLonePiece: isPiece,
  } satisfies Omit<Plan, 'bundle' | 'options'>;
  return { ...bundle, options: {}, presets: undefined, spares: undefined, recipe: recipe as Bundle['recipe'] };
}
