import type { Mesh } from '@gltf-transform/core';
import { type Bounds, boundsAround, placePoint, tidyVec, type Vec } from '../../core/geometry.ts';
import { grouped } from '../../core/words.ts';
import { boundsOfMeshes } from '../../formats/gltf/bounds.ts';
import { walkNodes } from '../../formats/gltf/model.ts';
import {
  columnOf,
  type Matrix,
  matrixOfTransform,
  multiply,
  rotationOfTurn,
  toCells,
} from '../../formats/gltf/space.ts';
import { refuse } from '../../formats/refuse.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Box } from '../../model/shape.ts';
import { asTyped, axisOf, headingOf, type PlacedMarker, marksOf, type ModelContents } from './survey.ts';

function inCells(found: ModelContents, { min, max }: Bounds): Bounds {
  const bounds = boundsAround([min, max].map((corner) => asTyped(toCells(found, corner))));
  if ([...bounds.min, ...bounds.max].every((value) => Math.abs(value) <= LIMITS.coordinate)) return bounds;
  const message = `\`${found.id}\` reaches more than ${grouped(LIMITS.coordinate)} cells from its origin`;
  refuse('too-large', message, found.place, 'give it a `scale`, or the recipe a `unit`');
}

/** Of the meshes that a piece draws. */
export function bulkOf(found: ModelContents): Bounds | undefined {
  const bounds = boundsOfMeshes(found.bulk);
  return bounds && inCells(found, bounds);
}

/** An empty reaches 1 each way, as Blender draws its cube. */
function boundsOfEmpty(matrix: Matrix): Bounds {
  const centre = columnOf(matrix, 3);
  const reach = (axis: number) => Math.abs(matrix[axis]) + Math.abs(matrix[axis + 4]) + Math.abs(matrix[axis + 8]);
  const [min, max] = [-1, 1].map((sign) => centre.map((value, axis) => value + sign * reach(axis)) as Vec);
  return { min, max };
}

/** The box around a `bounds` node, turned as it is. A tilted one gets an upright box around it. */
function boxOf(found: ModelContents, mark: PlacedMarker): Box {
  const [level] = [0, 1, 2].map((axis) => axisOf(found, mark, axis)).sort((a, b) => Math.abs(a[2]) - Math.abs(b[2]));
  const turn = headingOf(level) % 90;
  const back = matrixOfTransform({ rotation: rotationOfTurn(found.view, -turn) });
  const matrix = multiply(back, mark.matrix);
  const meshes: { mesh: Mesh; matrix: Matrix }[] = [];
  walkNodes(
    { ...mark.node, transform: {} },
    ({ mesh }, inner) => void (mesh && meshes.push({ mesh, matrix: inner })),
    matrix,
  );
  const { min, max } = inCells(found, boundsOfMeshes(meshes) ?? boundsOfEmpty(matrix));
  if (turn === 0) return { min, max };
  const half = max.map((high, axis) => (high - min[axis]) / 2);
  const centre = placePoint(
    { at: [0, 0, 0], turn, mirror: false },
    min.map((low, axis) => low + half[axis]),
  );
  const [low, high] = [-1, 1].map((sign) => tidyVec(centre.map((value, axis) => value + sign * half[axis])));
  return { min: low, max: high, turn };
}

/** The piece's `bounds` nodes, or else one box around its meshes. */
export function boxesOf(found: ModelContents): Box[] {
  const drawn = marksOf(found, 'bounds').map((mark) => boxOf(found, mark));
  const bulk = drawn.length ? undefined : bulkOf(found);
  if (drawn.length || bulk) return bulk ? [bulk] : drawn;
  const help = 'export it with its objects in the scene, or give it `boxes`';
  refuse('empty-piece', `\`${found.id}\` of \`${found.file}\` has no mesh, so it has no bounds`, found.place, help);
}

/**
 * Where a file's origin lies in a piece of cells. Packs put it at a tile's middle, edge or corner, and let trees and
 * eaves hang over, so this takes whichever of those best centres the mesh.
 */
export function originIn([width, height]: Vec, bulk: Bounds | undefined): Vec {
  const along = (half: number, axis: number) =>
    bulk ? Math.round((half - (bulk.min[axis] + bulk.max[axis]) / 2) / half) * half : 0;
  return tidyVec([along(width / 2, 0), along(height / 2, 1)]);
}
