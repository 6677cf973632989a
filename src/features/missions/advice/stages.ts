import { type Diagnostic, impossible, invalid } from '../../../core/diagnostics.ts';
import { own } from '../../../core/memo.ts';
import { listed, suggest } from '../../../core/words.ts';
import { placeOf } from '../../../model/origin.ts';
import type { Plan } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import { scopesOf } from '../../../model/scopes.ts';
import { factionsOf, poolsIn, unitsIn } from '../../forces/advice.ts';
import { needsHost, servingOf } from '../hosts.ts';
import { hostingOf, STAGE_TYPES, TERMINALS } from '../rules.ts';
import type { ObjectiveRule, StageRule } from '../schema.ts';

/** The key at fault, what is wrong, and what to try. */
type Fault = [key: string, message: string, help: string];

const TYPED_KEYS = ['target', 'to', 'actor', 'count', 'seconds', 'radius', 'terminal'] as const;
const ENDS = ['start', 'goal'];

const keysOf = (type: string) => own<readonly string[]>(STAGE_TYPES, type);
const destroys = ({ type }: StageRule) => type === 'destroy' || type === 'kill';

/** It acts on the targets themselves, where others only take place by them. */
const handles = ({ type }: StageRule) => keysOf(type)?.includes('count') ?? false;

function* miswordings(plan: Plan, { targets }: ObjectiveRule, stage: StageRule): Generator<Fault> {
  const { type, terminal } = stage;
  const types = [...Object.keys(STAGE_TYPES), ...(plan.mission?.stageTypes ?? [])];
  if (!types.includes(type))
    return yield [
      'type',
      `has the unknown type \`${type}\``,
      `${suggest(type, types)} A game's own go in the mission's \`stageTypes\``,
    ];
  const keys = keysOf(type);
  for (const key of keys ? TYPED_KEYS : []) {
    if (stage[key] === undefined && keys!.includes(`${key}!`)) yield ['type', `needs \`${key}\``, `add \`${key}\``];
    if (stage[key] !== undefined && !keys!.includes(key) && !keys!.includes(`${key}!`))
      yield [key, `takes no \`${key}\``, 'remove it'];
  }
  if (type === 'kill' && stage.target && stage.actor) yield ['actor', 'has both `target` and `actor`', 'keep one'];
  for (const key of ['target', 'to'] as const) {
    const names = [...Object.keys(targets), ...(key === 'target' && handles(stage) ? [] : ENDS)];
    if (stage[key] !== undefined && !names.includes(stage[key]))
      yield [
        key,
        `names \`${stage[key]}\`, which is none of its targets`,
        suggest(stage[key], names, 'add it to `targets`'),
      ];
  }
  const terminals = Object.keys({ ...TERMINALS, ...plan.terminals });
  if (terminal !== undefined && !terminals.includes(terminal))
    yield ['terminal', `names \`${terminal}\`, which is no terminal`, suggest(terminal, terminals)];
}

function hasEnd(plan: Plan, end: string): boolean {
  const { land, joins, players } = regionOf(plan);
  if (land) return land.sites.some((site) => end === 'start' || site.goal);
  if (joins !== 'edges' || (end === 'start' && (plan.resources || players))) return true;
  return plan.pieces.some(({ shape }) => shape.sockets.some(({ tags }) => tags.includes(end)));
}

/** The fewest seconds in which a stage can be done. */
function leastSeconds(plan: Plan, { seconds, terminal = '' }: StageRule): number {
  return seconds?.[0] ?? own(plan.terminals, terminal)?.seconds ?? own(TERMINALS, terminal)?.seconds ?? 0;
}

/** Every actor that something in the recipe can put in the players' way. */
function enemiesOf(plan: Plan): string[] {
  return [
    ...factionsOf(plan)
      .flatMap((faction) => poolsIn(plan, faction))
      .flatMap((pool) => unitsIn(plan, pool)),
    ...scopesOf(plan).flatMap(({ spawn = {} }) => Object.keys(spawn)),
    ...(plan.creatures ?? []).map(({ actor }) => actor),
    ...plan.pieces.flatMap(({ shape }) => shape.objects.map(({ actor }) => actor)),
  ];
}

