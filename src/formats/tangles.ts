import type { Place } from '../core/diagnostics.ts';
import type { Point, Polygon } from '../core/geometry.ts';
import { grouped } from '../core/words.ts';
import { refuse } from './refuse.ts';

/** A scribble of a few thousand points crosses itself millions of times, and joining it would take minutes. */
const MOST_CROSSINGS = 20_000;

interface Edge {
  /** The upper end, and the lower. */
  from: Point;
  to: Point;
  left: number;
  right: number;
}

function edgeOf(a: Point, b: Point): Edge {
  const [from, to] = a[1] <= b[1] ? [a, b] : [b, a];
  return { from, to, left: Math.min(a[0], b[0]), right: Math.max(a[0], b[0]) };
}

const sideOf = ({ from, to }: Edge, point: Point) =>
  (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);

const straddles = (edge: Edge, line: Edge) => sideOf(line, edge.from) * sideOf(line, edge.to) < 0;

/** Refuses outlines of rock that cross too often, before they are joined. */
export function refuseTangles(rings: Polygon[], place: Place): void {
  const edges = rings.flatMap((ring) => ring.map((point, i) => edgeOf(point, ring.at(i - 1)!)));
  edges.sort((a, b) => a.from[1] - b.from[1]);
  let crossings = 0;
  edges.forEach((edge, i) => {
    for (let later = i + 1; later < edges.length && edges[later].from[1] < edge.to[1]; later++) {
      const other = edges[later];
      if (other.left < edge.right && edge.left < other.right && straddles(edge, other) && straddles(other, edge))
        crossings++;
    }
    if (crossings <= MOST_CROSSINGS) return;
    const message = `outlines of rock cross more than ${grouped(MOST_CROSSINGS)} times`;
    refuse('too-large', message, place, 'draw simpler outlines, or join them first with Path > Union');
  });
}
