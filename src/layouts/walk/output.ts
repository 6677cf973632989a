// From squares to a layout. The level's size follows from the squares alone, before any piece is chosen.
import { type Point, SIDES, tidyVec, type Vec } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import { passDown } from '../../model/job.ts';
import type { Layout, Placement } from '../../model/level.ts';
import { bareLayout, levelDoor } from '../shared/result.ts';
import { type WalkBoard, type Square, type SquareSpec, unjoinedSquare } from './board.ts';
import { type WalkSpec, ruleName } from './spec.ts';
import type { Fit, WalkKit } from './kit.ts';
import type { WalkRules } from './schema.ts';
import type { WalkTile } from './tiles.ts';

/** The chain of the squares that the walk left out. */
const FILL = -2;

/** The squares of a level: those walked, then those filled. */
export interface WalkedMap {
  rules: WalkRules;
  squares: Square[];
  /** The top left square, and the columns and rows from there. */
  first: Point;
  span: Point;
}

export function walkedMapOf({ rules, bounds }: WalkSpec, { squares }: WalkBoard): WalkedMap {
  if (bounds && rules.fill) return { rules, squares, first: [0, 0], span: bounds };
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const { x, y } of squares) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { rules, squares, first: [left, top], span: [right - left + 1, bottom - top + 1] };
}

export function withFill(map: WalkedMap, { fillPool, path }: WalkSpec, board: WalkBoard): WalkedMap {
  if (!fillPool) return map;
  const { first, span } = map;
  const squares = [...map.squares];
  const step: SquareSpec = { run: path, pool: fillPool, chain: FILL, isFirst: false, left: 0 };
  for (let y = first[1]; y < first[1] + span[1]; y++) {
    for (let x = first[0]; x < first[0] + span[0]; x++) {
      if (!board.at(x, y)) squares.push(unjoinedSquare(squares.length, x, y, step));
    }
  }
  return { ...map, squares };
}

/** Maps a point of a square's variant to the level, whose floor lies at `ground`. */
function pointIn(
  { rules: { grid }, squares, first }: WalkedMap,
  index: number,
  tile: WalkTile,
  point: Vec,
  ground: number,
): Vec {
  const { x, y } = squares[index];
  const at: Vec = [
    (x - first[0]) * grid[0] - tile.corner[0] + point[0],
    (y - first[1]) * grid[1] - tile.corner[1] + point[1],
    point[2] - ground + 0,
  ];
  return tile.variant.cells && !ground ? at : tidyVec(at);
}

export function walkPlacement(map: WalkedMap, index: number, tile: WalkTile, ground = 0): Placement {
  const { chain, run } = map.squares[index].step;
  const { at, turn, mirror } = tile.variant.pose;
  const role = chain === FILL ? 'fill' : chain < 0 ? 'path' : 'branch';
  const placement: Placement = { piece: tile.piece.id, at: pointIn(map, index, tile, at, ground), turn, mirror, role };
  if (chain >= 0) Object.assign(placement, { rule: ruleName(run), chain });
  return passDown(placement, tile.piece, chain === FILL ? map.rules.fill : run.rule);
}

/** A door of each of two fits, such that the two meet. */
function pickDoors(kit: WalkKit, near: Fit, far: Fit, side: number, random: Random): number[] | undefined {
  const [nears, fars] = [near.doors[side], far.doors[side ^ 2]];
  if (kit.isUniform && nears.length === 1 && fars.length === 1) return [nears[0], fars[0]];
  const pairs = nears.flatMap((a) => fars.filter((b) => kit.mate(near.tile, a, far.tile, b, side)).map((b) => [a, b]));
  return random.pick(pairs);
}

/** There may be fewer fits than squares, and doors that do not meet, in the best try of a search that failed. */
export function walkLayout(kit: WalkKit, map: WalkedMap, fits: Fit[], random: Random): Layout {
  const { squares, span, rules } = map;
  const ground = fits.reduce((low, { tile }) => Math.min(low, tile.heights[0]), fits[0].tile.heights[0]);
  const roof = fits.reduce((high, { tile }) => Math.max(high, tile.heights[1]), ground);
  const layout = bareLayout(tidyVec([span[0] * rules.grid[0], span[1] * rules.grid[1], roof - ground]));
  // By square and side: the door in use there, and its link.
  const doorAt = new Int32Array(fits.length * 4).fill(-1);
  const linkAt = new Int32Array(fits.length * 4);
  fits.forEach((fit, to) => {
    const { joined, entry, step } = squares[to];
    layout.pieces.push(walkPlacement(map, to, fit.tile, ground));
    if (step.chain === -1) layout.path.push(to);
    for (let turn = 0; turn < 4 && entry >= 0; turn++) {
      const side = ((entry + turn) & 3) ^ 2;
      const from = joined[side ^ 2]?.index ?? to;
      const doors = from < to && pickDoors(kit, fits[from], fit, side, random);
      if (!doors) continue;
      const { tile } = fits[from];
      const { at, width } = tile.variant.doors[doors[0]];
      doorAt[from * 4 + side] = doors[0];
      doorAt[to * 4 + (side ^ 2)] = doors[1];
      linkAt[from * 4 + side] = linkAt[to * 4 + (side ^ 2)] = layout.links.length;
      const facing: Vec = [SIDES[side][0], SIDES[side][1], 0];
      layout.links.push({ from, to, at: pointIn(map, from, tile, at, ground), facing, width });
    }
  });
  fits.forEach(({ tile }, piece) => {
    tile.variant.doors.forEach((door, index) => {
      let link = -1;
      for (let slot = piece * 4; slot < piece * 4 + 4; slot++) if (doorAt[slot] === index) link = linkAt[slot];
      if (door.optional && link < 0) return;
      layout.doors.push(levelDoor(door, piece, pointIn(map, piece, tile, door.at, ground), [...door.facing], link));
    });
  });
  return layout;
}
