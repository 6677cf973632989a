import { type Point, SIDES } from '../../core/geometry.ts';
import { type WalkBoard, isDeadEnd, type SquareSpec } from './board.ts';
import type { WalkSpec } from './spec.ts';
import { type SquarePin, squarePinsOf } from './pins.ts';
import { fixedAxes } from './rules.ts';
import type { WalkedMap } from './output.ts';
import { sidesIn } from './tiles.ts';

/** The fewest steps by these sides over a gap. An axis on which the gap is NaN counts for nothing. */
export function stepsOver(sides: number[], gap: number[]): number {
  const along = (axis: number) =>
    !gap[axis] ? 0 : sides.includes(gap[axis] > 0 ? axis : axis + 2) ? Math.abs(gap[axis]) : Infinity;
  return along(0) + along(1);
}

/**
 * Leads a walk through its pinned squares. Where the bounds do not fix their places, the first of them that the walk
 * reaches does: it is the anchor.
 */
export class Guide {
  private readonly spec: WalkSpec;
  private readonly board: WalkBoard;
  private readonly steps: SquareSpec[];
  private readonly fixed: boolean[];
  /** The steps that have a place, in order and by that place. */
  private readonly targets: number[];
  private readonly owners: Map<string, number>;
  /** For each step, the next of its run that has a place. */
  private readonly aims: (number | undefined)[] = [];
  /** The holds that name a place and no step. */
  private readonly loose: SquarePin[];

  constructor(spec: WalkSpec, board: WalkBoard, steps: SquareSpec[]) {
    [this.spec, this.board, this.steps] = [spec, board, steps];
    this.fixed = fixedAxes(spec.rules);
    this.targets = [...steps.keys()].filter((index) => steps[index].hold?.at);
    this.loose = [...squarePinsOf(spec.plan).values()].filter(({ step }) => step === undefined);
    this.owners = new Map([
      ...this.loose.filter(({ joins }) => joins === 0).map(({ at }): [string, number] => [`${at}`, -1]),
      ...this.targets.map((index): [string, number] => [`${this.placeOf(index)}`, index]),
    ]);
    for (let index = steps.length - 1; index >= 0; index--)
      this.aims[index] = steps[index].hold?.at ? index : steps[index].left ? this.aims[index + 1] : undefined;
  }

  /** Whether the next square's run has a pinned place ahead of it. */
  get isAiming(): boolean {
    return this.aims[this.board.squares.length] !== undefined;
  }

  /** Starts on an axis from which the first pinned place is in reach. */
  startsOn(axis: number): number[] {
    const at = this.isAiming && this.fixed[axis] && this.placeOf(this.targets[0])[axis];
    return at === false ? [] : [at - 1, at, at + 1].filter((start) => start >= 0 && start < this.board.size[axis]);
  }

  /** Whether the next square may lie here. */
  admits(x: number, y: number): boolean {
    const index = this.board.squares.length;
    const origin = this.origin([x, y]);
    const at = [x - origin[0], y - origin[1]];
    if ((this.owners.get(`${at}`) ?? index) !== index || this.slack(at) < 0) return false;
    const mayLieBeside = ([dx, dy]: readonly number[], side: number) =>
      this.mayTouch(index, this.owners.get(`${at[0] + dx},${at[1] + dy}`) ?? -1, side ^ 2);
    return (
      SIDES.every(mayLieBeside) &&
      (index !== this.targets[0] || this.targets.every((each) => this.isClear(each, origin)))
    );
  }

  /** Favours the squares that leave the most steps to spare on the way to the next pinned place. */
  oddsOf([x, y]: Point): number {
    const origin = this.origin([x, y]);
    // Capped, since far from the pin any square will do.
    return this.isAiming ? 1 + Math.min(8, Math.max(0, this.slack([x - origin[0], y - origin[1]]))) : 1;
  }

  /** The map with the pins that name only a place, or the index of a square at which a pin is broken. */
  pin(map: WalkedMap): WalkedMap | number {
    const squares = [...map.squares];
    const broken = squares.findIndex(({ joins, step }) => (step.hold?.joins ?? joins) !== joins);
    if (broken >= 0 || !this.loose.length) return broken >= 0 ? broken : map;
    const [left, top] = this.targets.length ? this.origin() : map.first;
    const byPlace = new Map(squares.map((square) => [`${square.x - left},${square.y - top}`, square]));
    for (const { at, joins, narrow } of this.loose) {
      const square = byPlace.get(`${at}`);
      if (!square || (joins ?? square.joins) !== square.joins) return square?.index ?? 0;
      squares[square.index] = { ...square, step: { ...square.step, pool: narrow(square.step.pool) } };
    }
    return { ...map, squares };
  }

  private placeOf(index: number): Point {
    return this.steps[index].hold!.at!;
  }

  /** Where the pins' [0, 0] lies on the board, given the next square. NaN on an axis that nothing has fixed yet. */
  private origin(next?: Point): number[] {
    const [anchor] = this.targets;
    const { squares } = this.board;
    const at = squares[anchor] ? [squares[anchor].x, squares[anchor].y] : anchor === squares.length ? next : undefined;
    return this.fixed.map((isFixed, axis) => (isFixed ? 0 : at ? at[axis] - this.placeOf(anchor)[axis] : NaN));
  }

  /** How many steps the next square, if it lies here, leaves to spare before the pinned place ahead. */
  private slack([x, y]: number[]): number {
    const index = this.board.squares.length;
    const aim = this.aims[index];
    if (aim === undefined) return Infinity;
    const { run, hold } = this.steps[aim];
    const gap = [hold!.at![0] - x, hold!.at![1] - y];
    if ((gap[0] + gap[1] + aim - index) % 2) return -1;
    if (aim === index) return gap[0] || gap[1] ? -1 : 0;
    const entries = sidesIn(hold!.joins ?? 15).filter((side) => run.sides.includes(side ^ 2));
    const ways = entries.map((side) => 1 + stepsOver(run.sides, [gap[0] + SIDES[side][0], gap[1] + SIDES[side][1]]));
    return aim - index - Math.min(...ways);
  }

  /** Whether a square may lie on this side of a pinned one that is still to come, to which it would be joined. */
  private mayTouch(index: number, target: number, side: number): boolean {
    if (target <= index || this.spec.rules.join === 'path') return true;
    const { hold, chain, isFirst } = this.steps[target];
    if (isDeadEnd(this.steps[index]) || isDeadEnd(this.steps[target])) return true;
    return ((hold!.joins ?? 15) & (1 << side)) !== 0 && (chain < 0 || isFirst || target === index + 1);
  }

  /** Whether the squares walked before the anchor leave a pinned place as it must be. */
  private isClear(target: number, origin: number[]): boolean {
    const [x, y] = this.placeOf(target).map((at, axis) => at + origin[axis]);
    const isAllowed = ([dx, dy]: readonly number[], side: number) =>
      this.mayTouch(this.board.at(x + dx, y + dy)?.index ?? target, target, side);
    return this.board.isFree(x, y) && SIDES.every(isAllowed);
  }
}
