import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { type MeshInstance, poseWithin, type Solidity } from '../../compose/mesh.ts';
import { NO_POSE } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Light } from '../../features/decor/rules.ts';
import type { Level } from '../../model/level.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import type { Plan } from '../../model/plan.ts';
import { punctualOf } from './lights.ts';
import type { ModelNode, Punctual } from './model.ts';
import { portableName } from './names.ts';
import { IDENTITY, type Matrix, matrixOfTransform, multiply, type Space, transformOf } from './space.ts';
import { MeshStore } from './store.ts';
import type { TileLooks } from './tiles/index.ts';

const LIGHTS = 'KHR_lights_punctual';

/** A node of the output. */
export interface SceneNode extends Omit<GLTF.INode, 'children'> {
  children?: SceneNode[];
  /** What the meshes in it are to the player. All within a passable node are passable. */
  body?: Solidity;
}

export interface PlacedMesh {
  node: SceneNode;
  matrix: Matrix;
  body: Solidity;
  /** The index of the innermost piece that it belongs to. */
  piece?: number;
}

export function placedMeshes(root: SceneNode): PlacedMesh[] {
  const found: PlacedMesh[] = [];
  const visit = (node: SceneNode, outer: Omit<PlacedMesh, 'node'>) => {
    const { kind, index, in: home } = node.extras ?? {};
    const placed = {
      node,
      matrix: multiply(outer.matrix, matrixOfTransform(node)),
      body: outer.body === 'passable' ? outer.body : (node.body ?? outer.body),
      piece: (kind === 'piece' ? index : kind === 'actor' ? home : outer.piece) as number | undefined,
    };
    if (node.mesh !== undefined) found.push(placed);
    for (const child of node.children ?? []) visit(child, placed);
  };
  visit(root, { matrix: IDENTITY, body: 'solid' });
  return found;
}

export function adopt(parent: SceneNode, child: SceneNode): void {
  (parent.children ??= []).push(child);
}

function chunk(type: number, bytes: Uint8Array, padding: number): Uint8Array[] {
  const padded = BufferUtils.pad(bytes, padding);
  return [BufferUtils.toView(Uint32Array.of(padded.length, type)), padded];
}

/** One output file. Its nodes are plain JSON: a forest has too many for the library's graph. */
export class Glb {
  readonly meshes: MeshStore;
  private readonly lights = new Map<string, number>();
  private readonly extensions = new Map<string, object | undefined>();
  private readonly unit: number;

  constructor(space: Space) {
    this.meshes = new MeshStore(space);
    this.unit = space.unit;
  }

  /** The `extensions` of a node that carries this light. */
  lit(light: Light): SceneNode['extensions'] {
    const key = JSON.stringify(punctualOf(light, this.unit));
    return { [LIGHTS]: { light: entryOf(this.lights, key, () => this.lights.size) } };
  }

  /** Declares an extension, with what it keeps at the top of the file. */
  extend(name: string, content?: object): void {
    this.extensions.set(name, content);
  }

  async bytes(root: SceneNode, convertLight = (light: Punctual) => light): Promise<Uint8Array> {
    const { json, resources } = await this.meshes.write();
    // From the top down: where two nodes have one name, Godot leaves it to the first.
    const queue = [root];
    const nodes: GLTF.INode[] = [];
    for (const { children, body, ...node } of queue) {
      const indexes = children?.length ? children.map((child) => queue.push(child) - 1) : undefined;
      nodes.push({ ...node, name: portableName(node), children: indexes });
    }
    json.asset.generator = 'Levelwright';
    Object.assign(json, { scene: 0, scenes: [{ name: nodes[0].name, nodes: [0] }], nodes });
    const lights = [...this.lights.keys()].map((light) => convertLight(JSON.parse(light)));
    if (lights.length) this.extend(LIGHTS, { lights });
    for (const [name, content] of this.extensions) {
      json.extensionsUsed = [...(json.extensionsUsed ?? []), name];
      if (content) json.extensions = { ...json.extensions, [name]: content };
    }

    const [binary] = Object.values(resources);
    const body = BufferUtils.concat([
      ...chunk(0x4e4f534a, BufferUtils.encodeText(JSON.stringify(json)), 0x20),
      ...(binary?.length ? chunk(0x004e4942, binary, 0) : []),
    ]);
    return BufferUtils.concat([BufferUtils.toView(Uint32Array.of(0x46546c67, 2, 12 + body.length)), body]);
  }
}

/** What every part of the writer works with. */
export interface GlbScene {
  plan: Plan;
  level: Level;
  glb: Glb;
  art: Map<MeshArt, ModelNode>;
  tiles?: TileLooks;
}

export function instanceNode(
  { level, glb }: Pick<GlbScene, 'level' | 'glb'>,
  instance: MeshInstance,
  within = NO_POSE,
): SceneNode {
  const transform = transformOf(level, poseWithin(within, instance), instance.scale);
  const { name, body } = instance.mesh;
  return { name, ...transform, mesh: glb.meshes.composed(instance.mesh), body };
}
