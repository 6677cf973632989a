// Checks a level's side of each portal. src/verify/whole.ts checks the levels against each other.
import { distance } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { pickupsIn } from '../../model/level.ts';
import { agrees, fault, type Faults, groupBy, tooManyOrders } from '../../verify/check.ts';
import { isStandingRoom } from '../../verify/footing.ts';
import { playEveryOrder } from '../../verify/moves.ts';
import { placesOf } from '../../verify/places.ts';
import { playTowards } from '../../verify/player.ts';
import { leadsOn, near, type Placed, type Scene, socketsOf, titleOf } from '../../verify/scene.ts';
import { givenIn } from '../abilities/region.ts';
import { withBrought } from './rules/brought.ts';
import { pickupsNamed } from './rules/crossing.ts';
import {
  bundleOfRule,
  hasObjectives,
  hubsOf,
  includesPickup,
  nameOfPickup,
  type Portal,
  portalActorId,
  portalRulesOf,
  wantedBeyond,
} from './rules.ts';
import type { PortalRule } from './schema.ts';

/** In cells, beyond the door's own depth and half its width. */
const BY_DOOR = 2;

function flawOf(scene: Scene, portal: Portal, rule: PortalRule): string | undefined {
  const { plan, level, all, path } = scene;
  const { id, at, door, onward } = portal;
  const [home, gate] = [all[portal.in!] as Placed | undefined, level.doors[door!]];
  const isMarked =
    home &&
    [...socketsOf(home), ...level.actors.filter(({ source }) => source === 'drawn')].some((mark) => near(mark.at, at));
  const isInArea = (area?: string) => rule.in === undefined || area === rule.in;
  const actor = level.actors.find((each) => each.id === portalActorId(id));
  const flaws = {
    'has no actor': !actor || !near(actor.at, at) || actor.in !== portal.in || actor.source !== 'portal',
    'is not in its area': level.sites?.length
      ? !level.sites.some(
          ({ site, at: middle, radius }) =>
            isInArea(site) && distance(middle.slice(0, 2), at.slice(0, 2)) <= radius + 0.01,
        )
      : !level.terrain && !(home && isInArea(home.area)),
    'is not in the open': !isMarked && level.sites?.length !== 0 && !isStandingRoom(scene, home, at),
    'is on no socket for it':
      rule.socket &&
      !(
        home &&
        socketsOf(home).some((each) => near(each.at, at) && rule.socket!.every((tag) => each.tags.includes(tag)))
      ),
    'is not before a spare door':
      rule.door === undefined
        ? door !== undefined
        : !gate ||
          gate.piece !== portal.in ||
          gate.link !== undefined ||
          (rule.door !== true && gate.type !== rule.door) ||
          distance(gate.at, at) > (gate.depth ?? 1) + gate.width / 2 + BY_DOOR,
    'is not the goal, as it says':
      onward !== undefined && !(onward === true && home === path.at(-1) && near(level.goal!, at)),
    'is wrong about its `mission`': portal.mission !== (hasObjectives(bundleOfRule(plan, rule)) || undefined),
    'has not the `carry` or `fetch` of its rule': !(['carry', 'fetch'] as const).every((key) =>
      agrees(portal[key] ?? [], pickupsNamed(plan, rule[key])),
    ),
  };
  return Object.entries(flaws).find(([, isFound]) => isFound)?.[0];
}

function* checkPlaces(scene: Scene): Faults {
  const { plan, level } = scene;
  const [rules, portals] = [portalRulesOf(plan), level.portals ?? []];
  const actors = level.actors.filter(({ source }) => source === 'portal');
  if (
    !agrees(
      portals.map(({ id }) => id),
      rules.map(([id]) => id),
    ) ||
    actors.length !== rules.length
  )
    return yield fault('wrong-portal', "the level's portals are not those of the recipe", plan, 'portals');
  for (const portal of portals) {
    const rule = own(plan.portals, portal.id)!;
    const flaw = flawOf(scene, portal, rule);
    if (flaw) yield fault('wrong-portal', `the portal \`${portal.id}\` ${flaw}`, rule);
  }
}

