import { type MeshInstance, poseWithin } from '../../compose/mesh.ts';
import type { Pose, Vec } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import type { Plan } from '../../model/plan.ts';
import type { ModelNode } from './model.ts';
import type { Glb, SceneNode } from './nodes.ts';
import { transformOf } from './space.ts';

/** What every part of the writer works with. */
export interface GlbScene {
  plan: Plan;
  level: Level;
  glb: Glb;
  art: Map<MeshArt, ModelNode>;
}

export const NO_POSE: Pose = { at: [0, 0, 0], turn: 0, mirror: false };

export const movedTo = (at: Vec): Pose => ({ ...NO_POSE, at });

export function instanceNode({ level, glb }: GlbScene, instance: MeshInstance, within = NO_POSE): SceneNode {
  const transform = transformOf(level, poseWithin(within, instance), instance.scale);
  return { name: instance.mesh.name, ...transform, mesh: glb.meshes.composed(instance.mesh) };
}
