import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { TileBoard } from './board.ts';
import { type Domain, NONE } from './domains.ts';
import { groupsOf } from './network.ts';
import { freshBoard, type TileProblem } from './problem.ts';

/** On a larger map, looking over the whole board after each choice would cost more than it saves. */
const SMALL_MAP = 1024;
const BATCH = 20_000;

/** A limited piece that can no longer reach its `min`, or -1. */
export function shortOfRoom({ set, firsts }: TileProblem, board: TileBoard): number {
  let room = board.open;
  return set.limited.findIndex(({ min, squares }, limit) => {
    if (board.counts[limit] >= min) return false;
    let places = 0;
    for (let square = 0; square < board.squares.length; square++) if (board.may(square, firsts[limit])) places++;
    board.work += board.squares.length >> 2;
    return places < min || (room -= (min - board.counts[limit]) * squares) < 0;
  });
}

const isHopeless = (problem: TileProblem, board: TileBoard) =>
  shortOfRoom(problem, board) >= 0 ||
  (problem.network !== undefined && groupsOf(board, problem.network, true).groups.length > 1);

/** The first place for a piece that is short of its `min`. Deciding those first proves soonest that they do not fit. */
function owedChoice({ set, firsts }: TileProblem, board: TileBoard): [square: number, states: Domain] | undefined {
  const limit = set.limited.findIndex(({ min }, i) => board.counts[i] < min);
  if (limit < 0) return undefined;
  const square = board.squares.findIndex((domain, each) => domain > board.lastSingle && board.may(each, firsts[limit]));
  return [square, board.domains.both(board.squares[square], firsts[limit])];
}

/** A small map goes row by row. A large one goes outward from the trouble, which may be impossible all on its own. */
function squaresToTry({ plan }: TileProblem, board: TileBoard, trouble: number): number[] {
  if (board.squares.length <= SMALL_MAP || trouble < 0) return board.around(board.squareAt(0, 0), Infinity);
  const rings = Array.from({ length: 12 }, (_, reach) => board.around(trouble, reach)).flat();
  return [...new Set([trouble, ...plan.layout.pins.slice(0, 4).map(({ at }) => board.squareAt(...at)), ...rings])];
}

/** Tries every tiling, for up to `most` steps. Gives a filled board, `none` as a proof, or undefined. */
export function* exhaust(
  problem: TileProblem,
  trouble: number,
  most: number,
  random: Random,
): Stepper<TileBoard | 'none' | undefined> {
  const board = freshBoard(problem);
  const squares = squaresToTry(problem, board, trouble);
  const isSmall = board.squares.length <= SMALL_MAP;
  const holds = () => (board.open > 0 && !isSmall) || !isHopeless(problem, board);
  const choices: { next: number; square: number; states: Domain; mark: number }[] = [];
  for (let next = 0, pauseAt = BATCH, sound = holds(); board.work++ < most;) {
    if (board.work > pauseAt) {
      pauseAt = board.work + BATCH;
      yield { stage: 'layout', share: next / squares.length };
    }
    if (sound) {
      while (next < squares.length && board.squares[squares[next]] <= board.lastSingle) next++;
      if (next === squares.length) return board.open ? undefined : board;
      const [square, choice] = (isSmall && owedChoice(problem, board)) || [squares[next], board.squares[squares[next]]];
      const states = board.domains.draw(choice, random.float());
      choices.push({ next, square, states, mark: board.top });
      sound = board.narrow(square, states) && holds();
    } else {
      const choice = choices.pop();
      if (!choice) return 'none';
      board.undo(choice.mark);
      next = choice.next;
      const others = board.domains.without(board.squares[choice.square], choice.states);
      sound = others !== NONE && board.narrow(choice.square, others) && holds();
    }
  }
  return undefined;
}
