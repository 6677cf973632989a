// A survey takes every door both ways. This tells which of its moves go against a one-way link.
import { boundsAround, type Vec } from '../../core/geometry.ts';
import { lerp } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Link } from '../../model/level.ts';
import type { Span } from './flight.ts';
import { TOUCH } from './runs.ts';
import type { Survey, Way } from './survey.ts';
import type { Tread } from './treads.ts';

/** Parts each tread that runs through one of these links, and makes a floor of each hatch that leads only up. */
export function fitOneWays(survey: Survey, links: Link[]): void {
  const { perCell, legs } = survey.body;
  const cuts = new Map<Tread, number[]>();
  for (const { at, facing, width } of links) {
    const note = (tread: Tread) =>
      tread.low < at[0] && tread.high > at[0] && entryOf(cuts, tread, () => []).push(at[0]);
    const top = Math.round((at[1] - width / 2) * perCell);
    for (let band = 0; facing[0] && band < width * perCell; band++)
      survey.eachTread(top + band + 1, at[0], at[0], note);
  }
  const more = links.flatMap((link) => (legs && link.facing[1] < 0 ? survey.lidsOn(link) : []));
  for (const [tread, places] of cuts) {
    for (const x of places.sort((a, b) => b - a)) {
      more.push({ ...tread, low: x });
      tread.high = x;
    }
  }
  if (more.length) survey.extend(more);
}

/** From the middle of the tread where a move ends, back to that of the one where it began. */
export function traceMove(
  pointOn: (stretch: Tread | Span, x?: number) => Vec,
  from: Tread,
  to: Tread,
  way: Way,
): Vec[] {
  const points = [pointOn(to)];
  const pass = (stretch: Tread | Span, x = points.at(-1)![0]) => points.push(pointOn(stretch, x));
  if (way.move !== 'fly') pass(to, way.x);
  else {
    pass(to, pointOn(way.span, points[0][0])[0]);
    for (let span: Span | undefined = way.span; span; span = span.from) pass(span);
  }
  pass(from);
  return [...points, pointOn(from)];
}

/** Of a traced move. To and fro in a doorway does no harm. */
export function goesAgainst(links: Link[], points: Vec[]): boolean {
  const { min, max } = boundsAround(points);
  return links.some(({ at, facing, width }) => {
    if (at[0] + width < min[0] || at[0] - width > max[0] || at[1] + width < min[1] || at[1] - width > max[1])
      return false;
    const along = facing[0] ? 1 : 0;
    // Feet on a hatch are above it.
    const past = (point: Vec) => (point[0] - at[0]) * facing[0] + (point[1] - TOUCH - at[1]) * facing[1];
    let onward = 0;
    for (let i = 1; i < points.length; i++) {
      const after = past(points[i - 1]);
      const before = past(points[i]);
      if (before > 0 === after > 0) continue;
      const through = lerp(points[i][along], points[i - 1][along], before / (before - after));
      if (Math.abs(through - at[along]) <= width / 2 + TOUCH) onward += after > 0 ? 1 : -1;
    }
    return onward < 0;
  });
}
