// Every place where the player can be, and the moves between them.
import { flood } from '../core/flood.ts';
import type { Vec } from '../core/geometry.ts';
import { entryOf, scratchMemo } from '../core/memo.ts';
import { giftsOf, withAbilities } from '../features/abilities/rules.ts';
import type { Actor } from '../model/level.ts';
import { kitHasRock, type Plan } from '../model/plan.ts';
import { bars, blockedCells } from '../space/blockers.ts';
import { cellPlaces } from './cell-places.ts';
import { groupBy } from './check.ts';
import { levelCellsOf } from './ground.ts';
import type { BodyPlaces, PlayerMove, PlayerPlace } from './passing.ts';
import type { Placed, Scene } from './scene.ts';
import { treadPlaces } from './tread-places.ts';

const knownIn = scratchMemo((_: Scene) => new Map<Plan, BodyPlaces>());

/** For the player of one plan, who gains nothing. */
const placesFor = (scene: Scene, plan: Plan) =>
  entryOf(knownIn(scene), plan, () => {
    // Only a gate that was drawn may bar the way.
    const inTheWay = scene.level.actors.filter(({ actor, source }) => source !== 'drawn' || bars(plan, actor));
    const blocked = blockedCells(plan, inTheWay);
    return plan.player || kitHasRock(plan) ? treadPlaces(scene, plan, blocked) : cellPlaces(scene, blocked);
  });

/** For a player who may pick these abilities up. Each body that they can have has places of its own. */
export function placesWith(scene: Scene, gifts: Actor[], bound?: 'stronger') {
  const holdings = new Map<BodyPlaces, { held: string[]; giftsAt: Map<PlayerPlace | undefined, Actor[]> }>();
  const arrive = (held: string[], at: Vec): PlayerPlace | undefined => {
    const places = placesFor(scene, held.length || bound ? withAbilities(scene.plan, held, bound) : scene.plan);
    entryOf(holdings, places, () => ({ held, giftsAt: groupBy(gifts, (gift) => places.placeAt(gift.at)) }));
    return places.placeAt(at);
  };
  const movesFrom = (place: PlayerPlace): PlayerMove[] => {
    const moves = place.among.movesFrom(place);
    if (!gifts.length) return moves;
    const { held, giftsAt } = holdings.get(place.among)!;
    const gains = giftsAt.get(place)?.flatMap(({ gives, at }) => arrive([...held, gives!], at) ?? []);
    return gains ? [...moves, ...gains.map((to) => ({ to, locked: [] }))] : moves;
  };
  const start = arrive([], scene.level.start!);
  const floods = new Map<PlayerPlace, Set<PlayerPlace>>();
  const unlocked = (place: PlayerPlace) => movesFrom(place).map(({ to, lid }) => (lid ? place : to));
  /** All that can be reached from a place with every lock open. */
  const from = (first: PlayerPlace) => entryOf(floods, first, () => flood([first], unlocked));
  const reached = start ? from(start) : new Set<PlayerPlace>();
  const all = [...holdings.keys()];
  return {
    start,
    reached,
    from,
    movesFrom,
    falls: all[0].falls,
    isFlown: (placed: Placed) => all.some(({ flown }) => flown.has(placed)),
    /** The ways in which the player can come to be at a point. */
    placesAt: (at: Vec) => all.map(({ placeAt }) => placeAt(at)!).filter((place) => reached.has(place)),
  };
}

/** Undefined where there is no grid to move on. */
export const placesOf = scratchMemo((scene: Scene) => levelCellsOf(scene) && placesWith(scene, giftsOf(scene.level)));
