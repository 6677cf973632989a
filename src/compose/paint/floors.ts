// The floors of a kit. Tiles that lie side by side are one floor, and a new cell gets its tile from one floor alone.
import { SIDES } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Example } from './examples.ts';
import { AROUND, FLOOR, isVoid, isWall } from './patterns.ts';
import { EMPTY, isOnlyPaint, pointOfCell, type Stack, stackAt, type Study } from './study.ts';
import { commonest, count, drawByLot, type Votes, tallyOf } from './tally.ts';

/** Two sets of tiles are one floor if they touch this share as often as they would if shuffled. A rug's border has a quarter. */
const MIXED = 0.4;
/** Tiles that lie in the open less often than this go with the walls, as a painted shadow does. */
const IN_THE_OPEN = 0.1;

/** A tile that is this much rarer than the commonest of its floor, such as a stair, is not strewn over new cells. */
const RAREST = 0.1;

/** The tiles that new cells get, and how often. */
export type FloorTiles = Votes<Stack>;

/** How often each tile lies beside each other one. */
type Touching = Map<Stack, Votes<Stack>>;

function floorsFrom(uses: FloorTiles, touching: Touching[]): Map<Stack, FloorTiles> {
  const floors = new Map([...uses].map(([stack, times]) => [stack, new Map([[stack, times]]) as FloorTiles]));
  const pairs = touching
    .slice(0, 2)
    .flatMap((side) => [...side].flatMap(([a, others]) => [...others].map(([b, times]) => ({ a, b, times }))));
  pairs.sort((one, other) => other.times - one.times);
  const links = new Map([...floors.values()].map((floor) => [floor, new Map() as Votes<FloorTiles>]));
  const sizes: Votes<FloorTiles> = new Map();
  for (const { a, b, times } of pairs) {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      count(links.get(floors.get(from)!)!, floors.get(to)!, times);
      count(sizes, floors.get(from)!, times);
    }
  }
  const total = sum([...sizes.values()]);
  for (let merged = true; merged;) {
    merged = false;
    for (const { a, b } of pairs) {
      const [kept, lost] = [floors.get(a)!, floors.get(b)!].sort((one, other) => other.size - one.size);
      if (kept === lost || links.get(kept)!.get(lost)! * total < MIXED * sizes.get(kept)! * sizes.get(lost)!) continue;
      for (const [stack, times] of lost) floors.set(stack, kept.set(stack, times));
      for (const [other, times] of links.get(lost)!) {
        count(links.get(kept)!, other, times);
        if (other !== lost) count(links.get(other)!, kept, times);
        if (other !== lost) links.get(other)!.delete(lost);
      }
      count(sizes, kept, sizes.get(lost)!);
      merged = true;
    }
  }
  return floors;
}

/** The floors of one layer. */
export class Floors {
  private readonly key: string;
  private readonly floors: Map<Stack, FloorTiles>;
  /** For each of `SIDES`. */
  private readonly touching: Touching[] = SIDES.map(() => new Map());

  constructor(studies: Study[], key: string) {
    this.key = key;
    const [uses, inTheOpen, byWalls]: FloorTiles[] = [new Map(), new Map(), new Map()];
    for (const study of studies.filter(({ stacks }) => stacks.get(key)?.size)) {
      const { field, width } = study;
      for (const cell of study.cells) {
        const stack = stackAt(study, key, cell);
        if (study.states[cell] !== FLOOR || stack === EMPTY) continue;
        const [x, y] = pointOfCell(study, cell);
        const around = AROUND.slice(1, 9).map(([dx, dy]) => field.states[field.indexOf(x + dx, y + dy)]);
        count(uses, stack);
        // A doorway says nothing: it lies between walls whatever its floor is.
        if (!around.some(isVoid)) count(around.some(isWall) ? byWalls : inTheOpen, stack);
        SIDES.forEach(([dx, dy], side) => {
          const other = around[side] === FLOOR ? stackAt(study, key, cell + dy * width + dx) : EMPTY;
          if (other !== EMPTY)
            count(
              entryOf(this.touching[side], stack, () => new Map()),
              other,
            );
        });
      }
    }
    this.floors = floorsFrom(uses, this.touching);
    for (const floor of new Set(this.floors.values())) {
      const [open, walled] = [inTheOpen, byWalls].map((tally) =>
        sum([...floor.keys()].map((stack) => tally.get(stack) ?? 0)),
      );
      if (open < IN_THE_OPEN * (open + walled)) for (const stack of floor.keys()) this.floors.delete(stack);
      const most = floor.get(commonest(floor)!)!;
      for (const [stack, times] of floor)
        if (times < most && (times < RAREST * most || !stack.every(isOnlyPaint))) floor.delete(stack);
    }
  }

  /** Undefined for a tile that is no floor, or goes with the walls. */
  of = (stack: Stack) => this.floors.get(stack);

  /** The floor that a room has at a cell or beside it, if any, or else the one that it has most of. */
  near = memo(({ study, cell }: Example): FloorTiles | undefined => {
    const stacksOf = (cells: number[]) =>
      cells
        .filter((each) => study.states[each] === FLOOR)
        .map((each) => stackAt(study, this.key, each))
        .filter((stack) => stack === EMPTY || this.of(stack));
    const [beside] = cell < 0 ? [] : stacksOf(AROUND.map(([dx, dy]) => cell + dy * study.width + dx));
    return beside ? this.of(beside) : commonest(tallyOf(stacksOf(study.cells).map(this.of)));
  });

  /** A tile of the floor that has been seen beside these, so that a pattern goes on. They are by `SIDES`. */
  pick(floor: FloorTiles, beside: Stack[], lot: number): Stack {
    let odds = floor;
    beside.forEach((other, side) => {
      if (!floor.has(other)) return;
      const seen = this.touching[(side + 2) % 4].get(other);
      const narrowed: FloorTiles = new Map();
      for (const [stack, weight] of odds)
        if (seen?.has(stack)) narrowed.set(stack, (weight * seen.get(stack)!) / floor.get(stack)!);
      if (narrowed.size) odds = narrowed;
    });
    return drawByLot(odds, lot)!;
  }
}
