// A rough drawing of a graph, in which rooms lie about as far apart as the links between them are long. It tells the
// search which way to build each link, so that wings keep out of each other's way and large loops come round.
import { exp, log } from '../../../core/maths.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import { type Random, streamOf } from '../../../core/random.ts';
import type { Node } from '../node.ts';
import { across, type Edge, type GraphPlan, networkOf, type Vertex } from './network.ts';
import { sitesOf } from './sites.ts';

/** Each room is measured against this many of its nearest, and this many landmarks, so cost stays linear. */
const NEAREST = 100;
const LANDMARKS = 24;

/** Distances are raised to this power. Below 1, far rooms come nearer than their links say, which folds the level up. */
const FOLDS = { compact: 0.5, natural: 0.95, sprawling: 1.3 };

/** The rooms nearest to one, nearest first. Their distances go in `distances`, by index, which must be all NaN. */
function nearestTo(first: Vertex, lengths: number[], most: number, distances: Float64Array): Vertex[] {
  const near = [first];
  distances[first.index] = 0;
  for (let next = 0; next < near.length && near.length <= most; next++) {
    const room = near[next];
    for (const edge of room.edges) {
      const other = across(edge, room);
      if (distances[other.index] >= 0) continue;
      distances[other.index] = distances[room.index] + lengths[edge.index];
      near.push(other);
    }
  }
  return near;
}

/** Two rooms and their distance, over and over, in no order. */
const pairsOf = memo((plan: GraphPlan): Float64Array => {
  const { rooms, edges } = networkOf(plan);
  const { corridors, kit } = sitesOf(plan);
  const lengths = edges.map(
    ({ index, pieces }) => 1 + (((pieces[0] + pieces[1]) / 2) * corridors[index].pool.stride) / kit.scale,
  );
  const [fold, every] = [FOLDS[plan.layout.spread ?? 'natural'], Math.ceil(rooms.length / LANDMARKS)];
  const folded = new Map<number, number>();
  const [pairs, distances] = [[] as number[], new Float64Array(rooms.length).fill(NaN)];
  for (const room of rooms) {
    const isLandmark = rooms.length > NEAREST && room.index % every === 0;
    for (const { index } of nearestTo(room, lengths, isLandmark ? Infinity : NEAREST, distances)) {
      const distance = distances[index];
      distances[index] = NaN;
      if (isLandmark ? index === room.index : index >= room.index) continue;
      pairs.push(
        room.index,
        index,
        entryOf(folded, distance, () => exp(fold * log(distance))),
      );
    }
  }
  const order = streamOf('sketch').shuffle(new Int32Array(pairs.length / 3).map((_, pair) => pair));
  return new Float64Array(pairs.length).map((_, at) => pairs[3 * order[(at / 3) | 0] + (at % 3)]);
});

/** From -1 to 1: how well the way from the middle of a room to a point agrees with the sketch of a link from it. */
export function bearing(
  points: Float64Array,
  from: Vertex,
  to: Vertex,
  { extent }: Node,
  x: number,
  y: number,
): number {
  const dx = x - (extent.left + extent.right) / 2;
  const dy = y - (extent.top + extent.bottom) / 2;
  const alongX = points[2 * to.index] - points[2 * from.index];
  const alongY = points[2 * to.index + 1] - points[2 * from.index + 1];
  return (dx * alongX + dy * alongY) / Math.sqrt((dx * dx + dy * dy) * (alongX * alongX + alongY * alongY) + 1e-9);
}

/** Turns the drawing so that its links run as nearly as they can where `leads` says. */
function orient(points: Float64Array, edges: Edge[]): void {
  let [cos, sin] = [0, 0];
  for (const { from, to, leads } of edges) {
    if (!leads) continue;
    const [dx, dy] = [0, 1].map((axis) => points[2 * to.index + axis] - points[2 * from.index + axis]);
    cos += dx * leads[0] + dy * leads[1];
    sin += dx * leads[1] - dy * leads[0];
  }
  // Only bearings are read from it, so its scale may change.
  for (let i = 0; (cos || sin) && i < points.length; i += 2)
    points.set([points[i] * cos - points[i + 1] * sin, points[i] * sin + points[i + 1] * cos], i);
}

/** x and y of each room. Each round moves every pair towards its distance, by less than the round before. */
export function sketchOf(plan: GraphPlan, random: Random): { points: Float64Array; steps: number } {
  const pairs = pairsOf(plan);
  const points = new Float64Array(2 * networkOf(plan).rooms.length);
  for (let i = 0; i < points.length; i++) points[i] = random.float();
  let longest = 1;
  for (let i = 2; i < pairs.length; i += 3) longest = Math.max(longest, pairs[i]);
  let rounds = 0;
  // The pace starts where every pair moves all the way, and ends where a link moves a tenth of it.
  for (let pace = longest * longest; pace > 0.1; pace *= 0.6, rounds++) {
    for (let done = 0, at = 3 * random.below(pairs.length / 3); done < pairs.length; done += 3, at += 3) {
      if (at === pairs.length) at = 0;
      const a = pairs[at] << 1;
      const b = pairs[at + 1] << 1;
      const wanted = pairs[at + 2];
      const dx = points[a] - points[b];
      const dy = points[a + 1] - points[b + 1];
      const share = pace < wanted * wanted ? pace / (wanted * wanted) : 1;
      const pull = share * (1 - wanted / Math.sqrt(dx * dx + dy * dy + 1e-9)) * 0.5;
      points[a] -= dx * pull;
      points[a + 1] -= dy * pull;
      points[b] += dx * pull;
      points[b + 1] += dy * pull;
    }
  }
  orient(points, networkOf(plan).edges);
  return { points, steps: Math.ceil((rounds * pairs.length) / 150) };
}
