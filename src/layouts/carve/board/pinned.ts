import type { Node } from '../../assemble/node.ts';
import type { Port } from '../../assemble/template.ts';
import { type CorridorPath, extend, legsOf, sideOfLeg, STEP_X, STEP_Y } from '../corridor/path.ts';
import { SIDE_LETTERS } from '../rules.ts';
import type { CorridorEnd } from '../corridor/dig.ts';
import type { Tunnels } from './tunnels.ts';

/** Whether a pin says that this door joins the piece's group. */
export const isPinnedDoor = ({ pin }: Node, { index }: Port) => Boolean(pin?.rules.doors?.includes(index));

/** The path of the corridor that a pin keeps at a door. */
export function pinnedPath(tunnels: Tunnels, node: Node, port: Port): CorridorPath | undefined {
  const way = node.pin?.rules.corridors?.find((text) => parseInt(text) === port.index);
  const end = way && tunnels.endOf(node, port);
  if (!end) return undefined;
  const path = [end.x + end.doorway.x, end.y + end.doorway.y];
  for (const [, letter, steps] of way.matchAll(/([eswn])(\d{1,6})/g)) {
    const side = SIDE_LETTERS.indexOf(letter);
    extend(path, path.at(-2)! + Number(steps) * STEP_X[side], path.at(-1)! + Number(steps) * STEP_Y[side]);
  }
  return path.length > 2 ? path : undefined;
}

/** How far a piece must move for a path to end at one of its doors. Undefined if the door faces another way. */
export function shiftTo(path: CorridorPath, end: CorridorEnd | undefined): number[] | undefined {
  if (end?.doorway.side !== (sideOfLeg(path, legsOf(path) - 1) ^ 2)) return undefined;
  return [path.at(-2)! - end.x - end.doorway.x, path.at(-1)! - end.y - end.doorway.y];
}
