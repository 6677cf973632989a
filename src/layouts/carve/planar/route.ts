import type { CellBox } from '../corridor/boxes.ts';
import { chargeNear, dig, openOver, boxAround, simplePath, straightPath } from '../corridor/dig.ts';
import type { Corridor, CarvedPlan } from './floor.ts';
import { sweptBy, type CorridorPath, touchesItself } from '../corridor/path.ts';
import { BLOCKED } from '../search.ts';

export function lay(
  floor: CarvedPlan,
  corridor: Corridor,
  path: CorridorPath,
  boxes = sweptBy(path, corridor.width),
): void {
  corridor.path = path;
  corridor.boxes = boxes;
  floor.add(corridor);
}

/** Opens the window over a box, and blocks what is taken there. */
function survey(floor: CarvedPlan, reach: CellBox, width: number): void {
  const { window, gaps, found } = floor;
  openOver(window, 0, reach, width);
  for (let i = floor.gather(reach, 0, 0) - 1; i >= 0; i--) {
    const { boxes, x, y } = found[i];
    for (const box of boxes) chargeNear(window, BLOCKED, width, gaps, box, x, y);
  }
}

const isWithin = (fence: CellBox, { left, top, right, bottom }: CellBox) =>
  left > fence.left && top > fence.top && right < fence.right && bottom < fence.bottom;

/** Whether a corridor that is not on the floor could take this path, and have its walls within a fence. */
export function isClear(floor: CarvedPlan, corridor: Corridor, path: CorridorPath, fence?: CellBox): boolean {
  const boxes = sweptBy(path, corridor.width);
  if (fence && !boxes.every((box) => isWithin(fence, box))) return false;
  return !touchesItself(path, boxes) && !floor.obstacle(boxes, 0, 0, corridor);
}

/** Lays a corridor along a path if that is clear. */
export function tryPath(floor: CarvedPlan, corridor: Corridor, path: CorridorPath | undefined): boolean {
  if (!path || !isClear(floor, corridor, path)) return false;
  lay(floor, corridor, path);
  return true;
}

export const tryStraight = (floor: CarvedPlan, corridor: Corridor) =>
  tryPath(floor, corridor, straightPath(corridor.from, corridor.to, floor.problem.shared));

/** Digs a corridor that is not on the floor, within `margin` of its ends, and at a cost of at most `limit`. */
export function reroute(floor: CarvedPlan, corridor: Corridor, margin: number, limit: number): boolean {
  if (tryStraight(floor, corridor)) return true;
  const { from, to, width } = corridor;
  if (tryPath(floor, corridor, simplePath(from, to))) return true;
  survey(floor, boxAround(from, to, margin), width);
  return tryPath(floor, corridor, dig(floor.window, from, to, limit));
}
