import { invalid, LevelError } from '../core/diagnostics.ts';
import { entryOf, memo, own } from '../core/memo.ts';
import { streamOf } from '../core/random.ts';
import { byText } from '../core/words.ts';
import { grownLayout, grows } from '../layouts/flows/rules.ts';
import { withMeanWeight } from '../features/depth/rules.ts';
import type { Entrance } from '../features/portals/rules.ts';
import { withFlats, withInnerActors } from '../features/inside/rules.ts';
import type { Selection } from '../schema/values.ts';
import { type Bundle, FORMAT } from './bundle.ts';
import { choicesIn, type Decider, type IfChoice, type PickChoice, settle } from './choices.ts';
import { artIdsOf } from './door-types.ts';
import { enclosed, enclosureOf } from './enclosure.ts';
import { asPart, type InnerRecipe } from './inner-piece.ts';
import type { Level, Placement } from './level.ts';
import type { Modules } from './modules.ts';
import { completeOptions, optionsKey, presetsOf } from './options.ts';
import { pieceOfMap } from './own-shape.ts';
import type { Piece } from './piece.ts';
import { readPins } from './pin-keys.ts';
import type { Pin } from './pins.ts';
import type { LayoutRules, Recipe } from './recipe.ts';
import { joinsByDoors, regionOf } from './region.ts';

/**
 * A bundle as one seed and one set of options see it. Seeds that decide alike share one plan object, so `memo` on a
 * plan builds a table once for all of them. Never change a plan or anything in it.
 */
export interface Plan<Layout extends LayoutRules = LayoutRules> extends Recipe<Layout> {
  bundle: Bundle;
  options: Record<string, string>;
  /** The pins of the request, which `layout.pins` holds after the recipe's own. */
  asked?: Pin[];
  /** For a level behind a portal. */
  isBehind?: true;
  /** Its layout takes no drop that the player cannot climb again. */
  twoWay?: true;
  /** For a proof that rests on outlines and doors alone: every piece is taken to be crossed every way. */
  ignoresInsides?: true;
  /** What other levels give it and need from it. */
  arrival?: Pick<Entrance, 'carry' | 'fetch'>;
  /** For a recipe that lies inside a piece, the id of the level's biome. */
  outerBiome?: string;
  /** Only a plan that is being checked or generated from has these. */
  modules?: Modules;
}

const PLANS_KEPT = 256;
const plansOf = memo((_: object) => new Map<string, Plan>());

const rolledChoices = memo((bundle: Bundle) =>
  choicesIn(bundle.recipe).filter(
    (choice): choice is PickChoice | IfChoice =>
      '$pick' in choice || ('$if' in choice && choice.$if.chance !== undefined),
  ),
);

export const rollsChoices = (bundle: Bundle) => rolledChoices(bundle).length > 0;

/** Whether two seeds can meet different rules, so that what is impossible for one may not be for another. */
export const variesBySeed = (bundle: Bundle) => rollsChoices(bundle) || 'biomes' in bundle.recipe;

export function rollChoice(choice: PickChoice | IfChoice, seed: string): number {
  const random = streamOf(seed, 'choices', choice.key);
  if ('$if' in choice) return Number(random.chance(choice.$if.chance!));
  return choice.$pick.indexOf(random.weighted(choice.$pick, (entry) => entry.weight)!);
}

/** The pieces that a layout joins by doors get their outlines shut. Parts, prefabs and the art of doors stay as drawn. */
function enclosedPieces(recipe: Recipe): Piece[] {
  const { pieces, prefabs = {} } = recipe;
  // A recipe with mistakes has its pieces checked alone, with no layout.
  if (!recipe.layout || !joinsByDoors(recipe)) return pieces;
  const enclosure = enclosureOf(recipe);
  const inlays = [...pieces.flatMap(({ parts = [] }) => parts), ...Object.values(prefabs)];
  const art = artIdsOf(recipe);
  const isInlaid = (piece: Piece) =>
    art.includes(piece.id) || (!piece.shape.doors.length && inlays.some((rule) => allows(recipe, rule, piece)));
  return pieces.map((piece) => {
    const shape = isInlaid(piece) ? piece.shape : enclosed(piece.shape, enclosure);
    return shape === piece.shape ? piece : { ...piece, shape };
  });
}

