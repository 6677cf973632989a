// The package's own types name their files without extensions, which Node's resolution does not follow.
declare module 'recast-navigation' {
  interface Vector {
    x: number;
    y: number;
    z: number;
  }

  export class NavMesh {
    getTileAndPolyByRefUnsafe(polygon: number): {
      poly: { firstLink(): number };
      tile: { links(index: number): { ref(): number; next(): number } };
    };
    destroy(): void;
  }

  export class NavMeshQuery {
    constructor(navMesh: NavMesh);
    findNearestPoly(at: Vector, options: { halfExtents: Vector }): { nearestRef: number; nearestPoint: Vector };
    destroy(): void;
  }

  export const Detour: { DT_NULL_LINK: number };
  export function init(): Promise<void>;
  export function exportNavMesh(navMesh: NavMesh): Uint8Array;
  export function floodFillPruneNavMesh(navMesh: NavMesh, polygons: number[]): void;
  export function getNavMeshPositionsAndIndices(navMesh: NavMesh, flags: number): [number[], number[]];
}

declare module 'recast-navigation/generators' {
  import type { NavMesh } from 'recast-navigation';

  export function getBoundingBox(positions: Float32Array, indices: Uint32Array): { bbMin: number[]; bbMax: number[] };
  export function generateTiledNavMesh(
    positions: Float32Array,
    indices: Uint32Array,
    config: Record<string, number>,
  ): { success: true; navMesh: NavMesh } | { success: false; error: string };
}
