import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { boundsAround, type Point } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { TilesRules } from '../../model/rules/tiles.ts';
import { shortOfRoom } from './exhaust.ts';
import { describeClash, explainPins, squareName } from './explain.ts';
import { groupsOf } from './network.ts';
import { applyBorder, blankPuzzle, pinnedStates, type Puzzle } from './puzzle.ts';
import type { Tileset } from './tileset.ts';

const divisor = (a: number, b: number): number => (b ? divisor(b, a % b) : a);

/** The shorter side of a piece that is a rectangle, in squares; otherwise 1. */
function blockIn({ tiles }: Tileset, piece: Piece): number {
  const { states } = tiles.find(({ looks }) => looks[0].piece === piece)!;
  const { min, max } = boundsAround(states.map(({ offset }) => offset));
  const [columns, rows] = [max[0] - min[0] + 1, max[1] - min[1] + 1];
  return columns * rows === states.length ? Math.min(columns, rows) : 1;
}

function countSquares({ layout }: Plan<TilesRules>, set: Tileset, size: Point): Diagnostic | undefined {
  const area = size[0] * size[1];
  const map = `the map has ${counted(area, 'square')}`;
  const refuse = (code: string, message: string, help: string) =>
    impossible(code, message, { ...placeOf(layout, 'size'), help });
  const owed = set.limited.filter(({ min }) => min > 0);
  const least = sum(owed.map(({ min, squares }) => min * squares));
  if (least > area)
    return refuse(
      'too-many-pieces',
      `${map}, and the \`min\` of ${listed(owed.map(({ piece }) => piece.id))} takes ${grouped(least)}`,
      'enlarge the map, or lower a `min`',
    );
  const bulky = owed.filter(({ piece }) => blockIn(set, piece) > 1);
  for (const side of new Set(bulky.map(({ piece }) => blockIn(set, piece)))) {
    // Each block of this side covers exactly one square of a lattice with this spacing.
    const blocks = bulky.filter(({ piece }) => blockIn(set, piece) >= side);
    const room = Math.floor(size[0] / side) * Math.floor(size[1] / side);
    const needed = sum(blocks.map(({ min }) => min));
    if (needed > room)
      return refuse(
        'too-many-pieces',
        `a map of ${size.join('×')} has room for ${counted(room, 'block')} of ${side}×${side} squares, and the \`min\` of ${listed(blocks.map(({ piece }) => piece.id))} takes ${needed}`,
        'enlarge the map, or lower a `min`',
      );
  }
  const pieces = listed(new Set(set.tiles.flatMap(({ looks }) => looks.map(({ piece }) => piece.id))));
  const most = set.tiles.some(({ limit }) => limit < 0)
    ? Infinity
    : sum(set.limited.map(({ max, squares }) => max * squares));
  if (most < area)
    return refuse(
      'too-few-pieces',
      `${map}, and at their \`max\` ${pieces} cover ${grouped(most)}`,
      'shrink the map, or raise a `max`',
    );
  const unit = set.tiles.reduce((common, { states }) => divisor(common, states.length), 0);
  if (area % unit)
    return refuse(
      'uneven-size',
      `${map}, and ${pieces} cover only multiples of ${unit}`,
      'change the `size`, or add a piece of one square',
    );
}

function fitBorder(puzzle: Puzzle): Diagnostic | undefined {
  const { plan, set, size, start } = puzzle;
  const { border } = plan.layout;
  if (applyBorder(puzzle, border)) return;
  const notes = [{ message: describeClash(puzzle, start) }];
  const help = 'add a piece with these labels, or let one `turn`';
  const map = `a map of ${size.join('×')}`;
  return border !== undefined && applyBorder(blankPuzzle(plan, set, size), undefined)
    ? impossible('no-border', `the pieces cannot give ${map} a border of \`${border}\``, {
        ...placeOf(plan.layout, 'border'),
        notes,
        help,
      })
    : impossible('no-tiling', `the pieces cannot fill ${map}`, { ...placeOf(plan.layout, 'size'), notes, help });
}

function fitPins(puzzle: Puzzle): Diagnostic | undefined {
  const { start } = puzzle;
  const { pins } = puzzle.plan.layout;
  start.top = 0;
  const failed = pins.findIndex((pin) => !start.narrow(start.squareAt(...pin.at), pinnedStates(puzzle, pin)));
  if (failed < 0) return;
  start.undo(0);
  return explainPins(puzzle, pins.slice(0, failed), pins[failed]);
}

