// Rules of thumb. Only a quick search follows them, so no proof rests on them.
import { clamp, hypot } from '../../core/maths.ts';
import { clash, type Port } from './mould.ts';
import type { Node } from './node.ts';
import { isHeld } from './pins/table.ts';
import type { Search } from './search.ts';

/** A level of more pieces than this would wall itself in without a drift away from its start. */
const LONG = 30;
/** The share of its square that a compact level aims to cover. */
const FILL = 0.45;

/** How much room a door should have in front of it. */
const elbowRoom = ({ board, ease }: Search) => (ease > 0.4 || board.kit.overlap ? 0 : board.kit.scale * (0.4 - ease));

export const looksBlocked = (search: Search, node: Node, port: Port) =>
  search.quick && !isHeld(node) && search.board.isBlocked(node, port, elbowRoom(search));

/** Whether to pass over a door, this time, because it leads against the shape that the level should take. */
export function leadsAstray(search: Search, node: Node, port: Port): boolean {
  const { board, problem, random } = search;
  const { spread, bounds } = problem.plan.layout;
  if (!search.quick || !node.index || isHeld(node) || (!spread && problem.size < LONG)) return false;
  const start = board.nodes[0].extent;
  const x = node.xOf(port) - (start.left + start.right) / 2;
  const y = node.yOf(port) - (start.top + start.bottom) / 2;
  if (spread === 'compact' || (bounds && !spread && search.starts % 2 === 0))
    return leavesSpiral(search, node, port, x, y) && random.chance(0.95);
  const outward = node.faces(port, x, y) / hypot(x, y);
  if (spread) return outward < 0.3 && random.chance(0.95 - search.ease / 2);
  return !bounds && outward < -0.2 && random.chance(0.65 + search.ease / 3);
}

/** A chain that circles just outside what is built stays close, and cannot be shut in. Under `bounds` it takes their shape. */
function leavesSpiral({ board, problem }: Search, node: Node, port: Port, x: number, y: number): boolean {
  const [width, height] = problem.plan.layout.bounds ?? [1, 1];
  const stretch = Math.sqrt(width / height) || 1;
  const needed = problem.plan.layout.bounds ? (board.area * problem.size) / (board.count * width * height) : 0;
  const rim = Math.sqrt(board.area / Math.max(FILL, needed * 1.15)) / 2;
  const isAtSide = Math.abs(x / stretch) > Math.abs(y * stretch);
  const [outX, outY] = isAtSide ? [Math.sign(x), 0] : [0, Math.sign(y)];
  const push = clamp((rim - Math.max(Math.abs(x / stretch), Math.abs(y * stretch))) / board.kit.scale, -2, 2);
  const sense = board.nodes[1].extent.left < board.nodes[0].extent.left ? 1 : -1;
  return node.faces(port, outX * push - outY * sense, outY * push + outX * sense) < 0.1 * hypot(push, 1);
}

function canBreathe(search: Search, node: Node): boolean {
  const { board } = search;
  const { exit, mould } = node;
  if (exit && !node.isJoined(exit) && board.isBlocked(node, exit, 0)) return false;
  const spare = search.problem.caps.pieces.length ? 0 : elbowRoom(search);
  if (search.strict && mould.fixed.some((port) => node.isFree(port) && board.isBlocked(node, port, spare)))
    return false;
  let wanted = node.wants;
  // Doors that may be cut anywhere lie close together, and most of them would share one neighbour.
  const skip = mould.ports.length > 4 * (wanted + 1) ? 2 : 0;
  for (let i = 0, last: Port | undefined; wanted > 0 && i < mould.ports.length; i++) {
    const port = mould.ports[i];
    if ((last && clash(last, port)) || !node.isSpare(port) || looksBlocked(search, node, port)) continue;
    last = port;
    wanted--;
    i += skip;
  }
  return wanted <= 0;
}

/** Whether a new piece, and those around it, still have room at the doors that they must join. */
export function leavesRoom(search: Search, node: Node): boolean {
  if (!search.quick || search.ease > 0.9 || isHeld(node)) return true;
  const { buckets } = search.board;
  const near: Node[] = [];
  for (let i = buckets.gather(node.extent, elbowRoom(search) + 0.5) - 1; i >= 0; i--) {
    const other = buckets.found[i];
    if (search.strict || other.exit || other.wants > 0) near.push(other);
  }
  for (const other of near) if (!canBreathe(search, other)) return search.blame(node.site, 'room');
  return true;
}
