import type { Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { TerrainRules } from '../../model/rules/terrain.ts';
import type { Mesh, MeshInstance } from '../mesh.ts';
import { landMeshes } from './land-mesh.ts';
import { standInFor } from './stand-ins.ts';

function waterMeshes({ water, size: [width, height] }: TerrainRules): Mesh[] {
  if (!water) return [];
  const corners = [[0, 0], [0, height], [width, height], [width, 0]]; // prettier-ignore
  return [
    {
      name: 'water',
      positions: Float32Array.from(corners.flatMap((corner) => [...corner, water.level])),
      normals: Float32Array.from(corners.flatMap(() => [0, 0, 1])),
      indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
      material: { name: 'water', color: water.color, roughness: 0.25 },
    },
  ];
}

/** Land, water, and stand-ins for the scatter that has no mesh. Empty for a level without terrain. */
export function terrainMeshes(plan: Plan, level: Level): MeshInstance[] {
  if (!level.terrain || plan.layout.kind !== 'terrain') return [];
  const ground = [...landMeshes(plan, level), ...waterMeshes(plan.layout)];
  const instances: MeshInstance[] = ground.map((mesh) => ({ mesh, at: [0, 0, 0], turn: 0, mirror: false }));
  for (const { actor, points } of level.scatter ?? []) {
    const species = own(plan.scatter, actor);
    if (!species || own(plan.actors, actor)?.mesh) continue;
    const mesh = standInFor(actor, species, plan.unit);
    for (let i = 0; i < points.length; i += 5) {
      const at: Vec = [points[i], points[i + 1], points[i + 2]];
      instances.push({ mesh, at, turn: points[i + 3], mirror: false, scale: points[i + 4] });
    }
  }
  return instances;
}
