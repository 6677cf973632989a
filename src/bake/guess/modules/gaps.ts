// The doorways of a module that marks none: the stretches of its sides where floor runs in and no wall stands on it.
import { type Bounds, crossProduct, SIDES, type Vec } from '../../../core/geometry.ts';
import { clamp, hypot, sum } from '../../../core/maths.ts';
import { verticesOf } from '../../../formats/gltf/bounds.ts';
import type { Triangle } from '../../floors/columns.ts';
import { type ModelContents, trianglesOfMeshes } from '../../gltf/survey.ts';

export interface WallGap {
  /** The middle of its sill. */
  at: Vec;
  /** An index of `SIDES`. */
  side: number;
  width: number;
  /** Whether a wall stands at both its ends. */
  isFramed: boolean;
  /** Whether stairs or a ramp start right at it. */
  slopes: boolean;
}

/** A model with more is a whole scene, and would take minutes. */
const MOST_VERTICES = 500_000;
/** Along each side. A doorway is measured to one of these. */
const SAMPLES = 96;
/** Shares of a module's shorter side: where floor must begin, and how far in it must run clear. */
const [EDGE, REACH] = [0.02, 0.3];

/** Where along `axis` the line through a point meets each triangle. */
function hitsAlong(axis: number, point: number[], triangles: Triangle[]): number[] {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const areaTo = (a: Vec, b: Vec) => (a[u] - point[u]) * (b[v] - point[v]) - (a[v] - point[v]) * (b[u] - point[u]);
  const hits: number[] = [];
  for (const [a, b, c] of triangles) {
    const [ofA, ofB, ofC] = [areaTo(b, c), areaTo(c, a), areaTo(a, b)];
    const area = ofA + ofB + ofC;
    if (area && ofA * area >= 0 && ofB * area >= 0 && ofC * area >= 0)
      hits.push((ofA * a[axis] + ofB * b[axis] + ofC * c[axis]) / area);
  }
  return hits;
}

function isLevel([a, b, c]: Triangle): boolean {
  const normal = crossProduct(...([b, c].map((corner) => corner.map((at, axis) => at - a[axis])) as [Vec, Vec]));
  return Math.abs(normal[2]) > 0.7 * hypot(...normal);
}

/** `headroom` is the height above the floor that must be clear. */
export function gapsOf(module: ModelContents, { min, max }: Bounds, headroom: number): WallGap[] {
  if (sum(module.bulk.flatMap(({ mesh }) => verticesOf(mesh).map(({ length }) => length / 3))) > MOST_VERTICES)
    return [];
  const all = [...trianglesOfMeshes(module, module.bulk)];
  const shorter = Math.min(max[0] - min[0], max[1] - min[1]);
  const reach = Math.min(REACH * shorter, headroom);
  return SIDES.flatMap((way, side) => {
    const [across, along] = way[0] ? [0, 1] : [1, 0];
    const [edge, step] = [way[across] > 0 ? max[across] : min[across], (max[along] - min[along]) / SAMPLES];
    const depthOf = (at: number) => (edge - at) * way[across];
    const near = all.filter((corners) => corners.some((corner) => depthOf(corner[across]) <= reach));
    // Each line meets only the triangles that span its place along the side.
    const spanning = Array.from({ length: SAMPLES }, (): Triangle[] => []);
    for (const corners of near) {
      const places = corners.map((corner) => clamp(Math.floor((corner[along] - min[along]) / step), 0, SAMPLES - 1));
      for (let place = Math.min(...places); place <= Math.max(...places); place++) spanning[place].push(corners);
    }
    const pointAt = (place: number, depth: number, height: number) =>
      [0, 0, height].with(along, min[along] + place * step).with(across, edge - depth * way[across]) as Vec;

    const isClearAt = (index: number, height: number) =>
      hitsAlong(across, pointAt(index + 0.5, 0, height), spanning[index]).every((at) => depthOf(at) > reach);
    const sillAt = (triangles: Triangle[], index: number) => {
      const [place, floors] = [index + 0.5, triangles.filter(isLevel)];
      const [outer, middle, inner] = [EDGE * shorter, (EDGE * shorter + reach) / 2, reach].map((depth) =>
        hitsAlong(2, pointAt(place, depth, 0), floors),
      );
      const isNear = (a: number, b: number) => Math.abs(a - b) < headroom / 4;
      for (const floor of outer.sort((a, b) => a - b)) {
        if (floor + headroom >= max[2] || outer.some((other) => other > floor + 1e-4 && other < floor + headroom))
          continue;
        // The floor runs in level, or as stairs or a ramp.
        const slopesTo = (other: number) =>
          Math.abs(other - floor) <= reach && middle.some((each) => isNear(each, (floor + other) / 2));
        const rise = inner.some((other) => isNear(other, floor)) ? 0 : inner.find(slopesTo)! - floor;
        const top = floor + Math.max(0, rise);
        if (Number.isNaN(rise) || !isClearAt(index, top + headroom / 2) || !isClearAt(index, top + headroom)) continue;
        // A ramp goes on to the very edge.
        const atEdge = rise ? hitsAlong(2, pointAt(place, (EDGE * shorter) / 50, 0), floors) : [];
        return { z: atEdge.sort((a, b) => b - a).find((other) => isNear(other, floor)) ?? floor, slopes: rise !== 0 };
      }
    };

    const sills = spanning.map(sillAt);
    // A gap ends at a wall across the way, or in a corner at one that runs along it.
    const isWallAt = (index: number, height: number) =>
      spanning[index]
        ? !isClearAt(index, height)
        : hitsAlong(along, pointAt(0, reach / 2, height), near).some(
            (at) => Math.abs(at - (index < 0 ? min : max)[along]) <= step,
          );
    const gaps: WallGap[] = [];
    for (let first = 0, end = 1; first < SAMPLES; first = end++) {
      if (sills[first] === undefined) continue;
      while (sills[end] && Math.abs(sills[end]!.z - sills[first]!.z) < headroom / 4) end++;
      const width = (end - first) * step;
      const { z: sill, slopes } = sills[(first + end) >> 1]!;
      const isFramed = [first - 1, end].every((index) =>
        [headroom / 2, headroom].some((up) => isWallAt(index, sill + up)),
      );
      // Nobody walks through a slit that is so much narrower than it is high.
      if (width >= headroom / 2) gaps.push({ at: pointAt((first + end) / 2, 0, sill), side, width, isFramed, slopes });
    }
    return gaps;
  });
}
