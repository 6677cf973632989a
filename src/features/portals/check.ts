// What is wrong with a plan's portals, whatever the seed.
import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { entryOf, memo, own } from '../../core/memo.ts';
import { grouped, suggest } from '../../core/words.ts';
import { at, type Refusals } from '../../layouts/shared/faults.ts';
import type { Bundle } from '../../model/bundle.ts';
import { branchesUnder, possibleEntries } from '../../model/choices.ts';
import { isWritten } from '../../model/is-written.ts';
import { LIMITS } from '../../model/limits.ts';
import { type Options, optionsKey } from '../../model/options.ts';
import { findPiece, piecesFor, type Plan, planOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { scopesOf } from '../../model/scopes.ts';
import { GLYPHS } from '../../model/shape.ts';
import { givenIn } from '../abilities/region.ts';
import { namedLocks } from '../locks/rules.ts';
import { optionsBehind } from './rules/behind.ts';
import { pickupsNamed } from './rules/crossing.ts';
import { bundleOfRule, includesPickup, nameOfPickup, nextFloorOf, PORTAL_ACTOR, portalRulesOf } from './rules.ts';
import type { PortalRule } from './schema.ts';

const badPortal = (id: string, rule: PortalRule, key: string, fault: string, help: string) =>
  invalid('bad-portal', `the portal \`${id}\` ${fault}`, at(rule, key, help));

function* checkWritten(plan: Plan, id: string, rule: PortalRule): Refusals {
  const { options } = bundleOfRule(plan, rule);
  if ((rule.to === undefined) === (rule.floors === undefined))
    return yield badPortal(
      id,
      rule,
      'to',
      'needs either `to` or `floors`',
      'name a recipe with `to`, or an option with `floors`',
    );
  if (rule.socket && rule.door !== undefined)
    yield badPortal(id, rule, 'door', 'has both a `socket` and a `door`', 'remove one');
  if (rule.floors !== undefined && !own(options, rule.floors))
    yield badPortal(
      id,
      rule,
      'floors',
      `counts floors by \`${rule.floors}\`, which is no option`,
      suggest(rule.floors, Object.keys(options), `add \`options: { ${rule.floors}: [1, 2, 3] }\``),
    );
  for (const [name, value] of Object.entries(rule.options ?? {})) {
    const values = own(options, name);
    if (values?.includes(value)) continue;
    const help = values ? suggest(value, values) : suggest(name, Object.keys(options), 'declare it in that recipe');
    yield badPortal(
      id,
      rule,
      'options',
      `sets \`${name}\` to \`${value}\`, which the recipe behind it does not allow`,
      help,
    );
  }
}

/** Art is only seen. What it showed as wall would be floor. */
function* checkArt(plan: Plan): Refusals {
  for (const rule of [plan.entrance, ...Object.values(plan.portals ?? {})]) {
    const piece = rule?.art === undefined ? undefined : findPiece(plan, rule.art);
    const isAtDoor = (rule as PortalRule | undefined)?.door !== undefined;
    if (isAtDoor || !piece?.shape.cells?.some((row) => row.includes(GLYPHS.solid))) continue;
    const message = `\`${piece.id}\` is the art of a portal, on which the player stands, and has solid cells`;
    yield invalid('bad-portal', message, at(rule, 'art', 'draw it open, and put its walls in the room or in a part'));
  }
}

function* checkPlace(plan: Plan, id: string, rule: PortalRule): Refusals {
  const { joins, unused = 'wall' } = regionOf(plan);
  const refuse = (key: string, fault: string, help: string) =>
    impossible('no-place-for-portal', `the portal \`${id}\` ${fault}`, at(rule, key, help));
  if (own(plan.actors, PORTAL_ACTOR)?.blocks)
    yield badPortal(id, rule, '', `is the actor \`${PORTAL_ACTOR}\`, which \`blocks\``, 'give that actor another name');
  const scopes = scopesOf(plan).filter(({ key }) => rule.in === undefined || key.split('.')[0] === rule.in);
  if (!scopes.length)
    return yield refuse('in', `stands in \`${rule.in}\`, which is left out`, 'give both the same `when`');
  if (rule.door !== undefined && (joins !== 'doors' || unused !== 'wall'))
    yield refuse('door', 'needs a door that joins nothing, and this layout leaves none', 'let it stand at a `socket`');
  const pieces = scopes.flatMap(({ takes }) => takes.flatMap((selection) => piecesFor(plan, selection)));
  const hasSocket = ({ shape, parts, inside }: Plan['pieces'][number] & { inside?: number }) =>
    parts?.length ||
    inside !== undefined ||
    shape.sockets.some(({ tags }) => rule.socket!.every((tag) => tags.includes(tag)));
  if (rule.socket && !pieces.some(hasSocket))
    yield refuse('socket', 'has no piece with such a socket to stand in', 'draw one in a piece that is used there');
  if (typeof rule.door === 'string' && !pieces.some(({ shape }) => shape.doors.some(({ type }) => type === rule.door)))
    yield refuse(
      'door',
      `has no piece with a door of the type \`${rule.door}\` to stand in`,
      'write `door: true` for any door',
    );
  const { view, unit } = bundleOfRule(plan, rule).recipe as Plan;
  if (rule.align && (view !== plan.view || unit !== plan.unit))
    yield badPortal(
      id,
      rule,
      'align',
      'aligns levels of another `view` or `unit`',
      'make them the same, or remove `align`',
    );
}

const hasLockOrAbility = ({ recipe }: Bundle, name: string) =>
  [
    ['layout', '**', 'locks', name],
    ['layout', '**', `lock=${name}`],
    ['abilities', name],
  ].some((path) => isWritten(recipe, path));

/** A recipe and all behind its portals. One that lies inside a piece keeps its locks to itself. */
const withAllBeyond = (bundle: Bundle): Bundle[] => [
  bundle,
  ...(bundle.nested ?? [])
    .filter((_, index) => isWritten(bundle.recipe, ['portals', '*', `to=${index}`]))
    .flatMap(withAllBeyond),
];

function* checkCrossing(plan: Plan, id: string, rule: PortalRule): Refusals {
  const others = portalRulesOf(plan).flatMap(([other, each]) => (other === id ? [] : each));
  const refuse = (key: string, fault: string, help: string) =>
    impossible('bad-crossing', `the portal \`${id}\` ${fault}`, at(rule, key, help));
  for (const pickup of pickupsNamed(plan, rule.carry)) {
    const name = nameOfPickup(pickup);
    if (!withAllBeyond(bundleOfRule(plan, rule)).some((bundle) => hasLockOrAbility(bundle, name)))
      yield refuse(
        'carry',
        `carries \`${name}\`, and no recipe behind it has such a lock or ability`,
        'name one of theirs, and not of a recipe `inside` them',
      );
    else if (pickup.gives && !givenIn(plan).includes(name) && !includesPickup(plan.arrival?.carry, pickup))
      yield refuse(
        'carry',
        `carries \`${name}\`, and nothing before it gives that`,
        `write \`gives: ${name}\` where it is found`,
      );
    else if (others.some(({ carry, fetch }) => carry && fetch?.includes(name)))
      yield refuse(
        'carry',
        `carries \`${name}\`, which is fetched through a portal that carries too`,
        'let it lie on this side',
      );
  }
  for (const pickup of pickupsNamed(plan, rule.fetch)) {
    const name = nameOfPickup(pickup);
    const isPassedOn = includesPickup(plan.arrival?.fetch, pickup) || others.some(({ carry }) => carry?.includes(name));
    if (
      rule.carry?.includes(name) ||
      includesPickup(plan.arrival?.carry, pickup) ||
      others.some(({ fetch }) => fetch?.includes(name))
    )
      yield refuse(
        'fetch',
        `fetches \`${name}\`, which is also carried, or fetched through another portal`,
        'let it lie in one level',
      );
    else if (!isPassedOn && !hasLockOrAbility(plan.bundle, name))
      yield refuse(
        'fetch',
        `fetches \`${name}\`, and this recipe has no such lock or ability`,
        'name one of its `locks` or `abilities`',
      );
  }
}

/** What other levels ask of this one. */
function* checkArrival(plan: Plan): Refusals {
  const rules = portalRulesOf(plan).map(([, rule]) => rule);
  const { carry = [], fetch = [] } = plan.arrival ?? {};
  for (const { gives } of fetch)
    if (gives !== undefined && !givenIn(plan).includes(gives) && !rules.some((rule) => rule.fetch?.includes(gives))) {
      const help = `list it under \`abilities\` and write \`gives: ${gives}\` where it is found, or \`fetch\` it from further on`;
      yield impossible(
        'ability-not-given',
        `\`${gives}\` is fetched from this level, and nothing gives it`,
        at(plan, 'layout', help),
      );
    }
  const names = [
    ...[...carry, ...fetch].map(nameOfPickup),
    ...rules.flatMap((rule) => [...(rule.carry ?? []), ...(rule.fetch ?? [])]),
  ];
  for (const name of names) {
    const lock = own(namedLocks(regionOf(plan)), name);
    const message = `the keys of \`${name}\` are used up, so they cannot be taken through a portal`;
    if (lock?.usedUp) yield impossible('bad-crossing', message, at(lock, 'usedUp', 'remove `usedUp`'));
  }
}

interface Extent {
  levels: number;
  /** As many as the levels must have, or tiles may. */
  pieces: number;
}

const extents = memo((_: Bundle) => new Map<string, Extent>());

/** Of a level and all that may lie behind it. Counting stops soon after the limit. */
function extentOf(bundle: Bundle, options: Options, depth = 1): Extent {
  const count = () => {
    const plan = planOf(bundle, '', options);
    const least = sum(scopesOf(plan).map((scope) => (scope.certain ? scope.least : 0)));
    const extent = { levels: 1, pieces: regionOf(plan).mostPieces ?? least };
    const possible = (node: unknown) => possibleEntries(node, branchesUnder(options));
    for (const portals of possible((bundle.recipe as Plan).portals)) {
      for (const rule of Object.values(portals as object).flatMap(possible) as PortalRule[]) {
        const [floors] = possible(rule.floors) as string[];
        if (floors !== undefined && nextFloorOf(plan, floors) === undefined) continue;
        const set = Object.entries(rule.options ?? {}).map(([name, value]) => [name, possible(value)[0]]);
        const behind = (floors === undefined ? possible(rule.to) : [undefined]).map((to) => {
          const settled = { to: to as number, floors, options: Object.fromEntries(set) };
          return extentOf(bundleOfRule(plan, settled), optionsBehind(plan, settled), depth + 1);
        });
        extent.levels += Math.max(0, ...behind.map(({ levels }) => levels));
        extent.pieces += Math.max(0, ...behind.map(({ pieces }) => pieces));
        if (extent.levels > LIMITS.levels) return extent;
      }
    }
    return extent;
  };
  return depth > LIMITS.levels ? { levels: Infinity, pieces: 0 } : entryOf(extents(bundle), optionsKey(options), count);
}

function* checkExtent(plan: Plan): Refusals {
  const { levels, pieces } = extentOf(plan.bundle, plan.options);
  const [what, limit] = levels > LIMITS.levels ? ['levels', LIMITS.levels] : ['pieces', LIMITS.wholePieces];
  if (levels <= LIMITS.levels && pieces <= LIMITS.wholePieces) return;
  const message = `with all that lies behind its portals, the level has more ${what} than the limit of ${grouped(limit)}`;
  yield invalid(
    'too-large',
    message,
    at(plan, 'portals', 'ask for fewer or smaller floors, or make a campaign of them'),
  );
}

export function checkPortals(plan: Plan): Diagnostic[] {
  const faultsIn = (...lists: Refusals[]) => lists.flatMap((list) => [...list].filter((fault) => !!fault));
  const written = faultsIn(
    checkArt(plan),
    ...Object.entries(plan.portals ?? {}).map(([id, rule]) => checkWritten(plan, id, rule)),
  );
  if (written.length) return written;
  const rules = portalRulesOf(plan);
  return faultsIn(
    ...(rules.length && !plan.isBehind ? [checkExtent(plan)] : []),
    checkArrival(plan),
    ...rules.flatMap(([id, rule]) => [checkPlace(plan, id, rule), checkCrossing(plan, id, rule)]),
  );
}