/** What comes from other levels is listed at its portal, and what they need is here once. */
function* checkCrossings({ plan, level }: Scene): Faults {
  const sources = [{ at: level.start!, in: level.path.at(0), fetch: level.entrance?.carry }, ...(level.portals ?? [])];
  const expected = sources.flatMap(({ at, in: home, fetch = [] }) =>
    fetch
      .filter(({ gives }) => gives === undefined || givenIn(plan).includes(gives))
      .map((pickup) => ({ ...pickup, at, in: home })),
  );
  const listed = (level.elsewhere ?? []).map(({ opens, gives, at, in: home }) => ({ opens, gives, at, in: home }));
  if (listed.length !== expected.length || !expected.every((each) => listed.some((other) => agrees(other, each))))
    yield fault('wrong-portal', "the level's `elsewhere` is not what its portals and entrance say");
  const passing = sources.flatMap(({ fetch = [] }) => fetch);
  for (const pickup of wantedBeyond(level)) {
    const count = level.actors.filter((actor) => includesPickup([actor], pickup)).length;
    if (count !== Number(!includesPickup(passing, pickup)))
      yield fault('wrong-key', `\`${nameOfPickup(pickup)}\`, which another level needs, is found ${count} times here`);
  }
}

/** From wherever the player gets, they get to all that another level may send them back for. */
function* checkHubs(scene: Scene): Faults {
  const { level, all, path } = scene;
  if (!level.links.length && !placesOf(scene)) return;
  for (const { id, at } of level.portals ?? [])
    if (placesOf(scene)?.placesAt(at).length === 0 && scene.plan.player)
      yield fault('wrong-portal', `the player cannot get to the portal \`${id}\``);
  const keysIn = groupBy(
    pickupsIn(level).filter(({ opens }) => opens !== undefined),
    (key) => all[key.in!]?.host,
  );
  for (const hub of path.length ? hubsOf(level) : []) {
    const byPieces = playEveryOrder<Placed>({
      start: path[0],
      goals: [all[hub.in!].host],
      usedUp: level.usedUp ?? [],
      keysAt: (placed) => keysIn.get(placed) ?? [],
      movesFrom: ({ ends }) =>
        ends.filter(leadsOn).map(({ link, to }) => ({ to, locked: link.lock === undefined ? [] : [link] })),
    });
    const onFoot = scene.plan.player && placesOf(scene) ? playTowards(scene, hub.at) : { stuck: undefined };
    if (!byPieces || !onFoot) return yield tooManyOrders();
    const stuck = byPieces.stranded?.[0] ?? onFoot.stuck?.home;
    if (stuck) yield fault('stranded', `in ${titleOf(stuck)}, the player can be cut off from ${hub.title}`);
  }
}

/** Nor do the abilities of other levels lead anywhere from which there is no way on. */
function* checkBrought(scene: Scene): Faults {
  const { level } = scene;
  const brought = level.path.length ? withBrought(scene.plan, level) : undefined;
  if (!brought || !placesOf(scene)) return;
  const elsewhere = [...(level.elsewhere ?? []), ...brought.gifts];
  const abler = { ...scene, plan: brought.plan, level: { ...level, elsewhere } };
  for (const { title, at } of [{ title: 'the goal', at: level.goal! }, ...hubsOf(level)]) {
    const played = playTowards(abler, at);
    if (!played) return yield tooManyOrders();
    const where = played.stuck && `in ${titleOf(played.stuck.home)}, a player with the abilities of other levels`;
    if (where) return yield fault('stranded', `${where} can be cut off from ${title}`);
  }
}

export const portalVerifier = { layout: [checkPlaces], contents: [checkCrossings], looks: [checkHubs, checkBrought] };
