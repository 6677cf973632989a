// Where a kit has no forks or dead ends, no way can be added from one road to another. Two that run side by side are cut and crossed over:
//   ─────      ─┐ ┌─
//   ─────  →   ─┘ └─
import type { Filler } from './filler.ts';

/** Places to try for each group, and fillings at each. Few, since the next pass tries it again. */
const PLACES = 12;
const FILLINGS = 6;

/** The squares that the network joins to `first` while it keeps `within`, and those just past that. */
function flood(
  { board, problem }: Filler,
  first: number,
  within: (square: number) => boolean,
  most = Infinity,
): Set<number> {
  const found = new Set([first]);
  for (const square of found) {
    if (found.size > most) break;
    if (square !== first && !within(square)) continue;
    for (const [side, passing] of problem.network!.sides.entries()) {
      const other = square + board.steps[side];
      if (
        board.must(square, passing) &&
        board.must(other, problem.network!.sides[side ^ 2]) &&
        (within(square) || within(other))
      )
        found.add(other);
    }
  }
  board.work += found.size;
  return found;
}

const carries = ({ board, problem }: Filler, square: number) => board.must(square, problem.network!.any);

function refill(filler: Filler, block: number[]): boolean {
  const { squares, lastSingle } = filler.board;
  filler.clear(block, false);
  for (const square of filler.random.shuffle([...block]))
    while (squares[square] > lastSingle)
      if (!filler.settle(square, squares[square]) && !filler.ruleOut(square)) return false;
  return true;
}

/** Fills a block anew so that all of a group leads to others, none of those is cut, and every `min` holds. Or else changes nothing. */
function spliceAt(filler: Filler, group: Set<number>, block: number[]): boolean {
  const { board, problem } = filler;
  const inBlock = new Set(block);
  const within = (square: number) => inBlock.has(square) || group.has(square);
  const endsFrom = (square: number) => [...flood(filler, square, within)].filter((each) => !within(each));
  const crossings = block
    .filter((square) => carries(filler, square) && !group.has(square))
    .map(endsFrom)
    .filter((ends) => ends.length);
  if (!crossings.length || block.some((square) => filler.isRequired(square))) return false;

  const before = block.map((square) => board.squares[square]);
  for (let tries = 0; tries < FILLINGS; tries++) {
    // No one square of the block is required, but all of them together may be.
    if (!refill(filler, block) || problem.set.limited.some(({ min }, limit) => board.counts[limit] < min)) continue;
    const floods = crossings.map(([end]) => flood(filler, end, within));
    const isUncut = crossings.every((ends, i) => ends.every((end) => floods[i].has(end)));
    if (
      isUncut &&
      [...group, ...block].every((square) => !carries(filler, square) || floods.some((each) => each.has(square)))
    )
      return true;
  }
  block.forEach((square, i) => board.put(square, before[i]));
  return false;
}

/** Makes each of these groups of a filled board part of one nearby, where it can, while the board's work is below `until`. False if none could be. */
export function spliceGroups(filler: Filler, groups: number[][], until: number): boolean {
  const { board, random } = filler;
  const spliced = groups.filter(({ 0: first, length }) => {
    if (board.work >= until) return false;
    // One that others have made much larger waits for the next pass.
    const group = flood(filler, first, () => true, 2 * length);
    if (group.size > 2 * length || !carries(filler, first)) return false;
    const isNearOther = (block: number[]) => block.some((square) => carries(filler, square) && !group.has(square));
    const blocks = random.shuffle([...group]).map((square) => board.around(square, 1 + Number(random.chance(0.25))));
    return blocks
      .filter(isNearOther)
      .slice(0, PLACES)
      .some((block) => spliceAt(filler, group, block));
  });
  return spliced.length > 0;
}
