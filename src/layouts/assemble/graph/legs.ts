import { memo } from '../../../core/memo.ts';
import { type Range, streamOf } from '../../../core/random.ts';
import { gatingIn } from '../gating.ts';
import { reversedPins } from '../pins/table.ts';
import { emptyTailOf, type Tail } from '../tail.ts';
import { type Ear, earsOf } from './ears.ts';
import { across, type Edge, type GraphPlan, type Network, networkOf, type Vertex } from './network.ts';
import { type GraphSite, sitesOf } from './sites.ts';

/** Two placed rooms, and what is still to be built between them. */
export interface Tether {
  from: Vertex;
  tail: Tail;
  to: Vertex;
}

/** One link, in the direction in which it is built. */
export interface Leg {
  edge: Edge;
  from: Vertex;
  to: Vertex;
  corridor: GraphSite;
  /** How many pieces the corridor may have. */
  pieces: Range;
  /** None if `to` is placed already. */
  room: GraphSite | undefined;
  /** On a loop: the room at which it closes, and the way there from the start and from the end of the corridor. */
  aim: { target: Vertex; tail: Tail; rest: Tail } | undefined;
  /** What must stay possible once `to` is placed. */
  tethers: Tether[];
  /** The next leg may join two rooms wall to wall, so that a door that looks blocked may be the very one. */
  isFollowedFlush: boolean;
  /** What `shortestFirst` gives, once that has been asked. */
  sized: Leg[] | undefined;
}

export interface BuildOrder {
  root: Vertex;
  legs: Leg[];
}

/** So many sizes of a corridor are tried one by one. Longer ones are too many for that, and are tried together. */
const SIZES_APART = 4;

/** The leg at each size of its corridor, the shortest first. */
export function shortestFirst(leg: Leg): Leg[] {
  if (leg.sized) return leg.sized;
  const { pieces: range, aim } = leg;
  const sized: Leg[] = [];
  for (let more = 0; more <= Math.min(range[1] - range[0], SIZES_APART); more++) {
    const pieces: Range = [range[0] + more, more < SIZES_APART ? range[0] + more : range[1]];
    // A leg that closes a loop is steered by its exact size. The others share the table of the whole range.
    sized.push({
      ...leg,
      pieces,
      aim: aim && !leg.room ? { ...aim, tail: aim.rest.behind(leg.corridor.pool, ...pieces) } : aim,
    });
  }
  return (leg.sized = sized);
}

/** Pins count from a link's `from`. So a pinned corridor that is built from its other end takes each size in turn. */
export const sizesOf = memo((leg: Leg): Leg[] => {
  const { pins, pieces, from } = leg.edge;
  if (!pins || leg.from === from) return [leg];
  return Array.from({ length: pieces[1] - pieces[0] + 1 }, (_, more) => {
    const count = pieces[0] + more;
    return { ...leg, pieces: [count, count], corridor: { ...leg.corridor, pins: reversedPins(pins, count) } };
  });
});

/** A loop closes most easily at a carved link. So it is built from both ends, towards its last such link. */
function splitAtCarved(ear: Ear): Ear[] {
  const { from, edges, closes } = ear;
  const carved = closes ? edges.findLastIndex(({ carve }) => carve) : -1;
  if (carved < 0 || carved === edges.length - 1) return [ear];
  const end = edges.reduce((room, edge) => across(edge, room), from);
  return [
    { from, edges: edges.slice(0, carved), closes: false },
    { from: end, edges: edges.slice(carved).reverse(), closes },
  ];
}

/** An order in which to build a graph, or a part of it. `number` breaks ties. */
function orderOf(plan: GraphPlan, part: Network, number: number): BuildOrder {
  const { kit, rooms, corridors } = sitesOf(plan);
  const whole = networkOf(plan);
  const planned = earsOf(part, streamOf('itinerary', number));
  const root = whole.rooms[planned.root.index];
  const legs: Leg[] = [];
  const placedBy = new Map<Vertex, number>([[root, -1]]);
  for (const { from: origin, edges, closes } of planned.ears.flatMap(splitAtCarved)) {
    const first = whole.rooms[origin.index];
    let at = first;
    const start = legs.length;
    for (const edge of edges.map(({ index }) => whole.edges[index])) {
      const [from, to] = [at, (at = across(edge, at))];
      const room = placedBy.has(to) ? undefined : rooms[to.index];
      if (room) placedBy.set(to, legs.length);
      else if (legs.length) legs.at(-1)!.isFollowedFlush = !edge.pieces[0];
      const corridor = edge.pins ? { ...corridors[edge.index], pins: edge.pins.steps } : corridors[edge.index];
      legs.push({
        edge,
        from,
        to,
        corridor,
        pieces: gatingIn(plan)?.piecesOn!(edge) ?? edge.pieces,
        room,
        aim: undefined,
        tethers: [],
        isFollowedFlush: false,
        sized: undefined,
      });
    }
    if (!closes) continue;
    let tail = emptyTailOf(kit);
    for (const leg of legs.slice(start).reverse()) {
      if (leg.room) leg.tethers.push({ from: leg.to, tail, to: at });
      if (leg.edge.carve) tail = tail.loosened(leg.edge.carve, kit.scale);
      const rest = leg.room ? tail.behind(leg.room.pool, 1, 1) : tail;
      tail = rest.behind(leg.corridor.pool, ...leg.pieces);
      leg.aim = { target: at, tail, rest };
    }
    if (first !== at)
      legs[Math.max(placedBy.get(first)!, placedBy.get(at)!)].tethers.push({ from: first, tail, to: at });
  }
  return { root, legs };
}

/** How many orders of building a plan keeps. Restarts take turns with them. */
export const BUILD_ORDERS = 4;

const ordersOf = memo((_: Network): BuildOrder[] => []);

export const buildOrderOf = (plan: GraphPlan, part: Network, number: number) =>
  (ordersOf(part)[number] ??= orderOf(plan, part, number));
