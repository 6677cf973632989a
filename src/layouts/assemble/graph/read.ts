import type { Layout, Link } from '../../../model/level.ts';
import type { Board } from '../board.ts';
import { hopsAt, layoutOf } from '../output.ts';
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

/** Marks the links of each edge, which run from its `from` to its `to`. Given the start's piece, it adds the path too. */
export function markLinks(
  layout: Layout,
  network: Network,
  hopsOf: Map<Edge, Link[]>,
  start: number | undefined,
): void {
  for (const [edge, hops] of hopsOf) mark(edge, hops);
  if (start === undefined) return;
  let room = network.start!;
  layout.path.push(start);
  for (const edge of trace(trafficOf(network).onwards, room)) {
    const hops = hopsOf.get(edge)!;
    layout.path.push(...(edge.from === room ? hops.map(({ to }) => to) : hops.map(({ from }) => from).reverse()));
    room = across(edge, room);
  }
}

/** Every link points from its `from` to its `to`, whichever way it was built. */
export function readLayout(board: Board, { nodes, legAt }: Builder, network: Network): Layout {
  const legOf = (joint: number) => (board.joints[joint].to.site.role === 'cap' ? undefined : legAt[joint]);
  const isReversed = (joint: number) => legOf(joint)?.from !== legOf(joint)?.edge.from;
  const layout = layoutOf(board, isReversed);
  const onward = board.carver?.insert(layout, isReversed, (joint) => ({
    site: legOf(joint)!.corridor,
    isOneWay: legOf(joint)!.edge.rules.oneWay,
  }));
  const hopsOf = new Map<Edge, Link[]>();
  for (let joint = 0; joint < board.joints.length; joint++) {
    const edge = legOf(joint)?.edge;
    if (!edge) continue;
    const hops = hopsAt(layout, joint, onward);
    const before = hopsOf.get(edge);
    hopsOf.set(edge, !before ? hops : isReversed(joint) ? [...hops, ...before] : [...before, ...hops]);
  }
  const isWhole = network.rooms.every(({ index, id }) => layout.pieces[nodes[index]?.index]?.area === id);
  const isJoined = isWhole && hopsOf.size === network.edges.length;
  markLinks(layout, network, hopsOf, isJoined ? nodes[network.start!.index].index : undefined);
  return layout;
}
