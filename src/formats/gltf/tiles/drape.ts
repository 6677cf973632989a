// Lays a level's tiles over its greybox. Seen as the map is, the blocks look just like it.
import { codeOf, type Collision, composeCollision } from '../../../compose/collision.ts';
import { type Mesh, type MeshInstance, type MeshTexture, quadIndices } from '../../../compose/mesh.ts';
import { boundsOf } from '../../../compose/queries.ts';
import { forEachCell } from '../../../compose/tiles/stamps.ts';
import { type Point, placePoint, turnVector, type Vec } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import type { Rectangle } from '../../../model/art.ts';
import { groupedByPiece } from '../../../model/by-piece.ts';
import { pieceOf } from '../../../model/plan.ts';
import { blankRaster } from '../../art/images.ts';
import type { TilePainter } from '../../art/tile-painter.ts';
import { rgbaOf } from '../../color.ts';
import type { Raster, Writing } from '../../writer.ts';

/** Textures shrink to keep within a side that every graphics card takes, and this many pixels in all. */
const [MOST_SIDE, MOST_PIXELS] = [4096, 32_000_000];
/** Art with cells of up to this many pixels is taken for pixel art. */
export const PIXEL_ART = 32;
/** What shows through clear tiles, on a map with no background. */
const BLANK = '#1b1d26';
/** The side of a block takes the colours that lie this far within its edge, in cells: inside any outline. */
const INSET = 0.1;
/** How many cells of wall are compared to find how a plain one looks. */
const COMPARED = { least: 7, most: 15 };

function pictureWithin(tiles: TilePainter, area: Rectangle, zoom: number): Raster {
  const [width, height] = [0, 1].map((axis) => Math.max(1, Math.round(area[2 + axis] * tiles.cell[axis] * zoom)));
  const picture = blankRaster(width, height);
  const color = Uint8Array.from(rgbaOf(tiles.background ?? BLANK).with(3, 255));
  new Uint32Array(picture.data.buffer).fill(new Uint32Array(color.buffer)[0]);
  tiles.draw(picture, area);
  return picture;
}

/** Artists draw the face of a wall in the cells that have floor to their south. A pillar is no such wall. */
function wallFacesIn({ plan, level }: Writing, { width, cells }: Collision, piece: number): Point[] {
  const [solid, outside] = [codeOf('solid'), codeOf('outside')];
  const isFace = (cell: number) => cells[cell] === solid && ![solid, outside, undefined].includes(cells[cell + width]);
  const faces: Point[] = [];
  forEachCell(pieceOf(plan, level.pieces[piece]).shape, level.pieces[piece], (_cell, _glyph, x, y) => {
    if ([-1, 0, 1].every((dx) => isFace(y * width + x + dx))) faces.push([x, y]);
  });
  return faces;
}

/** The middle value of each pixel over several cells, which leaves out a torch or banner that one of them has. */
function plainWallOf(tiles: TilePainter, faces: Point[]): Raster | undefined {
  const step = Math.ceil(faces.length / COMPARED.most);
  const cells = faces.filter((_, i) => i % step === 0).map((at) => pictureWithin(tiles, [...at, 1, 1], 1));
  if (!cells.length) return undefined;
  const values = new Uint8Array(cells.length);
  const medianAt = (_: number, i: number) => {
    cells.forEach(({ data }, n) => (values[n] = data[i]));
    return values.sort()[cells.length >> 1];
  };
  return { ...cells[0], data: cells[0].data.map(medianAt) };
}

/** Those faces of a mesh of blocks that pass a test, under a texture. */
function textured(
  mesh: Mesh,
  texture: MeshTexture,
  isWanted: (normal: Vec) => boolean,
  uvAt: (at: Vec, normal: Vec) => number[],
): Mesh {
  const [positions, normals, uvs]: number[][] = [[], [], []];
  for (let i = 0; i < mesh.positions.length; i += 3) {
    const [at, normal] = [mesh.positions, mesh.normals!].map((all) => [...all.subarray(i, i + 3)] as Vec);
    if (!isWanted(normal)) continue;
    positions.push(...at);
    normals.push(...normal);
    uvs.push(...uvAt(at, normal));
  }
  return {
    name: mesh.name,
    body: mesh.body,
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    uvs: Float32Array.from(uvs),
    indices: quadIndices(positions.length / 12),
    material: { name: texture.repeats ? 'wall tiles' : 'tiles', color: '#ffffff', roughness: 1, texture },
  };
}

/** `greybox` is that of pieces of cells. The tiles show water, ladders and hazards, so those need no blocks. */
export function draped(writing: Writing, tiles: TilePainter, greybox: MeshInstance[]): MeshInstance[] {
  const { plan, level } = writing;
  const collision = composeCollision(plan.bundle, level, { thinWalls: false });
  const pixelated = Math.max(...tiles.cell) <= PIXEL_ART;
  const pieces = groupedByPiece(level, greybox, ({ piece }) => piece).flatMap((blocks, piece) => {
    if (!blocks.length) return [];
    const { min, max } = boundsOf(plan.bundle, level, piece);
    const area: Rectangle = [min[0], min[1], max[0] - min[0], max[1] - min[1]];
    const size = tiles.cell.map((pixels, axis) => pixels * area[2 + axis]);
    return { blocks, area, size, faces: level.view === 'top' ? wallFacesIn(writing, collision, piece) : [] };
  });
  const zoom = Math.min(1, Math.sqrt(MOST_PIXELS / sum(pieces.map(({ size }) => size[0] * size[1]))));
  const usualWall = plainWallOf(
    tiles,
    pieces.flatMap(({ faces }) => faces),
  );

  return pieces.flatMap(({ blocks, area, size, faces }) => {
    const image = pictureWithin(tiles, area, Math.min(zoom, MOST_SIDE / Math.max(...size)));
    const wall = faces.length < COMPARED.least ? usualWall : plainWallOf(tiles, faces);
    return blocks.flatMap((block) => {
      if (block.mesh.body === 'passable') return [];
      const isFaced = ([, , up]: Vec) => !up && wall !== undefined && block.mesh.name === 'wall';
      const onMap = (at: Vec, normal: Vec) => {
        const [point, out] = [placePoint(block, at), turnVector(block, normal)];
        return [0, 1].map((axis) => (point[axis] - out[axis] * INSET - area[axis]) / area[2 + axis]);
      };
      const onWall = ([x, y, z]: Vec, [outX, outY]: Vec) => [x * outY - y * outX, -z];
      const meshes = [textured(block.mesh, { image, pixelated }, (normal) => !isFaced(normal), onMap)];
      if (wall) meshes.push(textured(block.mesh, { image: wall, pixelated, repeats: true }, isFaced, onWall));
      return meshes.map((mesh) => ({ ...block, mesh }));
    });
  });
}
