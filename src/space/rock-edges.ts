// A first level spends as long compiling its hot loops as running them. So all that reads rock reads it in this one
// form, in short loops that take no list apart.
import type { Polygon } from '../core/geometry.ts';
import { hypot } from '../core/maths.ts';
import { memo } from '../core/memo.ts';

export interface RockEdge {
  x: number;
  y: number;
  toX: number;
  toY: number;
  length: number;
}

/** Each ends at the point of its own index. */
export const rockEdgesOf = memo((polygon: Polygon) =>
  polygon.map((to, i): RockEdge => {
    const from = polygon[(i || polygon.length) - 1];
    return { x: from[0], y: from[1], toX: to[0], toY: to[1], length: hypot(to[0] - from[0], to[1] - from[1]) };
  }),
);

const crossingOf = ({ x, y, toX, toY }: RockEdge, line: number) => toX + ((line - toY) / (y - toY)) * (x - toX);

/** Where an outline crosses the lines `y = (index + offset) / perCell`, from left to right, by the index of each that it does. */
export function crossingsByLine(
  polygon: Polygon,
  perCell: number,
  offset: number,
  count = Infinity,
): Map<number, number[]> {
  const lines = new Map<number, number[]>();
  rockEdgesOf(polygon).forEach((edge) => {
    const end = Math.min(count, Math.max(edge.y, edge.toY) * perCell);
    for (let line = Math.max(0, Math.floor(Math.min(edge.y, edge.toY) * perCell)); line < end; line++) {
      const y = (line + offset) / perCell;
      if (edge.y > y === edge.toY > y) continue;
      let places = lines.get(line);
      if (!places) lines.set(line, (places = []));
      const x = crossingOf(edge, y);
      let at = places.length;
      for (; at && places[at - 1] > x; at--) places[at] = places[at - 1];
      places[at] = x;
    }
  });
  return lines;
}
