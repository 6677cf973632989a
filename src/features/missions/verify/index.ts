import type { Vec } from '../../../core/geometry.ts';
import { own } from '../../../core/memo.ts';
import { byText, rangeText } from '../../../core/words.ts';
import { pieceOf } from '../../../model/plan.ts';
import { agrees, fault, type Faults, isInRange } from '../../../verify/check.ts';
import { isStandingRoom } from '../../../verify/footing.ts';
import { apart, near, type Scene } from '../../../verify/scene.ts';
import {
  countOf,
  fillsSlot,
  hostingOf,
  type Objective,
  type ObjectiveStage,
  SLOTS,
  suitsSetting,
  type Target,
} from '../rules.ts';
import type { ObjectiveRule, StageRule } from '../schema.ts';

function isInPlace(scene: Scene, { id, at, in: index, host }: Objective, rule: ObjectiveRule): boolean {
  const { plan, level, all } = scene;
  if (index !== undefined && !all[index]) return false;
  if (rule.at === 'start' || rule.at === 'goal') return near(at, level[rule.at] ?? [NaN, NaN]);
  const site = level.sites?.find((each) => apart(each.at, at) <= each.radius);
  const placement = level.pieces[index ?? -1];
  if (level.sites ? !site || site.piece !== index : !placement) return false;
  if (!isStandingRoom(scene, all[index!], at)) return false;
  if (rule.site || rule.at) return !rule.site || site?.site === rule.site;
  return placement?.piece === host && hostingOf(plan, pieceOf(plan, host!), id) !== undefined;
}

/** A stage's `count` is cut down to the targets that there are. */
function follows(
  { count, seconds, ...stage }: ObjectiveStage,
  { count: counts, seconds: times, ...rule }: StageRule,
  targets: Target[],
): boolean {
  const most = targets.filter(({ role }) => role === stage.target).length || Infinity;
  return (
    agrees(stage, rule) &&
    (counts ? isInRange(count!, [Math.min(most, counts[0]), Math.min(most, counts[1])]) : count === undefined) &&
    (times ? isInRange(seconds!, times) : seconds === undefined)
  );
}

function* checkObjective(scene: Scene, objective: Objective, things: Map<string, Vec>): Faults {
  const { plan, level } = scene;
  const { id, slot, title, data, targets, stages } = objective;
  const rule = own(plan.objectives, id);
  const wrong = (what: string) => fault('wrong-objective', `the objective \`${id}\` ${what}`, rule);
  if (!rule) return yield wrong('is not in the recipe');
  if (!suitsSetting(plan, id, level)) yield wrong('does not suit the biome or the faction');
  if (rule.always ? slot !== rule.slot[0] : !fillsSlot(plan, id, slot)) yield wrong(`cannot fill the slot \`${slot}\``);
  if (!isInPlace(scene, objective, rule)) yield wrong('is not in a place that can host it');
  if (!agrees({ title, data }, { title: rule.title, data: rule.data }))
    yield wrong('has another title or `data` than its rule');
  if (stages.length !== rule.stages.length || stages.some((stage, i) => !follows(stage, rule.stages[i], targets)))
    yield wrong('has other stages than its rule');
  for (const [role, target] of Object.entries(rule.targets)) {
    const found = targets.filter((each) => each.role === role);
    if (!isInRange(found.length, target.count))
      yield wrong(`has ${found.length} of \`${role}\`, not ${rangeText(target.count)}`);
    if (found.some((each) => !each.protected !== !target.protected)) yield wrong(`protects \`${role}\` wrongly`);
  }
  for (const target of targets) {
    const part = level.pieces[target.part!];
    const at = target.part === undefined ? things.get(target.id) : part?.at;
    const isNamed = things.has(target.id) || target.id === `${part?.piece}:${target.part}`;
    if (!at || !near(at, target.at) || !isNamed || !own(rule.targets, target.role))
      yield wrong(`has the target \`${target.id}\`, which is not at [${target.at}]`);
  }
}

function* checkObjectives(scene: Scene): Faults {
  const { plan, level } = scene;
  if (!plan.objectives && !level.objectives) return;
  const { objectives = [], actors, spawners = [] } = level;
  const things = new Map([...actors, ...spawners].map(({ id, at }) => [id, at]));
  for (const objective of objectives) yield* checkObjective(scene, objective, things);
  const wrong = (message: string) => fault('wrong-objective', message, plan, 'objectives');
  for (const ids of [objectives.map(({ id }) => id), objectives.flatMap(({ targets }) => targets.map(({ id }) => id))])
    if (new Set(ids).size < ids.length) yield wrong('an objective or a target is listed twice');
  const inOrder = objectives.toSorted((a, b) => SLOTS.indexOf(a.slot) - SLOTS.indexOf(b.slot) || byText(a.id, b.id));
  if (inOrder.some((each, i) => each !== objectives[i])) yield wrong('the objectives are not listed by slot and id');
  for (const slot of plan.objectives ? SLOTS : []) {
    const count = objectives.filter((each) => each.slot === slot && !own(plan.objectives, each.id)?.always).length;
    if (!isInRange(count, countOf(plan, slot)))
      yield wrong(`${count} objectives fill the slot \`${slot}\`, not ${rangeText(countOf(plan, slot))}`);
  }
  for (const [id, { always }] of Object.entries(plan.objectives ?? {}))
    if (always && suitsSetting(plan, id, level) && objectives.every((each) => each.id !== id))
      yield wrong(`\`${id}\` is missing`);
}

export const objectiveVerifier = { contents: [checkObjectives] };
