// A level's meshes in a physics world. Each is added when the player first comes near, so a large level costs no more.
import { ColliderDesc, init, World } from '@dimforge/rapier3d-compat';
import { Box3, type Mesh, Vector3 } from 'three';

await init();

/** In metres. All within twice this is added, each time that the player has gone this far. */
const STRIDE = 4;

function colliderOf({ geometry, matrixWorld }: Mesh): ColliderDesc {
  const position = geometry.getAttribute('position');
  const [points, point] = [new Float32Array(3 * position.count), new Vector3()];
  // A collider cannot be mirrored or stretched, so its points are.
  for (let i = 0; i < position.count; i++)
    point
      .fromBufferAttribute(position, i)
      .applyMatrix4(matrixWorld)
      .toArray(points, 3 * i);
  const corners = geometry.index?.array ?? Array(position.count).keys();
  return ColliderDesc.trimesh(points, Uint32Array.from(corners));
}

export class Solids {
  readonly world = new World({ x: 0, y: 0, z: 0 });
  /** The height of the lowest point of all. */
  readonly bottom: number;
  private readonly waiting = new Map<Mesh, Box3>();
  private readonly centre = new Vector3(Infinity);

  constructor(meshes: Mesh[]) {
    for (const mesh of meshes) {
      if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
      this.waiting.set(mesh, new Box3().copy(mesh.geometry.boundingBox!).applyMatrix4(mesh.matrixWorld));
    }
    this.bottom = [...this.waiting.values()].reduce((least, { min }) => Math.min(least, min.y), 0);
  }

  addNear(point: Vector3): void {
    if (point.distanceTo(this.centre) < STRIDE) return;
    this.centre.copy(point);
    for (const [mesh, box] of this.waiting) {
      if (box.distanceToPoint(point) > 2 * STRIDE) continue;
      this.waiting.delete(mesh);
      this.world.createCollider(colliderOf(mesh));
    }
    // Queries find a collider only after a step.
    this.world.step();
  }
}
