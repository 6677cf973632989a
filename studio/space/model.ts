// A level's glb, drawn in as few calls as it has distinct meshes.
import type { Level, Vec } from 'levelwright';
import {
  Box3,
  type BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  type Raycaster,
  Texture,
  Vector3,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Spot } from '../map/camera.ts';
import { entryOf } from '../small.ts';

/** One mesh, standing in one place. */
export interface Copy {
  matrix: Matrix4;
  /** The index of the piece that it belongs to, or the id of the actor. */
  piece?: number;
  actor?: string;
  /** It is one of the many small things that lie about on land. */
  isScatter: boolean;
  /** The player walks through it. */
  isPassable?: boolean;
  isLadder?: boolean;
}

/** What the player stands on and bumps into, and what they climb. */
export type Surfaces = Record<'solids' | 'ladders', Mesh[]>;

type Owner = Omit<Copy, 'matrix'>;

interface Batch {
  mesh: InstancedMesh<BufferGeometry, Material>;
  copies: Copy[];
  shown: Copy[];
}

const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const WHITE = new Color('#fff');

/** glTF has y up, and counts in metres. */
export const toWorld = ({ view, unit }: Level, [x, y, z = 0]: Spot) =>
  (view === 'top' ? new Vector3(x, z, y) : new Vector3(x, -y, z)).multiplyScalar(unit);

export const fromWorld = ({ view, unit }: Level, { x, y, z }: Vector3) =>
  (view === 'top' ? [x, z, y] : [x, -y, z]).map((metres) => metres / unit) as Vec;

/** The greybox calls its ladders so too. Editors and the loader number the nodes of one name. */
const LADDER = /^ladders?[\W\d_]*$/i;

function ownerOf({ name, userData: { kind, index, id } }: Object3D, outer: Owner): Owner {
  const above = LADDER.test(name) ? { ...outer, isLadder: true } : outer;
  if (kind === 'piece') return { ...above, piece: index };
  if (kind === 'actor') return { ...above, actor: id };
  return kind === 'scatter' ? { isScatter: true } : above;
}

const hasCollider = ({ children }: Object3D) =>
  children.some(({ userData }) => userData.gltfExtensions?.OMI_physics_body);

/** The loader makes a group of a node whose mesh has several materials. */
const isSolid = (mesh: Mesh) => hasCollider(mesh) || (mesh.parent instanceof Group && hasCollider(mesh.parent));

export class Model {
  readonly root = new Group();
  readonly bounds = new Box3();
  /** The ids of the actors that have a mesh. */
  readonly actors = new Set<string>();
  /** One of each kind of those, to copy for any that come in a game. */
  readonly figures = new Map<string, Object3D>();
  private readonly batches: Batch[] = [];

  static async of(glb: Uint8Array): Promise<Model> {
    const { scene } = await new GLTFLoader().parseAsync(glb.slice().buffer, '');
    return new Model(scene);
  }

  private constructor(scene: Object3D) {
    const groups = new Map<string, { source: Mesh<BufferGeometry, Material>; isMirrored: boolean; copies: Copy[] }>();
    const visit = (node: Object3D, above: Owner) => {
      const { kind, actor } = node.userData;
      if (kind === 'actor' && node.getObjectByProperty('isMesh', true)) this.figures.set(actor, node);
      const owner = ownerOf(node, above);
      if (node instanceof Mesh) {
        // The faces of a mirrored copy wind the other way, which three.js allows for only a whole batch at a time.
        const isMirrored = node.matrixWorld.determinant() < 0;
        const key = `${node.geometry.id} ${node.material.id} ${isMirrored}`;
        entryOf(groups, key, () => ({ source: node, isMirrored, copies: [] })).copies.push({
          ...owner,
          matrix: node.matrixWorld,
          isPassable: !isSolid(node),
        });
        if (owner.actor !== undefined) this.actors.add(owner.actor);
      }
      for (const child of node.children) visit(child, owner);
    };
    scene.updateMatrixWorld(true);
    visit(scene, { isScatter: false });
    for (const { source, isMirrored, copies } of groups.values()) {
      const mesh = new InstancedMesh(source.geometry, source.material, copies.length);
      if (isMirrored) mesh.scale.x = -1;
      // Stand-ins for scatter come with the land, whose own meshes are each used once.
      if (copies.length > 1)
        for (const copy of copies) copy.isScatter ||= copy.piece === undefined && copy.actor === undefined;
      this.root.add(mesh);
      this.batches.push({ mesh, copies, shown: [] });
    }
    this.show(() => true);
    this.bounds.setFromObject(this.root);
  }

  show(isShown: (copy: Copy) => boolean, tintOf: (copy: Copy) => Color | undefined = () => undefined): void {
    const matrix = new Matrix4();
    for (const batch of this.batches) {
      const { mesh } = batch;
      batch.shown = batch.copies.filter(isShown);
      mesh.count = batch.copies.length;
      batch.shown.forEach((copy, index) => {
        mesh.setMatrixAt(index, mesh.scale.x < 0 ? matrix.multiplyMatrices(MIRROR, copy.matrix) : copy.matrix);
        mesh.setColorAt(index, tintOf(copy) ?? WHITE);
      });
      Object.assign(mesh, { count: batch.shown.length, visible: batch.shown.length > 0 }).computeBoundingSphere();
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
    }
  }

  /** The corners of a box round each copy, which hug a level far closer than one box round all of it. */
  corners(): Vector3[] {
    return this.batches.flatMap(({ mesh: { geometry }, copies }) => {
      if (!geometry.boundingBox) geometry.computeBoundingBox();
      const { min, max } = geometry.boundingBox!;
      const corners = [min.x, max.x].flatMap((x) =>
        [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
      );
      return copies.flatMap(({ matrix, isScatter, actor }) =>
        isScatter || actor ? [] : corners.map((corner) => corner.clone().applyMatrix4(matrix)),
      );
    });
  }

  /** The nearest copy on a ray, among those shown. */
  hit(raycaster: Raycaster): Copy | undefined {
    const [first] = raycaster.intersectObjects(
      this.batches.map(({ mesh }) => mesh),
      false,
    );
    return first && this.batches.find(({ mesh }) => mesh === first.object)!.shown[first.instanceId!];
  }

  /** As plain meshes. The game itself knows which actors block. */
  surfaces(): Surfaces {
    const meshesOf = (isWanted: (copy: Copy) => boolean | undefined) =>
      this.batches.flatMap(({ mesh: { geometry, material }, copies }) =>
        copies
          .filter((copy) => copy.actor === undefined && !copy.isScatter && isWanted(copy))
          .map(({ matrix }) => Object.assign(new Mesh(geometry, material), { matrixWorld: matrix })),
      );
    return { solids: meshesOf(({ isPassable }) => !isPassable), ladders: meshesOf(({ isLadder }) => isLadder) };
  }

  dispose(): void {
    for (const { mesh } of this.batches) {
      for (const value of Object.values(mesh.material)) if (value instanceof Texture) value.dispose();
      for (const part of [mesh.geometry, mesh.material, mesh]) part.dispose();
    }
  }
}
