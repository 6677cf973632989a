import { invalid, LevelError } from '../../core/diagnostics.ts';
import { type Point, SIDES } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { counted } from '../../core/words.ts';
import { maskOf } from '../../features/masks/rules.ts';
import { type BaseSquares, baseSquaresOf } from '../../model/base-squares.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { GLYPHS } from '../../model/shape.ts';

export const tilesModuleKeys = { tiles: ['layout.kind=tiles'] };

/** The sides of a piece as drawn, in the order of `SIDES`. */
export const EDGE_SIDES = ['east', 'south', 'west', 'north'] as const;

/** One side of one base square, on the outline of a piece. */
export interface TileEdge {
  square: Point;
  /** An index into `SIDES`. */
  side: number;
  /** As drawn: left to right, or top to bottom. */
  label: string;
}

/** An outer edge of a map that carries `connect`, whatever the border. Its side is an index into `SIDES`. */
export type TileOpening = [column: number, row: number, side: number];

export interface Outline extends BaseSquares {
  edges: TileEdge[];
}

/** In `edges.from`, stands for the kind of each cell. */
const FROM_CELLS = 'cells';

export const reverseLabel = (label: string) => label.split('/').reverse().join('/');
export const hasPart = (label: string, part: string) => label.split('/').includes(part);

/** The label of a row of parts. One that is the same all along is that part alone. */
export const labelOf = (parts: string[]) => (parts.every((part) => part === parts[0]) ? parts[0] : parts.join('/'));

const KINDS = new Map<string, string>(Object.entries(GLYPHS).map(([kind, glyph]) => [glyph, kind]));

function refuse(piece: Piece, code: string, message: string, help: string): never {
  throw new LevelError(invalid(code, message, { ...placeOf(piece.edges?.$at ? piece.edges : piece), help }));
}

/** Reads the label of an edge from the cells along it. */
function cellReader(piece: Piece, grid: Point): (square: Point, side: number) => string {
  const { shape } = piece;
  const names = piece.edges!.from!.filter((name) => name !== FROM_CELLS);
  if (!shape.cells)
    refuse(piece, 'bad-edges', `\`${piece.id}\` has no cells to read edges from`, 'write its labels out');
  const masks = names.map((name) => maskOf(shape, name));
  const partAt = (x: number, y: number) =>
    names.find((_, i) => masks[i][y * shape.size[0] + x]) ?? KINDS.get(shape.cells![y][x])!;
  return ([column, row], side) => {
    const x = column * grid[0] + (side === 0 ? grid[0] - 1 : 0);
    const y = row * grid[1] + (side === 1 ? grid[1] - 1 : 0);
    return labelOf(
      Array.from({ length: grid[1 - (side % 2)] }, (_, i) => (side % 2 ? partAt(x + i, y) : partAt(x, y + i))),
    );
  };
}

function buildOutline(piece: Piece, grid: Point): Outline {
  const base = baseSquaresOf(piece.shape, grid);
  if (!base) {
    const message = `\`${piece.id}\`, of ${piece.shape.size.slice(0, 2).join('×')} cells, does not fill whole base squares of ${grid.join('×')}`;
    refuse(piece, 'off-grid', message, "resize the piece, or change the layout's `grid`");
  }
  const covered = new Set(base.squares.map(String));
  const read = piece.edges!.from && cellReader(piece, grid);
  const edges = EDGE_SIDES.flatMap((name, side) => {
    const [dx, dy] = SIDES[side];
    const squares = base.squares.filter(([x, y]) => !covered.has(String([x + dx, y + dy])));
    if (side % 2) squares.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const { [name]: own, all } = piece.edges!;
    const labels = own ?? (all !== undefined ? [all] : read && squares.map((square) => read(square, side)));
    if (!labels)
      refuse(
        piece,
        'bad-edges',
        `\`${piece.id}\` has no label for its ${name} side`,
        `add \`${name}\` or \`all\` to its \`edges\``,
      );
    if (labels.length !== 1 && labels.length !== squares.length) {
      const message = `\`${piece.id}\` has ${counted(labels.length, 'label')} for the ${counted(squares.length, 'base square')} of its ${name} side`;
      refuse(piece, 'bad-edges', message, 'give one label for the whole side, or one for each square');
    }
    return squares.map((square, i) => ({ square, side, label: labels[i] ?? labels[0] }));
  });
  return { ...base, edges };
}

const outlines = /* @__PURE__ */ memo((_: Piece) => new Map<string, Outline>());

/** The squares and labels of a piece that has `edges`. Throws a `LevelError` if they do not suit the grid. */
export const tileOutlineOf = (piece: Piece, grid: Point): Outline =>
  entryOf(outlines(piece), String(grid), () => buildOutline(piece, grid));

/** For a label, those that may lie against it: itself, unless a piece's `meets` says otherwise. */
export const partnersIn = /* @__PURE__ */ memo((pieces: Piece[]): ((label: string) => string[]) => {
  const named = new Map<string, Set<string>>();
  const ruled = new Set<string>();
  for (const [label, others] of pieces.flatMap((piece) => Object.entries(piece.meets ?? {}))) {
    for (const read of [String, reverseLabel]) {
      ruled.add(read(label));
      for (const other of others) {
        entryOf(named, read(label), () => new Set()).add(read(other));
        entryOf(named, read(other), () => new Set()).add(read(label));
      }
    }
  }
  return (label) => [...(ruled.has(label) ? [] : [label]), ...(named.get(label) ?? [])];
});
