import { entryOf, memo } from '../../../core/memo.ts';
import type { Random, Range } from '../../../core/random.ts';
import type { Site } from '../node.ts';
import { backwards, countKey, type Pin, type PinRow, pinRowOf, pinTableOf } from '../pins/table.ts';
import type { Pool } from '../pool.ts';
import type { Way } from '../way.ts';
import { type Counter, counterOf } from './counter.ts';
import { type Course, Ranges, type RoutePlan, sectionsOf } from './course.ts';
import { countBack, legOf, legsOf, outrunsGap, pathCanBe, sideCanBe } from './feasible.ts';
import type { Table } from './table.ts';

/** One section, branch or loop of one level, with its size rolled. */
export interface Strand extends Site {
  index: number;
  course: Course;
  counter: Counter;
  table: Table;
  size: number;
  /** With all that hangs from it. */
  total: number;
  /** The branches and loops that are grown from it, and the loops that are grown to it. */
  sides: Strand[];
  arrivals: Strand[];
  /** For a loop, the chain that it is grown to. */
  target: Strand | undefined;
  /** Its last piece has no exit. */
  stops: boolean;
  /** How many pieces it must have, where its pins say. */
  pinnedPieces: number | undefined;
}

/** The pieces that a pin leaves of a pool. */
const pinnedPoolOf = memo((pin: Pin) =>
  memo(({ kit, pieces, moulds }: Pool) => kit.poolOf(pieces, (mould) => moulds.includes(mould) && pin.takes(mould))),
);

/** What remains of a loop with this much of its size to go. Its pinned pieces are counted on. */
export function wayOf({ counter, course, pins, size }: Strand, left: number): Way {
  if (!pins || course.byLength) return counter.wayOf(left);
  let way = counter.wayOf(0);
  for (let step = size - 1; step >= size - left; step--) {
    const pin = pins[step];
    way = way.behind(pin ? pinnedPoolOf(pin)(counter.pool) : counter.pool, 1, 1);
  }
  return way;
}

interface Tried {
  isDead: boolean;
  after: Map<number, Tried>;
}

const untried = (): Tried => ({ isDead: false, after: new Map() });

/** Rolls ranges one after another, and remembers which runs of values lead nowhere. */
export class Dice {
  private readonly random: Random;
  private readonly root = untried();
  private rolled: number[] = [];
  private cursor: Tried | undefined;
  /** A range had no value left. */
  failed = false;

  constructor(random: Random) {
    this.random = random;
  }

  /** False when every run of values is refuted. */
  reset(): boolean {
    this.rolled = [];
    this.cursor = this.root;
    this.failed = false;
    return !this.root.isDead;
  }

  refute(): void {
    this.rolled.reduce((tried, value) => entryOf(tried.after, value, untried), this.root).isDead = true;
  }

  /** Evenly among the values that are not refuted and that `allows`. */
  roll([low, high]: Range, allows: (value: number) => boolean): number {
    if (low === high || this.failed) return low;
    // A shuffle that keeps only what it has moved.
    const moved = new Map<number, number>();
    for (let last = high; last >= low; last--) {
      const slot = this.random.roll([low, last]);
      const value = moved.get(slot) ?? slot;
      moved.set(slot, moved.get(last) ?? last);
      if (this.cursor?.after.get(value)?.isDead || !allows(value)) continue;
      this.rolled.push(value);
      this.cursor = this.cursor?.after.get(value);
      return value;
    }
    this.failed = true;
    return low;
  }
}

function suitsPins({ course: { byLength }, pool, endPool }: Counter, size: number, row: PinRow | undefined): boolean {
  if (!row) return true;
  const exact = byLength ? row.length : row.of;
  if (exact !== undefined) return size === exact;
  // A branch ends at a pinned piece that only `end` allows, and goes on past one that it does not.
  const isAllowed = (pin: Pin | undefined, step: number) =>
    !pin || (step === size - 1 ? endPool : pool).moulds.some(pin.takes);
  return size >= (row.of ?? row.steps.length) && (byLength || row.steps.every(isAllowed));
}

class Roller {
  readonly strands: Strand[] = [];
  private readonly plan: RoutePlan;
  private readonly dice: Dice;

  constructor(plan: RoutePlan, dice: Dice) {
    this.plan = plan;
    this.dice = dice;
  }

