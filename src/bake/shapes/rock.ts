import { cellRectangles, filled, type Rings, within, withoutHoles } from '../../core/clip.ts';
import type { Place } from '../../core/diagnostics.ts';
import { boundsAround, type Point, type Polygon } from '../../core/geometry.ts';
import { grouped } from '../../core/words.ts';
import { flattenPath, MOST_ROCK_POINTS } from '../../formats/svg-in/flatten.ts';
import { refuseTangles } from '../../formats/tangles.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import type { Shape } from '../../model/shape.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { doorsInGaps } from './gaps.ts';

/** A point this near the edge of its piece was meant to be on it. */
const SNAP = 0.05;

/** Whose rock it is, and where it was drawn. */
export interface RockSource {
  id: string;
  place: Place;
  baking: Pick<Baking, 'reject'>;
}

/** False, with a report, if these rings are too many or too large to work with. */
export function withinRockLimits(rings: Polygon[], { id, place, baking }: RockSource): boolean {
  const points = rings.flat();
  const isNear = (point: Point) => point.every((value) => Math.abs(value) <= LIMITS.coordinate);
  if (points.length > MOST_ROCK_POINTS) {
    const message = `the rock of \`${id}\` has ${grouped(points.length)} points, and may have ${grouped(MOST_ROCK_POINTS)}`;
    baking.reject('too-large', message, place, 'simplify its paths, or split the piece');
  } else if (!points.every(isNear)) {
    const message = `the rock of \`${id}\` reaches more than ${grouped(LIMITS.coordinate)} cells away`;
    baking.reject('too-large', message, place, 'draw it within the piece');
  } else return true;
  return false;
}

/** Adds a region to the rock of a shape: merged, cut to the piece, and as polygons without holes. */
export function layRock(shape: Shape, region: Rings): void {
  const snap = (value: number, axis: number) =>
    [0, shape.size[axis]].find((edge) => Math.abs(value - edge) < SNAP) ?? value;
  const snapped = [...(shape.rock ?? []), ...region].map((ring) => ring.map((point) => point.map(snap) as Point));
  const rock = withoutHoles(within(snapped, cellRectangles(shape.cells!, /[^ ]+/g)));
  if (rock.length) shape.rock = rock;
}

function ringsOf(drawn: Polygon | string | object, { id, place, baking }: RockSource): Polygon[] {
  if (Array.isArray(drawn)) return [drawn];
  const rings =
    typeof drawn === 'string' ? flattenPath(drawn) : 'it picks from a file, and the piece is read from none';
  if (typeof rings !== 'string') return rings;
  const help = "write SVG path data, such as 'M 0 8 Q 5 6 10 8 V 10 H 0 Z'";
  baking.reject('bad-path', `a path in the rock of \`${id}\` cannot be read: ${rings}`, place, help);
  return [];
}

/** Gives a shape made from `size` or `outline` the `rock` of its keys, and with `doors: openings` the doors in its gaps. */
export function addRock(id: string, shape: Shape, keys: ShapeKeys, baking: Baking): void {
  const source = { id, place: placeOf(keys, 'rock'), baking };
  const drawn = (keys.rock ?? []).map((each) => ringsOf(each, source));
  if (!withinRockLimits(drawn.flat(), source)) return;
  refuseTangles(drawn.flat(), source.place);
  const regions = drawn.map((rings) => filled(rings));
  regions.forEach((region, i) => {
    const { min, max } = boundsAround(region.flat());
    if (!drawn[i].length || [0, 1].every((axis) => max[axis] > 0 && min[axis] < shape.size[axis])) return;
    const help = `draw it between [0, 0] and [${shape.size[0]}, ${shape.size[1]}]`;
    baking.reject('empty-rock', `entry ${i + 1} of the rock of \`${id}\` covers none of the piece`, source.place, help);
  });
  layRock(shape, regions.flat());
  if (keys.doors?.includes('openings'))
    shape.doors.push(...doorsInGaps(shape, { ...source, place: placeOf(keys, 'doors') }));
}
