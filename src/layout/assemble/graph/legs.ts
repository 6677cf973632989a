import { memo } from '../../../core/memo.ts';
import { streamOf } from '../../../core/random.ts';
import { backwards } from '../pins/table.ts';
import { arrivalOf, type Way } from '../way.ts';
import { earsOf } from './ears.ts';
import { across, type Edge, type GraphPlan, networkOf, type Vertex } from './network.ts';
import { type GraphSite, sitesOf } from './sites.ts';

/** Two placed rooms, and what is still to be built between them. */
export interface Tether {
  from: Vertex;
  way: Way;
  to: Vertex;
}

/** One link, in the direction in which it is built. */
export interface Leg {
  edge: Edge;
  from: Vertex;
  to: Vertex;
  corridor: GraphSite;
  /** None if `to` is placed already. */
  room: GraphSite | undefined;
  /** On a loop: the room at which it closes, and the way there from the start and from the end of the corridor. */
  aim: { target: Vertex; way: Way; rest: Way } | undefined;
  /** What must stay possible once `to` is placed. */
  tethers: Tether[];
  /** The next leg may join two rooms wall to wall, so that a door that looks blocked may be the very one. */
  isFollowedFlush: boolean;
}

export interface Itinerary {
  root: Vertex;
  legs: Leg[];
}

function plot(plan: GraphPlan, number: number): Itinerary {
  const { kit, rooms, corridors } = sitesOf(plan);
  const { root, ears } = earsOf(networkOf(plan), streamOf('itinerary', number));
  const legs: Leg[] = [];
  const placedBy = new Map<Vertex, number>([[root, -1]]);
  for (const { from: first, edges, closes } of ears) {
    let at = first;
    const start = legs.length;
    for (const edge of edges) {
      const [from, to] = [at, (at = across(edge, at))];
      const room = placedBy.has(to) ? undefined : rooms[to.index];
      if (room) placedBy.set(to, legs.length);
      else if (legs.length) legs.at(-1)!.isFollowedFlush = !edge.pieces[0];
      const pins = edge.pins && (from === edge.from ? edge.pins.steps : backwards(edge.pins, edge.pieces[0]));
      const corridor = pins ? { ...corridors[edge.index], pins } : corridors[edge.index];
      legs.push({ edge, from, to, corridor, room, aim: undefined, tethers: [], isFollowedFlush: false });
    }
    if (!closes) continue;
    let way = arrivalOf(kit);
    for (const leg of legs.slice(start).reverse()) {
      if (leg.room) leg.tethers.push({ from: leg.to, way, to: at });
      const rest = leg.room ? way.behind(leg.room.pool, 1, 1) : way;
      way = rest.behind(leg.corridor.pool, ...leg.edge.pieces);
      leg.aim = { target: at, way, rest };
    }
    if (first !== at)
      legs[Math.max(placedBy.get(first)!, placedBy.get(at)!)].tethers.push({ from: first, way, to: at });
  }
  return { root, legs };
}

/** How many orders of building a plan keeps. Restarts take turns with them. */
export const ITINERARIES = 4;

const plotted = memo((_: GraphPlan): Itinerary[] => []);

export const itineraryOf = (plan: GraphPlan, number: number) => (plotted(plan)[number] ??= plot(plan, number));
