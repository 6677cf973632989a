// Cuts the surfaces of a variant into faces about a metre long, and measures the room in front of each.
import { type Polygon, SIDES, type Vec } from '../core/geometry.ts';
import { clamp, lerp } from '../core/maths.ts';
import { withDoors } from '../model/doorways.ts';
import { glyphIn, GLYPHS } from '../model/shape.ts';
import { distanceToDoor } from './door-distance.ts';
import { type RockEdge, rockEdgesOf } from './rock-edges.ts';
import type { Variant } from './variants.ts';

/** Seen from the open side, a floor runs from left to right. */
export interface Face {
  /** It comes first, so that the engine does not take a face for a `Block`, and compile its readers again. */
  length: number;
  x: number;
  y: number;
  normalX: number;
  normalY: number;
  /** The joints at its ends. Faces that meet have the same one. */
  from: number;
  to: number;
  clearance: number;
}

/** Rock must be this thick, and air this deep, to bear a socket. */
const PROBE = 0.0625;

/** The cosine of the sharpest bend that is no corner. */
const CORNER = 0.85;

const jointAt = (x: number, y: number) => Math.round(x * 4096) * 0x4000000 + Math.round(y * 4096);

function isCorner(before: RockEdge, after: RockEdge): boolean {
  const along = (before.toX - before.x) * (after.toX - after.x) + (before.toY - before.y) * (after.toY - after.y);
  return along < CORNER * before.length * after.length;
}

/** The outline, clockwise, as lines from corner to corner. */
function stretchesOf(polygon: Polygon): RockEdge[][] {
  const area = rockEdgesOf(polygon).reduce((sum, { x, y, toX, toY }) => sum + (x * toY - toX * y), 0);
  const edges = rockEdgesOf(area < 0 ? polygon.toReversed() : polygon).filter(({ length }) => length);
  const twice = edges.concat(edges);
  const corners: number[] = [];
  for (let i = 1; i <= edges.length; i++) if (isCorner(twice[i - 1], twice[i])) corners.push(i);
  if (!corners.length && edges.length) corners.push(1);
  return corners.map((corner, i) => twice.slice(corner, corners[i + 1] ?? corners[0] + edges.length));
}

/** The outside of the shell bears nothing. */
const isOnShell = (stretch: RockEdge[], size: Vec) =>
  [0, size[0]].some((side) => stretch.every(({ x, toX }) => x === side && toX === side)) ||
  [0, size[1]].some((side) => stretch.every(({ y, toY }) => y === side && toY === side));

function cutStretch(edges: RockEdge[], spacing: number, faces: Face[]): void {
  const total = edges.reduce((sum, edge) => sum + edge.length, 0);
  const count = Math.max(1, Math.round(total / spacing));
  const length = total / count;
  if (length <= spacing / 4) return;
  const first = faces.length;
  for (let i = 0, edge = 0, passed = 0; i < count; i++) {
    const along = (i + 0.5) * length;
    while (edge < edges.length - 1 && passed + edges[edge].length < along) passed += edges[edge++].length;
    // Only at a corner can another stretch meet it, so the joints within it are just numbered.
    faces.push(faceOn(edges[edge], along - passed, first + i + 0.5, length));
  }
  faces[first].from = jointAt(edges[0].x, edges[0].y);
  faces.at(-1)!.to = jointAt(edges.at(-1)!.toX, edges.at(-1)!.toY);
}

function faceOn({ x, y, toX, toY, length: span }: RockEdge, along: number, from: number, length: number): Face {
  // On a bend itself there is no one normal.
  const margin = Math.min(0.5, PROBE / span);
  const inner = clamp(along / span, margin, 1 - margin);
  const normalX = (toY - y) / span;
  const normalY = (x - toX) / span;
  return {
    length,
    x: lerp(x, toX, inner),
    y: lerp(y, toY, inner),
    normalX,
    normalY,
    from,
    to: from + 1,
    clearance: Infinity,
  };
}

