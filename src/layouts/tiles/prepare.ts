// What counting, the border and the pins can tell of a map of one size.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { boundsAround, type Point } from '../../core/geometry.ts';
import { gcd, sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { counted, grouped, suggest } from '../../core/words.ts';
import type { Plan } from '../../model/plan.ts';
import { tooFewPieces, tooFewPlaces } from '../shared/demands.ts';
import { at, namesOf } from '../shared/faults.ts';
import { NONE } from './domains.ts';
import { shortOfRoom } from './exhaust.ts';
import { describeClash, explainPins, squareName } from './explain.ts';
import { groupsOf } from './network.ts';
import { applyBorder, blankProblem, fitsBorder, pinnedStates, type TileProblem } from './problem.ts';
import { hasPart } from './rules.ts';
import type { TilesRules } from './schema.ts';
import { labelsIn, piecesOf, type State, type TileKit } from './tileset.ts';

/** The columns and rows that a limited piece spans, at one of its turns. */
function spanOf({ tiles }: TileKit, limit: number): Point {
  const { min, max } = boundsAround(tiles.find((tile) => tile.limit === limit)!.states.map(({ offset }) => offset));
  return [max[0] - min[0] + 1, max[1] - min[1] + 1];
}

function countOwed(set: TileKit, size: Point): Diagnostic | undefined {
  const owed = set.limited.flatMap(({ piece, min, squares }, limit) => {
    const [columns, rows] = spanOf(set, limit);
    return min ? { piece, min, squares, side: columns * rows === squares ? Math.min(columns, rows) : 1 } : [];
  });
  const refuse = (blamed: typeof owed, room: string) =>
    tooFewPlaces(
      blamed.map(({ piece }) => piece),
      `a map of ${size.join('×')} has ${room}`,
      'enlarge the map',
    );
  const taken = sum(owed.map(({ min, squares }) => min * squares));
  if (taken > size[0] * size[1]) return refuse(owed, `fewer than the ${grouped(taken)} squares that this takes`);
  for (const side of new Set(owed.map((each) => each.side))) {
    // Each block of this side covers exactly one square of a lattice with this spacing.
    const blocks = owed.filter((each) => each.side >= side);
    const room = Math.floor(size[0] / side) * Math.floor(size[1] / side);
    if (sum(blocks.map(({ min }) => min)) > room)
      return refuse(blocks, `room for ${counted(room, 'block')} of ${side}×${side} squares`);
  }
}

function countSquares({ layout }: Plan<TilesRules>, { tiles, limited }: TileKit, size: Point): Diagnostic | undefined {
  const area = size[0] * size[1] - (layout.holes?.length ?? 0);
  const map = `the map has ${counted(area, 'square')}`;
  if (tiles.every(({ limit }) => limit >= 0) && sum(limited.map(({ max, squares }) => max * squares)) < area)
    return tooFewPieces(map, piecesOf(tiles), at(layout, 'size', 'shrink the map, or raise a `max`'));
  const unit = tiles.reduce((common, { states }) => gcd(common, states.length), 0);
  if (area % unit === 0) return;
  const message = `${map}, and ${namesOf(piecesOf(tiles))} cover only multiples of ${unit}`;
  return impossible('uneven-size', message, at(layout, 'size', 'change the `size`, or add a piece of one square'));
}

/** This holds for every size. */
export function checkBorder({ layout }: Plan<TilesRules>, set: TileKit): Diagnostic | undefined {
  const { border } = layout;
  if (border === undefined || labelsIn(set).some((label) => fitsBorder(set, label, border))) return;
  const message = `no piece has an edge \`${border}\` for the border`;
  return impossible('no-border', message, at(layout, 'border', suggest(border, labelsIn(set))));
}

function fitBorder(problem: TileProblem): Diagnostic | undefined {
  const { plan, set, size, start } = problem;
  const { border } = plan.layout;
  if (applyBorder(problem, border)) return;
  const notes = [{ message: describeClash(problem, start) }];
  const blame = (key: string) => at(plan.layout, key, 'add a piece with these labels, or let one `turn`', notes);
  const map = `a map of ${size.join('×')}`;
  return border !== undefined && applyBorder(blankProblem(plan, set, size), undefined)
    ? impossible('no-border', `the pieces cannot give ${map} a border of \`${border}\``, blame('border'))
    : impossible('no-layout', `the pieces cannot fill ${map}`, blame('size'));
}

function fitPins(problem: TileProblem): Diagnostic | undefined {
  const { start } = problem;
  const { pins } = problem.plan.layout;
  start.top = 0;
  const failed = pins.findIndex((pin) => !start.narrow(start.squareAt(...pin.at), pinnedStates(problem, pin)));
  if (failed < 0) return;
  start.undo(0);
  return explainPins(problem, pins.slice(0, failed), pins[failed]);
}

/** The squares that must hold a limited piece, and how many of it they take at the least. */
function forcedUses({ set, start, wholes }: TileProblem, limit: number): { forced: number[]; least: number } {
  const { squares } = set.limited[limit];
  const forced: number[] = [];
  for (let square = 0; square < start.squares.length; square++)
    if (start.must(square, wholes[limit])) forced.push(square);
  const span = Math.max(...spanOf(set, limit)) - 1;
  const covered = new Set<number>();
  let apart = 0;
  for (const square of forced) {
    if (covered.has(square)) continue;
    apart++;
    for (const near of start.around(square, span)) covered.add(near);
  }
  return { forced, least: Math.max(apart, Math.ceil(forced.length / squares)) };
}

function fitMaxima(problem: TileProblem): Diagnostic | undefined {
  const { plan, set, start } = problem;
  for (const [limit, { piece, max }] of set.limited.entries()) {
    const { forced, least } = forcedUses(problem, limit);
    if (least <= max) continue;
    const pin = plan.layout.pins.findLast(({ at }) => forced.includes(start.squareAt(...at)));
    const squares = forced.slice(0, 6).map((square) => squareName(start, square));
    const notes = [{ message: `nothing else can be on ${squares.join(', ')}${forced.length > 6 ? ' and more' : ''}` }];
    const help = `raise the \`max\`, or ${pin ? 'remove a pin' : 'add another piece with such edges'}`;
    return tooFewPieces(`the map needs at least ${least} of one piece`, [piece], at(pin ?? piece, 'max', help, notes));
  }
}

function fitMinima(problem: TileProblem): Diagnostic | undefined {
  const { piece } = problem.set.limited[shortOfRoom(problem, problem.start)] ?? {};
  const why = `a map of ${problem.size.join('×')} has no room for that, given its edges, the border and the pins`;
  return piece && tooFewPlaces([piece], why, 'enlarge the map, or add pieces that fit around it');
}

/** Every edge meets one with its own label, or the border. */
const isClosed = ({ layout, pieces }: Plan<TilesRules>) =>
  layout.border !== undefined && !layout.openings && !pieces.some(({ meets }) => meets);

/** A network that neither ends nor forks leaves the map an even number of times. */
function fitOpenings({ plan: { layout, pieces }, set, network }: TileProblem): Diagnostic | undefined {
  const { openings = [], border, connect } = layout;
  if (openings.length % 2 === 0 || border === undefined || hasPart(border, connect!)) return;
  if (pieces.some(({ meets }) => meets) || set.tiles.some((tile) => network!.edgesOf(tile) % 2)) return;
  const message = `edges with \`${connect}\` must meet in pairs, and with ${counted(openings.length, 'door')} one is left over`;
  const help = `add a piece with an odd number of \`${connect}\` edges, such as a dead end`;
  return impossible('odd-ends', message, at(layout, 'connect', help));
}

/** Edges meet in pairs, and a border has an even number too. So a road cannot have one end. */
function fitPairs(problem: TileProblem): Diagnostic | undefined {
  const { plan, set } = problem;
  if (!isClosed(plan)) return;
  const oddIn = new Map<string, Set<number>>();
  for (const { states, limit } of set.tiles) {
    const odd = new Set<string>();
    for (const facing of states.flatMap(({ sides }) => sides))
      for (const part of typeof facing === 'string' ? new Set(facing.split('/')) : [])
        if (!odd.delete(part)) odd.add(part);
    for (const part of odd) entryOf(oddIn, part, () => new Set()).add(limit);
  }
  const isFixed = (limit: number) =>
    limit >= 0 && Math.max(set.limited[limit].min, forcedUses(problem, limit).least) === set.limited[limit].max;
  for (const [part, limits] of oddIn) {
    const pieces = [...limits].every(isFixed) ? [...limits].map((limit) => set.limited[limit]) : [];
    if (sum(pieces.map(({ max }) => max)) % 2 === 0) continue;
    const message = `edges with \`${part}\` must meet in pairs, and ${namesOf(pieces.map(({ piece }) => piece))} leave one over`;
    const help = `allow another piece with an odd number of \`${part}\` edges, such as a dead end, or remove the \`border\``;
    return impossible('odd-ends', message, at(pieces[0].piece, 'edges', help));
  }
}

/** One network has two dead ends at most, and one more for each edge of a fork past its second. */
function fitEnds({ plan: { layout }, set, start, network }: TileProblem): Diagnostic | undefined {
  if (!network) return;
  const limits = [-1, ...set.limited.keys()].map((limit) => {
    const edges = set.tiles.filter((tile) => tile.limit === limit).map(network.edgesOf);
    const { min = 0, max = Infinity } = set.limited[limit] ?? {};
    const forks = Math.max(0, ...edges.map((count) => count - 2));
    return { limit, owed: edges.every((count) => count === 1) ? min : 0, more: forks && forks * max };
  });
  const owed = limits.filter((each) => each.owed);
  const isOtherEnd = ({ tile }: State) =>
    tile.states.length === 1 && network.edgesOf(tile) === 1 && !owed.some(({ limit }) => limit === tile.limit);
  const otherEnds = start.domains.where(isOtherEnd);
  const forced = [...start.squares.keys()].filter((square) => start.must(square, otherEnds));
  const doors = layout.openings?.length ?? 0;
  const ends = doors + forced.length + sum(owed.map((each) => each.owed));
  const most = 2 + sum(limits.map(({ more }) => more));
  if (ends <= most) return;
  const pieces = owed.map(({ limit }) => set.limited[limit].piece);
  const causes = [
    doors && counted(doors, 'door'),
    pieces.length && `the \`min\` of ${namesOf(pieces)}`,
    forced.length && `the ${counted(forced.length, 'square')} that can hold nothing else`,
  ];
  const message = `\`${layout.connect}\` has ${ends} dead ends, for ${causes.filter(Boolean).join(' and ')}, and its forks can join only ${most}`;
  const help = `add a piece where \`${layout.connect}\` forks or raise its \`max\`, or ask for fewer dead ends`;
  return impossible('network-split', message, at(pieces[0] ?? layout, pieces.length ? 'min' : 'connect', help));
}

/** Within a border, a network has four outermost corners. A bend can be one of them, and a dead end two. */
function fitCorners({ plan, set, start, network, wholes }: TileProblem): Diagnostic | undefined {
  const { layout } = plan;
  if (!network || !isClosed(plan)) return;
  const { domains, squares } = start;
  const states = domains.statesOf(network.any);
  const leaves = ({ sides }: State) => SIDE_INDEXES.filter((side) => hasPart(sides[side] as string, layout.connect!));
  const canLeaveMap = (state: State) => leaves(state).some((side) => fitsBorder(set, state.sides[side], layout.border));
  if (states.some((state) => state.tile.states.length > 1 || canLeaveMap(state))) return;
  const isNeeded =
    set.limited.some(({ min }, limit) => min && domains.both(wholes[limit], network.none) === NONE) ||
    squares.some((_, square) => start.must(square, network.any));
  const cornersOf = (state: State) => {
    const [first, second, third] = leaves(state);
    return second === undefined ? 2 : Number(third === undefined && second - first !== 2);
  };
  const ends = states.filter(cornersOf);
  const limits = new Map<number, number>();
  for (const end of ends) limits.set(end.tile.limit, Math.max(limits.get(end.tile.limit) ?? 0, cornersOf(end)));
  const most = sum([...limits].map(([limit, corners]) => corners * (set.limited[limit]?.max ?? Infinity)));
  if (!isNeeded || most >= 4) return;
  const message = `within the \`border\`, \`${layout.connect}\` needs four bends, or two dead ends, or two bends and a dead end`;
  const help = 'add such a piece or raise its `max`, or remove the `border`';
  const pieces = piecesOf(ends.map(({ tile }) => tile));
  const details = at(layout, 'connect', help);
  return pieces.length ? tooFewPieces(message, pieces, details) : impossible('no-layout', message, details);
}

function fitNetwork({ plan: { layout }, start, network }: TileProblem): Diagnostic | undefined {
  const [first, second] = network ? groupsOf(start, network, true).groups : [];
  if (!second) return;
  const message = `squares ${squareName(start, first[0])} and ${squareName(start, second[0])} must both hold \`${layout.connect}\`, and no pieces can join them`;
  const help = `move the pins, or add pieces that carry \`${layout.connect}\` across`;
  return impossible('network-split', message, at(layout, 'connect', help));
}

/** The problem of one size, or the proof that it has no answer. */
export function prepare(plan: Plan<TilesRules>, set: TileKit, size: Point): TileProblem | Diagnostic {
  const miscount = countOwed(set, size) ?? countSquares(plan, set, size);
  if (miscount) return miscount;
  const problem = blankProblem(plan, set, size);
  const refusal =
    fitBorder(problem) ??
    fitPins(problem) ??
    fitMaxima(problem) ??
    fitMinima(problem) ??
    fitOpenings(problem) ??
    fitPairs(problem) ??
    fitEnds(problem) ??
    fitCorners(problem) ??
    fitNetwork(problem);
  problem.start.top = 0;
  problem.start.trail = new Int32Array(2);
  problem.lasting = problem.start.domains.count;
  return refusal ?? problem;
}
