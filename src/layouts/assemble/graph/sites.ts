import { entryOf, memo } from '../../../core/memo.ts';
import { typesJoin, UNTYPED } from '../../../model/door-types.ts';
import type { Piece } from '../../../model/piece.ts';
import type { Selection } from '../../../schema/values.ts';
import type { Demand } from '../../shared/demands.ts';
import { choiceOf } from '../../shared/supply.ts';
import { capDemand } from '../check.ts';
import { capsOf, kitOf } from '../kit.ts';
import { loneDoorsOf, mayHold, type Template, type Port } from '../template.ts';
import type { Purpose } from '../node.ts';
import type { Pool } from '../pool.ts';
import { across, type Edge, type GraphPlan, networkOf } from './network.ts';

/** A room, or the corridor of a link. */
export interface GraphSite extends Purpose {
  pool: Pool;
}

export const isOfType = ({ door }: Port, type: string) => (door.type ?? UNTYPED) === type;

/** Whether a door can be one of the two at a join of this link. */
export const suitsLink = (plan: GraphPlan, { rules: { door: type } }: Edge, port: Port) =>
  type === undefined || isOfType(port, type) || typesJoin(plan, port.door.type, type);

/** The pieces that each room and each link may take. */
export const choicesOf = memo((plan: GraphPlan) => {
  const { rooms, edges } = networkOf(plan);
  const known = new Map<string, Piece[]>();
  const choose = ({ use, except }: Selection) =>
    entryOf(known, JSON.stringify([use, except]), () => choiceOf(plan, { use, except }));
  const forRooms = rooms.map(({ rules }) => choose(rules));
  const forEdges = edges.map(({ corridors, pieces, carve }) =>
    pieces[1] || carve?.laidFrom ? choose(corridors!) : [],
  );
  return { forRooms, forEdges, used: [...new Set([...known.values()].flat())] };
});

export const linkName = ({ from, to }: Edge) => `the link from \`${from.id}\` to \`${to.id}\``;

export const sitesOf = memo((plan: GraphPlan) => {
  const network = networkOf(plan);
  const { forRooms, forEdges, used } = choicesOf(plan);
  const kit = kitOf(plan, used);
  const pools = memo((_: Piece[]) => new Map<string, Pool>());
  const poolFor = (pieces: Piece[], links: Edge[]) => {
    const suits = (template: Template) =>
      mayHold(template, links.length, (a, b) => Boolean(plan.player) || template.crossings.reaches(a.index, b.index)) &&
      (plan.layout.unused !== 'forbid' || loneDoorsOf(template).size <= links.length) &&
      links.every((edge) => template.ports.some((port) => suitsLink(plan, edge, port)));
    return entryOf(pools(pieces), JSON.stringify(links.map(({ rules }) => rules.door)), () =>
      kit.poolOf(pieces, suits),
    );
  };
  const rooms = network.rooms.map(({ index, id, rules, edges, pin }): GraphSite => {
    const culprit = { name: `the room \`${id}\``, rules };
    return { role: 'room', area: id, rules, culprit, pins: pin && [pin], pool: poolFor(forRooms[index], edges) };
  });
  const corridors = network.edges.map((edge): GraphSite => {
    const culprit = { name: linkName(edge), rules: edge.rules.$at ? edge.rules : plan.layout };
    // Nothing else in a level tells apart the corridors of two links between the same rooms.
    const hasTwin = edge.from.edges.some((other) => other !== edge && across(other, edge.from) === edge.to);
    const chain = hasTwin ? plan.layout.links.indexOf(edge.rules) : undefined;
    return { role: 'corridor', chain, culprit, pool: poolFor(forEdges[edge.index], [edge, edge]) };
  });
  const caps = capsOf(plan, kit);
  const demands: Demand<Pool>[] = [
    ...rooms.map(({ pool, culprit }) => ({ pool, least: 1, most: 1, culprit })),
    ...network.edges
      .map(({ index, pieces: [least, most] }) => ({ ...corridors[index], least, most }))
      .filter(({ most }) => most),
    ...capDemand(plan, caps),
  ];
  return { kit, rooms, corridors, caps, demands };
});
