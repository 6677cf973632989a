import Martini from '@mapbox/martini';
import { linearOf } from '../../core/colors.ts';
import { unitVector, type Vec } from '../../core/geometry.ts';
import { CapsuleIndex, capsulesAlong } from '../../core/segments.ts';
import { groundHeight } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Mesh } from '../mesh.ts';
import { colorsOf, skinOf } from './skin.ts';

/** The most samples across one chunk, less one. */
const CHUNK = 512;

/** How far the mesh may stray from the samples, as a share of their spacing. */
const ERROR = 0.2;

const GROUND = { name: 'ground', color: '#ffffff', roughness: 1 };

/** Heights on a grid, which may be asked for beyond its edges. */
export interface HeightGrid {
  columns: number;
  rows: number;
  heightAt(column: number, row: number): number;
  /** How far a mesh may stray from them. */
  error: number;
  /** Whether a sample is a vertex even where the ground is even. */
  keeps(column: number, row: number): boolean;
}

/** The samples that a square of the land needs, as columns and rows, and triangles over them. */
function simplify(martini: Martini, side: number, grid: HeightGrid, [left, top]: number[]) {
  const { columns, rows, heightAt, keeps } = grid;
  const heights = Float32Array.from({ length: (side + 1) * (side + 1) }, (_, i) =>
    heightAt(left + (i % (side + 1)), top + Math.floor(i / (side + 1))),
  );
  const tile = martini.createTile(heights);
  // Every sample on a seam is kept, so that chunks meet; so is each where the map ends within a chunk.
  const isCut = (at: number, first: number, count: number) =>
    at === count - 1 ? at < first + side : at > 0 && at % side === 0;
  for (let row = top; row <= top + side && row < rows; row++) {
    for (let column = left; column <= left + side && column < columns; column++) {
      if (isCut(column, left, columns) || isCut(row, top, rows) || keeps(column, row))
        tile.errors[(row - top) * (side + 1) + column - left] = Infinity;
    }
  }
  tile.update();
  const { vertices, triangles } = tile.getMesh(grid.error);
  const isOnMap = (vertex: number) => left + vertices[2 * vertex] < columns && top + vertices[2 * vertex + 1] < rows;
  const numbers = new Map<number, number>();
  const indices: number[] = [];
  for (let i = 0; i < triangles.length; i += 3) {
    const corners = triangles.subarray(i, i + 3);
    if (!corners.every(isOnMap)) continue;
    for (const vertex of corners) indices.push(numbers.get(vertex) ?? numbers.set(vertex, numbers.size).size - 1);
  }
  const samples = [...numbers.keys()].map((vertex) => [left + vertices[2 * vertex], top + vertices[2 * vertex + 1]]);
  return { samples, indices: Uint32Array.from(indices) };
}

/** A grid as a few chunks of triangles. Even ground gets few. */
export function* landChunksOf(grid: HeightGrid) {
  const { columns, rows } = grid;
  let side = 2;
  while (side < CHUNK && side < Math.max(columns, rows) - 1) side *= 2;
  const martini = new Martini(side + 1);
  for (let top = 0; top < rows - 1; top += side) {
    for (let left = 0; left < columns - 1; left += side)
      yield { name: `land ${left / side} ${top / side}`, ...simplify(martini, side, grid, [left, top]) };
  }
}

/** The land as a few chunks with the skin in their vertex colours. */
export function landMeshes(plan: Plan, level: Level): Mesh[] {
  const terrain = level.terrain!;
  const { columns, rows, spacing } = terrain;
  const colorAt = colorsOf(skinOf(plan, level), linearOf);
  const verges = level.roads!.flatMap(({ points, meshWidth }) => capsulesAlong(points, meshWidth / 2 + 2 * spacing));
  const roads = new CapsuleIndex(level.size, verges);
  // Colours need vertices even where heights do not.
  const sparse = Math.max(columns, rows) > 300 ? 8 : 2;
  const keeps = (column: number, row: number) =>
    (column | row) % sparse === 0 || ((column + row) % 2 === 0 && roads.depthAt(column * spacing, row * spacing) > 0);
  const heightAt = (column: number, row: number) => groundHeight(terrain, column * spacing, row * spacing);

  return [...landChunksOf({ columns, rows, heightAt, keeps, error: ERROR * spacing })].map(({ samples, ...chunk }) => {
    const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(samples.length * 3));
    samples.forEach(([column, row], i) => {
      const [x, y] = [column * spacing, row * spacing];
      const fall = (dx: number, dy: number) =>
        groundHeight(terrain, x - dx, y - dy) - groundHeight(terrain, x + dx, y + dy);
      const normal: Vec = [fall(spacing, 0), fall(0, spacing), 2 * spacing];
      positions.set([x, y, groundHeight(terrain, x, y)], 3 * i);
      normals.set(unitVector(normal), 3 * i);
      colors.set(colorAt(x, y), 3 * i);
    });
    return { ...chunk, positions, normals, colors, material: GROUND };
  });
}
