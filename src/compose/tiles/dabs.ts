// The tiles of a stamp, where they lie in the level.
import { placePoint, type Pose, turnVector } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Projection } from '../../model/art.ts';
import { LIMITS } from '../../model/limits.ts';
import type { PaintedLayer, Stroke } from './painting.ts';
import type { Stamp } from './stamps.ts';
import { type Turned, turnStroke } from './turn.ts';

export interface Dab {
  /** The middle of its cell, in the level. */
  x: number;
  y: number;
  turned: Turned;
}

const turnedFor = memo((_: PaintedLayer) => new Map<number, (stroke: Stroke) => Turned>());

/** Gives the strokes of a layer as they lie in a pose. */
export function turnedIn(painted: PaintedLayer, { turn, mirror }: Omit<Pose, 'at'>, projection: Projection) {
  const make = () => {
    const offset = (painted.layer.kind === 'tiles' && painted.layer.offset) || undefined;
    const { cell, isometric } = projection;
    return memo((stroke: Stroke) => turnStroke(stroke, offset ?? [0, 0], { turn, mirror }, { cell, isometric }));
  };
  return entryOf(turnedFor(painted), mirror ? -1 - turn : turn, make, 16);
}

export function dabsOf({ pose, yields, painting }: Stamp, key: string, projection: Projection): Dab[] {
  const painted = painting.layers.find((layer) => layer.key === key);
  if (!painted) return [];
  const [width] = painting.shape.size;
  const [[acrossX, acrossY], [downX, downY]] = [turnVector(pose, [1, 0]), turnVector(pose, [0, 1])];
  const [left, top] = placePoint(pose, [0.5, 0.5]);
  const turned = turnedIn(painted, pose, projection);
  return painted.strokes
    .filter(({ x, y }) => x < 0 || x >= width || !yields.has(y * width + x))
    .map(({ x, y, stroke }) => ({
      x: left + acrossX * x + downX * y,
      y: top + acrossY * x + downY * y,
      turned: turned(stroke),
    }));
}

/** Adds the tiles of parts and doors' art. Each takes the place of those that were in its cell before it. */
export function withReplacements(under: Dab[], replacements: Dab[][]): Dab[] {
  const cellOf = ({ x, y }: Dab) => Math.floor(y) * 4 * LIMITS.coordinate + Math.floor(x);
  const last = new Map(replacements.flatMap((dabs) => dabs.map((dab) => [cellOf(dab), dabs])));
  return last.size
    ? [under, ...replacements].flatMap((dabs) => dabs.filter((dab) => (last.get(cellOf(dab)) ?? dabs) === dabs))
    : under;
}
