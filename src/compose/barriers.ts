// What stands in the way besides solid cells: the nav grid and the collision shapes both start from these.
import { refuseInput } from '../core/diagnostics.ts';
import { placePoint, type Point, type Polygon, tidyVec } from '../core/geometry.ts';
import { sideFacing } from '../core/sides.ts';
import type { Level, LevelDoor, Link } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import type { CellKind } from '../model/shape.ts';
import { type Collision, composeCollision } from './collision.ts';
import type { CellEdge } from './thin-walls.ts';

export const isDrawnInCells = (plan: Plan, { terrain, pieces }: Level) =>
  !terrain && pieces.every((each) => each.role === 'part' || pieceOf(plan, each).shape.cells);

/** The kinds of cell that are open to look at, and bar the way. */
export const HAZARD_KINDS: CellKind[] = ['hazard', 'water', 'harmful'];

/** The cells of a level, which must be drawn in them. Rock is left out, since its polygons say more. */
export function cellsOf(plan: Plan, level: Level): Collision {
  if (isDrawnInCells(plan, level)) return composeCollision(plan.bundle, level, { rock: false, thinWalls: false });
  const message = `this needs a level drawn in cells, and this one is ${level.terrain ? 'a terrain' : 'made of boxes'}`;
  const help = level.terrain
    ? 'write `r16`, and let the engine build colliders or a navmesh from that'
    : 'write `glb`, which has colliders, or `navmesh`';
  refuseInput('no-cells', message, help);
}

/** The edges in the opening of a door, from its inner side. A cell that it spans only in part is counted. */
export function doorEdgesOf({ at, facing, width }: Link | LevelDoor): CellEdge[] {
  const side = sideFacing(facing);
  if (side < 0) return [];
  const across = Math.floor(at[side & 1] - facing[side & 1] / 2);
  const middle = at[1 - (side & 1)];
  const edges: CellEdge[] = [];
  for (let along = Math.floor(middle - width / 2); along < middle + width / 2; along++)
    edges.push(side & 1 ? [along, across, side] : [across, along, side]);
  return edges;
}

/** The `rock` of all pieces, in the level's space. */
export function rockOf(plan: Plan, level: Level): Polygon[] {
  return level.pieces.flatMap((placement) =>
    (pieceOf(plan, placement).shape.rock ?? []).map((polygon) => {
      const placed = polygon.map((point) => tidyVec(placePoint(placement, point)).slice(0, 2) as Point);
      return placement.mirror ? placed.reverse() : placed;
    }),
  );
}
