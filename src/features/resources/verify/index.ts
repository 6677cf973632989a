import { pieceAt } from '../../../compose/queries.ts';
import { distance, tidyVec, unplacePoint, type Vec } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import { own } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { counted, rangeText } from '../../../core/words.ts';
import type { Level } from '../../../model/level.ts';
import { pieceOf, type Plan } from '../../../model/plan.ts';
import { type Check, fault, type Faults, isInRange } from '../../../verify/check.ts';
import { isFloorAt, levelCellsOf } from '../../../verify/ground.ts';
import type { Scene } from '../../../verify/scene.ts';
import { amountRange, comesOut, creatureNeeds, type Deposit, depositRange, resourcesIn, startsOf } from '../rules.ts';
import type { Resource } from '../schema.ts';
import { checkStarts, taggedSockets } from './starts.ts';

const keyOf = (at: Vec) => String(tidyVec(at).map((value) => Math.round(value * 1000)));

function isPainted(plan: Plan, level: Level, at: Vec, names: string[]): boolean {
  const index = pieceAt(plan.bundle, level, at.slice(0, 2));
  return level.pieces.some((placement, i) => {
    if (i !== index && placement.role !== 'part') return false;
    const [x, y] = unplacePoint(placement, at).map(Math.floor);
    const { masks } = pieceOf(plan, placement).shape;
    return names.some((name) =>
      own(masks, name)?.some(
        (left, run, runs) => run % 3 === 0 && runs[run + 1] === y && x >= left && x < left + runs[run + 2],
      ),
    );
  });
}

function flawOf({ at, amount, cells, tiers }: Deposit, rule: Resource): string | undefined {
  const farOf = ([x, y]: number[]) => distance([x + 0.5, y + 0.5], at.slice(0, 2));
  if (!isInRange(amount, amountRange(rule))) return `has an amount of ${amount}`;
  if (sum(cells.map((cell) => cell[2])) !== amount || cells.some((cell) => cell[2] <= 0))
    return 'has cells that do not add up to its amount';
  if (cells.some((cell) => farOf(cell) > Math.max(rule.radius, Math.SQRT1_2) + 0.001))
    return `spreads past its radius of ${rule.radius}`;
  const outward = [...cells].sort((a, b) => Math.round((farOf(a) - farOf(b)) * 1e6) || b[2] - a[2]);
  if (outward.some((cell, i) => i > 0 && cell[2] > outward[i - 1][2])) return 'is not richest at its centre';
  if (tiers?.length !== cells.length || tiers.some((tier) => !isInRange(tier, [1, rule.tiers])))
    return `lacks a tier from 1 to ${rule.tiers} for each cell`;
}

function* checkResource(plan: Plan, level: Level, id: string, rule: Resource): Faults {
  const found = level.deposits?.filter(({ resource }) => resource === id) ?? [];
  const [total, wanted] = [sum(found.map(({ amount }) => amount)), depositRange(plan, rule)];
  const wrong = (how: string, key: string) => fault('wrong-deposits', `\`${id}\` ${how}`, rule, key);
  if (!isInRange(found.length, wanted))
    yield wrong(`has ${counted(found.length, 'deposit')}, not ${rangeText(wanted)}`, 'deposits');
  if (rule.total && !isInRange(total, rule.total))
    yield wrong(`adds up to ${total}, not ${rangeText(rule.total)}`, 'total');
  const sockets = new Set(taggedSockets(plan, level, rule.on).map(keyOf));
  for (const deposit of found) {
    const fits = sockets.has(keyOf(deposit.at)) || (!deposit.at[2] && isPainted(plan, level, deposit.at, rule.on));
    const flaw = fits ? flawOf(deposit, rule) : 'lies on no socket or painted area for it';
    if (flaw) yield fault('bad-deposit', `the \`${id}\` at ${deposit.at.slice(0, 2).join(', ')} ${flaw}`, rule);
  }
}

function* checkDeposits(plan: Plan, level: Level): Faults {
  const { deposits = [] } = level;
  const rules = new Map(resourcesIn(plan, level));
  for (const id of new Set(deposits.map(({ resource }) => resource)))
    if (!rules.has(id)) yield fault('wrong-deposits', `\`${id}\` is no resource of this level`, plan, 'resources');
  const cells = deposits.flatMap((deposit) => deposit.cells.map(([x, y]) => `${x},${y}`));
  if (new Set(cells).size < cells.length) yield fault('bad-deposit', 'two deposits share a cell', plan, 'resources');
  for (const [id, rule] of rules) yield* checkResource(plan, level, id, rule);
}

/** A deposit's first cell, its centre, may have been drawn in a wall. */
function* checkSpread(scene: Scene): Faults {
  const ground = scene.level.deposits && levelCellsOf(scene);
  if (!ground) return;
  for (const { resource, at, cells } of scene.level.deposits!)
    if (!cells.slice(1).every(([x, y]) => isFloorAt(ground, x, y)))
      yield fault('bad-deposit', `the \`${resource}\` at ${at.slice(0, 2).join(', ')} covers a cell that is no floor`);
}

function checkCreatures(plan: Plan, level: Level): Faults {
  const creatures = level.actors.filter(({ source }) => source === 'creature');
  const names = new Set([...creatures, ...(plan.creatures ?? [])].map(({ actor }) => actor));
  return [...names].flatMap((name) => {
    const rules = plan.creatures?.filter((rule) => rule.actor === name && comesOut(plan, level, rule)) ?? [];
    const found = creatures.filter(({ actor }) => actor === name);
    const range: Range = [
      sum(rules.map(({ count }) => count?.[0] ?? 0)),
      sum(rules.map(({ count }) => count?.[1] ?? Infinity)),
    ];
    if (!isInRange(found.length, range)) {
      const message = `the level has ${found.length} of \`${name}\`, not ${rangeText(range)}`;
      return fault('wrong-creatures', message, rules[0] ?? plan);
    }
    const places = rules.map((rule) => {
      const { tags = [] } = creatureNeeds(plan, rule);
      return { clear: rule.clear, sockets: tags.map((tag) => new Set(taggedSockets(plan, level, [tag]).map(keyOf))) };
    });
    const stray = found.find(
      ({ at }) =>
        !places.some(
          ({ clear, sockets }) =>
            sockets.every((set) => set.has(keyOf(at))) &&
            startsOf(level).every((start) => distance(start, at) >= clear),
        ),
    );
    return stray
      ? fault('stray-creature', `\`${stray.id}\` is too near a start, or on no socket for it`, rules[0])
      : [];
  });
}

/** Deposits, starts and creatures. */
const checkResources: Check = (scene) => {
  const faults = [...checkDeposits(scene.plan, scene.level), ...checkSpread(scene)];
  return [...(faults.length ? faults : checkStarts(scene)), ...checkCreatures(scene.plan, scene.level)];
};

export const resourceVerifier = { play: [checkResources] };
