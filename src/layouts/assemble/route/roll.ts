import { entryOf, memo } from '../../../core/memo.ts';
import type { Random, Range } from '../../../core/random.ts';
import type { Purpose } from '../node.ts';
import { reversedPins, countKey, type SlotPin, type PinRow, pinRowOf, pinTableOf } from '../pins/table.ts';
import type { Pool } from '../pool.ts';
import type { Tail } from '../tail.ts';
import { type Counter, counterOf } from './counter.ts';
import { type ChainSpec, Ranges, type RoutePlan, sectionSpecsOf } from './spec.ts';
import { countBack, rangeOf, sectionRangesOf, outrunsGap, pathCanBe, sideCanBe } from './feasible.ts';
import type { Table } from './table.ts';

/** One section, branch or loop of one level, with its size rolled. */
export interface Strand extends Purpose {
  index: number;
  spec: ChainSpec;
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
const pinnedPoolOf = memo((pin: SlotPin) =>
  memo(({ kit, pieces, templates }: Pool) =>
    kit.poolOf(pieces, (template) => templates.includes(template) && pin.takes(template)),
  ),
);

/** What remains of a loop with this much of its size to go. Its pinned pieces are counted on. */
export function tailOf({ counter, spec, pins, size }: Strand, left: number): Tail {
  if (!pins || spec.byLength) return counter.tailOf(left);
  let tail = counter.tailOf(0);
  for (let step = size - 1; step >= size - left; step--) {
    const pin = pins[step];
    tail = tail.behind(pin ? pinnedPoolOf(pin)(counter.pool) : counter.pool, 1, 1);
  }
  return tail;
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

function suitsPins({ spec: { byLength }, pool, endPool }: Counter, size: number, row: PinRow | undefined): boolean {
  if (!row) return true;
  const exact = byLength ? row.length : row.of;
  if (exact !== undefined) return size === exact;
  // A branch ends at a pinned piece that only `end` allows, and goes on past one that it does not.
  const isAllowed = (pin: SlotPin | undefined, step: number) =>
    !pin || (step === size - 1 ? endPool : pool).templates.some(pin.takes);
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
  private pinsOf({ area, rule }: ChainSpec, trail: number[]): PinRow | undefined {
    return (
      this.plan.layout.pins && pinRowOf(this.plan, { area, rule, within: trail.slice(0, -1), chain: trail.at(-1) })
    );
  }

  private pinnedCount({ area, rule }: ChainSpec, within: number[]): number {
    return (this.plan.layout.pins && pinTableOf(this.plan).counts.get(countKey({ area, rule, within }))) ?? 0;
  }

  /** Rolls the size of a chain and the counts of its sides. */
  narrow(spec: ChainSpec, trail: number[], ranges: Ranges, holds: () => boolean): void {
    const { plan, dice } = this;
    const fix = (values: Map<ChainSpec, Range>, key: ChainSpec, range: Range, also: (value: number) => boolean) => {
      const value = dice.roll(range, (value) => values.set(key, [value, value]) && also(value) && holds());
      values.set(key, [value, value]);
    };
    const [counter, row] = [counterOf(plan, spec), this.pinsOf(spec, trail)];
    fix(ranges.sizes, spec, spec.size, (size) => !outrunsGap(counter, size) && suitsPins(counter, size, row));
    spec.sides.forEach((side, index) => {
      const isPinned = (count: number) =>
        count === (row?.sides?.[index] ?? count) && count >= this.pinnedCount(side, trail);
      const canBe = (count: number) => !count || sideCanBe(plan, rangeOf(counterOf(plan, side), ranges));
      fix(ranges.counts, side, side.count, (count) => isPinned(count) && canBe(count));
    });
  }

  add(spec: ChainSpec, trail: number[], ranges: Ranges): Strand {
    const { role, area, rule, rules } = spec;
    const [counter, index, [size]] = [counterOf(this.plan, spec), this.strands.length, ranges.sizeOf(spec)];
    const chain = spec.parent ? index - this.plan.layout.sections.length : undefined;
    const row = this.pinsOf(spec, trail);
    const pins = row && (spec.flow === 'against' ? reversedPins(row, row.of ?? size) : row.steps);
    const strand: Strand = {
      role,
      area,
      rule,
      chain,
      rules,
      culprit: spec,
      carve: spec.carve ? undefined : counter.between,
      gating: counter.gating,
      pins,
      pinnedPieces: row?.of,
      index,
      spec,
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
    for (const spec of host.spec.sides) {
      const counter = counterOf(this.plan, spec);
      const ranges = new Ranges();
      for (let chain = 0; chain < counts.countOf(spec)[0]; chain++) {
        const trail = [...within, chain];
        ranges.counts.clear();
        this.narrow(spec, trail, ranges, () => sideCanBe(this.plan, rangeOf(counter, ranges)));
        const side = this.add(spec, trail, ranges);
        this.addSides(side, trail, ranges);
        host.total += side.total;
        const other = spec.rejoin === undefined ? host : this.strands[spec.rejoin];
        (spec.flow === 'against' ? other : host).sides.push(side);
        if (spec.role === 'loop') (side.target = spec.flow === 'against' ? host : other).arrivals.push(side);
      }
    }
  }
}

/** The sections, and after them every branch and loop; none if counting rules this roll out. */
export function rollStrands(plan: RoutePlan, dice: Dice): Strand[] | undefined {
  const [roller, ranges, specs] = [new Roller(plan, dice), new Ranges(), sectionSpecsOf(plan)];
  for (const spec of specs) roller.narrow(spec, [], ranges, () => pathCanBe(sectionRangesOf(plan, ranges)));
  const sections = specs.map((spec) => roller.add(spec, [], ranges));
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
