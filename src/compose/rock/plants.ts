// Plain meshes for foliage whose actor has none of its own.
import { turnedFrom } from '../../core/geometry.ts';
import { angleOf } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import { biomeOf } from '../../features/biomes/rules.ts';
import type { FoliageRule } from '../../features/foliage/schema.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Mesh, MeshInstance } from '../mesh.ts';
import { Facets, type MeshVertex } from './triangles.ts';

/** Rings of a radius at a height, in metres, about an axis that leans by `lean` for each metre up. */
type Stalk = { x: number; z: number; lean: number; radii: number[]; heights: number[] };

function blade(x: number, z: number, lean: number, height: number, radius = 0.07): Stalk {
  return { x, z, lean, radii: [radius, 0], heights: [-0.2, height] };
}

function cap(x: number, z: number, height: number, radius: number): Stalk {
  const radii = [radius / 4, radius / 5, radius, radius * 0.7, 0];
  return { x, z, lean: x / 2, radii, heights: [-0.2, height * 0.7, height * 0.68, height * 0.92, height] };
}

function shard(x: number, z: number, height: number): Stalk {
  return { x, z, lean: x * 1.6, radii: [height / 12, height / 7, 0], heights: [-0.2, height * 0.75, height] };
}

function strand(x: number, z: number, length: number): Stalk {
  const knots = [1, 2, 3, 4, 5, 6].map((knot) => (length * knot) / 7);
  return { x, z, lean: 0, radii: [0.04, 0.03, 0.11, 0.03, 0.11, 0.03, 0.11, 0], heights: [-0.3, ...knots, length] };
}

const FORMS: Record<FoliageRule['form'], Stalk[]> = {
  tuft: [
    blade(0, 0, 0, 0.7),
    blade(-0.15, 0.1, -0.4, 0.55),
    blade(0.15, -0.1, 0.45, 0.6),
    blade(-0.35, -0.1, -0.5, 0.35),
    blade(0.35, 0.1, 0.3, 0.4),
  ],
  mushroom: [cap(0, 0, 1, 0.5), cap(0.42, 0.2, 0.5, 0.26)],
  spike: [blade(0, 0, 0, 1.5, 0.3), blade(0.36, 0.1, 0, 0.7, 0.18)],
  crystal: [shard(0, 0, 1.2), shard(-0.22, 0.1, 0.7), shard(0.25, -0.05, 0.55)],
  vine: [strand(0, 0, 2.2), strand(0.3, 0.1, 1.3)],
  boulder: [{ x: 0, z: 0, lean: 0.2, radii: [0.45, 0.6, 0.35, 0], heights: [-0.3, 0.2, 0.55, 0.62] }],
};

const SIDES = 5;

/** It grows up the page. */
function plantMesh(name: string, { form, color, glows }: FoliageRule, unit: number): Mesh {
  const facets = new Facets();
  for (const { x, z, lean, radii, heights } of FORMS[form]) {
    const loops = heights.map((height, ring) =>
      Array.from({ length: SIDES }, (_, side): MeshVertex => {
        const [across, deep] = turnedFrom([x + lean * height, z], (360 * side) / SIDES, [radii[ring], 0]);
        return { at: [across / unit, -height / unit, deep / unit] };
      }),
    );
    loops.slice(1).forEach((upper, ring) => {
      for (let side = 0; side < SIDES; side++) {
        const next = (side + 1) % SIDES;
        facets.add(loops[ring][side], loops[ring][next], upper[next], ...(radii[ring + 1] ? [upper[side]] : []));
      }
    });
  }
  const material = { name, color, roughness: form === 'crystal' ? 0.3 : 0.9, emissive: glows ? color : undefined };
  return { ...facets.mesh(name, material, unit), body: 'passable' };
}

export function plantMeshes(plan: Plan, level: Level): MeshInstance[] {
  const rules = biomeOf(plan, level.biome)?.foliage;
  const meshes = new Map<string, Mesh>();
  return level.actors.flatMap(({ actor, source, at, normal, scale, mirror = false, in: piece }) => {
    const rule = source === 'foliage' && !own(plan.actors, actor)?.mesh && own(rules, actor);
    if (!rule || !normal) return [];
    // On floors and ceilings things grow and hang upright.
    const angle = angleOf(Math.abs(normal[1]) > 0.7 ? 0 : normal[0], normal[1]);
    return {
      mesh: entryOf(meshes, actor, () => plantMesh(actor, rule, plan.unit)),
      at,
      turn: (angle + 90) % 360,
      mirror,
      scale,
      piece,
    };
  });
}
