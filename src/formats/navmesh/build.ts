// Recast knows nothing of doors or links: it walks the solid triangles of the level's glb, with every lock open.
import { Detour, init, type NavMesh, NavMeshQuery } from 'recast-navigation';
import { generateTiledNavMesh, getBoundingBox } from 'recast-navigation/generators';
import { refuseInput } from '../../core/diagnostics.ts';
import { NO_POSE, type Vec } from '../../core/geometry.ts';
import { hypot, tidy } from '../../core/maths.ts';
import type { Plan } from '../../model/plan.ts';
import type { CellKind } from '../../model/shape.ts';
import { adopt, instanceNode, placedMeshes } from '../gltf/nodes.ts';
import { nodeTreeOf } from '../gltf/tree.ts';
import { joinedTriangles, movedTriangles, trianglesIn } from '../gltf/triangles.ts';
import type { Writing } from '../writer.ts';
import { barrierMeshesOf } from './barriers.ts';
import { canHaveNavmesh } from './suits.ts';

/** In metres and degrees. */
export interface NavmeshAgent {
  height: number;
  radius: number;
  step: number;
  slope: number;
}

const PERSON: NavmeshAgent = { height: 1.8, radius: 0.4, step: 0.3, slope: 45 };

/** Voxels across the agent's radius, and along the side of a tile. */
const [FINENESS, TILE] = [4, 128];
/** Detour has 22 bits for a tile and its polygon. This leaves a tile 1,024 polygons. */
const MOST_TILES = 4096;

/** Any body steps over the bumps of a modelled floor, though a player's `step` is 0 by default. */
function agentOf({ player, unit }: Plan): NavmeshAgent {
  if (!player) return PERSON;
  const [height, radius, step] = [player.height, player.radius, player.step].map((cells) => tidy(cells * unit));
  return { height, radius, step: Math.max(step, tidy((radius * PERSON.step) / PERSON.radius)), slope: player.slope };
}

export interface BuiltNavmesh {
  navMesh: NavMesh;
  query: NavMeshQuery;
  agent: NavmeshAgent;
}

const asVector = ([x, y, z]: Vec) => ({ x, y, z });

/** The nearest place to stand, if there is one within `reach` to the side and about a step up or down. */
export function footingNear({ query, agent }: BuiltNavmesh, at: Vec, reach: number) {
  const halfExtents = asVector([reach, agent.step + agent.radius, reach]);
  const { nearestRef: polygon, nearestPoint: point } = query.findNearestPoly(asVector(at), { halfExtents });
  // The search takes any polygon whose bounds it touches.
  const isNear =
    polygon && hypot(point.x - at[0], point.z - at[2]) <= reach && Math.abs(point.y - at[1]) <= halfExtents.y;
  return isNear ? { polygon, point } : undefined;
}

/** Hands the navmesh to `use`, and then frees its memory, which is WebAssembly's. It leads around `hazards`. */
export async function withNavmesh<Result>(
  writing: Writing,
  hazards: CellKind[],
  use: (built: BuiltNavmesh) => Result,
): Promise<Result> {
  if (!canHaveNavmesh(writing.level))
    refuseInput(
      'no-navmesh',
      'a navmesh is for rooms that are seen from above, and not for terrain or side view',
      'write `nav`',
    );
  const [{ glb, root }] = await Promise.all([nodeTreeOf(writing), init()]);
  const agent = agentOf(writing.plan);
  for (const mesh of barrierMeshesOf(writing, hazards, agent.height))
    adopt(root, instanceNode({ level: writing.level, glb }, { mesh, ...NO_POSE }));
  const { positions, indices } = joinedTriangles(
    placedMeshes(root)
      .filter(({ body }) => body === 'solid')
      .flatMap(({ node, matrix }) =>
        trianglesIn(glb.meshes.at(node.mesh!)).map((part) => movedTriangles(part, matrix)),
      ),
  );
  if (!indices.length)
    refuseInput('no-navmesh', 'the level has no solid mesh to walk on', 'give its pieces meshes, or `greybox: true`');
  const [cs, ch] = [agent.radius / FINENESS, agent.radius / FINENESS / 2];
  const { bbMin, bbMax } = getBoundingBox(positions, indices);
  const [width, depth] = [bbMax[0] - bbMin[0], bbMax[2] - bbMin[2]];
  if (Math.ceil(width / cs / TILE) * Math.ceil(depth / cs / TILE) > MOST_TILES) {
    const most = Math.floor(Math.sqrt(MOST_TILES) * TILE * cs);
    const message = `the level spans ${Math.ceil(width)}×${Math.ceil(depth)} m, and a navmesh for this player about ${most}×${most}`;
    refuseInput('too-large', message, 'give the layout `bounds`, or the `player` a larger `radius`');
  }
  const built = generateTiledNavMesh(positions, indices, {
    cs,
    ch,
    tileSize: TILE,
    walkableHeight: Math.ceil(tidy(agent.height / ch)),
    walkableClimb: Math.floor(tidy(agent.step / ch)),
    // Voxels have already thickened each wall by up to one of them.
    walkableRadius: FINENESS - 1,
    walkableSlopeAngle: agent.slope,
    maxEdgeLen: TILE,
  });
  if (!built.success)
    refuseInput('no-navmesh', `Recast made no navmesh: ${built.error}`, 'check the size of the `player`');
  const query = new NavMeshQuery(built.navMesh);
  try {
    return use({ navMesh: built.navMesh, query, agent });
  } finally {
    query.destroy();
    built.navMesh.destroy();
  }
}

/** For each of some polygons, a number that those share which can be walked between. */
export function islandsUnder({ navMesh }: BuiltNavmesh, polygons: number[]): number[] {
  const islands = new Map<number, number>();
  for (const first of polygons) {
    if (islands.has(first)) continue;
    islands.set(first, first);
    for (const open = [first]; open.length;) {
      const { poly, tile } = navMesh.getTileAndPolyByRefUnsafe(open.pop()!);
      for (let link = poly.firstLink(); link !== Detour.DT_NULL_LINK; link = tile.links(link).next()) {
        const next = tile.links(link).ref();
        if (!next || islands.has(next)) continue;
        islands.set(next, first);
        open.push(next);
      }
    }
  }
  return polygons.map((polygon) => islands.get(polygon)!);
}
