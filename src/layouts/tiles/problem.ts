import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { pinAllows, pinPoses } from '../../model/pinned.ts';
import type { Plan } from '../../model/plan.ts';
import { OFF_MAP, TileBoard } from './board.ts';
import { type Domain, Domains } from './domains.ts';
import { hasPart } from './rules.ts';
import type { TilePin, TilesRules } from './schema.ts';
import { isFirst, type State, type TileClass, type TileKit } from './tileset.ts';

/** The states that belong to the network of `connect`. */
export interface NetworkStates {
  any: Domain;
  none: Domain;
  /** Those through which it passes on each side, into another tile or within their own. */
  sides: Domain[];
  /** Every tile of it that may be used freely has two of its edges: there are neither forks nor dead ends to join by. */
  onlyPasses: boolean;
  /** How many of a tile's edges belong to it. */
  edgesOf(tile: TileClass): number;
}

/** One map to fill: all that is the same for every seed. */
export interface TileProblem {
  plan: Plan<TilesRules>;
  set: TileKit;
  size: Point;
  /** What each square can hold, once the border and the pins have had their say. */
  start: TileBoard;
  /** For each limited piece, its first states, and all its states. */
  firsts: Domain[];
  wholes: Domain[];
  all: Domain;
  network?: NetworkStates;
  /** Domains below this number keep it in every store of this problem. */
  lasting: number;
}

export const pinnedStates = ({ plan, start }: Pick<TileProblem, 'plan' | 'start'>, pin: TilePin): Domain =>
  start.domains.where((state) => {
    const [look] = state.tile.looks;
    return pinAllows(plan, pin, look.piece) && pinPoses(pin, look) && (pin.first ?? isFirst(state)) === isFirst(state);
  });

export const fitsBorder = (set: TileKit, facing: string | State, border: string | undefined) =>
  typeof facing === 'string' && (border === undefined || facing === border || set.partners(facing).includes(border));

function networkOf(domains: Domains, part: string): NetworkStates {
  const carries = (facing: string | State) => typeof facing === 'string' && hasPart(facing, part);
  const tiles = new Set(domains.set.states.filter(({ sides }) => sides.some(carries)).map(({ tile }) => tile));
  const edgesOf = ({ states }: TileClass) => states.flatMap(({ sides }) => sides.filter(carries)).length;
  const isPlenty = ({ free, limit }: TileClass) => free && (limit < 0 || domains.set.limited[limit].max === Infinity);
  return {
    edgesOf,
    onlyPasses: [...tiles].every((tile) => !isPlenty(tile) || edgesOf(tile) === 2),
    any: domains.where(({ tile }) => tiles.has(tile)),
    none: domains.where(({ tile }) => !tiles.has(tile)),
    sides: SIDE_INDEXES.map((side) =>
      domains.where(({ tile, sides }) => tiles.has(tile) && (typeof sides[side] !== 'string' || carries(sides[side]))),
    ),
  };
}

/** Every square offers the free tiles, and those near a pin also offer the tiles that stand only under it. */
function offerTiles({ plan, start: board }: TileProblem): void {
  const { domains, columns, rows } = board;
  const free = domains.set.states.filter(({ tile }) => tile.free);
  const anywhere = domains.of(free);
  for (let row = 0; row < rows; row++) for (let x = 0; x < columns; x++) board.put(board.squareAt(x, row), anywhere);
  const extra = new Map<number, State[]>();
  for (const pin of plan.layout.pins) {
    for (const { tile, offset } of domains.statesOf(pinnedStates({ plan, start: board }, pin))) {
      for (const state of tile.free ? [] : tile.states) {
        const [x, y] = [0, 1].map((axis) => pin.at[axis] - offset[axis] + state.offset[axis]);
        if (x >= 0 && y >= 0 && x < columns && y < rows) entryOf(extra, board.squareAt(x, y), () => []).push(state);
      }
    }
  }
  for (const [square, states] of extra) board.put(square, domains.of([...free, ...states]));
  for (const hole of plan.layout.holes ?? []) board.put(board.squareAt(...hole), OFF_MAP);
}

/** A problem whose squares offer everything. `applyBorder` and the pins come next. */
export function blankProblem(plan: Plan<TilesRules>, set: TileKit, size: Point): TileProblem {
  const domains = new Domains(set);
  const { connect } = plan.layout;
  const problem: TileProblem = {
    plan,
    set,
    size,
    start: new TileBoard(domains, size),
    firsts: set.limited.map((_, i) => domains.where((state) => state.tile.limit === i && isFirst(state))),
    wholes: set.limited.map((_, i) => domains.where(({ tile }) => tile.limit === i)),
    all: domains.where(() => true),
    network: connect === undefined ? undefined : networkOf(domains, connect),
    lasting: 0,
  };
  offerTiles(problem);
  return problem;
}

/** No tile may cross the edge of the map, and with a `border` each must show that label there. */
export function applyBorder({ start: board, set, plan }: TileProblem, border: string | undefined): boolean {
  const { domains, squares, steps } = board;
  const outer = SIDE_INDEXES.map((side) => domains.where(({ sides }) => fitsBorder(set, sides[side], border)));
  const { openings = [], connect } = plan.layout;
  const opened = new Map(
    openings.map(([column, row, side]) => [
      board.squareAt(column, row) * 4 + side,
      domains.where(({ sides: { [side]: label } }) => typeof label === 'string' && hasPart(label, connect!)),
    ]),
  );
  for (let square = 0; square < squares.length; square++) {
    if (squares[square] < 0) continue;
    board.touch(square);
    for (let side = 0; side < 4; side++)
      if (
        !(squares[square + steps[side]] >= 0) &&
        !board.cut(square, opened.get(square * 4 + side) ?? outer[side], side)
      )
        return false;
  }
  return board.propagate(0);
}

/** A board to work on, which leaves the problem as it is. */
export function freshBoard(problem: TileProblem): TileBoard {
  const { start } = problem;
  if (start.domains.crowded) start.domains = start.domains.fresh(problem.lasting);
  return new TileBoard(start.domains, problem.size, start);
}