function cutCell({ cells, rock, doors }: Variant, column: number, row: number, faces: Face[]): void {
  for (let side = 0; side < SIDES.length; side++) {
    const dx = SIDES[side][0];
    const dy = SIDES[side][1];
    const behind = glyphIn(cells!, column + dx, row + dy);
    const isOutline = behind === GLYPHS.outside && !rock;
    if (behind !== GLYPHS.solid && !isOutline && !(behind === GLYPHS.platform && dy > 0)) continue;
    const x = column + 0.5 + dx / 2;
    const y = row + 0.5 + dy / 2;
    if (doors.some((door) => !door.optional && distanceToDoor([x, y], door) < PROBE)) continue;
    const from = jointAt(x - dy / 2, y + dx / 2);
    const to = jointAt(x + dy / 2, y - dx / 2);
    faces.push({ length: 1, x, y, normalX: 0 - dx, normalY: 0 - dy, from, to, clearance: Infinity });
  }
}

/** `walled` is its rows with every door shut. */
function cutCells(variant: Variant, walled: string[], faces: Face[]): void {
  const cells = variant.cells!;
  const { open } = GLYPHS;
  for (let y = 0; y < cells.length; y++) {
    const [above, row, below] = [cells[y - 1] ?? '', cells[y], cells[y + 1] ?? ''];
    if (variant.rock && !(above + row + below).includes(GLYPHS.solid) && !below.includes(GLYPHS.platform)) continue;
    for (let x = row.indexOf(open); x >= 0; x = row.indexOf(open, x + 1)) {
      const isMidAir = above[x] === open && below[x] === open && row[x - 1] === open && row[x + 1] === open;
      if (!isMidAir && walled[y][x] === open) cutCell(variant, x, y, faces);
    }
  }
}

/** Cuts a face's clearance short where its normal meets an outline. Says whether that outline's rock backs the face. */
function meetOutline(edges: RockEdge[], face: Face): boolean {
  const { x, y, normalX, normalY } = face;
  // A point of the normal is in rock if the rest of the normal crosses the outline an odd number of times.
  let isBacked = false;
  let isBuried = false;
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i];
    const side = (edge.x - x) * normalY - (edge.y - y) * normalX;
    const toSide = (edge.toX - x) * normalY - (edge.toY - y) * normalX;
    if (side * toSide > 0 || side === toSide) continue;
    const share = side / (side - toSide);
    const along = (lerp(edge.x, edge.toX, share) - x) * normalX + (lerp(edge.y, edge.toY, share) - y) * normalY;
    if (along > 1e-6 && along < face.clearance) face.clearance = along;
    if (side > 0 === toSide > 0) continue;
    if (along > -PROBE) isBacked = !isBacked;
    if (along > PROBE) isBuried = !isBuried;
  }
  if (isBuried) face.clearance = 0;
  return isBacked;
}

/** How far open cells lead from a face, up to its clearance so far. */
function distanceThroughCells(rows: string[], { x, y, normalX, normalY, clearance: most }: Face): number {
  let column = Math.floor(x + normalX * 1e-6);
  let row = Math.floor(y + normalY * 1e-6);
  let along = 0;
  while (along < most) {
    const glyph = glyphIn(rows, column, row);
    if (glyph !== GLYPHS.open && glyph !== GLYPHS.ladder) return along;
    const across = normalX ? (column + (normalX > 0 ? 1 : 0) - x) / normalX : Infinity;
    const down = normalY ? (row + (normalY > 0 ? 1 : 0) - y) / normalY : Infinity;
    along = Math.min(across, down);
    if (down < across) row += normalY > 0 ? 1 : -1;
    else column += normalX > 0 ? 1 : -1;
  }
  return most;
}

/** Nothing that a door may become, nor anything beyond one, counts as room. */
export function facesOf(variant: Variant, spacing: number): Face[] {
  const { cells, rock = [], size } = variant;
  if (!cells) return [];
  const walled = withDoors(variant, []);
  const outlines = rock.map(rockEdgesOf);
  const cut: Face[] = [];
  for (const stretch of rock.flatMap(stretchesOf)) if (!isOnShell(stretch, size)) cutStretch(stretch, spacing, cut);
  const onRock = cut.length;
  cutCells(variant, walled, cut);
  const faces: Face[] = [];
  for (let i = 0; i < cut.length; i++) {
    const face = cut[i];
    let isBacked = i >= onRock;
    for (let j = 0; j < outlines.length; j++) isBacked = meetOutline(outlines[j], face) || isBacked;
    if (!isBacked) continue;
    face.clearance = distanceThroughCells(walled, face);
    if (face.clearance > PROBE) faces.push(face);
  }
  return faces;
}
