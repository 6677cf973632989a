// A kit says nothing of itself, so its meshes are measured.
import type { Bounds } from '../../../core/geometry.ts';
import { lerp } from '../../../core/maths.ts';
import type { MeshArt } from '../../../model/mesh-art.ts';
import { placeOf } from '../../../model/origin.ts';
import { refuse } from '../../refuse.ts';
import { boundsOfMeshes } from '../bounds.ts';
import { group, type ModelNode, walkNodes } from '../model.ts';
import { type Matrix, rotationOfTurn } from '../space.ts';
import { movedTriangles, trianglesIn } from '../triangles.ts';

/** One mesh of a kit, in metres. */
export interface KitPart {
  root: ModelNode;
  /** Along x, and along z. */
  length: number;
  depth: number;
  middle: [x: number, z: number];
  /** Of a doorway, the width of the way through. */
  opening?: number;
}

function usesIn(root: ModelNode) {
  const uses: { node: ModelNode; mesh: NonNullable<ModelNode['mesh']>; matrix: Matrix }[] = [];
  walkNodes(root, (node, matrix) => void (node.mesh && uses.push({ node, mesh: node.mesh, matrix })));
  return uses;
}

function partWithin(root: ModelNode, { min, max }: Bounds): KitPart {
  return {
    root,
    length: max[0] - min[0],
    depth: max[2] - min[2],
    middle: [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2],
  };
}

function refuseArt(art: MeshArt, fault: string, help: string): never {
  refuse('bad-kit', `\`${art.node ?? art.file}\` ${fault}`, placeOf(art), help);
}

export function measureFloor(root: ModelNode, art: MeshArt): KitPart {
  const bounds = boundsOfMeshes(usesIn(root));
  const part = bounds && partWithin(root, bounds);
  return part?.length && part.depth ? part : refuseArt(art, 'covers no ground', 'name a floor tile, with +Y up');
}

/** One that runs along z is turned to run along x. */
export function measureWall(root: ModelNode, art: MeshArt): KitPart {
  const bounds = boundsOfMeshes(usesIn(root));
  const part = bounds && partWithin(root, bounds);
  if (!part || !(part.length || part.depth)) refuseArt(art, 'has no mesh', 'name a wall');
  if (part.length >= part.depth) return part;
  const turned = group([root], { rotation: rotationOfTurn('top', 90) });
  return partWithin(turned, boundsOfMeshes(usesIn(turned))!);
}

/** How far from `x` a mesh begins, at the height `y`. */
function clearanceOf({ mesh, matrix }: ReturnType<typeof usesIn>[number], x: number, y: number): number {
  let clear = Infinity;
  for (const { positions, indices } of trianglesIn(mesh).map((part) => movedTriangles(part, matrix))) {
    for (let i = 0; i < indices.length; i += 3) {
      const cuts = [0, 1, 2].flatMap((corner) => {
        const [a, b] = [3 * indices[i + corner], 3 * indices[i + ((corner + 1) % 3)]];
        if (positions[a + 1] < y === positions[b + 1] < y) return [];
        return lerp(positions[a], positions[b], (y - positions[a + 1]) / (positions[b + 1] - positions[a + 1])) - x;
      });
      if (cuts.length) clear = Math.min(clear, cuts[0] * cuts[1] <= 0 ? 0 : Math.min(...cuts.map(Math.abs)));
    }
  }
  return clear;
}

const withoutMeshes = (node: ModelNode, dropped: ModelNode[]): ModelNode => ({
  ...node,
  mesh: dropped.includes(node) ? undefined : node.mesh,
  children: node.children.map((child) => withoutMeshes(child, dropped)),
});

/** A third of the way up is over any sill and under any arch. */
const WAIST = 1 / 3;

/** Kits hang a shut door in their doorways. Any mesh that bars the middle is taken for that, and left out. */
export function measureDoorway(root: ModelNode, art: MeshArt): KitPart {
  const wall = measureWall(root, art);
  const uses = usesIn(wall.root);
  const { min, max } = boundsOfMeshes(uses)!;
  const clearances = uses.map((use) => clearanceOf(use, wall.middle[0], lerp(min[1], max[1], WAIST)));
  const opening = 2 * Math.min(...clearances.filter(Boolean));
  if (opening === Infinity)
    refuseArt(art, 'has no way through its middle', 'name a doorway that is open, or whose door is a node of its own');
  const leaves = uses.filter((_, i) => !clearances[i]).map(({ node }) => node);
  return { ...wall, root: withoutMeshes(wall.root, leaves), opening };
}