export function decidePlan(bundle: Bundle, decider: Decider): Plan {
  const key = optionsKey(decider.options) + rolledChoices(bundle).map(decider.roll).join();
  const build = () => {
    const recipe = withFlats(settle(bundle.recipe, decider));
    const pieces = enclosedPieces(recipe)
      .map(withMeanWeight)
      .sort((a, b) => byText(a.id, b.id));
    const seeds = Object.assign({}, recipe.seeds, ...presetsOf(bundle, decider.options).map((preset) => preset.seeds));
    const plan = { ...recipe, pieces, seeds, bundle, options: decider.options };
    return bundle.nested ? { ...plan, actors: withInnerActors(plan.actors, innerPlansOf(plan)) } : plan;
  };
  return entryOf(plansOf(bundle), key, build, PLANS_KEPT);
}

/** `choices` is a request's own seed for that stage, which comes before the recipe's. */
export function planOf(bundle: Bundle, seed: string, options?: Record<string, unknown>, choices?: string): Plan {
  if (bundle?.format !== FORMAT || !bundle.recipe || !bundle.hash) {
    const help = 'pass what `loadRecipe` or `bake` returns, or the parsed file that `levelwright bake` writes';
    throw new LevelError(invalid('not-a-bundle', `this is no bundle of format ${FORMAT}`, { help }));
  }
  const settled = completeOptions(bundle, options);
  const rolledBy = (by: string) => decidePlan(bundle, { options: settled, roll: (choice) => rollChoice(choice, by) });
  const plan = rolledBy(choices ?? seed);
  return choices === undefined && plan.seeds?.choices !== undefined ? rolledBy(plan.seeds.choices) : plan;
}

/** The seed that drew a level: its own, unless a spare stood in or the stage has one of its own. */
export const seedOf = (level: Pick<Level, 'seed' | 'spare' | 'seeds'>, stage: string) =>
  level.seeds?.[stage] ?? level.spare ?? level.seed;

const plansOfLevels = new WeakMap<Level, { plan: Plan; seed: string } & Pick<Level, 'pins' | 'grown'>>();

/** The plan from which a level was made. Queries ask for it piece by piece, so it is kept with the level. */
export function planFor(bundle: Bundle, level: Level): Plan {
  const seed = seedOf(level, 'choices');
  const known = plansOfLevels.get(level);
  const isCurrent = (plan: Plan) =>
    plan.bundle === bundle && Object.keys(plan.options).every((name) => plan.options[name] === level.options?.[name]);
  const { pins, grown } = level;
  if (known?.seed === seed && known.pins === pins && known.grown === grown && isCurrent(known.plan)) return known.plan;
  const stem = withPins(planOf(bundle, seed, level.options, level.seeds?.choices), pins);
  const plan = grown && grows(stem.layout) ? withOwnLayout(stem, grownLayout(stem.layout, grown)) : stem;
  plansOfLevels.set(level, { plan, seed, pins, grown });
  return plan;
}

const stems = new WeakMap<Plan, Plan>();

/** The plan as it was before its graph grew. All seeds share that one. */
export const stemOf = <P extends Plan>(plan: P) => (stems.get(plan) ?? plan) as P;

/** A plan for one seed, which differs from its stem only in its rooms, links and locks. */
export function withOwnLayout<P extends Plan>(stem: P, layout: P['layout']): P {
  const plan = { ...stem, layout };
  stems.set(plan, stem);
  return plan;
}

/** As `memo`, for a table that does not depend on rooms, links or locks, and so serves every graph that grows from a plan. */
export function memoByStem<P extends Plan, Value>(build: (plan: P) => Value): (plan: P) => Value {
  const built = memo(build);
  return (plan) => built(stemOf(plan));
}

const unheld = new WeakMap<Plan, Plan>();

/** A plan whose layout is held by pins. */
export function withHeldLayout<P extends Plan>(plan: P, layout: P['layout']): P {
  const held = withOwnLayout(stemOf(plan), layout);
  unheld.set(held, plan);
  return held;
}

/** As `memo`, for a table that no hold changes. */
export function memoByUnheld<P extends Plan, Value>(build: (plan: P) => Value): (plan: P) => Value {
  const built = memo(build);
  return (plan) => built((unheld.get(plan) ?? plan) as P);
}

/** A plan with some rules changed, such as by a biome. Equal keys give the same object, so its tables are kept. */
export function derivePlan<P extends Plan>(plan: P, key: string, change: () => Partial<P>): P {
  const stem = stemOf(plan);
  const derive = () => {
    const changes = change();
    if (stem === plan || changes.layout) return { ...plan, ...changes };
    return withOwnLayout(
      derivePlan(stem, key, () => changes),
      plan.layout,
    );
  };
  return entryOf(plansOf(plan), key, derive, PLANS_KEPT) as P;
}

