import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { distanceToSegment } from '../../core/segments.ts';

/** A short stretch of the line between air and rock. */
export interface ShoreEdge {
  from: Point;
  to: Point;
  /** Into the air. */
  normal: Point;
  piece: number;
  tint: number[];
}

export interface Bearing {
  edge: ShoreEdge;
  distance: number;
  /** The tints of the edges around, blended so that one mood fades into the next. */
  tint: number[];
}

/** Gives the bearing of any point to the nearest edge. Distances beyond `reach` are rough. */
export function shoreOf(edges: ShoreEdge[], reach: number): (point: Point) => Bearing {
  const squares = new Map<string, ShoreEdge[]>();
  const squareOf = (point: Point) => point.map((value) => Math.floor(value / reach));
  for (const edge of edges) entryOf(squares, String(squareOf(edge.from)), () => []).push(edge);
  const gathered = new Map<string, ShoreEdge[]>();
  const around = ([column, row]: number[]) => {
    const found: ShoreEdge[] = [];
    for (let span = 1; !found.length; span *= 2) {
      for (let y = row - span; y <= row + span; y++)
        for (let x = column - span; x <= column + span; x++) found.push(...(squares.get(`${x},${y}`) ?? []));
    }
    return found;
  };
  return (point) => {
    const square = squareOf(point);
    const near = entryOf(gathered, String(square), () => around(square));
    let [nearest, least, weights] = [near[0], Infinity, 0];
    const tint = [0, 0, 0];
    for (const edge of near) {
      const distance = distanceToSegment(point[0], point[1], edge.from, edge.to);
      if (distance < least) [nearest, least] = [edge, distance];
      const weight = Math.max(1e-6, 1 - distance / reach);
      weights += weight;
      for (let i = 0; i < 3; i++) tint[i] += edge.tint[i] * weight;
    }
    return { edge: nearest, distance: least, tint: tint.map((value) => value / weights) };
  };
}
