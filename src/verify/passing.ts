// The places where one body can be, and the links that a move between two of them passes.
import { distance, type Vec } from '../core/geometry.ts';
import type { Link } from '../model/level.ts';
import type { GraphMove } from './moves.ts';
import { type End, leadsOn, type Placed } from './scene.ts';

/** From `low` to `high` along one line of a piece. */
interface Stretch {
  home: Placed;
  low: number;
  high: number;
  /** Its middle: of the feet in side view, and of the body in top view. */
  at: Vec;
}

/** It lies in one piece, so that every door lies between two places. */
export interface PlayerPlace extends Stretch {
  among: BodyPlaces;
  /** The locked hatch that it lies on. */
  lid?: Link;
  moves?: PlayerMove[];
}

export type PlayerMove = GraphMove<PlayerPlace>;

export interface BodyPlaces {
  falls: boolean;
  /** The pieces that the body has come through in the air. */
  flown: Set<Placed>;
  movesFrom(place: PlayerPlace): PlayerMove[];
  /** Where a body that is put at a point comes to rest. */
  placeAt(at: Vec): PlayerPlace | undefined;
}

/** From the nearest point of a stretch, which may be as wide as its room. */
const gapTo = ({ low, high, at }: Stretch, { door }: End) =>
  distance(door.at, [Math.min(high, Math.max(low, door.at[0])), at[1], 0]);

/** The doors on the shortest way between two pieces. Of two that lead to one piece, that nearer to both stretches is taken. */
function doorsBetween(from: Stretch, to: Stretch): End[] {
  const direct = from.home.ends.filter((end) => end.to === to.home);
  if (direct.length === 1) return direct;
  const ways = new Map<Placed, End[]>([[from.home, []]]);
  const detour = (end: End) => gapTo(from, end) + gapTo(to, end);
  for (const [{ ends }, way] of ways) {
    if (ways.has(to.home)) break;
    for (const end of ends.toSorted((a, b) => detour(a) - detour(b) || Number(leadsOn(b)) - Number(leadsOn(a))))
      if (!ways.has(end.to)) ways.set(end.to, [...way, end]);
  }
  return ways.get(to.home) ?? [];
}

/** The locked links between two stretches. Undefined if the way goes against a one-way link. */
export function locksBetween(from: Stretch, to: Stretch): Link[] | undefined {
  const locked: Link[] = [];
  if (from.home === to.home) return locked;
  for (const end of doorsBetween(from, to)) {
    if (!leadsOn(end)) return undefined;
    if (end.link.lock !== undefined) locked.push(end.link);
  }
  return locked;
}
