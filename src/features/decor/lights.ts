import { colorOfLinear, linearOf } from '../../core/colors.ts';
import { placePoint, tidyVec, turnVector, type Vec } from '../../core/geometry.ts';
import { hypot, tidy } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import { mergeData } from '../../model/data.ts';
import { vectorOf } from '../../model/directions.ts';
import type { Stage } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import { moodOf } from '../../space/moods.ts';
import { valueIn } from '../depth/rules.ts';
import { badRule, checkPlaces, decorating, rulesOf } from './places.ts';
import type { Light } from './rules.ts';
import type { LightRule } from './schema.ts';

const eachLitPiece = decorating('lights');

function tinted(color: string, tint: string): string {
  const filter = linearOf(tint);
  return colorOfLinear(linearOf(color).map((value, channel) => value * filter[channel]));
}

function aimOf({ view }: Plan, placement: Placement, drawn: Vec = vectorOf('down', view)): Vec {
  return tidyVec(turnVector(placement, drawn).map((value) => value / hypot(...drawn)));
}

/** Draws as much for a light that is off as for one that is on, so that a change of `chance` recolours no other. */
function rollLight(
  plan: Plan,
  placement: Placement,
  rule: LightRule,
  chance: number,
  place: Socket,
  random: Random,
): Omit<Light, 'in'> | undefined {
  const { type, range, angle = 45 } = rule;
  const [isOn, color, strength] = [random.chance(chance), random.pick(rule.color), random.between(rule.intensity)];
  if (!isOn) return undefined;
  const { light: tint, brightness = 1 } = moodOf(plan, placement);
  const data = mergeData(rule.data, place.data);
  return {
    at: tidyVec(placePoint(placement, place.at)),
    type,
    color: tint ? tinted(color, tint) : color.toLowerCase(),
    intensity: tidy(strength * brightness),
    ...(range !== undefined && { range }),
    ...(type !== 'point' && { direction: aimOf(plan, placement, rule.direction) }),
    ...(type === 'spot' && { angle }),
    ...(data !== undefined && { data }),
  };
}

function checkRule(rule: LightRule) {
  if (!rule.at && !rule.tags)
    return badRule(rule, 'at', 'a light has no place', 'give it `at`, or the `tags` of sockets');
  if (rule.direction && !hypot(...rule.direction))
    return badRule(rule, 'direction', 'a light shines in no direction', 'use a vector such as [0, 0, -1]');
  const idle = ({ point: ['direction', 'angle'], spot: [], directional: ['angle', 'range'] } as const)[rule.type].find(
    (key) => rule[key],
  );
  return idle ? badRule(rule, idle, `a ${rule.type} light has no \`${idle}\``, 'remove it, or set `type: spot`') : [];
}

/** Decides which lights of each piece are on, and in what colour. */
const stage: Stage = {
  name: 'lights',
  phase: 'looks',
  after: ['foliage'],
  check: (plan) => [...rulesOf(plan, 'lights').flatMap(checkRule), ...checkPlaces(plan, 'lights')],
  run({ plan, stream }, level) {
    eachLitPiece(plan, level, (fittings, placement, index) => {
      const random = stream('lights', index);
      for (const { rule, places } of fittings) {
        for (const place of places!) {
          const light = rollLight(plan, placement, rule, valueIn(plan, level, index, rule.chance), place, random);
          if (light) (level.lights ??= []).push({ in: index, ...light });
        }
      }
    });
  },
};

export const lights = { stages: [stage] };
