// Makes corridors part of a layout in which each is still a bare link from one room to another.
import { entryOf } from '../../core/memo.ts';
import type { Point, Vec } from '../../core/geometry.ts';
import type { Layout, Link, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { GLYPHS } from '../../model/shape.ts';
import { cornerOf, variantOf } from '../../space/variants.ts';
import { doorsOf, type CorridorCells } from './corridor/draw.ts';
import type { CorridorPath } from './corridor/path.ts';
import { modulo } from '../../core/maths.ts';
import type { AssemblyPlan } from '../assemble/kit.ts';

export interface CarvedLink {
  /** The index of its link. Its path runs the same way. */
  link: number;
  path: CorridorPath;
  drawing: CorridorCells;
  /** Its role, and what else its placement has besides its map and pose. */
  keys: Omit<Placement, 'piece' | 'at' | 'turn' | 'mirror'>;
}

/** Pieces are filed by squares of 2 to this power, a little larger than most rooms. */
const SHIFT = 4;

/** Tells whether a cell belongs to one of the pieces. */
function ownership(plan: Plan, pieces: Placement[]) {
  const squares = new Map<number, { cells: string[]; left: number; top: number }[]>();
  const keyOf = (column: number, row: number) => column + row * 0x10000;
  for (const placement of pieces) {
    const variant = variantOf(pieceOf(plan, placement).shape, placement.turn, placement.mirror);
    const [left, top] = cornerOf(placement, variant);
    for (let row = top >> SHIFT; row <= (top + variant.size[1]) >> SHIFT; row++)
      for (let column = left >> SHIFT; column <= (left + variant.size[0]) >> SHIFT; column++)
        entryOf(squares, keyOf(column, row), () => []).push({ cells: variant.cells!, left, top });
  }
  return (x: number, y: number) =>
    squares
      .get(keyOf(x >> SHIFT, y >> SHIFT))
      ?.some(({ cells, left, top }) => (cells[y - top]?.[x - left] ?? GLYPHS.outside) !== GLYPHS.outside);
}

/** A corridor's rows without the walls that rooms give it, cut to what is left, and padded to start on the base grid. */
function mapOf(
  { left, top, rows }: CorridorCells,
  isOwned: ReturnType<typeof ownership>,
  grid: Point,
): { at: Vec; map: string[] } {
  const all = rows.map((row, y) => {
    let text = '';
    for (let x = 0; x < row.length; x++)
      text += row[x] === GLYPHS.solid && isOwned(left + x, top + y) ? GLYPHS.outside : row[x];
    return text;
  });
  const kept = all.filter((row) => row.trim());
  const from = kept.reduce((least, row) => Math.min(least, row.search(/\S/)), Infinity);
  const to = kept.reduce((most, row) => Math.max(most, row.trimEnd().length), 0);
  const [x, y] = [left + from, top + all.indexOf(kept[0])];
  const [before, above] = [modulo(x, grid[0]), modulo(y, grid[1])];
  const map = [...new Array<string>(above).fill(''), ...kept.map((row) => row.slice(from, to))];
  return { at: [x - before, y - above, 0], map: map.map((row) => row.padStart(before + to - from)) };
}

/** Moves a layout so that it starts at 0 again, and measures it. */
function refit(layout: Layout, corridors: Placement[]): void {
  const [low, high] = [[0, 0], layout.size];
  for (const { at, map } of corridors) {
    [map![0].length, map!.length].forEach((side, axis) => {
      low[axis] = Math.min(low[axis], at[axis]);
      high[axis] = Math.max(high[axis], at[axis] + side);
    });
  }
  const move = ([x, y]: Vec): Vec => [x - low[0], y - low[1], 0];
  layout.size = move(high);
  for (const list of [layout.pieces, layout.links, layout.doors]) for (const entry of list) entry.at = move(entry.at);
}

/** Each link keeps its index, and now leads into its corridor. Gives, by that index, the links that lead out again. */
export function insertCorridors(plan: AssemblyPlan, layout: Layout, carvings: CarvedLink[]): Map<number, Link> {
  const { pieces, links, doors } = layout;
  const isOwned = ownership(plan, pieces);
  const [first, onward] = [pieces.length, new Map<number, Link>()];
  const farDoors = new Map(doors.flatMap((door) => (links[door.link!]?.to === door.piece ? [[door.link, door]] : [])));
  for (const { link, path, drawing, keys } of carvings) {
    const piece = pieces.push({ ...mapOf(drawing, isOwned, plan.layout.grid), turn: 0, mirror: false, ...keys }) - 1;
    const [near, far] = doorsOf(path, links[link].width);
    const out = links.push({ from: piece, to: links[link].to, ...far }) - 1;
    doors.push({ piece, ...near, link }, { piece, ...far, link: out });
    farDoors.get(link)!.link = out;
    links[link].to = piece;
    onward.set(link, links[out]);
  }
  refit(layout, pieces.slice(first));
  return onward;
}
