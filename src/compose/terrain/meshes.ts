import { NO_POSE } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Terrain } from '../../layouts/terrain/rules.ts';
import type { TerrainRules } from '../../layouts/terrain/schema.ts';
import { type Level, scatterPoses } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { eachRectangle } from '../greybox/blocks.ts';
import type { Mesh, MeshInstance } from '../mesh.ts';
import { landMeshes } from './land-mesh.ts';
import { standInFor } from './stand-ins.ts';

/** The water's surface comes in squares of this many samples, and only where there is some. */
const POND = 8;

function waterMeshes({ water, size }: TerrainRules, { heights, columns, rows, spacing, min, max }: Terrain): Mesh[] {
  if (!water) return [];
  const shore = ((water.level - min) / (max - min)) * 65535;
  const isWet = (across: number, down: number) => {
    for (let row = down * POND; row <= (down + 1) * POND && row < rows; row++) {
      for (let column = across * POND; column <= (across + 1) * POND && column < columns; column++)
        if (heights[row * columns + column] < shore) return true;
    }
    return false;
  };
  const corners: number[][] = [];
  eachRectangle(
    [columns, rows].map((count) => Math.ceil((count - 1) / POND)),
    isWet,
    (left, top, right, bottom) =>
      corners.push([left, top], [left, bottom], [right, bottom], [left, top], [right, bottom], [right, top]),
  );
  const place = (corner: number[]) => corner.map((edge, axis) => Math.min(edge * POND * spacing, size[axis]));
  return [
    {
      name: 'water',
      positions: Float32Array.from(corners.flatMap((corner) => [...place(corner), water.level])),
      normals: Float32Array.from(corners.flatMap(() => [0, 0, 1])),
      indices: Uint32Array.from(corners.keys()),
      material: { name: 'water', color: water.color, roughness: 0.25 },
      body: 'passable',
    },
  ];
}

/** Land, water, and stand-ins for the scatter that has no mesh. Empty for a level without terrain. */
export function terrainMeshes(plan: Plan, level: Level): MeshInstance[] {
  const { land } = regionOf(plan);
  if (!level.terrain || !land) return [];
  const ground = [...landMeshes(plan, level), ...waterMeshes(land, level.terrain)];
  const instances: MeshInstance[] = ground.map((mesh) => ({ mesh, ...NO_POSE }));
  for (const { actor, points } of level.scatter ?? []) {
    const species = own(plan.scatter, actor);
    if (!species || own(plan.actors, actor)?.mesh) continue;
    const mesh = standInFor(actor, species, plan.unit);
    for (const pose of scatterPoses(points)) instances.push({ mesh, ...pose });
  }
  return instances;
}
