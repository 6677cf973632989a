import type { Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { asMet } from '../../space/space-of.ts';
import type { Variant } from '../../space/variants.ts';
import type { Crossings } from '../crossings.ts';
import { openCrossings } from '../open-crossings.ts';
import { type Body, bodyOf, rowAsMet } from './body.ts';
import { recall } from './findings.ts';
import { handoverOf, unmirrored } from './handover.ts';
import { Trial } from './trial.ts';

/** The variant with just these doors open, by their indexes. */
export function trialOf(plan: Plan, variant: Variant, ...doors: number[]): Trial {
  const open = [...new Set(doors)].map((index) => variant.doors[index]);
  const handover = open.some(({ facing }) => facing[1]) ? handoverOf(plan) : 0;
  return new Trial(bodyOf(plan), asMet(plan, variant), open, handover);
}

const [STOPPED, RISKY, SAFE] = '012';

/** The verdicts on the way from one door to another and back, with all other doors walled. */
function tryPair(plan: Plan, variant: Variant, first: number, second: number): string {
  const trial = trialOf(plan, variant, first, second);
  const verdictOn = (from: number, to: number) => {
    const { arrives, traps } = trial.cross(variant.doors[from], variant.doors[to]);
    return !arrives ? STOPPED : traps.length ? RISKY : SAFE;
  };
  return verdictOn(first, second) + verdictOn(second, first);
}

/** Each pair of doors is tried when it is first asked about. */
function tryCrossings(plan: Plan, variant: Variant, handover: number): Crossings {
  const count = variant.doors.length;
  const verdicts: string[] = [];
  const find = (from: number, to: number) => {
    const [first, second] = [Math.min(from, to), Math.max(from, to)];
    const both = recall(plan, variant, `${first}-${second}^${handover}`, () => tryPair(plan, variant, first, second));
    verdicts[second * count + first] = both[1];
    verdicts[first * count + second] = both[0];
    return verdicts[from * count + to];
  };
  const verdictOn = (from: number, to: number) => verdicts[from * count + to] ?? find(from, to);
  const body = bodyOf(plan);
  const asMetBy = (rows?: string[]) => rows?.map((row) => rowAsMet(row, body));
  const isChanged = body.meets && /[~!%]/.test(`${variant.cells}${variant.drawn}`);
  const met = isChanged ? { ...variant, cells: asMetBy(variant.cells), drawn: asMetBy(variant.drawn) } : variant;
  const reaches = (from: number, to: number) => verdictOn(from, to) !== STOPPED;
  // A doorway is ground to stand on, even if nothing lies behind it.
  const isBlind = (door: number) => {
    const tryDoor = () => (trialOf(plan, variant, door).leadsIn(variant.doors[door]) ? SAFE : STOPPED);
    return (
      openCrossings(plan, met).isBarred?.(door) ||
      (variant.doors.every((_, other) => other === door || !(reaches(door, other) || reaches(other, door))) &&
        recall(plan, variant, `${door}^${handover}`, tryDoor) === STOPPED)
    );
  };
  const barred: boolean[] = [];
  return {
    free: false,
    reaches,
    safe: (from, to) => verdictOn(from, to) === SAFE,
    isBarred: variant.rock ? undefined : (door) => (barred[door] ??= isBlind(door)),
  };
}

const triedFor = memo((_: Body) => memo((_: Variant) => new Map<number, Crossings>()));

/** For a variant with cells. */
export function playerCrossings(plan: Plan, variant: Variant): Crossings {
  const body = bodyOf(plan);
  const barred = asMet(plan, variant);
  if (!body.legs && body.perCell === 1 && !body.moves) return openCrossings(plan, barred);
  const handover = variant.doors.some(({ facing }) => facing[1]) ? handoverOf(plan) : 0;
  const twin = unmirrored(barred);
  return entryOf(triedFor(body)(twin), handover, () => tryCrossings(plan, twin, handover));
}

const TOURS_KEPT = 8;
const toursOf = memoByStem((_: Plan) => memo((_: Variant) => new Map<number, (at: Vec) => boolean>()));

/** Whether a player who came in by a door, with the others walled, can get to a point on the ground. */
export function playerCanTouch(plan: Plan, variant: Variant, from: number, at: Vec): boolean {
  const tour = () => {
    const trial = trialOf(plan, variant, from);
    const { reached } = trial.cross(variant.doors[from], variant.doors[from]);
    return (point: Vec) => reached.has(trial.treadAt(point)!);
  };
  return !variant.cells || entryOf(toursOf(plan)(variant), from, tour, TOURS_KEPT)(at);
}
