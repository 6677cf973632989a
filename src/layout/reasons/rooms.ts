import { entryOf, memo, own } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import type { GraphLink, GraphRules, RouteRules } from '../../model/rules/assemble.ts';
import type { Selection } from '../../model/rules/common.ts';

export type GraphPlan = Plan<GraphRules>;

export type Assembled = Plan<RouteRules | GraphRules>;

export const isAssembled = (plan: Plan): plan is Assembled => plan.layout.kind === 'route' || isGraph(plan);
export const isGraph = (plan: Plan): plan is GraphPlan => plan.layout.kind === 'graph';

/** A graph's rules in the form that arguments about it need. Rooms with like rules share one list of pieces. */
export const roomsOf = memo((plan: GraphPlan) => {
  const { rooms, corridors } = plan.layout;
  const kits = new Map<string, Piece[]>();
  const kitFor = ({ use, except }: Selection) =>
    entryOf(kits, JSON.stringify([use, except]), () => piecesFor(plan, { use, except }));
  const ids = Object.keys(rooms);
  const links = plan.layout.links.filter(({ from, to }) => own(rooms, from) && own(rooms, to) && from !== to);
  const linksOf = new Map(ids.map((id): [string, GraphLink[]] => [id, []]));
  for (const link of links) for (const end of [link.from, link.to]) linksOf.get(end)!.push(link);
  return {
    ids,
    links,
    linksOf,
    kitOf: (room: string) => kitFor(rooms[room]),
    corridorOf(link: GraphLink): { kit: Piece[]; pieces: Range } {
      const rule = link.corridors ?? corridors;
      return rule?.pieces[1] ? { kit: kitFor(rule), pieces: rule.pieces } : { kit: [], pieces: [0, 0] };
    },
  };
});

export const otherEnd = ({ from, to }: GraphLink, room: string) => (from === room ? to : from);
export const endsOf = (links: GraphLink[]) => [...new Set(links.flatMap(({ from, to }) => [from, to]))];
export const idsOf = (pieces: Piece[]) => pieces.map(({ id }) => id);

/** How far a search for the shortest ring through a link looks, so that a huge graph stays cheap. */
const ROOMS_SEARCHED = 400;

/** For each link, the shortest ring through it, as links in order round it; each ring once, shortest first. */
export const ringsOf = memo((plan: GraphPlan): GraphLink[][] => {
  const { links, linksOf } = roomsOf(plan);
  if (links.length < linksOf.size) return [];
  const numbers = new Map(links.map((link, i) => [link, i]));
  const rings = new Map<string, GraphLink[]>();
  for (const link of links) {
    const cameBy = new Map([[link.to, link]]);
    for (const room of cameBy.keys()) {
      if (cameBy.has(link.from) || cameBy.size > ROOMS_SEARCHED) break;
      for (const next of linksOf.get(room)!)
        if (next !== link && !cameBy.has(otherEnd(next, room))) cameBy.set(otherEnd(next, room), next);
    }
    if (!cameBy.has(link.from)) continue;
    const ring = [link];
    for (let room = link.from; room !== link.to; room = otherEnd(ring.at(-1)!, room)) ring.push(cameBy.get(room)!);
    rings.set(
      ring
        .map((each) => numbers.get(each)!)
        .sort((a, b) => a - b)
        .join(),
      ring,
    );
  }
  return [...rings.values()].sort((a, b) => a.length - b.length);
});
