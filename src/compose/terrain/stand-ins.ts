// Plain meshes for scatter whose actor has none of its own.
import { linearOf } from '../../core/colors.ts';
import { crossProduct, unitVector, type Vec } from '../../core/geometry.ts';
import { cosDegrees, sinDegrees } from '../../core/maths.ts';
import { noiseAt } from '../../core/noise.ts';
import type { Species } from '../../layouts/terrain/schema.ts';
import type { Mesh } from '../mesh.ts';

/** Turned about an upright axis. `rings` are radius and height, as shares of the whole thing's height. */
interface Turning {
  rings: [radius: number, height: number][];
  sides: number;
  wood?: true;
  at?: [x: number, y: number];
  /** How far each vertex strays from its ring, as a share of the radius. */
  lumps?: number;
  /** Every other vertex is pulled in and up, to make fronds. */
  star?: true;
}

const taper = (radius: number, tip: number, top: number): Turning['rings'] => [
  [radius, -0.1],
  [tip, top],
];
const trunk = (radius: number, top: number): Turning => ({
  rings: taper(radius, radius * 0.7, top),
  sides: 4,
  wood: true,
});
const blade = (x: number, y: number, top: number, radius: number): Turning => ({
  rings: taper(radius, 0, top),
  sides: 3,
  at: [x, y],
});

// prettier-ignore
const SHAPES: Record<Species['shape'], { metres: number; color: string; parts: Turning[] }> = {
  conifer: { metres: 10, color: '#2f5a3a', parts: [trunk(0.035, 0.2), { rings: [[0.24, 0.16], [0.08, 0.52], [0.17, 0.5], [0, 1]], sides: 6 }] },
  tree: { metres: 11, color: '#41732f', parts: [trunk(0.045, 0.45), { rings: [[0, 0.35], [0.38, 0.55], [0.3, 0.86], [0, 1]], sides: 6, lumps: 0.3 }] },
  palm: { metres: 9, color: '#4f8a35', parts: [trunk(0.03, 0.95), { rings: [[0, 0.9], [0.42, 0.8], [0, 1]], sides: 12, star: true }] },
  bush: { metres: 1.6, color: '#58763a', parts: [{ rings: [[0.5, -0.2], [0.8, 0.45], [0, 1]], sides: 5, lumps: 0.4 }] },
  grass: { metres: 0.9, color: '#8fa04a', parts: [blade(0, 0, 1, 0.25), blade(0.35, 0.1, 0.7, 0.22), blade(-0.2, 0.3, 0.8, 0.22)] },
  rock: { metres: 1.8, color: '#80786f', parts: [{ rings: [[0.9, -0.6], [0.95, 0.3], [0.55, 0.85], [0, 1]], sides: 5, lumps: 0.6 }] },
  cactus: { metres: 4, color: '#55803f', parts: [
    { rings: [[0.1, -0.1], [0.1, 0.92], [0, 1]], sides: 5 },
    { rings: [[0, 0.32], [0.1, 0.42], [0.06, 0.7], [0, 0.76]], sides: 4, at: [0.17, 0] },
    { rings: [[0, 0.45], [0.1, 0.54], [0.06, 0.8], [0, 0.85]], sides: 4, at: [-0.17, 0] },
  ] },
  crystal: { metres: 4, color: '#8fd0e8', parts: [{ rings: [[0.12, -0.2], [0.2, 0.7], [0, 1]], sides: 5, lumps: 0.2 }, blade(0.25, 0.1, 0.5, 0.18), blade(-0.2, 0.15, 0.35, 0.16)] },
};

const WOOD = '#5d4630';

export const colorOfSpecies = ({ shape, color }: Species) => color ?? SHAPES[shape].color;
const heightOfSpecies = ({ shape, tall }: Species, unit: number) => tall ?? SHAPES[shape].metres / unit;

/** How far it spreads from its stem, in cells. */
export const spreadOfSpecies = (species: Species, unit: number) =>
  heightOfSpecies(species, unit) *
  Math.max(...SHAPES[species.shape].parts.flatMap(({ rings }) => rings.map(([radius]) => radius)));

function* trianglesOf({ rings, sides, at = [0, 0], lumps = 0, star }: Turning): Generator<Vec[]> {
  const vertex = (ring: number, side: number): Vec => {
    const [radius, height] = rings[ring];
    const notch = star && radius && side % 2;
    const reach = radius * (notch ? 0.25 : 1) * (1 + lumps * noiseAt(sides, ring * 7, (side % sides) * 7));
    const degrees = (360 * side) / sides;
    return [at[0] + reach * cosDegrees(degrees), at[1] + reach * sinDegrees(degrees), height + (notch ? 0.13 : 0)];
  };
  for (let ring = 1; ring < rings.length; ring++) {
    for (let side = 0; side < sides; side++) {
      const [a, b] = [vertex(ring - 1, side), vertex(ring, side)];
      const [c, d] = [vertex(ring, side + 1), vertex(ring - 1, side + 1)];
      if (rings[ring][0]) yield [a, b, c];
      if (rings[ring - 1][0]) yield [a, c, d];
    }
  }
}

export function standInFor(actor: string, species: Species, unit: number): Mesh {
  const [positions, normals, colors]: number[][] = [[], [], []];
  const height = heightOfSpecies(species, unit);
  for (const part of SHAPES[species.shape].parts) {
    const color = linearOf(part.wood ? WOOD : colorOfSpecies(species));
    for (const [a, b, c] of trianglesOf(part)) {
      const [u, v] = [c, b].map((corner) => corner.map((value, axis) => value - a[axis]));
      const normal = unitVector(crossProduct(u, v));
      for (const corner of [a, b, c]) {
        positions.push(...corner.map((value) => value * height));
        normals.push(...normal);
        colors.push(...color);
      }
    }
  }
  return {
    name: actor,
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    colors: Float32Array.from(colors),
    indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
    material: { name: 'scatter', color: '#ffffff', roughness: 0.9 },
    body: 'passable',
  };
}
