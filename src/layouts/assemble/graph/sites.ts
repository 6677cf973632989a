import { entryOf, memo } from '../../../core/memo.ts';
import { typesJoin, UNTYPED } from '../../../model/door-types.ts';
import type { Piece } from '../../../model/piece.ts';
import { memoByStem, stemOf } from '../../../model/plan.ts';
import type { Selection } from '../../../schema/values.ts';
import { patternNeeds } from '../../flows/rules.ts';
import type { Demand } from '../../shared/demands.ts';
import { choiceOf } from '../../shared/supply.ts';
import { capDemand } from '../check.ts';
import { gatingIn } from '../gating.ts';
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

/** Equal selections give one list. */
const chooserOf = memoByStem((plan: GraphPlan) => {
  const known = new Map<string, Piece[]>();
  return memo(({ use, except }: Selection) =>
    entryOf(known, JSON.stringify([use, except]), () => choiceOf(plan, { use, except })),
  );
});

/** The pieces that each room and each link may take. All graphs that grow from one plan count the same ones as `used`. */
export const choicesOf = memo((plan: GraphPlan): { forRooms: Piece[][]; forEdges: Piece[][]; used: Piece[] } => {
  const [{ rooms, edges }, choose] = [networkOf(plan), chooserOf(plan)];
  const forRooms = rooms.map(({ rules }) => choose(rules));
  const forEdges = edges.map(({ corridors, pieces, carve }) =>
    pieces[1] || carve?.laidFrom ? choose(corridors!) : [],
  );
  if (stemOf(plan) !== plan) return { forRooms, forEdges, used: choicesOf(stemOf(plan)).used };
  const later = patternNeeds(plan.layout).map(([selection]) => choose(selection));
  return { forRooms, forEdges, used: [...new Set([...new Set([...forRooms, ...forEdges, ...later])].flat())] };
});

export const linkName = ({ from, to }: Edge) => `the link from \`${from.id}\` to \`${to.id}\``;

const holds = ({ player }: GraphPlan, template: Template, links: number) =>
  (links !== 1 || template.ports.some((port) => !port.endsInWall)) &&
  mayHold(template, links, (a, b) => Boolean(player) || template.crossings.reaches(a.index, b.index));

/** Unless it may turn to wall, every fixed door is joined or capped. One that the player cannot use would show only late. */
export function strandsDoor(plan: GraphPlan, template: Template): boolean {
  if (plan.layout.unused === 'wall' || !template.fixed.length || template.crossings.free) return false;
  const [{ ports, crossings }, { start, goal }] = [template, networkOf(stemOf(plan))];
  // Each door is reached from the way in, or leads to the way on. Only a room that is both start and goal has neither.
  const serves = (way: Port, { index }: Port) =>
    !crossings.isBarred?.(index) &&
    (start === goal || way.index === index || crossings.reaches(way.index, index) || crossings.safe(index, way.index));
  return !ports.some((way) => [...loneDoorsOf(template)].every((port) => serves(way, port)));
}

const tablesOf = memoByStem((plan: GraphPlan) => {
  const kit = kitOf(plan, choicesOf(plan).used);
  return { kit, caps: capsOf(plan, kit), pools: memo((_: Piece[]) => new Map<string, Pool>()) };
});

/** Whether some piece that a room takes can use so many doors at once. */
export const hasDoorsFor = (plan: GraphPlan, room: Selection, links: number) =>
  tablesOf(plan)
    .kit.poolOf(chooserOf(plan)(room))
    .templates.some((template) => holds(plan, template, links));

export const sitesOf = memo((plan: GraphPlan) => {
  const network = networkOf(plan);
  const { forRooms, forEdges } = choicesOf(plan);
  const { kit, caps, pools } = tablesOf(plan);
  const poolFor = (pieces: Piece[], links: Edge[]) => {
    const suits = (template: Template) =>
      holds(plan, template, links.length) &&
      !strandsDoor(plan, template) &&
      (plan.layout.unused !== 'forbid' || loneDoorsOf(template).size <= links.length) &&
      links.every((edge) => template.ports.some((port) => suitsLink(plan, edge, port)));
    return entryOf(pools(pieces), links.map(({ rules }) => rules.door).join('\n') + links.length, () =>
      kit.poolOf(pieces, suits),
    );
  };
  const rooms = network.rooms.map(({ index, id, rules, edges, pin }): GraphSite => {
    const culprit = { name: `the room \`${id}\``, rules };
    return {
      role: 'room',
      area: id,
      rules,
      culprit,
      gating: gatingIn(plan),
      pins: pin && [pin],
      pool: poolFor(forRooms[index], edges),
    };
  });
  const corridors = network.edges.map((edge): GraphSite => {
    const culprit = { name: linkName(edge), rules: edge.rules.$at ? edge.rules : plan.layout };
    // Nothing else in a level tells apart the corridors of two links between the same rooms.
    const hasTwin = edge.from.edges.some((other) => other !== edge && across(other, edge.from) === edge.to);
    const chain = hasTwin ? plan.layout.links.indexOf(edge.rules) : undefined;
    return {
      role: 'corridor',
      chain,
      culprit,
      gating: gatingIn(plan),
      pool: poolFor(forEdges[edge.index], [edge, edge]),
    };
  });
  const demands: Demand<Pool>[] = [
    ...rooms.map(({ pool, culprit }) => ({ pool, least: 1, most: 1, culprit })),
    ...network.edges
      .filter(({ pieces }) => pieces[1])
      .map(({ index, pieces: [least, most] }) => ({
        pool: corridors[index].pool,
        least,
        most,
        culprit: corridors[index].culprit,
      })),
    ...capDemand(plan, caps),
  ];
  return { kit, rooms, corridors, caps, demands };
});
