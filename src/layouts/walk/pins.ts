// What the pins of a walk ask of its squares and its size, and the pins that keep the squares of a level.
import { type Point, SIDES } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { type Direction, sideNames } from '../../model/directions.ts';
import type { Hold } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { pinAllows, pinnedAs, pinPoses } from '../../model/pinned.ts';
import type { Plan } from '../../model/plan.ts';
import { narrowedPool, type WalkPool } from './kit.ts';
import { joinsOf, pinFrameOf, type WalkSlot, walkSlotKey, type WalkSquare, walkSquaresOf } from './rules.ts';
import type { WalkPin, WalkRules } from './schema.ts';
import { sidesIn } from './tiles.ts';

/** All the pins of one square. */
export interface SquarePin extends WalkSlot {
  pins: WalkPin[];
  at?: Point;
  joins?: number;
  /** What the pins leave of a pool. */
  narrow(pool: WalkPool): WalkPool;
}

/** By `slotKey`, or by their place for those that name no step. */
export const squarePinsOf = memo((plan: Plan<WalkRules>) => {
  const holds = new Map<string, SquarePin>();
  for (const pin of plan.layout.pins ?? []) {
    const { rule, chain = 0, step } = pin;
    const hold = entryOf(holds, step === undefined ? `${pin.at}` : walkSlotKey(pin), (): SquarePin => {
      const pins: WalkPin[] = [];
      const narrow = memo((pool: WalkPool) =>
        narrowedPool(pool, ({ piece, variant }) =>
          pins.every((each) => pinAllows(plan, each, piece) && pinPoses(each, variant.pose)),
        ),
      );
      return { rule, chain, step, pins, narrow };
    });
    hold.pins.push(pin);
    hold.at ??= pin.at;
    hold.joins ??= joinsOf(pin);
  }
  return holds;
});

/** The lengths of its run at which a held square is a dead end, or is none, as its joins say. */
export function lengthsHolding({ rule, step, joins, pins }: SquarePin): Range {
  const { of } = pins.at(-1)!;
  if (of) return [of, of];
  if (joins === undefined) return [step! + 1, Infinity];
  return sidesIn(joins).length === 1 && (rule || step) ? [step! + 1, step! + 1] : [step! + 2, Infinity];
}

/** For each chain of a rule up to the last that is pinned, the lengths that its pins allow. The path has no rule. */
export function pinnedLengths(plan: Plan<WalkRules>, rule?: string): Range[] {
  const ranges: Range[] = [];
  for (const hold of squarePinsOf(plan).values()) {
    if (hold.rule !== rule || hold.step === undefined) continue;
    while (ranges.length <= hold.chain!) ranges.push([0, Infinity]);
    const [[low, high], [fewest, most]] = [ranges[hold.chain!], lengthsHolding(hold)];
    ranges[hold.chain!] = [Math.max(low, fewest), Math.min(high, most)];
  }
  return ranges;
}

const isNext = ({ slot: a }: WalkSquare, { slot: b }: WalkSquare) =>
  a.rule === b.rule && a.chain === b.chain && Math.abs(a.step! - b.step!) === 1;

/** Squares that a kept one needs where they are, whatever their pieces, get a pin that gives only their place. */
function walkPins(plan: Plan<WalkRules>, level: Level, indexes: number[]): WalkPin[] {
  const squares = walkSquaresOf(plan, level);
  const [right, down] = pinFrameOf(plan.layout, squares.values());
  const placed = ({ slot, at: [x, y] }: WalkSquare): WalkPin => ({ ...slot, at: [x + right, y + down] });
  const kept = new Set(indexes.map((index) => squares.get(index)!));
  const needed = new Set<WalkSquare>();
  const pins = [...kept].map((square) => {
    const sides = SIDE_INDEXES.filter((side) => square.joined[side]);
    for (const other of square.joined) if (other && !isNext(square, other)) needed.add(other);
    if (square.slot.rule) {
      const first = squares.get(square.piece - square.slot.step!)!;
      needed.add(first.joined.find((other) => other && !other.slot.rule)!);
    }
    const joins = sides.map((side) => sideNames(plan.view)[side] as Exclude<Direction, number>);
    return { ...placed(square), ...pinnedAs(level.pieces[square.piece]), joins };
  });
  return [...pins, ...[...needed].filter((square) => !kept.has(square)).map(placed)];
}

/** One loose piece keeps its square. Several may go another way, also through the fill beside them. */
export function holdWalk(
  plan: Plan<WalkRules>,
  level: Level,
  loose: ReadonlySet<number>,
  slides: boolean,
): Hold<WalkRules> | undefined {
  if (slides) return undefined;
  const squares = walkSquaresOf(plan, level);
  const roaming = loose.size > 1 ? [...loose].flatMap((piece) => squares.get(piece) ?? []) : [];
  const near = new Set(roaming.flatMap(({ at: [x, y] }) => SIDES.map(([dx, dy]) => `${x + dx},${y + dy}`)));
  const indexes = [...squares.keys()];
  const pins = new Map<number, WalkPin>();
  walkPins(plan, level, indexes).forEach(({ at, joins }, nth) => {
    const [index, { slot, at: place }] = [indexes[nth], squares.get(indexes[nth])!];
    if (slot.step === undefined && (loose.has(index) || near.has(`${place}`))) return;
    if (!loose.has(index)) pins.set(index, { ...slot, at, joins, ...pinnedAs(level.pieces[index]) });
    else pins.set(index, roaming.length ? { ...slot } : { ...slot, at, joins });
  });
  const lengths = new Map(
    [...pins.values()]
      .filter(({ step }) => step !== undefined)
      .map((slot) => [`${slot.rule} ${slot.chain}`, slot.step! + 1]),
  );
  const firsts = [...squares.values()].filter(({ slot }) => slot.step === 0);
  for (const { piece, slot } of firsts) pins.get(piece)!.of = lengths.get(`${slot.rule} ${slot.chain}`);
  const branches = plan.layout.branches.map((rule, nth) => {
    const count = firsts.filter(({ slot }) => slot.rule === `branches.${nth}`).length;
    return { ...rule, count: [count, count] as Range };
  });
  return { pins, rules: { ...plan.layout, branches } };
}

export const walkPinMakers = { walk: walkPins };
