import type { Polygon } from './geometry.ts';

/** Positive for a polygon that runs clockwise on the page. */
export function signedArea(polygon: Polygon): number {
  let twice = 0;
  for (let i = 0, last = polygon.length - 1; i < polygon.length; last = i++)
    twice += polygon[last][0] * polygon[i][1] - polygon[i][0] * polygon[last][1];
  return twice / 2;
}
