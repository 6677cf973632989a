import type { Diagnostic, Note } from '../../core/diagnostics.ts';
import { distance } from '../../core/geometry.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import type { Job } from '../../model/job.ts';
import { pinnedText } from '../../model/pinned.ts';
import { at, namesOf, noLayout, noteAt, stuck } from '../shared/faults.ts';
import { pinsClash } from '../shared/pins.ts';
import type { TileBoard } from './board.ts';
import type { Domain } from './domains.ts';
import type { Filler } from './filler.ts';
import { groupsOf } from './network.ts';
import { hasPartedTiles } from './passages.ts';
import { pinnedStates, type TileProblem } from './problem.ts';
import { EDGE_SIDES } from './rules.ts';
import type { TilePin } from './schema.ts';
import { piecesOf } from './tileset.ts';

export const squareName = (board: TileBoard, square: number) => `[${board.placeOf(square).join(', ')}]`;

/** Labels read from cells can be long, so a part that repeats is written once, with its count. */
const shortened = (label: string) =>
  label.replace(/(?<=^|\/)([^/]+)(?:\/\1(?=\/|$)){2,}/g, (run, part) => `${part}×${run.split('/').length}`);

const piecesIn = (board: TileBoard, domain: Domain) =>
  namesOf(piecesOf(board.domains.statesOf(domain).map(({ tile }) => tile)), 'or', 6);

function labelsOn(board: TileBoard, domain: Domain, side: number): string {
  const labels = board.domains.statesOf(domain).map(({ sides, tile }) => {
    const facing = sides[side];
    return typeof facing === 'string' ? shortened(facing) : `more of ${tile.looks[0].piece.id}`;
  });
  return listed(new Set(labels), 'or', 6);
}

/** The board's last failure, in squares and labels. */
export function describeClash({ plan, set }: TileProblem, board: TileBoard): string {
  const { square, side, had, against, limit } = board.clash;
  const here = squareName(board, square);
  if (limit >= 0)
    return `square ${here} must hold one more \`${set.limited[limit].piece.id}\` than its \`max\` of ${set.limited[limit].max}`;
  if (side < 0)
    return `square ${here} can hold only ${piecesIn(board, had)}, and must hold ${piecesIn(board, against)}`;
  const shows = `square ${here} can show only ${labelsOn(board, had, side)} to the ${EDGE_SIDES[side]}`;
  const other = square + board.steps[side];
  if (board.squares[other] > 0)
    return `${shows}, where square ${squareName(board, other)} needs ${labelsOn(board, against, side) || 'a label that no piece has'}`;
  return `${shows}, where ${plan.layout.border === undefined ? 'the map ends' : `the border is \`${plan.layout.border}\``}`;
}

const pinText = (pin: TilePin) => `${pinnedText(pin)} at [${pin.at.join(', ')}]`;

const pinNote = (pin: TilePin) => noteAt(pin, '', `pins ${pinText(pin)}`);

/** Applies pins to a board on which none is, and says whether they clash. */
function clashOf(problem: TileProblem, pins: TilePin[]): string | undefined {
  const board = problem.start;
  const holds =
    pins.every((pin) => board.cut(board.squareAt(...pin.at), pinnedStates(problem, pin), -1)) && board.propagate(0);
  const clash = holds ? undefined : describeClash(problem, board);
  board.undo(0);
  return clash;
}

/** Of many pins, only the nearest are tried for blame one by one. */
const SUSPECTS = 32;

/** Blames the fewest pins that cannot hold along with `last`. The problem's board has the border and no pins. */
export function explainPins(problem: TileProblem, earlier: TilePin[], last: TilePin): Diagnostic {
  const { layout } = problem.plan;
  const nearest = [...earlier].sort((a, b) => distance(a.at, last.at) - distance(b.at, last.at));
  let count = 0;
  while (count < nearest.length && !clashOf(problem, [...nearest.slice(0, count), last])) count = count * 2 + 1;
  let blamed = nearest.slice(0, count);
  for (const pin of blamed.slice(0, SUSPECTS).reverse()) {
    const others = blamed.filter((each) => each !== pin);
    if (clashOf(problem, [...others, last])) blamed = others;
  }
  const notes = [...blamed.slice(0, SUSPECTS).map(pinNote), { message: clashOf(problem, [...blamed, last])! }];
  const beside = blamed.length
    ? `together with ${blamed.slice(0, 4).map(pinText).join(' and ')}`
    : `on a map of ${problem.size.join('×')}${layout.border ? ` with a border of \`${layout.border}\`` : ''}`;
  const help = `move the pin${blamed.length ? 's apart' : ''}, or add a piece whose edges lead from the one label to the other`;
  return pinsClash(last, `nothing can put ${pinText(last)} ${beside}`, notes, help);
}

/** The rules besides edges that a search had to keep. */
function* rulesKept({ plan: { layout }, set }: TileProblem): Generator<Note> {
  if (layout.border) yield noteAt(layout, 'border', `the border is \`${layout.border}\``);
  if (layout.connect) yield noteAt(layout, 'connect', `\`${layout.connect}\` is one network`);
  yield* layout.pins.slice(0, 12).map(pinNote);
  for (const { piece, min, max } of set.limited.slice(0, 12)) {
    const times = max === Infinity ? `at least ${min}` : min === max ? `exactly ${min}` : `${min} to ${max}`;
    yield noteAt(piece, min ? 'min' : 'max', `\`${piece.id}\` appears ${times} times`);
  }
}

function troubleOf(problem: TileProblem, { board }: Filler): string | undefined {
  const short = problem.set.limited.find(({ min }, limit) => board.counts[limit] < min);
  if (short) return `the best try found no room for ${short.min} of \`${short.piece.id}\``;
  const [first, second] = problem.network && !board.open ? groupsOf(board, problem.network).groups : [];
  if (second)
    return `the best try did not join square ${squareName(board, first[0])} to ${squareName(board, second[0])}`;
  if (!board.open && hasPartedTiles(problem.plan)) return 'in the best try, walls within tiles parted the open cells';
  if (board.clash.had) return `in the best try, ${describeClash(problem, board)}`;
}

function detailsOf(problem: TileProblem, best: Filler, accept?: Job['accept']) {
  const remarks = [troubleOf(problem, best), accept && "the game's `accept` hook also had to agree"];
  const notes = [...rulesKept(problem), ...remarks.flatMap((message) => (message ? { message } : []))];
  const help = 'change the `size`, loosen one of these rules, or add a piece with the labels that did not meet';
  return at(problem.plan.layout, 'size', help, notes);
}

export const explainProof = (problem: TileProblem, best: Filler) =>
  noLayout(`no map of ${problem.size.join('×')} keeps all the rules`, detailsOf(problem, best));

export function explainStuck(problem: TileProblem, best: Filler, { seed, accept }: Job, work: number): Diagnostic {
  const area = problem.size[0] * problem.size[1];
  const progress = `filled ${grouped(area - best.board.open)} of ${counted(area, 'square')}`;
  return stuck(seed, progress, work, detailsOf(problem, best, accept));
}