  /** `trail` says which chain of its rule this is, after which of each chain that it hangs from. */
  private pinsOf({ area, rule }: Course, trail: number[]): PinRow | undefined {
    return (
      this.plan.layout.pins && pinRowOf(this.plan, { area, rule, within: trail.slice(0, -1), chain: trail.at(-1) })
    );
  }

  private pinnedCount({ area, rule }: Course, within: number[]): number {
    return (this.plan.layout.pins && pinTableOf(this.plan).counts.get(countKey({ area, rule, within }))) ?? 0;
  }

  /** Rolls the size of a chain and the counts of its sides. */
  narrow(course: Course, trail: number[], ranges: Ranges, holds: () => boolean): void {
    const { plan, dice } = this;
    const fix = (values: Map<Course, Range>, key: Course, range: Range, also: (value: number) => boolean) => {
      const value = dice.roll(range, (value) => values.set(key, [value, value]) && also(value) && holds());
      values.set(key, [value, value]);
    };
    const [counter, row] = [counterOf(plan, course), this.pinsOf(course, trail)];
    fix(ranges.sizes, course, course.size, (size) => !outrunsGap(counter, size) && suitsPins(counter, size, row));
    course.sides.forEach((side, index) => {
      const isPinned = (count: number) =>
        count === (row?.sides?.[index] ?? count) && count >= this.pinnedCount(side, trail);
      const canBe = (count: number) => !count || sideCanBe(plan, legOf(counterOf(plan, side), ranges));
      fix(ranges.counts, side, side.count, (count) => isPinned(count) && canBe(count));
    });
  }

  add(course: Course, trail: number[], ranges: Ranges): Strand {
    const { role, area, rule, rules } = course;
    const [counter, index, [size]] = [counterOf(this.plan, course), this.strands.length, ranges.sizeOf(course)];
    const chain = course.parent ? index - this.plan.layout.sections.length : undefined;
    const row = this.pinsOf(course, trail);
    const pins = row && (course.flow === 'against' ? backwards(row, row.of ?? size) : row.steps);
    const strand: Strand = {
      role,
      area,
      rule,
      chain,
      rules,
      culprit: course,
      pins,
      pinnedPieces: row?.of,
      index,
      course,
      counter,
      table: counter.table,
      size,
      total: size,
      sides: [],
      arrivals: [],
      target: undefined,
      stops: role === 'branch',
    };
    this.strands.push(strand);
    return strand;
  }

  addSides(host: Strand, within: number[], counts: Ranges): void {
    for (const course of host.course.sides) {
      const counter = counterOf(this.plan, course);
      const ranges = new Ranges();
      for (let chain = 0; chain < counts.countOf(course)[0]; chain++) {
        const trail = [...within, chain];
        ranges.counts.clear();
        this.narrow(course, trail, ranges, () => sideCanBe(this.plan, legOf(counter, ranges)));
        const side = this.add(course, trail, ranges);
        this.addSides(side, trail, ranges);
        host.total += side.total;
        const other = course.rejoin === undefined ? host : this.strands[course.rejoin];
        (course.flow === 'against' ? other : host).sides.push(side);
        if (course.role === 'loop') (side.target = course.flow === 'against' ? host : other).arrivals.push(side);
      }
    }
  }
}

/** The sections, and after them every branch and loop; none if counting rules this roll out. */
export function rollStrands(plan: RoutePlan, dice: Dice): Strand[] | undefined {
  const [roller, ranges, courses] = [new Roller(plan, dice), new Ranges(), sectionsOf(plan)];
  for (const course of courses) roller.narrow(course, [], ranges, () => pathCanBe(legsOf(plan, ranges)));
  const sections = courses.map((course) => roller.add(course, [], ranges));
  for (const section of sections) roller.addSides(section, [], ranges);
  if (dice.failed) return undefined;
  const counted = countBack(
    sections.map(({ counter, size, sides, arrivals }) => {
      const doors = sides.length + arrivals.length;
      return { counter, size: [size, size], sideDoors: [doors, doors] };
    }),
  );
  if (!counted[0].opens[sections[0].counter.start]) return undefined;
  sections.forEach((section, index) => (section.table = counted[index].table));
  sections.findLast(({ size }) => size > 0)!.stops = true;
  return roller.strands;
}
