import { refuseInput } from '../../core/diagnostics.ts';
import { own } from '../../core/memo.ts';
import { grouped, suggest } from '../../core/words.ts';
import { biomeAllows } from '../../features/biomes/rules.ts';
import type { Biome } from '../../features/biomes/schema.ts';
import { isLockCount, KEY_ACTOR, markingRules, namedLocks } from '../../features/locks/rules.ts';
import { hostingOf } from '../../features/missions/rules.ts';
import { comesOut } from '../../features/resources/rules.ts';
import type { Bundle } from '../../model/bundle.ts';
import { choicesIn, type IfChoice, type PickChoice } from '../../model/choices.ts';
import { completeOptions, type Options, optionSets } from '../../model/options.ts';
import type { Piece } from '../../model/piece.ts';
import { decidePlan, pieceOf, piecesFor, type Plan, innerPlanOf } from '../../model/plan.ts';
import { PORTAL_ACTOR, portalRulesOf } from '../../features/portals/rules.ts';
import { artIdsOf } from '../../model/door-types.ts';
import { regionOf } from '../../model/region.ts';
import { leftOpen } from '../../model/setting.ts';
import type { Selection } from '../../schema/values.ts';
import { skinLayersOf } from '../terrain/skin.ts';
import { Ledger, type Package } from './ledger.ts';

const MOST_OPTION_SETS = 4096;

/** Plans that between them hold every value of every `pick`, and every entry that has a `chance`. */
function plansOf(bundle: Bundle, options: Options): Set<Plan> {
  const picks = choicesIn(bundle.recipe).filter((choice): choice is PickChoice => '$pick' in choice);
  const planWith = (wanted?: PickChoice, index = 0) => {
    const leadsThere = (entry: PickChoice['$pick'][number]) => choicesIn(entry).includes(wanted!);
    const roll = (choice: PickChoice | IfChoice) =>
      '$if' in choice ? 1 : choice === wanted ? index : Math.max(0, choice.$pick.findIndex(leadsThere));
    return decidePlan(bundle, { options, roll });
  };
  return new Set([planWith(), ...picks.flatMap((pick) => pick.$pick.map((_, index) => planWith(pick, index)))]);
}

/** Every name in some rules, whether it is a key or a value, but for the game's own data and rules of other biomes. */
function* namesIn(rules: unknown, biome: string): Generator<string> {
  if (typeof rules === 'string') yield rules;
  if (typeof rules !== 'object' || rules === null) return;
  for (const [key, value] of Object.entries(rules)) {
    if (['$at', 'data', 'id', 'tags', 'use', 'except', 'shape', 'kind'].includes(key) && !value?.$at) continue;
    if (Array.isArray(value?.biomes) && !value.biomes.includes(biome)) continue;
    yield key;
    yield* namesIn(value, biome);
  }
}

/** The actors that open a layout's locks. They need no declaration. */
function keysOf(plan: Plan): string[] {
  const { locks } = regionOf(plan);
  const named = namedLocks({ locks });
  const onLinks = markingRules(regionOf(plan)).flatMap(({ lock }) => lock ?? []);
  const keys = [...new Set([...Object.keys(named), ...onLinks])].map(
    (lock) => own(named, lock)?.key?.actor ?? KEY_ACTOR,
  );
  return isLockCount(locks) && locks[1] > 0 ? [...keys, KEY_ACTOR] : keys;
}

/** Other actors that need no declaration: a biome's creatures and foliage, and the targets that stand at sockets. */
function undeclaredIn(plan: Plan, id: string): string[] {
  const { creatures, foliage = {}, lighting = [] } = own(plan.biomes, id) ?? {};
  const rolls = [undefined, ...lighting].map((light) => ({
    biome: { id, lighting: light, creatures: creatures?.pool.map(({ name }) => name) },
  }));
  const sockets = plan.pieces.flatMap(({ shape }) => shape.sockets.flatMap(({ tags }) => tags));
  const targets = Object.entries(plan.objectives ?? {}).flatMap(([objective, { targets, biomes }]) =>
    Object.keys(biomes?.includes(id) === false ? {} : targets).filter(
      (role) =>
        targets[role].actor === undefined &&
        plan.pieces.some((piece) => sockets.includes(own(hostingOf(plan, piece, objective)?.targets, role) ?? role)),
    ),
  );
  return [
    ...(plan.creatures ?? [])
      .filter((rule) => rolls.some((roll) => comesOut(plan, roll, rule)))
      .map(({ actor }) => actor),
    ...Object.keys(foliage),
    ...targets,
  ].filter((actor) => !own(plan.actors, actor));
}

