import { placePoint, type Point, type Pose, SIDES, tidyVec, turnVector } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { sideFacing } from '../../core/sides.ts';
import type { Piece } from '../../model/piece.ts';
import { pinAllows, pinNames, pinPoses } from '../../model/pinned.ts';
import { allows, piecesFor, type Plan } from '../../model/plan.ts';
import { leastOf, mostOf, oddsOf, pickable } from '../shared/supply.ts';
import { tileOutlineOf, partnersIn, reverseLabel } from './rules.ts';
import type { TilesRules } from './schema.ts';

/** A piece at one turn and mirror. `at` is from the corner of the tile's first square. */
export interface TileLook extends Pose {
  piece: Piece;
  weight: number;
}

/** Looks that no rule can tell apart. The search places tiles, and which look each has is drawn afterwards. */
export interface TileClass {
  looks: TileLook[];
  weight: number;
  /** One for each square that it covers, row by row. */
  states: State[];
  /** May stand anywhere, and not only under a pin. */
  free: boolean;
  /** An index into `limited`, or -1. */
  limit: number;
}

/** What one square can hold: one square of a tile. */
export interface State {
  index: number;
  tile: TileClass;
  /** From the tile's first square. */
  offset: Point;
  /** On each of `SIDES`, a label as read in the level, or the state of the tile's own next square. */
  sides: (string | State)[];
}

export const isFirst = (state: State) => state === state.tile.states[0];

export interface TileKit {
  tiles: TileClass[];
  states: State[];
  /** The pieces that have a `min` or a `max`. */
  limited: { piece: Piece; min: number; max: number; squares: number }[];
  partners(label: string): string[];
}

interface Square {
  offset: Point;
  labels: (string | undefined)[];
}

/** The squares of a piece at one turn and mirror, and where that puts its origin. */
function turnOutline(piece: Piece, grid: Point, { turn, mirror }: Omit<Pose, 'at'>): { squares: Square[]; pose: Pose } {
  const { origin, squares, edges } = tileOutlineOf(piece, grid);
  const spin: Pose = { at: [0, 0, 0], turn, mirror };
  const turned = new Map<string, Square>(
    squares.map((square) => [String(square), { offset: turnVector(spin, square).slice(0, 2) as Point, labels: [] }]),
  );
  for (const { square, side, label } of edges) {
    const [alongX, alongY] = turnVector(spin, side % 2 ? [1, 0] : [0, 1]);
    turned.get(String(square))!.labels[sideFacing(turnVector(spin, SIDES[side]))] =
      alongX + alongY < 0 ? reverseLabel(label) : label;
  }
  const sorted = [...turned.values()].sort((a, b) => a.offset[1] - b.offset[1] || a.offset[0] - b.offset[0]);
  const first = sorted[0].offset;
  const middle = placePoint(spin, [origin[0] + grid[0] / 2, origin[1] + grid[1] / 2]);
  return {
    squares: sorted.map(({ offset, labels }) => ({ offset: [offset[0] - first[0], offset[1] - first[1]], labels })),
    pose: { at: tidyVec([0, 1].map((axis) => (0.5 - first[axis]) * grid[axis] - middle[axis])), turn, mirror },
  };
}

/** The pieces that may stand anywhere. */
export const freePieces = memo((plan: Plan<TilesRules>) =>
  pickable(piecesFor(plan, plan.layout).filter(({ edges }) => edges)),
);

const isFree = (plan: Plan<TilesRules>, piece: Piece) =>
  allows(plan, plan.layout, piece) && mostOf(piece, freePieces(plan)) > 0;

const pinsNaming = (plan: Plan<TilesRules>, piece: Piece) =>
  plan.layout.pins.filter((pin) => pinNames(pin) && pinAllows(plan, pin, piece)).length;

/** The pieces that the layout or one of its pins may place. */
export const tilePieces = memo((plan: Plan<TilesRules>) =>
  piecesFor(plan, {}).filter((piece) => piece.edges && (isFree(plan, piece) || pinsNaming(plan, piece))),
);

/** A piece of weight 0 stands under each pin that names it, however low its `min`. */
function maxOf(plan: Plan<TilesRules>, piece: Piece): number {
  const { max = Infinity } = piece;
  const most = isFree(plan, piece) ? mostOf(piece, freePieces(plan)) : max;
  return most < max ? clamp(pinsNaming(plan, piece), most, max) : max;
}

export function posesOf(piece: Piece, grid: Point): Omit<Pose, 'at'>[] {
  const turns = !piece.turn ? [0] : grid[0] === grid[1] ? [0, 90, 180, 270] : [0, 180];
  return (piece.mirror ? [false, true] : [false]).flatMap((mirror) => turns.map((turn) => ({ turn, mirror })));
}

function addTile(set: TileKit, squares: Square[], free: boolean, limit: number): TileClass {
  const tile: TileClass = { looks: [], weight: 0, states: [], free, limit };
  tile.states = squares.map(({ offset }, i) => ({ index: set.states.length + i, tile, offset, sides: [] }));
  const byOffset = new Map(tile.states.map((state) => [String(state.offset), state]));
  squares.forEach(({ offset: [x, y], labels }, i) => {
    tile.states[i].sides = SIDES.map(([dx, dy], side) => labels[side] ?? byOffset.get(String([x + dx, y + dy]))!);
  });
  set.tiles.push(tile);
  set.states.push(...tile.states);
  return tile;
}

export function buildTileset(plan: Plan<TilesRules>, weightOf: (piece: Piece) => number): TileKit {
  const { grid, pins } = plan.layout;
  const set: TileKit = { tiles: [], states: [], limited: [], partners: partnersIn(plan.pieces) };
  const tiles = new Map<string, TileClass>();
  for (const piece of tilePieces(plan)) {
    const free = isFree(plan, piece);
    const [min, max] = [leastOf(plan, piece), maxOf(plan, piece)];
    const squares = tileOutlineOf(piece, grid).squares.length;
    const limit = min > 0 || max < Infinity ? set.limited.push({ piece, min, max, squares }) - 1 : -1;
    const admitting = [...pins.keys()].filter((i) => pinAllows(plan, pins[i], piece));
    const poses = posesOf(piece, grid);
    const weight = weightOf(piece) / poses.length;
    for (const spin of poses) {
      const { squares, pose } = turnOutline(piece, grid, spin);
      const pinned = admitting.filter((i) => pinPoses(pins[i], spin));
      const tile = entryOf(tiles, JSON.stringify([squares, free, limit, pinned]), () =>
        addTile(set, squares, free, limit),
      );
      tile.looks.push({ ...pose, piece, weight });
      tile.weight += weight;
    }
  }
  return set;
}

const tilesets = memo((_: Plan) => new Map<number, TileKit>());

/** For each socket that a piece has, `favour` times its weight is added to it. */
export function tilesetOf(plan: Plan<TilesRules>, favour = 0): TileKit {
  const weightOf = (piece: Piece) => oddsOf(piece) * (1 + favour * piece.shape.sockets.length);
  return entryOf(tilesets(plan), favour, () => buildTileset(plan, weightOf));
}

export const labelsIn = ({ states }: TileKit) =>
  [...new Set(states.flatMap(({ sides }) => sides))].filter((facing) => typeof facing === 'string');

export const piecesOf = (tiles: TileClass[]) => [
  ...new Set(tiles.flatMap(({ looks }) => looks.map(({ piece }) => piece))),
];