/** The plan with the pins of a request. */
export function withPins(plan: Plan, given: unknown): Plan {
  if (given === undefined) return plan;
  const asked = readPins(given, plan);
  if (!asked.length) return plan;
  return derivePlan(plan, JSON.stringify(['pins', asked]), () => {
    const { pins = [] } = regionOf(plan);
    const own = asked.filter(({ behind }) => !behind);
    return { asked, ...(own.length > 0 && { layout: { ...plan.layout, pins: [...pins, ...own] } as LayoutRules }) };
  });
}

const kitOf = memo((pieces: Piece[]) => new Map(pieces.map((piece) => [piece.id, piece])));

export const findPiece = (plan: Plan, id: string) => kitOf(plan.pieces).get(id);

/** The plan of a recipe that lies inside a piece. It takes the values of the options that both recipes have. */
export function innerPlanOf(plan: Plan, { recipe, seed = '', biome = plan.options.biome }: InnerRecipe): Plan {
  const bundle = plan.bundle.nested![recipe];
  const given = Object.entries({ ...plan.options, biome });
  return planOf(
    bundle,
    seed,
    Object.fromEntries(given.filter(([name, value]) => own(bundle.options, name)?.includes(value))),
  );
}

/** One plan for each recipe that lies right inside a piece of this one. */
export const innerPlansOf = (plan: Plan) =>
  [...new Set(plan.pieces.flatMap(({ inside }) => inside ?? []))].map((recipe) => innerPlanOf(plan, { recipe }));

/** The pieces of a plan and of the recipes inside it, whose art one map must hold. */
export const allPiecesOf = (plan: Plan): Piece[] => [...plan.pieces, ...innerPlansOf(plan).flatMap(allPiecesOf)];

const homesOf = memo((plan: Plan) => memo((way: InnerRecipe[]) => way.reduce(innerPlanOf, plan)));

/** The plan of the recipe that placed a piece: this one, or one inside it. */
export const homePlanOf = (plan: Plan, { inner }: Pick<Placement, 'inner'>) => (inner ? homesOf(plan)(inner.of) : plan);

/** The piece of a placement as its own recipe has it, with no door decided. */
export const ownPieceOf = (plan: Plan, { piece, map, inner }: Placement) =>
  pieceOf(homePlanOf(plan, { inner }), { piece, map });

/** The piece of a placement, or of an id. */
export function pieceOf(plan: Plan, of: Pick<Placement, 'piece' | 'map' | 'inner'> | string): Piece {
  const { piece: id, map, inner } = typeof of === 'string' ? ({ piece: of } as Placement) : of;
  if (inner) return asPart(ownPieceOf(plan, of as Placement), inner);
  const piece = map ? pieceOfMap(map) : findPiece(plan, id!);
  if (piece) return piece;
  const help = 'use the recipe that the level was made from';
  throw new LevelError(
    invalid('unknown-piece', `the level holds the piece \`${id}\`, and the recipe does not`, { help }),
  );
}

const unfoldedFor = memo((_: Plan['sets']) => new WeakMap<string[], Set<string>>());

/** The names in a list, with those of every set that it names. */
function unfold(sets: Plan['sets'], list: string[]): Set<string> {
  const unfolded = unfoldedFor(sets);
  let names = unfolded.get(list);
  if (!names) {
    unfolded.set(list, (names = new Set(list)));
    for (const name of names) for (const inner of own(sets, name) ?? []) names.add(inner);
  }
  return names;
}

const isNamed = ({ id, tags }: Piece, names: Set<string>) => names.has(id) || tags.some(names.has, names);

function filterOf({ sets }: Pick<Plan, 'sets'>, { use, except }: Selection): (piece: Piece) => boolean {
  const wanted = use && unfold(sets, use);
  const barred = except && unfold(sets, except);
  return (piece) => (!wanted || isNamed(piece, wanted)) && !(barred && isNamed(piece, barred));
}

/** Whether `use` and `except` let a piece through. */
export const allows = (plan: Pick<Plan, 'sets'>, selection: Selection, piece: Piece) =>
  filterOf(plan, selection)(piece);

/** The pieces that a rule may place, in the order of their ids. A `max` of 0 takes a piece out of the kit. */
export const piecesFor = (plan: Plan, selection: Selection) =>
  plan.pieces.filter(filterOf(plan, selection)).filter(({ max }) => max !== 0);

export const kitHasRock = memoByStem((plan: Plan) => plan.pieces.some(({ shape }) => shape.rock));
