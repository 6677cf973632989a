// A world of flat cells in 3D. Open ground stays at z = 0, where the level has it; cliffs rise and hazards sink.
import { codeOf } from '../../compose/collision.ts';
import { eachRectangle } from '../../compose/greybox/blocks.ts';
import { type Material, type Mesh, quadIndices } from '../../compose/mesh.ts';
import { landChunksOf } from '../../compose/terrain/land-mesh.ts';
import { SIDES, unitVector } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { TilePainter } from '../art/tile-painter.ts';
import type { Writing } from '../writer.ts';
import { paintGround, type WorldGround, worldGroundOf } from './ground.ts';
import { sampler, type Sun } from './relief.ts';

/** In cells: the lowest cliff, which nobody steps onto; the shallowest pit; and where liquid stands. */
const [CLIFF, PIT, LIQUID] = [1.2, -0.4, -0.25];
/** How far the mesh may stray from the relief, in cells. */
const ERROR = 0.12;
/** Pixels along the longer side of the texture, unless that gives a cell more than its tiles have, or `CLOSEST`. */
const [SIDE, CLOSEST] = [1536, 8];
/** The engine lights the mesh, so its texture is only a little darker where the ground is steep. */
const OVERHEAD: Sun = { toward: [0, 0, 1], rise: Infinity, lit: [1, 1, 1], shade: [0.8, 0.8, 0.8] };

export interface WorldMeshes {
  meshes: Mesh[];
  /** Of what a thing would stand or float on. */
  heightAt(x: number, y: number): number;
}

function heightsOf({ collision, relief }: WorldGround): Float32Array {
  const raised = [codeOf('solid'), codeOf('breakable')];
  return relief.heights.map((height, cell) =>
    relief.sunk[cell] ? Math.min(height, PIT) : raised.includes(collision.cells[cell]) ? Math.max(height, CLIFF) : 0,
  );
}

const uvsOver = (positions: Float32Array, { width, height }: WorldGround) =>
  Float32Array.from(
    { length: (positions.length / 3) * 2 },
    (_, i) => positions[3 * (i >> 1) + (i & 1)] / (i & 1 ? height : width),
  );

/** A vertex may lie at the middle of each cell, and a row more lies along each edge. */
function landOf(ground: WorldGround, heights: Float32Array, material: Material): Mesh[] {
  const { width, height } = ground;
  const at = sampler(heights, width, height);
  const heightAt = (column: number, row: number) => at(column - 0.5, row - 0.5);
  // The foot of each slope is kept, so that open ground is level right up to it.
  const keeps = (column: number, row: number) =>
    !heightAt(column, row) && SIDES.some(([dx, dy]) => heightAt(column + dx, row + dy));
  const grid = { columns: width + 2, rows: height + 2, heightAt, keeps, error: ERROR };
  return [...landChunksOf(grid)].map(({ samples, ...chunk }) => {
    const [positions, normals] = [0, 1].map(() => new Float32Array(samples.length * 3));
    samples.forEach(([column, row], i) => {
      const [x, y, z] = [clamp(column - 0.5, 0, width), clamp(row - 0.5, 0, height), heightAt(column, row)];
      positions.set([x, y, z], 3 * i);
      // Tilted at the foot of a slope, a normal would shade the whole of a large level triangle.
      normals.set(z ? unitVector([at(x - 1, y) - at(x + 1, y), at(x, y - 1) - at(x, y + 1), 2]) : [0, 0, 1], 3 * i);
    });
    return { ...chunk, positions, normals, uvs: uvsOver(positions, ground), material };
  });
}

/** A level sheet over the cells that a material reaches. It runs on under their banks. */
function liquidOf(ground: WorldGround, plane: Uint8Array, material: Material): Mesh {
  const corners: number[] = [];
  eachRectangle(
    [ground.width, ground.height],
    (x, y) => plane[y * ground.width + x] > 0,
    (left, top, right, bottom) => {
      for (const [x, y] of [
        [left, top],
        [left, bottom],
        [right, bottom],
        [right, top],
      ])
        corners.push(x, y, LIQUID);
    },
  );
  const positions = Float32Array.from(corners);
  return {
    name: material.name,
    positions,
    normals: positions.map((_, i) => Number(i % 3 === 2)),
    uvs: uvsOver(positions, ground),
    indices: quadIndices(corners.length / 12),
    material,
    body: 'passable',
  };
}

/** The land and its liquids, which share one texture: the ground's materials, and over them any tiles. */
export async function worldMeshes(writing: Writing, tiles?: TilePainter): Promise<WorldMeshes> {
  const ground = worldGroundOf(writing, OVERHEAD);
  const { width, height, layers, planes, collision } = ground;
  const scale = Math.min(tiles?.cell[0] ?? CLOSEST, SIDE / Math.max(width, height));
  const image = await paintGround(writing, ground, scale);
  tiles?.draw(image, [0, 0, width, height]);
  const texture = { image, cutout: collision.cells.includes(codeOf('outside')) };
  const material = { name: 'ground', color: '#ffffff', roughness: 1, texture };
  const liquids = layers.flatMap(({ name, liquid, glows }, layer) =>
    liquid
      ? liquidOf(ground, planes[layer], {
          ...material,
          name,
          roughness: 0.25,
          ...(glows && { color: '#606060', emissive: '#ffffff' }),
        })
      : [],
  );
  const heights = heightsOf(ground);
  const isLiquid = (cell: number) => layers.some(({ liquid }, layer) => liquid && planes[layer][cell]);
  const surface = heights.map((z, cell) => (z < LIQUID && isLiquid(cell) ? LIQUID : z));
  return { meshes: [...landOf(ground, heights, material), ...liquids], heightAt: sampler(surface, width, height) };
}