/** The squares that must hold a limited piece, and how many of it they take at the least. */
function forcedUses({ set, start, wholes }: Puzzle, limit: number): { forced: number[]; least: number } {
  const { squares } = set.limited[limit];
  const forced: number[] = [];
  for (let square = 0; square < start.squares.length; square++)
    if (start.must(square, wholes[limit])) forced.push(square);
  const { min, max } = boundsAround(set.tiles.find((tile) => tile.limit === limit)!.states.map(({ offset }) => offset));
  const span = Math.max(max[0] - min[0], max[1] - min[1]);
  const covered = new Set<number>();
  let apart = 0;
  for (const square of forced) {
    if (covered.has(square)) continue;
    apart++;
    for (const near of start.around(square, span)) covered.add(near);
  }
  return { forced, least: Math.max(apart, Math.ceil(forced.length / squares)) };
}

function fitMaxima(puzzle: Puzzle): Diagnostic | undefined {
  const { plan, set, start } = puzzle;
  for (const [limit, { piece, max }] of set.limited.entries()) {
    const { forced, least } = forcedUses(puzzle, limit);
    if (least <= max) continue;
    const pin = plan.layout.pins.findLast(({ at }) => forced.includes(start.squareAt(...at)));
    const squares = forced.slice(0, 6).map((square) => squareName(start, square));
    return impossible('over-max', `the map needs at least ${least} of \`${piece.id}\`, and its \`max\` is ${max}`, {
      ...(pin ? placeOf(pin) : placeOf(piece, 'max')),
      notes: [
        {
          ...placeOf(piece, 'max'),
          message: `nothing else can be on ${squares.join(', ')}${forced.length > 6 ? ' and more' : ''}`,
        },
      ],
      help: `raise the \`max\`, or ${pin ? 'remove a pin' : 'add another piece with such edges'}`,
    });
  }
}

function fitMinima(puzzle: Puzzle): Diagnostic | undefined {
  const { piece, min } = puzzle.set.limited[shortOfRoom(puzzle, puzzle.start)] ?? {};
  if (!piece) return;
  const message = `a map of ${puzzle.size.join('×')} has no room for ${min} of \`${piece.id}\`, given its edges, the border and the pins`;
  return impossible('no-room', message, {
    ...placeOf(piece, 'min'),
    help: 'lower the `min`, enlarge the map, or add pieces that fit around it',
  });
}

/** Edges meet in pairs, and a border has an even number too. So a road cannot have one end. */
function fitPairs(puzzle: Puzzle): Diagnostic | undefined {
  const { plan, set } = puzzle;
  if (plan.layout.border === undefined || plan.pieces.some(({ meets }) => meets)) return;
  const oddIn = new Map<string, Set<number>>();
  for (const { states, limit } of set.tiles) {
    const odd = new Set<string>();
    for (const facing of states.flatMap(({ sides }) => sides))
      for (const part of typeof facing === 'string' ? new Set(facing.split('/')) : [])
        if (!odd.delete(part)) odd.add(part);
    for (const part of odd) entryOf(oddIn, part, () => new Set()).add(limit);
  }
  const isFixed = (limit: number) =>
    limit >= 0 && Math.max(set.limited[limit].min, forcedUses(puzzle, limit).least) === set.limited[limit].max;
  for (const [part, limits] of oddIn) {
    const pieces = [...limits].every(isFixed) ? [...limits].map((limit) => set.limited[limit]) : [];
    if (sum(pieces.map(({ max }) => max)) % 2 === 0) continue;
    const message = `edges with \`${part}\` must meet in pairs, and ${listed(pieces.map(({ piece }) => piece.id))} leave one over`;
    return impossible('odd-ends', message, {
      ...placeOf(pieces[0].piece, 'edges'),
      help: `allow another piece with an odd number of \`${part}\` edges, such as a dead end, or remove the \`border\``,
    });
  }
}

function fitNetwork({ plan: { layout }, start, network }: Puzzle): Diagnostic | undefined {
  const [first, second] = network ? groupsOf(start, network, true).groups : [];
  if (!second) return;
  const message = `squares ${squareName(start, first[0])} and ${squareName(start, second[0])} must both hold \`${layout.connect}\`, and no pieces can join them`;
  return impossible('network-split', message, {
    ...placeOf(layout, 'connect'),
    help: `move the pins, or add pieces that carry \`${layout.connect}\` across`,
  });
}

/** The puzzle of one size, or the proof that it has no answer. */
export function prepare(plan: Plan<TilesRules>, set: Tileset, size: Point): Puzzle | Diagnostic {
  const miscount = countSquares(plan, set, size);
  if (miscount) return miscount;
  const puzzle = blankPuzzle(plan, set, size);
  const refusal =
    fitBorder(puzzle) ??
    fitPins(puzzle) ??
    fitMaxima(puzzle) ??
    fitMinima(puzzle) ??
    fitPairs(puzzle) ??
    fitNetwork(puzzle);
  puzzle.start.top = 0;
  puzzle.start.trail = new Int32Array(2);
  puzzle.lasting = puzzle.start.domains.count;
  return refusal ?? puzzle;
}
