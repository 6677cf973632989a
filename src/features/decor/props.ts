import { distance, nestPose, placePoint, samePoint, tidyVec, unplacePoint, type Vec } from '../../core/geometry.ts';
import { modulo, tidy } from '../../core/maths.ts';
import { memo, own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { mergeData } from '../../model/data.ts';
import type { Stage } from '../../model/job.ts';
import type { Actor, Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import { hostOf } from '../../space/hosts.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { actorAt, isFree, NO_NEEDS, placeActors } from '../../space/spots/index.ts';
import { spotAt } from '../../space/spots/table.ts';
import { valueIn } from '../depth/rules.ts';
import type { Needs } from '../spawn/schema.ts';
import { badRule, checkPlaces, decorating, type RulePlaces, rulesOf } from './places.ts';
import type { PropRule } from './schema.ts';

const eachFurnishedPiece = decorating('props');

/** One placed piece, as it is being furnished. */
interface Furnishing {
  plan: Plan;
  level: Level;
  index: number;
  random: Random;
}

/** At the very point that the designer gave, unless someone stands there or the prop would be in the player's way. */
function putAt({ plan, level, index }: Furnishing, name: string, at: Vec): Actor | undefined {
  const ground = groundOf(plan, level);
  const room = ground.room(hostOf(level, index));
  const declared = own(plan.actors, name);
  const [blocks, needs] = [Boolean(declared?.blocks), declared?.needs ?? NO_NEEDS];
  const spot = spotAt(room.interior, unplacePoint(room.pose, at));
  const onLandmark = [level.start, level.goal].some((point) => point && distance(point, at) < 0.5);
  if ((blocks && onLandmark) || !isFree(ground, room, spot, at, needs, blocks)) return undefined;
  const actor = actorAt(ground, room, spot, at, name);
  ground.add(room, spot, actor, blocks, needs);
  return actor;
}

/** Tables of spots are kept for each object of needs, so each must be made only once. */
const needsAt = memo((tags: string[]) => memo((needs: Needs): Needs => ({ ...needs, tags })));

function put(furnishing: Furnishing, { at, tags }: PropRule, name: string, place?: Socket): Actor | undefined {
  const { plan, level, index, random } = furnishing;
  const point = place && tidyVec(placePoint(level.pieces[index], place.at));
  if (at) return putAt(furnishing, name, point!);
  const needs = tags && needsAt(tags)(own(plan.actors, name)?.needs ?? NO_NEEDS);
  const accept = point && ((spot: Vec) => samePoint(spot, point));
  return placeActors(plan, level, random, {
    actor: name,
    pieces: [hostOf(level, index)],
    needs,
    accept,
    choosy: true,
  })[0];
}

/** A prop turns and mirrors with its piece. */
function finish({ level, index, random }: Furnishing, rule: PropRule, prop: Actor, place?: Socket): void {
  const drawn = (place?.turn ?? 0) + (rule.turn ? random.between(rule.turn) : 0);
  const { turn, mirror } = nestPose(level.pieces[index], { at: prop.at, turn: modulo(drawn, 360), mirror: false });
  const data = mergeData(prop.data, rule.data);
  Object.assign(prop, { turn, source: 'prop' }, mirror && { mirror }, data !== undefined && { data });
  if (rule.scale) prop.scale = tidy(random.between(rule.scale));
}

function furnish(furnishing: Furnishing, { rule, places }: RulePlaces<PropRule>): void {
  const { level, index, random } = furnishing;
  // A part has no floor of its own; the piece that holds it rolls for that.
  if (!places && level.pieces[index].role === 'part' && !rule.use && furnishing.plan.props?.includes(rule)) return;
  const candidates = places && rule.count ? random.shuffle([...places]) : places;
  let left = rule.count ? random.roll(rule.count) : (places?.length ?? 1);
  for (let next = 0; left > 0 && next < (candidates?.length ?? Infinity); next++) {
    const place = candidates?.[next];
    const isWanted = random.chance(valueIn(furnishing.plan, level, index, rule.chance));
    const prop = isWanted && put(furnishing, rule, random.pick(rule.actor), place);
    if (prop) finish(furnishing, rule, prop, place);
    // A socket that is taken leaves its turn to the next.
    if (prop || !isWanted || !place) left--;
  }
}

const checkRule = (rule: PropRule) =>
  rule.at && rule.count
    ? badRule(rule, 'count', 'a prop has both `at` and `count`', 'one point holds one prop; use `chance`')
    : [];

/** Rolls the props of each piece. They take what room the actors have left, and never fail a level. */
const stage: Stage = {
  name: 'props',
  phase: 'clutter',
  after: ['scatter'],
  check: (plan) => [...rulesOf(plan, 'props').flatMap(checkRule), ...checkPlaces(plan, 'props')],
  run({ plan, stream }, level) {
    eachFurnishedPiece(plan, level, (fittings, _, index) => {
      const furnishing = { plan, level, index, random: stream('props', index) };
      for (const fitting of fittings) furnish(furnishing, fitting);
    });
  },
};

export const props = { stages: [stage] };
