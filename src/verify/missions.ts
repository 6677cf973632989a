import { distance, placePoint, type Vec } from '../core/geometry.ts';
import { own } from '../core/memo.ts';
import { rangeText } from '../core/words.ts';
import { factionsOpen, garrisonScale, threatOf } from '../model/forces.ts';
import type { Level } from '../model/level.ts';
import { countOf, fillsSlot, hostingOf, suitsSetting } from '../model/missions.ts';
import { placeOf } from '../model/origin.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { type Objective, type ObjectiveRule, SLOTS } from '../model/rules/missions.ts';
import { type Check, fault, type Faults, within } from './check.ts';
import { near } from './scene.ts';

function isInPlace(plan: Plan, level: Level, { id, at, in: index, host }: Objective, rule: ObjectiveRule): boolean {
  if (rule.at === 'start' || rule.at === 'goal') return near(at, level[rule.at] ?? [NaN, NaN]);
  const site = level.sites?.find((each) => distance(each.at.slice(0, 2), at.slice(0, 2)) <= each.radius);
  const placement = level.pieces[index ?? -1];
  if (level.sites ? !site || site.piece !== index : !placement) return false;
  if (rule.site || rule.at) return !rule.site || site?.site === rule.site;
  return placement?.piece === host && hostingOf(plan, pieceOf(plan, host!), id) !== undefined;
}

function* checkObjective(plan: Plan, level: Level, objective: Objective, things: Map<string, Vec>): Faults {
  const { id, slot, targets, stages } = objective;
  const rule = own(plan.objectives, id);
  const wrong = (what: string) => fault('wrong-objective', `the objective \`${id}\` ${what}`, placeOf(rule));
  if (!rule) return yield wrong('is not in the recipe');
  if (!suitsSetting(plan, id, level)) yield wrong('does not suit the biome or the faction');
  if (rule.always ? slot !== rule.slot[0] : !fillsSlot(plan, id, slot)) yield wrong(`cannot fill the slot \`${slot}\``);
  if (!isInPlace(plan, level, objective, rule)) yield wrong('is not in a place that can host it');
  if (stages.map(({ type }) => type).join() !== rule.stages.map(({ type }) => type).join())
    yield wrong('has other stages than its rule');
  for (const [role, target] of Object.entries(rule.targets)) {
    const found = targets.filter((each) => each.role === role);
    if (!within(found.length, target.count))
      yield wrong(`has ${found.length} of \`${role}\`, not ${rangeText(target.count)}`);
    if (found.some((each) => !each.protected !== !target.protected)) yield wrong(`protects \`${role}\` wrongly`);
  }
  for (const target of targets) {
    const at = target.part === undefined ? things.get(target.id) : level.pieces[target.part]?.at;
    if (!at || !near(at, target.at)) yield wrong(`has the target \`${target.id}\`, which is not at [${target.at}]`);
  }
}

function* checkObjectives(plan: Plan, level: Level): Faults {
  const { objectives = [], actors, spawners = [] } = level;
  const things = new Map([...actors, ...spawners].map(({ id, at }) => [id, at]));
  for (const objective of objectives) yield* checkObjective(plan, level, objective, things);
  const wrong = (message: string) => fault('wrong-objective', message, placeOf(plan, 'objectives'));
  for (const ids of [objectives.map(({ id }) => id), objectives.flatMap(({ targets }) => targets.map(({ id }) => id))])
    if (new Set(ids).size < ids.length) yield wrong('an objective or a target is listed twice');
  for (const slot of plan.objectives ? SLOTS : []) {
    const count = objectives.filter((each) => each.slot === slot && !own(plan.objectives, each.id)?.always).length;
    if (!within(count, countOf(plan, slot)))
      yield wrong(`${count} objectives fill the slot \`${slot}\`, not ${rangeText(countOf(plan, slot))}`);
  }
  for (const [id, { always }] of Object.entries(plan.objectives ?? {}))
    if (always && suitsSetting(plan, id, level) && objectives.every((each) => each.id !== id))
      yield wrong(`\`${id}\` is missing`);
}

function* checkForces(plan: Plan, level: Level): Faults {
  const { faction, spawners = [], garrisons = [], pieces } = level;
  if (faction === undefined ? plan.factions : !factionsOpen(plan).includes(faction))
    yield fault('wrong-forces', `the faction is \`${faction}\`, which the recipe and options do not give`);
  for (const { id, spawner, at, in: host, part = host } of spawners) {
    const held = pieceOf(plan, pieces[part].piece).spawners ?? [];
    if (!held.some((each) => each.spawner === spawner && near(placePoint(pieces[part], each.at), at)))
      yield fault('wrong-forces', `the spawner \`${id}\` is not where its piece has one`);
  }
  const kinds = new Map(level.actors.map(({ id, actor }) => [id, actor]));
  for (const { in: host, actors } of garrisons) {
    const isWithin = (index?: number): boolean =>
      index !== undefined && (index === host || isWithin(pieces[index].parent));
    const sizes = pieces.flatMap(({ piece }, index) =>
      isWithin(index) ? (pieceOf(plan, piece).garrison?.[1] ?? 0) : [],
    );
    const threat = actors.reduce((total, id) => total + (kinds.has(id) ? threatOf(plan, kinds.get(id)!) : NaN), 0);
    if (!(threat <= Math.round(Math.max(...sizes) * garrisonScale(plan, faction)) + 1e-6))
      yield fault('wrong-forces', `the garrison of piece ${host} is too large, or names actors that are missing`);
  }
}

function* checkWeather(plan: Plan, { weather, biome }: Level): Faults {
  for (const [index, { name, elsewhere, from, to, regions }] of (weather?.spells ?? []).entries()) {
    const allows = (each: string) => {
      const rule = own(plan.weather, each);
      return rule && (biome?.weather?.includes(each) ?? true) && (rule.biomes?.includes(biome?.id ?? '') ?? true);
    };
    const rule = own(plan.weather, name);
    if (!allows(name) || !allows(elsewhere ?? name) || String(regions) !== String(rule!.regions))
      yield fault(
        'wrong-weather',
        `the spell of \`${name}\` at ${from} s does not suit its biome or regions`,
        placeOf(rule),
      );
    else if (from !== (weather!.spells[index - 1]?.to ?? 0) || !within(to - from, rule!.lasts))
      yield fault('wrong-weather', `\`${name}\` cannot last from ${from} to ${to} s`, placeOf(rule));
  }
}

export const checkMission: Check = ({ plan, level }) => [
  ...(plan.objectives || level.objectives ? checkObjectives(plan, level) : []),
  ...(plan.factions || level.faction || level.spawners || level.garrisons ? checkForces(plan, level) : []),
  ...checkWeather(plan, level),
];
