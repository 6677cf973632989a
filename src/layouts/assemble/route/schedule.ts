import type { Trailed } from '../board.ts';
import type { Node } from '../node.ts';
import { namesDoors, shareGroup } from '../pins/table.ts';
import type { Search } from '../search.ts';
import type { Strand } from './roll.ts';
import { Steering } from './steering.ts';

export interface Todo {
  side: Strand;
  next: Todo | undefined;
}

/** What a chain still owes to its branches and loops. */
export interface Pending {
  /** Those to be grown from it, the soonest first. */
  todo: Todo | undefined;
  sides: number;
  /** How far along the last of them was grown. */
  servedAt: number;
  /** Loops still to be grown to it. */
  arrivals: number;
  /** Of its pieces so far: doors that a loop must come to, and that one could. */
  open: number;
  spare: number;
  /** Doors of its pieces so far that are kept open for grafts. */
  kept: number;
  /** How many of its arrivals have been given a piece to aim at. */
  promised: number;
  last: Node | undefined;
  /** Of a loop: that it is being grown, or has been. */
  isBegun: boolean;
}

/** A loop that is to come back to a piece, which the path should therefore not leave far behind. */
export interface OpenLoop {
  loop: Strand;
  node: Node;
  /** Of the search, when the piece was placed. */
  depth: number;
}

/** Many a door turns out to have no room before it. */
const DOORS_A_GRAFT = 2;

const prepend = (sides: Strand[], rest: Todo | undefined) => sides.reduceRight((next, side) => ({ side, next }), rest);

const soonestFirst = (sides: Strand[], dues: number[]) =>
  sides.length > 1 ? [...sides].sort((a, b) => dues[a.index] - dues[b.index] || a.index - b.index) : sides;

/** Whether the first piece of a side chain is in one group with a piece of its host, which then says where it goes. */
export function isPinnedTo(host: Strand, side: Strand): boolean {
  return Boolean(host.pins?.some((pin) => shareGroup(pin, side.pins?.[0])));
}

/** Where along its chain each branch and loop should be, so that they are spread over it. Each restart draws anew. */
export class Schedule {
  readonly search: Search;
  /** By strand: how far along the chain that it is grown from, and to, each side chain is due. */
  readonly leaves: number[] = [];
  readonly arrives: number[] = [];
  /** By strand: its arrivals, the soonest first. */
  readonly arrivals: Strand[][] = [];
  readonly pending: Trailed<Pending>[];
  readonly openLoops: Trailed<OpenLoop[]> = { value: [] };
  readonly strands: Strand[];
  readonly steering: Steering;
  /** By strand: how many of its branches are grafts, which wait until it is finished and then take any of its doors. */
  readonly grafts: number[];
  /** How often a piece has been left for the next. */
  departures = 0;

  constructor(search: Search, strands: Strand[], isPathFirst: boolean) {
    const { random } = search;
    this.search = search;
    this.strands = strands;
    this.steering = new Steering(search, strands, isPathFirst);
    // A door cannot wait if a pin names it, or if it must be told from those kept for loops when caps are put on.
    const mayWait = ({ role, pins, arrivals }: Strand) =>
      isPathFirst && role === 'path' && !pins?.some(namesDoors) && !(search.strict && arrivals.length);
    const isGraft = (host: Strand, side: Strand) => side.role === 'branch' && mayWait(host);
    this.grafts = strands.map((host) => host.sides.filter((side) => isGraft(host, side)).length);
    for (const host of strands) {
      for (const side of host.sides) {
        const { pace } = host.counter;
        // A loop back to its own chain spans at most 60% of it, which leaves room to place it.
        const span = side.target === host ? Math.min(host.size * 0.6, random.between([1, 1 + side.size]) * pace) : 0;
        const due = random.between([span, Math.max(span, host.size - (side.target ? 2 : 1) * pace)]);
        this.leaves[side.index] = isPinnedTo(host, side) || isGraft(host, side) ? Infinity : due;
        this.arrives[side.index] = side.target === host ? due - span : (side.target?.size ?? 0) * random.float();
      }
    }
    this.pending = strands.map(({ index, sides, arrivals }) => {
      this.arrivals[index] = soonestFirst(arrivals, this.arrives);
      const todo = prepend(soonestFirst(sides, this.leaves), undefined);
      return {
        value: {
          todo,
          sides: sides.length,
          arrivals: arrivals.length,
          servedAt: 0,
          open: 0,
          spare: 0,
          kept: 0,
          promised: 0,
          last: undefined,
          isBegun: false,
        },
      };
    });
  }

  /** A loop to another section is open, and the way back to it comes before the level's shape. */
  get isHeadingBack(): boolean {
    return this.openLoops.value.some(({ loop }) => loop.spec.rejoin !== undefined);
  }

  pendingOf(strand: Strand): Pending {
    return this.pending[strand.index].value;
  }

  update(strand: Strand, change: Partial<Pending>): void {
    this.search.board.set(this.pending[strand.index], { ...this.pendingOf(strand), ...change });
  }

  /** Whether the chain can still be finished if its present piece takes `least` to `most` more side doors. */
  allows(strand: Strand, kind: number, left: number, least: number, most: number): boolean {
    const { sides, arrivals, open, spare, kept } = this.pendingOf(strand);
    return strand.table.allows(
      kind,
      left,
      sides - kept + Math.max(0, arrivals - spare) - most,
      sides + arrivals - open - least,
    );
  }

  /** How many loops should by now have a door to come back to, and have none. */
  arrivalsDue(strand: Strand, left: number): number {
    const [arrivals, { promised }] = [this.arrivals[strand.index], this.pendingOf(strand)];
    // Loops that are open at one time get in each other's way.
    if (this.openLoops.value.some(({ loop }) => loop.target === strand && loop.spec.rejoin === undefined)) return 0;
    let due = promised;
    while (due < arrivals.length && this.arrives[arrivals[due].index] < strand.size - left) due++;
    return due - promised;
  }

  isDue(host: Strand, side: Strand, left: number): boolean {
    return this.leaves[side.index] < host.size - left;
  }

  /** Whether a side chain has been put off for so long that going on only hides the trouble. */
  isOverdue(strand: Strand, left: number): boolean {
    const { todo, servedAt } = this.pendingOf(strand);
    const { isLax, relaxation } = this.search;
    if (!todo || isLax) return false;
    const late = strand.size - left - Math.max(servedAt, this.leaves[todo.side.index]);
    // A side way may wait 3 usual pieces, and longer as the search relaxes or starts again.
    return late > strand.counter.pace * (3 + 12 * relaxation) * this.search.starts;
  }

  /** How many side doors should be taken by now. */
  doorsDue(strand: Strand, left: number): number {
    const toKeep = Math.ceil(DOORS_A_GRAFT * this.grafts[strand.index] * (1 - left / strand.size));
    let due = this.arrivalsDue(strand, left) + Math.max(0, toKeep - this.pendingOf(strand).kept);
    for (let todo = this.pendingOf(strand).todo; todo && this.isDue(strand, todo.side, left); todo = todo.next) due++;
    return due;
  }
}

export function dropSide(todo: Todo | undefined, side: Strand): Todo | undefined {
  const before: Strand[] = [];
  for (; todo!.side !== side; todo = todo!.next) before.push(todo!.side);
  return prepend(before, todo!.next);
}
