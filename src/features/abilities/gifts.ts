// Puts each ability where the player can get it, and can always go back for it.
import type { Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { AssemblyPlan } from '../../layouts/assemble/kit.ts';
import type { Template } from '../../layouts/assemble/template.ts';
import { regionOf } from '../../model/region.ts';
import { canTouch, crossingsOf } from '../../play/crossings.ts';
import { isPlace, type Tread } from '../../play/movement/treads.ts';
import { exitsOf, soonest } from '../../play/progress/passages.ts';
import type { Roaming } from '../../play/progress/roaming.ts';
import { NO_NEEDS, placeActors } from '../../space/spots/index.ts';
import { interiorOf } from '../../space/spots/interior.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { keyRuleOf } from '../locks/written.ts';
import { fetcherOf, includesPickup } from '../portals/rules.ts';
import type { Grounds } from './ground.ts';
import type { LabelledDoor } from './judge.ts';
import type { FindingOrder, Held } from './order.ts';
import { areasThat, guardsOf, liesIn, piecesBehind } from './region.ts';
import { giftsOf } from './rules.ts';

/** The end of a side way is best, then any other detour, then the path. What is shut away, or has an ability, comes last. */
function rankedPieces({ plan, level }: Grounds, name: string): number[][] {
  const [[area], exits, onPath] = [areasThat(plan, 'gives', name), exitsOf(level), new Set(level.path)];
  const behind = new Set(piecesBehind(plan, level, name));
  const before = new Set(level.pieces.flatMap((each, piece) => (behind.has(piece) ? [] : each.area)));
  // A door whose key lies past the ability's own gates, or in a level that counts on it, opens too late.
  const isLate = (lock: string) => {
    const portal = fetcherOf(plan, lock);
    if (portal?.carry?.includes(name)) return true;
    const areas = portal
      ? [portal.in ?? level.pieces[level.path.at(-1)!].area]
      : keyRuleOf(plan as AssemblyPlan, lock).in;
    return areas?.every((id) => !before.has(id));
  };
  const inSight = soonest(exits, [level.path[0]], ({ secret, lock }) => !secret && !(lock && isLate(lock)));
  const taken = new Set(giftsOf(level).map((gift) => gift.in));
  const ranks: number[][] = [];
  for (const piece of level.pieces.keys()) {
    if (!liesIn(level, piece, area)) continue;
    const isEnd = exits[piece].filter(({ to }) => level.pieces[to].role !== 'cap').length === 1;
    const rank = onPath.has(piece) ? 2 : isEnd ? 0 : 1;
    (ranks[rank + 3 * Number(taken.has(piece)) + 6 * Number(!inSight.has(piece))] ??= []).push(piece);
  }
  return ranks.filter(Boolean);
}

/** Tells whether every place that the player can get to leads to a point. */
function unmissable(roaming: Roaming): (at: Vec) => boolean {
  const places = [...roaming.reached.keys()].filter(isPlace);
  // What leads to a point that can be missed can be missed too.
  const missable = new Set<Tread>();
  return (at) => {
    const treads = roaming.treadsAt(at);
    if (treads.every((tread) => missable.has(tread))) return false;
    const leading = roaming.leadingTo(treads);
    if (places.every((place) => leading.has(place))) return true;
    for (const tread of leading) missable.add(tread);
    return false;
  };
}

/** Those that lead to it must have their places. False if it fits nowhere. `elsewhere` places one that lies in another level. */
export function* placeGift(
  grounds: Grounds,
  name: string,
  isNeeded: boolean,
  random: Random,
  elsewhere?: (accept: (at: Vec) => boolean) => boolean,
): Stepper<boolean> {
  const { plan, level } = grounds;
  const gifts = giftsOf(level);
  const roaming = yield* grounds.roamSteps({ gifts });
  const isFound = isNeeded ? unmissable(roaming) : (at: Vec) => roaming.treadsAt(at).length > 0;
  const ranks = rankedPieces(grounds, name);
  // In a gate's own piece, it must lie on the far side. A lock may be all that keeps a loop from leading there.
  for (const shut of [[], level.links.filter(({ lock }) => lock !== undefined)]) {
    const lacking: Roaming[] = [];
    for (const other of guardsOf(plan, name))
      lacking.push(
        yield* grounds.roamSteps({ gifts: gifts.filter(({ gives }) => gives !== other), shut, bound: 'stronger' }),
      );
    const accept = (at: Vec) => lacking.every((each) => !each.treadsAt(at).length) && isFound(at);
    if (elsewhere?.(accept)) return true;
    for (const choosy of elsewhere ? [] : [true, false]) {
      for (const pieces of ranks) {
        const [gift] = placeActors(plan, level, random, { actor: name, blocks: false, pieces, choosy, accept });
        if (!gift) continue;
        Object.assign(gift, { id: `${name}!ability#0`, gives: name });
        return true;
      }
    }
  }
  return false;
}

/** False if every spot of a gate for an ability lies behind it, so that the ability cannot be found there. */
export function mayHoldGift(order: FindingOrder, bit: Held, template: Template, doors: LabelledDoor[]): boolean {
  const [{ plan }, [name], { piece, variant, fixed }] = [order, order.namesOf(bit), template];
  const portal = fetcherOf(plan, name);
  const hasOwnPlace = portal ? portal.socket : own(plan.actors, name)?.needs;
  if (hasOwnPlace || piece.parts?.length || piece.inside !== undefined) return true;
  if (includesPickup(plan.arrival?.carry, { gives: name })) return true;
  const [lacking, used] = [order.planOf(order.without(bit)), doors.map(({ port }) => port.index)];
  const isNear = (leadsThere: (door: number) => boolean) => {
    const ways = doors.filter(({ port }) => leadsThere(port.index));
    return !ways.length || ways.some(({ has }) => !(has & bit));
  };
  // The ability may lie in a cap. A portal may not, nor in a doorway.
  const capped = portal || typeof regionOf(plan).unused !== 'object' ? [] : fixed;
  return (
    capped.some(
      ({ index }) => !used.includes(index) && isNear((door) => crossingsOf(lacking, variant).reaches(door, index)),
    ) ||
    spotsOf(interiorOf(plan, variant, used), NO_NEEDS).some(
      ({ at, doorway }) => !(portal && doorway) && isNear((door) => canTouch(lacking, variant, door, at)),
    )
  );
}
