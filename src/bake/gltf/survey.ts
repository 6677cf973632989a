import type { Mesh } from '@gltf-transform/core';
import type { Place } from '../../core/diagnostics.ts';
import { tidyVec, unitVector, type Vec } from '../../core/geometry.ts';
import { angleOf, sum } from '../../core/maths.ts';
import { grouped } from '../../core/words.ts';
import { verticesOf } from '../../formats/gltf/bounds.ts';
import { isStandIn, type Marker, markerOf } from '../../formats/gltf/markers.ts';
import { MODEL_LIMITS, type ModelNode, walkNodes } from '../../formats/gltf/model.ts';
import { columnOf, type Matrix, type Space, swapAxes, toCells } from '../../formats/gltf/space.ts';
import { movedTriangles, trianglesIn } from '../../formats/gltf/triangles.ts';
import { refuse } from '../../formats/refuse.ts';

/** A marker, and where it is in its piece. */
export interface PlacedMarker extends Marker {
  node: ModelNode;
  matrix: Matrix;
}

/** What one piece of a file holds. */
export interface ModelContents extends Space {
  file: string;
  id: string;
  /** Where the recipe names the file. */
  place: Place;
  marks: PlacedMarker[];
  /** The meshes that make up its bulk. A door's leaf may swing out of that. */
  bulk: { mesh: Mesh; matrix: Matrix; isPassable: boolean }[];
}

/** `select` marks nodes that the recipe picks. */
export function survey(
  root: ModelNode,
  about: Omit<ModelContents, 'marks' | 'bulk'>,
  select: (node: ModelNode) => Marker[],
): ModelContents {
  const found: ModelContents = { ...about, marks: [], bulk: [] };
  const [leaves, passable] = [new Set<ModelNode>(), new Set<ModelNode>()];
  walkNodes(root, (node, matrix) => {
    const selected = select(node);
    const own = markerOf(node);
    const markers = selected.length ? selected : own ? [own] : [];
    for (const marker of markers) found.marks.push({ ...marker, node, matrix });
    if (isStandIn(own)) return false;
    if (leaves.has(node) || markers.some(({ kind }) => kind === 'door'))
      for (const child of node.children) leaves.add(child);
    const isPassable = passable.has(node) || Boolean(node.extras?.passable);
    if (isPassable) for (const child of node.children) passable.add(child);
    if (node.mesh && !leaves.has(node)) found.bulk.push({ mesh: node.mesh, matrix, isPassable });
  });
  const vertices = sum(found.bulk.flatMap(({ mesh }) => verticesOf(mesh).map(({ length }) => length / 3)));
  if (vertices <= MODEL_LIMITS.vertices) return found;
  const message = `\`${about.file}\` draws ${grouped(vertices)} vertices, and the limit is ${grouped(MODEL_LIMITS.vertices)}`;
  refuse('too-large', message, about.place, 'split it into several pieces');
}

/** In the piece's cells. */
export function* trianglesOfMeshes(space: Space, meshes: ModelContents['bulk']): Generator<[Vec, Vec, Vec]> {
  for (const { mesh, matrix } of meshes) {
    for (const part of trianglesIn(mesh)) {
      const { positions, indices } = movedTriangles(part, matrix);
      const corner = (at: number) => toCells(space, [positions[at], positions[at + 1], positions[at + 2]]);
      for (let i = 0; i < indices.length; i += 3)
        yield [corner(3 * indices[i]), corner(3 * indices[i + 1]), corner(3 * indices[i + 2])];
    }
  }
}

export const marksOf = ({ marks }: ModelContents, kind: Marker['kind']) => marks.filter((mark) => mark.kind === kind);

export function refuseMark(
  { file, place }: ModelContents,
  { node }: PlacedMarker,
  problem: string,
  help: string,
): never {
  refuse('bad-marker', `the node \`${node.name}\` of \`${file}\` ${problem}`, place, help);
}

/** A file's 32-bit numbers are 7.30000019 where the designer typed 7.3. */
export const asTyped = (vec: number[]) => tidyVec(vec.map((value) => Math.round(value * 1e5) / 1e5));

export const positionOf = (space: Space, { matrix }: PlacedMarker) => asTyped(toCells(space, columnOf(matrix, 3)));

/** One of a node's own axes, as a direction in the piece. */
export const axisOf = ({ view }: Space, { matrix }: PlacedMarker, axis: number): Vec =>
  unitVector(swapAxes(view, columnOf(matrix, axis)));

/** To a thousandth of a degree, so that a door drawn at 30° is at 30° and loops close. */
export const headingOf = ([x, y]: Vec) => (Math.round(angleOf(x, y) * 1000) / 1000) % 360;

/** It follows the node's Y axis in Blender, which a mirror across x leaves alone. */
export function turnOf(space: Space, mark: PlacedMarker): number {
  const [x, y] = axisOf(space, mark, space.view === 'top' ? 2 : 1);
  return headingOf(space.view === 'top' ? [y, -x, 0] : [-y, x, 0]);
}
