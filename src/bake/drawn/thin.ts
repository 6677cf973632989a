// A wall, platform, ladder or hazard may be drawn as a line or a sliver, which covers the centre of no cell.
import { boundsAround, type Point, type Polygon } from '../../core/geometry.ts';
import { lerp, tidy } from '../../core/maths.ts';
import type { ArtObject, Projection } from '../../model/art.ts';
import type { Kind } from './kinds.ts';
import { type Frame, polygonOf } from './regions.ts';

/** The row or column of a stretch that is less than a cell across. One stands on a platform, so its top counts. */
function lineOf(low: number, high: number, isRow: boolean, kind: Kind): number {
  if (isRow && kind === 'platform') return Math.round(tidy(low));
  const middle = tidy((low + high) / 2);
  // What lies along a floor is above it, and the floor itself below.
  return isRow && kind !== 'solid' ? Math.ceil(middle) - 1 : Math.floor(middle);
}

/** One cell in each column that a ring crosses thinly; in each row, if it is taller than wide. */
function* cellsAlong(ring: Polygon, kind: Kind, { corner, size }: Frame): Generator<Point> {
  const { min, max } = boundsAround(ring);
  const along = max[0] - min[0] >= max[1] - min[1] ? 0 : 1;
  const cellAt = (step: number, low: number, high: number): Point => {
    const end = corner[1 - along] + size[1 - along];
    // A wall along the far edge of the piece takes the last cell.
    const line = kind === 'solid' && low <= end && high >= end ? end - 1 : lineOf(low, high, along === 0, kind);
    return along === 0 ? [step, line] : [line, step];
  };
  const [first, end] = [Math.ceil(tidy(min[along]) - 0.5), Math.ceil(tidy(max[along]) - 0.5)];
  if (first === end) yield cellAt(Math.floor(min[along] / 2 + max[along] / 2), min[1 - along], max[1 - along]);
  for (let step = Math.max(first, corner[along]); step < Math.min(end, corner[along] + size[along]); step++) {
    const centre = step + 0.5;
    const crossings = ring
      .flatMap((a, i) => {
        const b = ring.at(i - 1)!;
        if (a[along] > centre === b[along] > centre) return [];
        return lerp(a[1 - along], b[1 - along], (centre - a[along]) / (b[along] - a[along]));
      })
      .sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2)
      if (crossings[i + 1] - crossings[i] < 1) yield cellAt(step, crossings[i], crossings[i + 1]);
  }
}

/** A curve is many short segments. Each run of them that is flat, or steep, goes as one ring: there and back again. */
function ringsAlong(line: Polygon): Polygon[] {
  const runs: Polygon[] = [];
  let wasFlat: boolean | undefined;
  for (let i = 1; i < line.length; i++) {
    const [a, b] = [line[i - 1], line[i]];
    const isFlat = Math.abs(b[0] - a[0]) >= Math.abs(b[1] - a[1]);
    if (isFlat !== wasFlat) runs.push([a]);
    runs.at(-1)!.push(b);
    wasFlat = isFlat;
  }
  return runs.map((run) => [...run, ...run.toReversed()]);
}

/** The cells of a frame that an object passes through where it is thin, as y × width + x. */
export function* thinCells(object: ArtObject, kind: Kind, frame: Frame, projection: Projection): Generator<number> {
  const outline = polygonOf(object, projection);
  const { min, max } = boundsAround(outline);
  if (min[0] === max[0] && min[1] === max[1]) return;
  const [[left, top], [width, height]] = [frame.corner, frame.size];
  for (const ring of object.shape === 'polyline' ? ringsAlong(outline) : [outline]) {
    for (const [x, y] of cellsAlong(ring, kind, frame))
      if (x >= left && y >= top && x < left + width && y < top + height) yield (y - top) * width + x - left;
  }
}