function* obstacles(plan: Plan, id: string, index: number): Generator<Fault> {
  const { targets, stages } = plan.objectives![id];
  const [stage, earlier] = [stages[index], stages.slice(0, index)];
  const target = own(targets, stage.target ?? '');
  const held = [...(plan.mission?.equipment ?? []), ...earlier.flatMap(({ gives = [] }) => gives)];
  for (const item of stage.requires?.filter((each) => !held.includes(each)) ?? [])
    yield [
      'requires',
      `requires \`${item}\`, which the squad never gets`,
      "add it to the mission's `equipment`, or to an earlier stage's `gives`",
    ];
  for (const key of ['target', 'to'] as const) {
    if (ENDS.includes(stage[key]!) && !own(targets, stage[key]!) && !hasEnd(plan, stage[key]!))
      yield [
        key,
        `leads to the ${stage[key]}, and the layout has none`,
        `mark a site or a socket as the \`${stage[key]}\``,
      ];
  }
  if (leastSeconds(plan, stage) > (stage.timeLimit ?? Infinity))
    yield ['timeLimit', 'takes longer than its `timeLimit`', 'raise `timeLimit`'];
  if (stage.type === 'kill' && !target && !enemiesOf(plan).some((actor) => stage.actor?.includes(actor) ?? true)) {
    const whom = stage.actor ? `no ${listed(stage.actor, 'or')}` : 'no enemies';
    yield [
      'type',
      `asks for kills, and the recipe brings ${whom}`,
      'put them in a squad that is used, or in a `spawn`',
    ];
  }
  if (!target || !handles(stage)) return;
  if (destroys(stage) && target.protected)
    yield [
      'target',
      `destroys \`${stage.target}\`, which is protected`,
      'remove `protected`, or destroy another target',
    ];
  if (stage.count && stage.count[0] > target.count[0])
    yield [
      'count',
      `takes ${stage.count[0]} of \`${stage.target}\`, and there may be only ${target.count[0]}`,
      "raise the target's `count`",
    ];
  if (!destroys(stage) && earlier.some((other) => destroys(other) && other.target === stage.target && !other.count))
    yield ['target', `needs \`${stage.target}\`, which an earlier stage destroys`, 'change their order'];
  const names = plan.pieces
    .filter((piece) => hostingOf(plan, piece, id))
    .map((piece) => servingOf(plan, piece, id, stage.target!).name);
  const lasting = destroys(stage) ? names.find((name) => own(plan.spawners, name)?.destructible === false) : undefined;
  if (lasting)
    yield [
      'target',
      `destroys \`${lasting}\`, which is not destructible`,
      'remove `destructible: false` from the spawner',
    ];
}

/** Stages that are worded wrongly, and those that no player could ever finish. */
export function* checkStages(plan: Plan, id: string): Generator<Diagnostic> {
  const rule = plan.objectives![id];
  const cannot = (why: string, details: object) =>
    impossible('cannot-complete', `\`${id}\` cannot be completed: ${why}`, details);
  for (const [index, stage] of rule.stages.entries()) {
    const title = `stage ${index + 1} (\`${stage.type}\`)`;
    const wrong = [...miswordings(plan, rule, stage)];
    for (const [key, message, help] of wrong)
      yield invalid('bad-stage', `${title} of \`${id}\` ${message}`, { ...placeOf(stage, key), help });
    for (const [key, message, help] of wrong.length ? [] : obstacles(plan, id, index))
      yield cannot(`${title} ${message}`, { ...placeOf(stage, key), help });
  }
  if (rule.at && ENDS.includes(rule.at) && !hasEnd(plan, rule.at))
    yield cannot(`the layout has no ${rule.at}`, {
      ...placeOf(rule, 'at'),
      help: `mark a site or a socket as the \`${rule.at}\``,
    });
  for (const [role, target] of Object.entries(needsHost(rule) ? {} : rule.targets)) {
    if (target.actor === undefined)
      yield cannot(`it has no host to serve \`${role}\``, { ...placeOf(target), help: 'give the target an `actor`' });
  }
  const least = rule.stages.reduce((total, stage) => total + leastSeconds(plan, stage), 0);
  if (least > (plan.mission?.timeLimit ?? Infinity))
    yield cannot(`it takes at least ${least} seconds`, {
      ...placeOf(plan.mission, 'timeLimit'),
      help: "raise the mission's `timeLimit`",
    });
}
