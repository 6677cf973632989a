// Heuristics. Only a quick search follows them, so no proof rests on them.
import { clash, type Port } from './template.ts';
import type { Node } from './node.ts';
import { isHeld } from './pins/table.ts';
import type { Search } from './search.ts';

/** The relaxation at which each rule is dropped. The most demanding goes first, so tight levels are still found. */
const DROPPED_AT = { clearance: 0.4, roomForCaps: 0.6, clearDoors: 0.9 };

/** How much room a door should have in front of it. */
const clearance = ({ board, relaxation }: Search) =>
  board.kit.overlap ? 0 : board.kit.scale * Math.max(0, DROPPED_AT.clearance - relaxation);

export const looksBlocked = (search: Search, node: Node, port: Port) =>
  search.quick && !isHeld(node) && search.board.isBlocked(node, port, clearance(search));

function hasClearDoors(search: Search, node: Node): boolean {
  const { board } = search;
  const { exit, template } = node;
  if (exit && !node.isJoined(exit) && board.isBlocked(node, exit, 0)) return false;
  const { caps } = search.problem;
  const spare = !caps.pieces.length
    ? clearance(search)
    : search.relaxation > DROPPED_AT.roomForCaps
      ? 0
      : caps.smallest;
  if (search.strict && template.fixed.some((port) => node.isFree(port) && board.isBlocked(node, port, spare)))
    return false;
  let wanted = node.wants;
  // Doors that may be cut anywhere lie close together, and most of them would share one neighbour.
  const skip = template.ports.length > 4 * (wanted + 1) ? 2 : 0;
  for (let i = 0, last: Port | undefined; wanted > 0 && i < template.ports.length; i++) {
    const port = template.ports[i];
    if ((last && clash(last, port)) || !node.isSpare(port) || looksBlocked(search, node, port)) continue;
    last = port;
    wanted--;
    i += skip;
  }
  return wanted <= 0;
}

/** Whether a new piece, and those around it, still have room at the doors that they must join. */
export function leavesDoorsFree(search: Search, node: Node): boolean {
  if (!search.quick || search.relaxation > DROPPED_AT.clearDoors || isHeld(node)) return true;
  const { buckets } = search.board;
  const near: Node[] = [];
  for (let i = buckets.gather(node.extent, clearance(search) + 0.5) - 1; i >= 0; i--) {
    const other = buckets.found[i];
    if (search.strict || other.exit || other.wants > 0) near.push(other);
  }
  for (const other of near) if (!hasClearDoors(search, other)) return search.blame(node.site, 'room');
  return true;
}
