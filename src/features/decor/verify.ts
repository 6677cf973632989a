// Props and lights: each answers to a rule of its piece or of the recipe.
import { colorOfLinear, linearOf } from '../../core/colors.ts';
import { nestPose, placePoint, turnVector } from '../../core/geometry.ts';
import { hypot, modulo, sum } from '../../core/maths.ts';
import { memo, own } from '../../core/memo.ts';
import { mergeData } from '../../model/data.ts';
import { vectorOf } from '../../model/directions.ts';
import type { Actor } from '../../model/level.ts';
import { allows, type Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import { moodOf } from '../../space/moods.ts';
import { agrees, fault, type Faults, groupBy, isAbout } from '../../verify/check.ts';
import { near, type Placed, type Scene, socketsOf, titleOf } from '../../verify/scene.ts';
import { gradedIn } from '../depth/rules.ts';
import type { Light } from './rules.ts';
import type { DecorRule, LightRule, PropRule } from './schema.ts';

/** A rule that holds for a placed piece, with the points that it names in that piece as drawn. */
interface Fitting<Rule> {
  rule: Rule;
  placed: Placed;
  points?: Socket[];
}

function fittingsOf<Rule extends DecorRule>(
  plan: Plan,
  placed: Placed,
  its: Rule[] = [],
  general: Rule[] = [],
): Fitting<Rule>[] {
  const { sockets } = placed.source.shape;
  const pointsOf = ({ at, tags }: Rule) =>
    at ? [{ at, tags: [] }] : tags && sockets.filter((socket) => tags.every((tag) => socket.tags.includes(tag)));
  return [...its, ...general.filter((rule) => allows(plan, rule, placed.source))]
    .filter(({ area }) => area?.includes(placed.area!) ?? true)
    .map((rule) => ({ rule, placed, points: pointsOf(rule) }));
}

const propRulesOf = memo(({ plan }: Scene) =>
  memo((home: Placed) =>
    [home, ...home.parts].flatMap((placed) => fittingsOf(plan, placed, placed.source.props, plan.props)),
  ),
);

function isProp(plan: Plan, prop: Actor, { rule, placed, points }: Fitting<PropRule>): boolean {
  const [low, high] = rule.turn ?? [0, 0];
  const isTurned = (drawn = 0) => {
    const { turn, mirror } = nestPose(placed, { at: prop.at, turn: drawn + low, mirror: false });
    const beyond = modulo((prop.turn - turn) * (mirror ? -1 : 1) + 0.01, 360);
    return isAbout(prop.turn, [0, 360]) && beyond <= high - low + 0.02 && (Boolean(prop.mirror) === mirror || !mirror);
  };
  const datas = [undefined, ...socketsOf(placed.host).filter(({ at }) => near(at, prop.at))].map((socket) =>
    mergeData(mergeData(own(plan.actors, prop.actor)?.data, socket?.data), rule.data),
  );
  return (
    rule.actor.includes(prop.actor) &&
    (points ? points.some(({ at, turn }) => near(placePoint(placed, at), prop.at) && isTurned(turn)) : isTurned()) &&
    (rule.scale ? isAbout(prop.scale!, rule.scale) : prop.scale === undefined) &&
    datas.some((data) => agrees({ data: prop.data }, { data }))
  );
}

/** The rules that can have put a prop where and as it is. */
export const rulesOfProp = (scene: Scene, prop: Actor) =>
  prop.in === undefined
    ? []
    : propRulesOf(scene)(scene.all[prop.in].host).filter((fitting) => isProp(scene.plan, prop, fitting));

function* checkProps(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const counts = new Map<Placed, number>();
  for (const prop of level.actors.filter(({ source }) => source === 'prop')) {
    if (rulesOfProp(scene, prop).length) counts.set(all[prop.in!].host, (counts.get(all[prop.in!].host) ?? 0) + 1);
    else yield fault('wrong-decor', `no rule gives the prop \`${prop.actor}\` at [${prop.at}] as it is`, plan, 'props');
  }
  for (const [home, count] of counts)
    if (count > sum(propRulesOf(scene)(home).map(({ rule, points }) => rule.count?.[1] ?? points?.length ?? 1)))
      yield fault('wrong-decor', `${titleOf(home)} has more props than its rules give`, plan, 'props');
}

function isLight(
  { plan, level }: Scene,
  { color, intensity, ...light }: Light,
  { rule, placed }: Fitting<LightRule>,
  point: Socket,
): boolean {
  const { type, range, angle = 45, direction = vectorOf('down', plan.view) } = rule;
  const { light: tint, brightness = 1 } = moodOf(plan, level.pieces[placed.index]);
  const tinted = (each: string) =>
    tint ? colorOfLinear(linearOf(each).map((value, channel) => value * linearOf(tint)[channel])) : each.toLowerCase();
  const expected = {
    ...{ in: placed.index, at: placePoint(placed, point.at), type, range, data: mergeData(rule.data, point.data) },
    direction: type === 'point' ? undefined : turnVector(placed, direction).map((value) => value / hypot(...direction)),
    angle: type === 'spot' ? angle : undefined,
  };
  return (
    agrees(light, expected) &&
    rule.color.some((each) => tinted(each) === color) &&
    isAbout(
      intensity,
      rule.intensity.map((end) => end * brightness),
    )
  );
}

/** Each light is at a point of a rule, and none that is certain is missing. */
function* checkLights(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const wrong = (message: string) => fault('wrong-decor', message, plan, 'lights');
  const lightsIn = groupBy(level.lights ?? [], (light) => light.in);
  for (const placed of all) {
    const left = lightsIn.get(placed.index) ?? [];
    const chanceOf = ({ rule }: { rule: LightRule }) => gradedIn(level, placed.index, rule.chance);
    // Those that are certain choose first.
    for (const fitting of fittingsOf(plan, placed, placed.source.lights, plan.lights).sort(
      (a, b) => chanceOf(b) - chanceOf(a),
    )) {
      for (const point of fitting.points!) {
        const found = left.findIndex((light) => isLight(scene, light, fitting, point));
        if (found >= 0) left.splice(found, 1);
        else if (chanceOf(fitting) >= 1)
          yield wrong(`${titleOf(placed)} lacks a light at [${placePoint(placed, point.at)}]`);
      }
    }
  }
  for (const { at } of [...lightsIn.values()].flat()) yield wrong(`no rule gives the light at [${at}] as it is`);
}

export const decorVerifier = { looks: [checkProps, checkLights] };
