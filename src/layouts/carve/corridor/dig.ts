// The way of one corridor between two doors, on the cell grid.
import { SIDE_INDEXES } from '../../../core/sides.ts';
import { type CellBox, DUG, type Gaps } from './boxes.ts';
import type { CarvedDoorway } from './outline.ts';
import { extend, type CorridorPath, STEP_X, STEP_Y } from './path.ts';
import type { Moves, Window } from '../search.ts';

/** A bend costs as much as this many cells, so that a corridor goes a little further to stay straight. */
export const BEND = 2;

/** A doorway of a piece whose corner lies at (x, y). */
export interface CorridorEnd {
  doorway: CarvedDoorway;
  x: number;
  y: number;
}

/** The fewest bends by which one can go so far, from one heading to another, where nothing is in the way. */
export function fewestBends(dx: number, dy: number, heading: number, lastHeading: number): number {
  const ahead = dx * STEP_X[heading] + dy * STEP_Y[heading];
  if (heading === lastHeading) return ahead === Math.abs(dx) + Math.abs(dy) ? 0 : ahead > 0 ? 2 : 4;
  if (heading === (lastHeading ^ 2)) return 2;
  return ahead >= 0 && dx * STEP_X[lastHeading] + dy * STEP_Y[lastHeading] > 0 ? 1 : 3;
}

const STEPS: Moves = {
  all: SIDE_INDEXES.flatMap((from) =>
    [(from + 1) & 3, (from + 3) & 3, from].map((to) => {
      const step = [STEP_X[to], STEP_Y[to], 0];
      return { from, to, step, cells: [step], cost: from === to ? 1 : 1 + BEND };
    }),
  ),
  estimate: (dx, dy, _, heading, last) => Math.abs(dx) + Math.abs(dy) + BEND * fewestBends(dx, dy, heading, last),
};

const xAt = ({ doorway, x }: CorridorEnd, steps: number) => x + doorway.x + steps * STEP_X[doorway.side];
const yAt = ({ doorway, y }: CorridorEnd, steps: number) => y + doorway.y + steps * STEP_Y[doorway.side];

/** The cells between two doors that face each other squarely. -Infinity for any others. */
function gapBetween(from: CorridorEnd, to: CorridorEnd): number {
  const { side, width } = from.doorway;
  const dx = xAt(to, 0) - xAt(from, 0);
  const dy = yAt(to, 0) - yAt(from, 0);
  const ahead = dx * STEP_X[side] + dy * STEP_Y[side];
  return side === (to.doorway.side ^ 2) && ahead === Math.abs(dx) + Math.abs(dy) ? ahead - width : -Infinity;
}

/** The path between two doors that face each other squarely, with `shared` cells of wall between rooms whose doors meet. */
export function straightPath(from: CorridorEnd, to: CorridorEnd, shared: number): CorridorPath | undefined {
  const gap = gapBetween(from, to);
  if (gap <= 0 && gap !== -shared) return undefined;
  return [xAt(from, 0), yAt(from, 0), xAt(to, 0), yAt(to, 0)].slice(0, gap < 0 ? 2 : 4);
}

/** A path with one bend, or with one sidestep half way, if the doors lie so. It is the cheapest there can be. */
export function simplePath(from: CorridorEnd, to: CorridorEnd): CorridorPath | undefined {
  const { side, lead } = from.doorway;
  const [dx, dy] = [xAt(to, 0) - xAt(from, 0), yAt(to, 0) - yAt(from, 0)];
  const ahead = dx * STEP_X[side] + dy * STEP_Y[side];
  const farAhead = -dx * STEP_X[to.doorway.side] - dy * STEP_Y[to.doorway.side];
  const path = [xAt(from, 0), yAt(from, 0)];
  if ((side ^ to.doorway.side) & 1) {
    if (ahead < lead || farAhead < to.doorway.lead) return undefined;
    path.push(xAt(from, ahead), yAt(from, ahead));
  } else {
    const spare = ahead - lead - to.doorway.lead;
    if (side === to.doorway.side || spare < 0) return undefined;
    const first = lead + (spare >> 1);
    path.push(xAt(from, first), yAt(from, first));
    extend(path, xAt(to, ahead - first), yAt(to, ahead - first));
  }
  extend(path, xAt(to, 0), yAt(to, 0));
  return path;
}

/** The floor that a corridor may take if it strays at most `margin` from the box round its two ends. */
export function boxAround(from: CorridorEnd, to: CorridorEnd, margin: number): CellBox {
  const [ax, ay] = [xAt(from, from.doorway.lead), yAt(from, from.doorway.lead)];
  const [bx, by] = [xAt(to, to.doorway.lead), yAt(to, to.doorway.lead)];
  const far = margin + from.doorway.width;
  const [left, top] = [Math.min(ax, bx) - margin, Math.min(ay, by) - margin];
  return { kind: DUG, left, top, right: Math.max(ax, bx) + far, bottom: Math.max(ay, by) + far };
}

/** The window's cells are places for the top left of the square that sweeps the corridor. */
export const openOver = (window: Window, toll: number, { left, top, right, bottom }: CellBox, width: number) =>
  window.open(toll, left, top, right - width + 1, bottom - width + 1);

/** Lets the square go anywhere within a box, at this toll. */
export const allow = (window: Window, toll: number, { left, top, right, bottom }: CellBox, width: number) =>
  window.charge(toll, true, left, top, right - width + 1, bottom - width + 1);

/** Charges a toll wherever the square would be too close to a box that is moved by (x, y). */
export function chargeNear(
  window: Window,
  toll: number,
  width: number,
  gaps: Gaps,
  box: CellBox,
  x: number,
  y: number,
) {
  const before = gaps[DUG][box.kind] + width - 1;
  const after = gaps[box.kind][DUG];
  window.charge(
    toll,
    false,
    box.left + x - before,
    box.top + y - before,
    box.right + x + after,
    box.bottom + y + after,
  );
}

/** The cheapest path through a window, if its length, bends and tolls come to no more than `limit`. */
export function dig(window: Window, from: CorridorEnd, to: CorridorEnd, limit: number): CorridorPath | undefined {
  const { side, lead, width } = from.doorway;
  // It ends a step past the last place to turn, so that it ends with the heading of the door.
  const rest = to.doorway.lead - 1;
  const start = { x: xAt(from, lead), y: yAt(from, lead), z: 0, heading: side };
  const goal = { x: xAt(to, rest), y: yAt(to, rest), z: 0, heading: to.doorway.side ^ 2 };
  window.charge(0, true, goal.x, goal.y, goal.x + 1, goal.y + 1);
  const moves = window.search(STEPS, start, goal, limit + width - lead - rest);
  if (!moves) return undefined;
  let { x, y } = start;
  const path = [xAt(from, 0), yAt(from, 0), x, y];
  for (const { step } of moves) extend(path, (x += step[0]), (y += step[1]));
  extend(path, xAt(to, 0), yAt(to, 0));
  return path;
}
