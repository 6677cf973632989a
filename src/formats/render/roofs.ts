import { boundsOf } from '../../compose/queries.ts';
import { hypot, sum } from '../../core/maths.ts';
import { doorsInUse, groupedByPiece } from '../../model/by-piece.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { faceNormalOf, type MeshSurface } from './surfaces.ts';

/** In metres over a room's highest sill. Nothing lower is a roof. */
const HEADROOM = 2;
/** The tops of walls and furniture cover less of a room than this. */
const COVERED = 0.6;

/** The first corners of the triangles that lie overhead, and how much ground those cover that can be seen from above. */
function overheadIn(surface: MeshSurface, height: number): { corners: Set<number>; area: number } {
  const { positions, indices, finish } = surface;
  const corners = new Set<number>();
  let area = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    if ([0, 1, 2].some((n) => positions[3 * indices[corner + n] + 1] < height)) continue;
    const normal = faceNormalOf(surface, corner);
    const up = finish.isTwoSided ? Math.abs(normal[1]) : normal[1];
    if (up < hypot(...normal) / 2) continue;
    corners.add(corner);
    area += up / 2;
  }
  return { corners, area };
}

/** Lifts the roof off each room that has one. `rooms` gives, for each piece, the outermost that it lies in. */
export function withoutRoofs(plan: Plan, level: Level, surfaces: MeshSurface[], rooms: number[]): MeshSurface[] {
  const doors = doorsInUse(level);
  const inRooms = groupedByPiece(level, surfaces, ({ piece }) => rooms[piece ?? -1]).flatMap((own, room) => {
    if (!own.length || !doors[room].length) return own;
    const sill = Math.max(...doors[room].map(({ at }) => at[2]));
    const overhead = own.map((surface) => overheadIn(surface, sill * level.unit + HEADROOM));
    const { min, max } = boundsOf(plan.bundle, level, room);
    // Turned at a slant, a room fills only half of its bounds.
    const share = level.pieces[room].turn % 90 ? COVERED / 2 : COVERED;
    const ground = (max[0] - min[0]) * (max[1] - min[1]) * level.unit * level.unit;
    if (sum(overhead.map(({ area }) => area)) < share * ground) return own;
    return own.map((surface, i) => ({
      ...surface,
      indices: surface.indices.filter((_, at) => !overhead[i].corners.has(at - (at % 3))),
    }));
  });
  return [...inRooms, ...surfaces.filter(({ piece }) => piece === undefined)];
}
