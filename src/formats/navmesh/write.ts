import { exportNavMesh, floodFillPruneNavMesh, getNavMeshPositionsAndIndices } from 'recast-navigation';
import { HAZARD_KINDS } from '../../compose/barriers.ts';
import { thousandths } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Writer } from '../writer.ts';
import { withNavmesh } from './build.ts';
import { walkStopsOf } from './stops.ts';

/** The flag that the generator gives each polygon, and pruning takes away. */
const WALKABLE = 1;

/** As triangles for any engine, and as Detour's own tiles. Both leave out islands such as roofs and the tops of walls. */
export const writeNavmesh: Writer = (writing) =>
  withNavmesh(writing, HAZARD_KINDS, (built) => {
    const { level, name } = writing;
    const { navMesh, agent } = built;
    const stops = walkStopsOf(level, built).flatMap(({ polygon }) => polygon ?? []);
    if (stops.length) floodFillPruneNavMesh(navMesh, stops);
    const [positions, indices] = getNavMeshPositionsAndIndices(navMesh, WALKABLE);
    const [vertices, known] = [[] as number[][], new Map<string, number>()];
    const corners = indices.map((index) => {
      const vertex = positions.slice(3 * index, 3 * index + 3).map(thousandths);
      return entryOf(known, String(vertex), () => vertices.push(vertex) - 1);
    });
    const triangles = Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3));
    const content = `${JSON.stringify({ fingerprint: level.fingerprint, agent, vertices, triangles })}\n`;
    return [
      { path: `${name}.navmesh.json`, content },
      { path: `${name}.navmesh`, content: exportNavMesh(navMesh) },
    ];
  });
