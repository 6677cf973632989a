// Seen from the side, with the viewer below:
//
//        ___/\__/\___      back wall: further back, the further from any rock
//       |            |
//       |  ribbons   |     the drawn outline, straight through all three
//    ___|            |___
//   /                    \ face: further forward, the further from any air
//
// The whole level is one surface before it is dealt out to the pieces, so no join can crack.
import { filled, type Rings } from '../../core/clip.ts';
import { linearOf } from '../../core/colors.ts';
import { distance, type Point, type Polygon } from '../../core/geometry.ts';
import { clamp, hypot, lerp, smoothstep, sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { fractalAt, noiseAt } from '../../core/noise.ts';
import type { RockLook } from '../../features/rock/schema.ts';
import { RIBBONS } from '../../features/spots/rules.ts';
import type { Plan } from '../../model/plan.ts';
import type { Mesh } from '../mesh.ts';
import { depthsOf } from './depths.ts';
import { airOf, type PlacedCrossSection } from './outlines.ts';
import { type ShoreEdge, shoreOf } from './shore.ts';
import { Facets, rimOf, FlatMesh, type MeshVertex } from './triangles.ts';

/** In metres: the longest edge of a facet, how far rock goes on around the pieces, and over what distance a profile runs. */
const [FACET, SURROUND, RUN] = [1.2, 4, 4.5];

/** How far out rock stands, from 0 to 1, at a share of the run. */
const PROFILES: Record<RockLook['profile'], (share: number, noise: number) => number> = {
  flat: (share) => Math.min(1, share * 8),
  round: (share) => Math.sqrt(share * (2 - share)),
  terraced: (share, noise) => clamp(Math.ceil(share * 3 + noise * 0.4) / 3, 0, 1) * Math.min(1, share * 10),
  jagged: (share, noise) => share * (1 - 1.1 * Math.abs(noise)),
};

/** Within this many metres of the air, each facet of the face has one colour, which keeps the edge of the rock crisp. */
const LIP = 1.2;

function inOneColor(corners: MeshVertex[]): MeshVertex[] {
  const color = [0, 1, 2].map((channel) => sum(corners.map((corner) => corner.color![channel])) / 4);
  return corners.map(({ at }) => ({ at, color }));
}

/** The pieces, and a border around them with its corners cut off. */
function massOf(sections: PlacedCrossSection[], by: number): Rings {
  const around = ({ corner: [left, top], section }: PlacedCrossSection): Polygon => {
    const [right, bottom] = [left + section.variant.size[0], top + section.variant.size[1]];
    return [
      [left, top - by],
      [right, top - by],
      [right + by, top],
      [right + by, bottom],
      [right, bottom + by],
      [left, bottom + by],
      [left - by, bottom],
      [left - by, top],
    ];
  };
  return filled(sections.map(around));
}

function edgesOf(points: Point[], rim: number[][], sections: PlacedCrossSection[], tints: number[][]): ShoreEdge[] {
  const owners = new Map<string, number>();
  for (const { piece, corner, section } of sections)
    section.cells.forEach((row, y) =>
      [...row].forEach((glyph, x) => glyph !== ' ' && owners.set(`${corner[0] + x},${corner[1] + y}`, piece)),
    );
  return rim.map((ends) => {
    const [from, to] = ends.map((index) => points[index]);
    const normal: Point = [(from[1] - to[1]) / distance(from, to), (to[0] - from[0]) / distance(from, to)];
    const cell = normal.map((out, axis) => Math.floor((from[axis] + to[axis]) / 2 + out * 1e-3));
    const piece = owners.get(String(cell)) ?? sections[0].piece;
    return { from, to, normal, piece, tint: tints[piece] };
  });
}

/** A mesh for each piece, in the level's space. `tints` holds each piece's mood. */
export function sculpt(
  plan: Plan,
  sections: PlacedCrossSection[],
  look: RockLook,
  tints: number[][],
  seed: number,
): Map<number, Mesh> {
  const { unit, view } = plan;
  const [back, front] = depthsOf(plan);
  const [air, sheet] = [airOf(sections), new FlatMesh()];
  const facet = Math.max(FACET / unit, 0.25);
  const open = sheet.cover(air, facet);
  const solid = sheet.cover([...massOf(sections, SURROUND / unit), ...air.map((ring) => ring.toReversed())], facet);
  const rim = rimOf(open);
  if (!rim.length) return new Map();
  const edges = edgesOf(sheet.points, rim, sections, tints);
  const bearings = sheet.points.map(shoreOf(edges, (RUN / FACET) * facet));
  const [stone, cover] = [look.color, look.cover ?? look.color].map(linearOf);
  const relief = look.depth / unit + depthsOf({ view: 'side', unit })[0];

  /** `covered` and `light` run from 0 to 1. */
  function vertex(index: number, z: number, covered: number, light: number, sunk: Point = [0, 0]): MeshVertex {
    const [x, y] = sheet.points[index];
    const mottle = 0.85 + 0.3 * fractalAt(seed + 9, (x * unit) / 5, (y * unit) / 1.5 + z * unit * 0.3);
    const color = stone.map((value, i) =>
      clamp(lerp(value, cover[i], covered) * light * mottle * bearings[index].tint[i], 0, 1),
    );
    return { at: [x + sunk[0], y + sunk[1], z], color };
  }

  const normals = new Map<number, Point>();
  rim.forEach((ends, i) =>
    ends.forEach((end) =>
      entryOf(normals, end, (): Point => [0, 0]).forEach((_, axis, sum) => (sum[axis] += edges[i].normal[axis] / 2)),
    ),
  );
  const coverAt = (normal: Point) => (view === 'side' ? smoothstep(0.45, 0.8, -normal[1]) : 0);

  // Between the ribbons the rock may dip, and never rises into the air.
  const { back: far, front: near } = RIBBONS;
  const stations = view === 'side' ? [far, far / 2, 0, near / 2, near].map((z) => z / unit) : [front / 2];
  const ribs = new Map<number, MeshVertex[]>();
  for (const [index, normal] of normals) {
    const [x, y] = sheet.points[index].map((value) => value * unit);
    const rib = [back, ...stations, front].map((z, i) => {
      const dip =
        view === 'side' && (i === 2 || i === 4)
          ? (Math.min(look.roughness, 0.5) * (0.5 + 0.5 * noiseAt(seed + i, x, y)) * hypot(...normal)) / unit
          : 0;
      return vertex(index, z, coverAt(normal), lerp(0.7, 1, (z - back) / (front - back)), [
        -normal[0] * Math.max(0, dip),
        -normal[1] * Math.max(0, dip),
      ]);
    });
    ribs.set(index, rib);
  }

  function reliefVertex(index: number, isFace: boolean): MeshVertex {
    const [x, y] = sheet.points[index].map((value) => value * unit);
    const { distance, edge } = bearings[index];
    const share = Math.min(1, (distance * unit) / RUN);
    const bumps = (look.roughness * 2 * fractalAt(seed, x / 2, y / 2) * Math.min(1, share * 4)) / unit;
    const out = PROFILES[look.profile](share, noiseAt(seed + 7, x / 2.5, y / 4));
    if (isFace)
      return vertex(
        index,
        front + Math.max(0, out * relief * 0.2 + bumps) * (1 - smoothstep(0.3, 0.7, share)),
        coverAt(edge.normal) * (1 - smoothstep(0.02, 0.2, share)),
        lerp(0.6, 0.07, smoothstep(0, 0.4, share)),
      );
    // Seen from above, the back wall is the floor.
    return view === 'side'
      ? vertex(index, back - Math.max(0, out * relief + bumps), 0, lerp(0.55, 0.9, share))
      : vertex(index, back, share, 0.8);
  }

  const facets = new Map<number, Facets>();
  const facetsOf = (piece: number) => entryOf(facets, piece, () => new Facets());
  rim.forEach(([a, b], i) => {
    const [from, to] = [ribs.get(a)!, ribs.get(b)!];
    for (let rib = 1; rib < from.length; rib++)
      facetsOf(edges[i].piece).add(from[rib], to[rib], to[rib - 1], from[rib - 1]);
  });
  for (const triangles of [open, solid]) {
    const made = new Map<number, MeshVertex>();
    const vertexAt = (index: number) =>
      ribs.get(index)?.at(triangles === solid ? -1 : 0) ??
      entryOf(made, index, () => reliefVertex(index, triangles === solid));
    for (let i = 0; i < triangles.length; i += 3) {
      const corners = triangles.slice(i, i + 3);
      const isLip = triangles === solid && corners.some((index) => bearings[index].distance * unit < LIP);
      facetsOf(bearings[corners[0]].edge.piece).add(
        ...(isLip ? inOneColor(corners.map(vertexAt)) : corners.map(vertexAt)),
      );
    }
  }
  const material = { name: 'rock', color: '#ffffff', roughness: 1 - look.gloss };
  return new Map([...facets].map(([piece, each]) => [piece, each.mesh('rock', material, unit)]));
}
