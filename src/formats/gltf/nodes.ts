import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { type MeshInstance, poseWithin } from '../../compose/mesh.ts';
import { linearOf } from '../../core/colors.ts';
import { NO_POSE } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Light } from '../../features/decor/rules.ts';
import type { Level } from '../../model/level.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import type { Plan } from '../../model/plan.ts';
import type { ModelNode, Punctual } from './model.ts';
import { type Space, transformOf } from './space.ts';
import { MeshStore } from './store.ts';

const LIGHTS = 'KHR_lights_punctual';

/** A node of the output. */
export interface SceneNode extends Omit<GLTF.INode, 'children'> {
  children?: SceneNode[];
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
  private readonly unit: number;

  constructor(space: Space) {
    this.meshes = new MeshStore(space);
    this.unit = space.unit;
  }

  /** The `extensions` of a node that carries this light. */
  lit({ type, color, intensity, range, angle = 45 }: Light): SceneNode['extensions'] {
    const outerConeAngle = (angle * Math.PI) / 180;
    const light: Punctual = {
      type,
      color: linearOf(color),
      intensity,
      ...(range !== undefined && type !== 'directional' && { range: range * this.unit }),
      ...(type === 'spot' && { spot: { innerConeAngle: outerConeAngle * 0.7, outerConeAngle } }),
    };
    return { [LIGHTS]: { light: entryOf(this.lights, JSON.stringify(light), () => this.lights.size) } };
  }

  async bytes(root: SceneNode): Promise<Uint8Array> {
    const { json, resources } = await this.meshes.write();
    const nodes: GLTF.INode[] = [];
    const list = ({ children, ...node }: SceneNode): number => {
      const index = nodes.push(node) - 1;
      if (children?.length) nodes[index].children = children.map(list);
      return index;
    };
    json.asset.generator = 'Levelwright';
    Object.assign(json, { scene: 0, scenes: [{ name: root.name, nodes: [list(root)] }], nodes });
    if (this.lights.size) {
      json.extensionsUsed = [...(json.extensionsUsed ?? []), LIGHTS];
      json.extensions = {
        ...json.extensions,
        [LIGHTS]: { lights: [...this.lights.keys()].map((light) => JSON.parse(light)) },
      };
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
}

export function instanceNode({ level, glb }: GlbScene, instance: MeshInstance, within = NO_POSE): SceneNode {
  const transform = transformOf(level, poseWithin(within, instance), instance.scale);
  return { name: instance.mesh.name, ...transform, mesh: glb.meshes.composed(instance.mesh) };
}