/** The portals themselves, and the keys that are carried through them. */
const portalActorsOf = (plan: Plan) =>
  portalRulesOf(plan).flatMap(([, { carry = [] }]) => [
    PORTAL_ACTOR,
    ...carry.map((name) => (own(plan.actors, name) || own(plan.abilities, name) ? name : KEY_ACTOR)),
  ]);

function ledgerOf(plan: Plan, id: string): Ledger {
  const ledger = new Ledger();
  const { bundle, options, pieces, actors, biomes, materials, sets, ...rules } = plan;
  const biome: Partial<Biome> = own(biomes, id) ?? {};
  const extras = biome.extras?.pool.map(({ name }) => name);
  const choicesOf = (rule: Selection) =>
    piecesFor(plan, rule).filter((piece) => biomeAllows(plan, { id, extras }, piece));
  const addNames = (names: Iterable<string>) => {
    for (const name of names) {
      if (own(actors, name)) ledger.add(plan, id, 'actor', name);
      if (own(materials, name)) ledger.add(plan, id, 'material', name);
    }
  };

  const seen = new Set<Piece>();
  const addPiece = (piece: Piece): void => {
    ledger.add(plan, id, 'piece', piece.id);
    if (seen.has(piece)) return;
    seen.add(piece);
    for (const { actor } of piece.shape.objects) ledger.add(plan, id, 'actor', actor);
    addNames([...namesIn(piece, id), ...Object.keys(piece.shape.masks ?? {})]);
    for (const part of piece.parts ?? []) choicesOf(part).forEach(addPiece);
    if (piece.inside === undefined) return;
    const inner = innerPlanOf(plan, { recipe: piece.inside, biome: id });
    for (const each of plansOf(inner.bundle, inner.options)) ledger.merge(ledgerOf(each, id));
  };

  const { land } = regionOf(plan);
  if (land) {
    for (const site of land.sites) if (site.use && site.count[1] > 0) choicesOf(site).forEach(addPiece);
    for (const layer of skinLayersOf(land)) ledger.add(plan, id, 'material', layer.id);
  } else choicesOf({}).forEach(addPiece);
  for (const art of artIdsOf(plan)) addPiece(pieceOf(plan, art));
  for (const actor of [...keysOf(plan), ...portalActorsOf(plan), ...undeclaredIn(plan, id)])
    ledger.add(plan, id, 'actor', actor);
  addNames([...namesIn(rules, id), ...namesIn(biome, id)]);
  return ledger;
}

/** All that any level of a biome may need, grouped by which biomes share it. Options that are left out take every value. */
export function biomePackages(bundle: Bundle, biome: string, given: Record<string, unknown> = {}): Package[] {
  const complete = completeOptions(bundle, given);
  const narrowed = Object.entries(bundle.options).map(([name, values]) => [
    name,
    own(given, name) === undefined ? values : [complete[name]],
  ]);
  const sets = optionSets({ ...bundle, options: Object.fromEntries(narrowed) }, MOST_OPTION_SETS);
  if (!sets) {
    const message = `the options can be set in more than ${grouped(MOST_OPTION_SETS)} ways`;
    refuseInput('too-large', message, 'pass values for some of them');
  }
  const ledger = new Ledger();
  const known = new Set<string>();
  for (const options of sets) {
    // A value of one option may have set another against what was given.
    if (Object.keys(given).some((name) => given[name] !== undefined && options[name] !== complete[name])) continue;
    for (const plan of plansOf(bundle, options)) {
      for (const id of leftOpen(plan, 'biome')) {
        known.add(id);
        ledger.merge(ledgerOf(plan, id));
      }
    }
  }
  if (known.has(biome)) return ledger.packages(biome);
  const help = suggest(biome, known, 'the recipe has no `biomes`; use `packagesOf` on a level');
  refuseInput('unknown-biome', `no level can have the biome \`${biome}\``, help);
}
