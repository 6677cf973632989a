// Rules of thumb. Only a quick search follows them, so no proof rests on them.
import { hypot } from '../../core/maths.ts';
import type { Port } from './mould.ts';
import type { Node } from './node.ts';
import type { Search } from './search.ts';

/** A level of more pieces than this would wall itself in without a drift away from its start. */
const LONG = 30;

/** How much room a door should have in front of it. */
const elbowRoom = ({ board, ease }: Search) => (ease > 0.4 || board.kit.overlap ? 0 : board.kit.scale * (0.4 - ease));

export const looksBlocked = (search: Search, node: Node, port: Port) =>
  search.quick && search.board.isBlocked(node, port, elbowRoom(search));

/** Whether to pass over a door, this time, because it leads against the shape that the level should take. */
export function leadsAstray(search: Search, node: Node, port: Port): boolean {
  const { board, problem, random } = search;
  const { spread, bounds } = problem.plan.layout;
  if (!search.quick || !node.index || (!spread && (bounds || problem.size < LONG))) return false;
  const start = board.nodes[0].extent;
  const x = node.xOf(port) - (start.left + start.right) / 2;
  const y = node.yOf(port) - (start.top + start.bottom) / 2;
  const distance = hypot(x, y);
  const outward = node.faces(port, x, y) / distance;
  if (spread === 'sprawling') return outward < 0.3 && random.chance(0.95 - search.ease / 2);
  if (spread !== 'compact') return outward < -0.2 && random.chance(0.8);
  // Growth circles just outside what is built, where it stays close and cannot be shut in.
  const rim = board.kit.scale * Math.sqrt(board.count) * (0.55 + search.ease);
  if (distance > rim) return outward > 0.2 && random.chance(0.95);
  return board.count > LONG && outward < -0.2 && random.chance(0.8);
}

function canBreathe(search: Search, node: Node): boolean {
  const { board } = search;
  const { exit, mould } = node;
  if (exit && !node.isJoined(exit) && board.isBlocked(node, exit, 0)) return false;
  if (search.strict && mould.fixed.some((port) => node.isFree(port) && board.isBlocked(node, port, 0))) return false;
  let wanted = node.wants;
  // Doors that may be cut anywhere lie close together, and most of them would share one neighbour.
  const skip = mould.ports.length > 4 * (wanted + 2) ? 2 : 0;
  for (let i = 0; wanted > 0 && i < mould.ports.length; i++) {
    if (!node.isFree(mould.ports[i]) || looksBlocked(search, node, mould.ports[i])) continue;
    wanted--;
    i += skip;
  }
  return wanted <= 0;
}

/** Whether a new piece, and those around it, still have room at the doors that they must join. */
export function leavesRoom(search: Search, node: Node): boolean {
  if (!search.quick || search.ease > 0.9) return true;
  const { buckets } = search.board;
  const near: Node[] = [];
  for (let i = buckets.gather(node.extent, elbowRoom(search) + 0.5) - 1; i >= 0; i--) near.push(buckets.found[i]);
  return near.every((other) => canBreathe(search, other)) || search.blame(node.site, 'room');
}
