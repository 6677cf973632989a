// Cuts the surfaces of a variant into faces about a metre long, and measures the room in front of each.
import { distance, inPolygon, type Point, type Polygon, SIDES, signedArea } from '../core/geometry.ts';
import { clamp, lerp, sum } from '../core/maths.ts';
import { fixedDoorCells } from '../model/doorways.ts';
import { glyphIn, GLYPHS } from '../model/shape.ts';
import { distanceToDoor } from './door-distance.ts';
import type { Variant } from './variants.ts';

/** Seen from the open side, a floor runs from left to right. */
export interface Face {
  at: Point;
  normal: Point;
  from: Point;
  to: Point;
  length: number;
  clearance: number;
}

type Cut = Omit<Face, 'clearance'>;

/** Rock must be this thick, and air this deep, to bear a socket. */
const PROBE = 0.0625;

/** The cosine of the sharpest bend that is no corner. */
const CORNER = 0.85;

const between = (a: Point, b: Point, share: number): Point => [lerp(a[0], b[0], share), lerp(a[1], b[1], share)];

function normalOf(a: Point, b: Point): Point {
  const length = distance(a, b);
  return [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
}

/** The outline as lines from corner to corner. */
function stretchesOf(polygon: Polygon): Point[][] {
  const points = polygon.filter((point, i) => distance(point, polygon.at(i - 1)!) > 0);
  if (signedArea(points) < 0) points.reverse();
  const normals = points.map((point, i) => normalOf(point, points[(i + 1) % points.length]));
  const corners = [...points.keys()].filter((i) => {
    const [before, after] = [normals.at(i - 1)!, normals[i]];
    return before[0] * after[0] + before[1] * after[1] < CORNER;
  });
  if (!corners.length && points.length) corners.push(0);
  const twice = [...points, ...points];
  return corners.map((corner, i) => twice.slice(corner, (corners[i + 1] ?? corners[0] + points.length) + 1));
}

function cutStretch(points: Point[], spacing: number): Cut[] {
  const lengths = points.slice(1).map((point, i) => distance(points[i], point));
  const count = Math.max(1, Math.round(sum(lengths) / spacing));
  const length = sum(lengths) / count;
  let [edge, passed] = [0, 0];
  const shareAt = (along: number) => {
    while (edge < lengths.length - 1 && passed + lengths[edge] < along) passed += lengths[edge++];
    return (along - passed) / lengths[edge];
  };
  const pointAt = (share: number) => between(points[edge], points[edge + 1], share);
  let to = points[0];
  return Array.from({ length: count }, (_, i) => {
    const from = to;
    const share = shareAt((i + 0.5) * length);
    // On a bend itself there is no one normal.
    const margin = Math.min(0.5, PROBE / lengths[edge]);
    const [at, normal] = [pointAt(clamp(share, margin, 1 - margin)), normalOf(points[edge], points[edge + 1])];
    to = i + 1 < count ? pointAt(shareAt((i + 1) * length)) : points.at(-1)!;
    return { at, normal, from, to, length };
  });
}

function cutCells({ cells, rock, doors }: Variant, isOpen: (x: number, y: number) => boolean): Cut[] {
  const cuts: Cut[] = [];
  const { open } = GLYPHS;
  if (rock && !cells!.some((row) => /[#=]/.test(row))) return cuts;
  cells!.forEach((row, y) => {
    const [above, below] = [cells![y - 1] ?? '', cells![y + 1] ?? ''];
    for (let x = row.indexOf(open); x >= 0; x = row.indexOf(open, x + 1)) {
      const isMidAir = above[x] === open && below[x] === open && row[x - 1] === open && row[x + 1] === open;
      if (isMidAir || !isOpen(x, y)) continue;
      for (let side = 0; side < SIDES.length; side++) {
        const dx = SIDES[side][0];
        const dy = SIDES[side][1];
        const behind = glyphIn(cells!, x + dx, y + dy);
        const isOutline = behind === GLYPHS.outside && !rock;
        if (behind !== GLYPHS.solid && !isOutline && !(behind === GLYPHS.platform && dy > 0)) continue;
        const at: Point = [x + 0.5 + dx / 2, y + 0.5 + dy / 2];
        if (doors.some((door) => !door.optional && distanceToDoor(at, door) < PROBE)) continue;
        const end = (way: number): Point => [at[0] + way * dy, at[1] - way * dx];
        cuts.push({ at, normal: [0 - dx, 0 - dy], from: end(-0.5), to: end(0.5), length: 1 });
      }
    }
  });
  return cuts;
}

function distanceToRock(rock: Polygon[], x: number, y: number, dx: number, dy: number): number {
  let nearest = Infinity;
  for (let nth = 0; nth < rock.length; nth++) {
    const polygon = rock[nth];
    let a = polygon[polygon.length - 1];
    let sideA = (a[0] - x) * dy - (a[1] - y) * dx;
    for (let i = 0; i < polygon.length; i++) {
      const b = polygon[i];
      const sideB = (b[0] - x) * dy - (b[1] - y) * dx;
      if (sideA * sideB <= 0 && sideA !== sideB) {
        const share = sideA / (sideA - sideB);
        const along = (lerp(a[0], b[0], share) - x) * dx + (lerp(a[1], b[1], share) - y) * dy;
        if (along > 1e-6) nearest = Math.min(nearest, along);
      }
      a = b;
      sideA = sideB;
    }
  }
  return nearest;
}

/** How far open cells lead from a face, up to `most`. */
function distanceThroughCells({ at, normal }: Cut, isOpen: (x: number, y: number) => boolean, most: number): number {
  const cell = at.map((value, axis) => Math.floor(value + normal[axis] * 1e-6));
  const toEdge = (axis: number) =>
    normal[axis] ? (cell[axis] + Number(normal[axis] > 0) - at[axis]) / normal[axis] : Infinity;
  const edges = [toEdge(0), toEdge(1)];
  let along = 0;
  while (along < most && isOpen(cell[0], cell[1])) {
    const axis = edges[1] < edges[0] ? 1 : 0;
    along = edges[axis];
    cell[axis] += Math.sign(normal[axis]);
    edges[axis] = toEdge(axis);
  }
  return Math.min(along, most);
}

/** Nothing that a door may become, nor anything beyond one, counts as room. */
export function facesOf(variant: Variant, spacing: number): Face[] {
  const { cells, rock = [], thin, size } = variant;
  if (!cells) return [];
  const mayBeWalled = new Set(fixedDoorCells(variant).map(([x, y]) => y * size[0] + x));
  const isOpen = (x: number, y: number) =>
    (cells[y]?.[x] === GLYPHS.open || cells[y]?.[x] === GLYPHS.ladder) && (thin || !mayBeWalled.has(y * size[0] + x));
  const inRock = ({ at, normal }: Cut, out: number) =>
    rock.some((polygon) => inPolygon(at[0] + normal[0] * out, at[1] + normal[1] * out, polygon));
  // The outside of the shell bears nothing.
  const isOutside = (stretch: Point[]) =>
    [0, 1].some((axis) => [0, size[axis]].some((edge) => stretch.every((point) => point[axis] === edge)));
  const onRock = rock
    .flatMap(stretchesOf)
    .flatMap((stretch) => (isOutside(stretch) ? [] : cutStretch(stretch, spacing)));
  const faces: Face[] = [];
  for (const cut of [
    ...onRock.filter((each) => each.length > spacing / 4 && inRock(each, -PROBE)),
    ...cutCells(variant, isOpen),
  ]) {
    const { at, normal, from, to, length } = cut;
    if (inRock(cut, PROBE)) continue;
    const clearance = distanceThroughCells(cut, isOpen, distanceToRock(rock, at[0], at[1], normal[0], normal[1]));
    if (clearance > PROBE) faces.push({ at, normal, from, to, length, clearance });
  }
  return faces;
}
