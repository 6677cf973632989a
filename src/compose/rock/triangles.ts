import earcut, { flatten, refine } from 'earcut';
import { islandsOf, type Rings } from '../../core/clip.ts';
import { crossProduct, distance, type Point, unitVector, type Vec } from '../../core/geometry.ts';
import { scramble } from '../../core/hash.ts';
import { entryOf } from '../../core/memo.ts';
import type { Material, Mesh } from '../mesh.ts';

/** Earcut skips a point that lies in line with two others, which would leave it in the middle of an edge. */
function nudged([x, y]: Point): Point {
  const hash = scramble(scramble(Math.round(x * 1e4)) + Math.round(y * 1e4));
  return [x + (hash >> 16) * 1e-10, y + ((hash << 16) >> 16) * 1e-10];
}

/** The corners of flat triangles. Regions that share an edge get the same corners along it, so they meet without a crack. */
export class FlatMesh {
  readonly points: Point[] = [];
  private readonly indexes = new Map<string, number>();

  private indexOf(point: Point): number {
    return entryOf(this.indexes, String(point), () => this.points.push(point) - 1);
  }

  /** Triangles, as three indexes each, that cover a region with no edge longer than `longest`. */
  cover(region: Rings, longest = Infinity): number[] {
    let triangles = islandsOf(region).flatMap((island) => {
      const { vertices, holes } = flatten(island.map((ring) => ring.map(nudged)));
      const points = island.flat();
      return earcut(vertices, holes).map((i) => this.indexOf(points[i]));
    });
    // Halving by stages, and flipping slivers away in between, keeps the triangles even.
    for (const limit of longest < Infinity ? [16, 8, 4, 2, 1].map((times) => times * longest) : []) {
      refine(triangles, this.points.flat());
      triangles = this.split(triangles, limit);
    }
    refine(triangles, this.points.flat());
    return triangles;
  }

  /** Whether an edge is halved depends on its length alone, so the triangles on both sides of it agree. */
  private split(triangles: number[], limit: number): number[] {
    const done: number[] = [];
    while (triangles.length) {
      const corners = triangles.splice(-3);
      const lengths = corners.map((corner, i) => distance(this.points[corner], this.points[corners[(i + 1) % 3]]));
      const first = lengths.indexOf(Math.max(...lengths));
      const [a, b, c] = [0, 1, 2].map((i) => corners[(first + i) % 3]);
      if (lengths[first] <= limit) done.push(a, b, c);
      else {
        const middle = this.indexOf(this.points[a].map((value, axis) => (value + this.points[b][axis]) / 2) as Point);
        triangles.push(a, middle, c, middle, b, c);
      }
    }
    return done;
  }
}

/** The edges that only one of these triangles has. Seen along each on the page, its triangle is on the right. */
export function rimOf(triangles: number[]): [number, number][] {
  const edges = triangles.map((from, i): [number, number] => [from, triangles[i % 3 === 2 ? i - 2 : i + 1]]);
  const known = new Set(edges.map(String));
  return edges.filter(([from, to]) => !known.has(`${to},${from}`));
}

export interface MeshVertex {
  at: Vec;
  /** Linear red, green and blue. */
  color?: number[];
}

/** Triangles share a vertex if their normals round alike, in this many steps: some 30° apart. */
const CREASES = 2;

/** Gathers triangles into a faceted mesh. It has normals, because Godot makes up none. */
export class Facets {
  private readonly corners: MeshVertex[] = [];

  /** The corners run clockwise as seen from outside: the order in which a `FlatMesh` gives them. */
  add(...corners: MeshVertex[]): void {
    for (let i = 2; i < corners.length; i++) this.corners.push(corners[0], corners[i], corners[i - 1]);
  }

  /** Its texture coordinates are in metres, along the two axes that each triangle faces least. */
  mesh(name: string, material: Material, unit: number): Mesh {
    const [positions, uvs, colors, indices]: number[][] = [[], [], [], []];
    const normals: Vec[] = [];
    const copies = new Map<MeshVertex, Map<number, number>>();
    for (let first = 0; first < this.corners.length; first += 3) {
      const corners = this.corners.slice(first, first + 3);
      const edgeTo = (n: number) => corners[n].at.map((value, axis) => value - corners[0].at[axis]);
      const across = crossProduct(edgeTo(2), edgeTo(1));
      const normal: Vec = across.some(Boolean) ? unitVector(across) : [0, 0, 1];
      const lengths = normal.map(Math.abs);
      const plane = lengths.indexOf(Math.max(...lengths));
      const slant = normal.reduce((key, value) => key * (2 * CREASES + 1) + Math.round((value + 1) * CREASES), plane);
      for (const vertex of corners) {
        const copy = () => {
          positions.push(...vertex.at);
          normals.push([0, 0, 0]);
          colors.push(...(vertex.color ?? []));
          return uvs.push(...PLANES[plane].map((axis) => vertex.at[axis] * unit)) / 2 - 1;
        };
        const own = entryOf(copies, vertex, () => new Map<number, number>());
        const index = entryOf(own, slant, copy);
        normal.forEach((value, axis) => (normals[index][axis] += value));
        indices.push(index);
      }
    }
    return {
      name,
      positions: Float32Array.from(positions),
      normals: Float32Array.from(normals.flatMap(unitVector)),
      uvs: Float32Array.from(uvs),
      colors: colors.length ? Float32Array.from(colors) : undefined,
      indices: Uint32Array.from(indices),
      material,
    };
  }
}

/** For a face that looks along x, y or z, the axes across and down its texture. */
const PLANES = [
  [2, 1],
  [0, 2],
  [0, 1],
];
