// Holds the layout to a plain search over every tiling, which shares nothing with it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

const SHAPES = [['.'], ['.'], ['.'], ['..'], ['..', '._'], ['..', '..'], ['._.', '...']];
const OUT = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

const squaresOf = (map) => map.flatMap((row, y) => [...row].flatMap((glyph, x) => (glyph === '.' ? [[x, y]] : [])));

/** The squares that show a side, in the order of its labels. */
function showing(map, side) {
  const [dx, dy] = OUT[side];
  const squares = squaresOf(map).filter(([x, y]) => map[y + dy]?.[x + dx] !== '.');
  return dy ? squares.sort((a, b) => a[0] - b[0] || a[1] - b[1]) : squares;
}

function placed(piece, { at, turn, mirror }) {
  const spin = ([x, y]) => Array.from({ length: turn / 90 }).reduce(([u, v]) => [-v, u], [mirror ? -x : x, y]);
  const move = (point) => spin(point).map((value, axis) => value + at[axis]);
  const edges = Object.entries(OUT).flatMap(([side, [dx, dy]]) =>
    showing(piece.map, side).map(([x, y], i) => {
      const [alongX, alongY] = spin([Math.abs(dy), Math.abs(dx)]);
      const parts = piece.edges[side][i].split('/');
      return [
        String(move([x + 0.5 + dx / 2, y + 0.5 + dy / 2])),
        (alongX + alongY < 0 ? parts.reverse() : parts).join('/'),
      ];
    }),
  );
  return { piece, edges, squares: squaresOf(piece.map).map(([x, y]) => move([x + 0.5, y + 0.5]).map(Math.floor)) };
}

/** Whether these tiles break no rule so far; with `whole`, whether they are a level. */
function obeys({ pieces, layout: { size, border, connect, pins } }, tiles, whole) {
  const squares = tiles.flatMap((tile) => tile.squares);
  if (squares.some(([x, y]) => x < 0 || y < 0 || x >= size[0] || y >= size[1])) return false;
  if (new Set(squares.map(String)).size < squares.length) return false;
  const seams = new Map();
  for (const tile of tiles) {
    for (const [at, label] of tile.edges) {
      const isOuter = at.split(',').some((value, axis) => value === '0' || Number(value) === size[axis]);
      if (label !== (seams.get(at)?.label ?? (isOuter ? border : undefined) ?? label)) return false;
      seams.set(at, { label, tiles: [...(seams.get(at)?.tiles ?? []), tile] });
    }
  }
  const counts = pieces.map((piece) => tiles.filter((tile) => tile.piece === piece).length);
  if (pieces.some(({ min = 0, max = Infinity }, i) => counts[i] > max || (whole && counts[i] < min))) return false;
  if (
    pins.some(({ at, use }) =>
      tiles.some((tile) => tile.piece.id !== use && tile.squares.map(String).includes(String(at))),
    )
  )
    return false;
  if (!whole) return true;
  const joints = [...seams.values()]
    .filter(({ label }) => label.split('/').includes(connect))
    .map((seam) => seam.tiles);
  const reached = new Set(joints[0]);
  for (const tile of reached)
    for (const joint of joints) if (joint.includes(tile)) joint.forEach((each) => reached.add(each));
  return squares.length === size[0] * size[1] && joints.flat().every((tile) => reached.has(tile));
}

/** Each different way in which a piece can have its first square on this one. */
function posesAt(piece, square) {
  const tiles = (piece.turn ? [0, 90, 180, 270] : [0]).flatMap((turn) =>
    (piece.mirror ? [false, true] : [false]).map((mirror) => {
      const [first] = placed(piece, { at: [0, 0], turn, mirror }).squares.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
      return placed(piece, { at: [square[0] - first[0], square[1] - first[1]], turn, mirror });
    }),
  );
  return [...new Map(tiles.map((tile) => [String(tile.edges.map(String).sort()), tile])).values()];
}

function hasTiling(recipe) {
  const [columns, rows] = recipe.layout.size;
  const squares = Array.from({ length: columns * rows }, (_, i) => [i % columns, Math.floor(i / columns)]);
  const offers = squares.map((square) =>
    recipe.pieces.flatMap((piece) => posesAt(piece, square)).filter((tile) => obeys(recipe, [tile], false)),
  );
  const completes = (tiles) => {
    const covered = new Set(tiles.flatMap((tile) => tile.squares.map(String)));
    const gap = squares.findIndex((square) => !covered.has(String(square)));
    if (gap < 0) return obeys(recipe, tiles, true);
    return offers[gap].some((tile) => obeys(recipe, [...tiles, tile], false) && completes([...tiles, tile]));
  };
  const owed = recipe.pieces.reduce((total, { min = 0, map }) => total + min * squaresOf(map).length, 0);
  return owed <= squares.length && completes([]);
}

const label = fc.constantFrom('a', 'a', 'a', 'a', 'b', 'b', 'a/b', 'b/a');
const sometimes = (arbitrary) => fc.oneof(fc.constant(undefined), fc.constant(undefined), arbitrary);

const anyPiece = fc
  .constantFrom(...SHAPES)
  .chain((map) =>
    fc.record({
      map: fc.constant(map),
      edges: fc.record(
        Object.fromEntries(Object.keys(OUT).map((side) => [side, fc.tuple(...showing(map, side).map(() => label))])),
      ),
      turn: fc.constantFrom(true, true, false),
      mirror: fc.boolean(),
      min: sometimes(fc.constantFrom(0, 1, 2)),
      max: sometimes(fc.constantFrom(2, 3)),
    }),
  );

const anyRecipe = fc
  .tuple(fc.array(anyPiece, { minLength: 3, maxLength: 5 }), fc.constantFrom([1, 1], [1, 4], [2, 2], [3, 2], [2, 3]))
  .chain(([pieces, size]) =>
    fc.record({
      pieces: fc.constant(pieces.map((piece, i) => ({ id: `p${i}`, ...piece }))),
      layout: fc.record({
        kind: fc.constant('tiles'),
        size: fc.constant(size),
        border: sometimes(fc.constant('a')),
        connect: fc.constantFrom(undefined, 'a', 'b'),
        pins: fc.array(
          fc.record({ at: fc.tuple(...size.map((count) => fc.nat(count - 1))), use: fc.constantFrom('p0', 'p1') }),
          { maxLength: 1 },
        ),
      }),
    }),
  );

test('gives a right level whenever there is one, and a proof whenever there is none', async () => {
  const outcomes = { level: 0, impossible: 0 };
  const agrees = async (recipe) => {
    const bundle = await bakeRecipe(recipe);
    let level;
    try {
      level = generate(bundle, { seed: 1 });
    } catch (error) {
      expect(error.diagnostics?.[0] ?? error).toMatchObject({
        kind: 'impossible',
        line: expect.any(Number),
        help: expect.any(String),
      });
      expect(hasTiling(recipe)).toBe(false);
      return void outcomes.impossible++;
    }
    const tiles = level.pieces.map((placement) =>
      placed(
        recipe.pieces.find(({ id }) => id === placement.piece),
        placement,
      ),
    );
    expect(obeys(recipe, tiles, true)).toBe(true);
    expect(verify(bundle, level)).toEqual([]);
    outcomes.level++;
  };
  await fc.assert(fc.asyncProperty(anyRecipe, agrees), { seed: 5, numRuns: 200 });
  expect(Math.min(outcomes.level, outcomes.impossible)).toBeGreaterThan(40);
});
