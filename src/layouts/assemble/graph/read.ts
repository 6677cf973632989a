import { entryOf } from '../../../core/memo.ts';
import type { Layout, Link } from '../../../model/level.ts';
import type { Board } from '../board.ts';
import { layoutOf } from '../output.ts';
import type { Builder } from './build.ts';
import { across, type Edge, type Network, trace, trafficOf } from './network.ts';

/** A lock and a drop lie at the room that they lead to. A secret lies at each end that is no secret itself. */
function mark({ rules, from, to, secret }: Edge, hops: Link[]): void {
  const [first, last] = [hops[0], hops[hops.length - 1]];
  if (rules.lock !== undefined) last.lock = rules.lock;
  if (rules.oneWay) last.oneWay = true;
  if (!secret) return;
  if (!from.rules.secret || to.rules.secret) first.secret = true;
  if (!to.rules.secret) last.secret = true;
}

/** Every link points from its `from` to its `to`, whichever way it was built. */
export function readLayout(board: Board, { nodes, legAt }: Builder, network: Network): Layout {
  const legOf = (joint: number) => (board.joints[joint].to.site.role === 'cap' ? undefined : legAt[joint]);
  const isReversed = (joint: number) => legOf(joint)?.from !== legOf(joint)?.edge.from;
  const layout = layoutOf(board, isReversed);
  const hopsOf = new Map<Edge, Link[]>();
  layout.links.forEach((link, joint) => {
    const edge = legOf(joint)?.edge;
    if (edge) entryOf(hopsOf, edge, () => [])[isReversed(joint) ? 'unshift' : 'push'](link);
  });
  for (const [edge, hops] of hopsOf) mark(edge, hops);

  const way = trace(trafficOf(network).onwards, network.start!);
  const isWhole = network.rooms.every(({ index, id }) => layout.pieces[nodes[index]?.index]?.area === id);
  if (!isWhole || hopsOf.size < network.edges.length) return layout;
  let room = network.start!;
  layout.path.push(nodes[room.index].index);
  for (const edge of way) {
    const hops = hopsOf.get(edge)!;
    layout.path.push(...(edge.from === room ? hops.map(({ to }) => to) : hops.map(({ from }) => from).reverse()));
    room = across(edge, room);
  }
  return layout;
}
