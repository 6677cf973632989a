import { colorOfLinear } from '../../core/colors.ts';
import { reversed, tidyVec, turnVector, unplacePoint, type Vec } from '../../core/geometry.ts';
import { hypot, tidy } from '../../core/maths.ts';
import type { LightRule, PropRule } from '../../features/decor/schema.ts';
import { vectorOf } from '../../model/directions.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Origin } from '../../model/origin.ts';
import { type Box, boxPose, type Door, type Shape, type Socket } from '../../model/shape.ts';
import { color, label, number, share, span } from '../../schema/values.ts';
import type { Baking } from '../reader.ts';
import { writtenDoor } from '../shapes/doors.ts';
import { facing, flag, listOf, numeric, knownProperties } from './properties.ts';
import {
  asTyped,
  axisOf,
  headingOf,
  type PlacedMarker,
  positionOf,
  refuseMark,
  type ModelContents,
  turnOf,
} from './survey.ts';

/** Out through the side of the boxes that a point is nearest to. */
function outwardFrom(boxes: Box[], point: Vec): Vec | undefined {
  const sides = boxes.flatMap((box) => {
    const half = box.max.map((high, axis) => (high - box.min[axis]) / 2);
    const pose = boxPose(box);
    const local = unplacePoint(pose, point);
    const beyond = local.map((value, axis) => Math.max(0, Math.abs(value) - half[axis])) as Vec;
    return [0, 1].map((axis) => ({
      away: hypot(...(beyond.with(axis, Math.abs(local[axis]) - half[axis]) as Vec)),
      facing: turnVector(pose, [0, 0].with(axis, local[axis] < 0 ? -1 : 1)),
    }));
  });
  return sides.sort((a, b) => a.away - b.away)[0]?.facing;
}

/** A door faces along its Y axis in Blender. One that was never turned faces out of the piece. */
function facingOf(found: ModelContents, mark: PlacedMarker, shape: Shape): Vec {
  const isTurned = [0, 1, 2].some((axis) =>
    [0, 1, 2].some((row) => (row === axis ? mark.matrix[axis * 5] < 0 : Math.abs(mark.matrix[axis * 4 + row]) > 1e-6)),
  );
  const outward = isTurned ? undefined : outwardFrom(shape.boxes ?? [], positionOf(found, mark));
  const [x, y, z] = outward ?? reversed(axisOf(found, mark, 2));
  if (Math.abs(z) > 0.9999) return [0, 0, Math.sign(z)];
  if (Math.abs(z) < 0.001) return vectorOf(headingOf([x, y, z]), found.view);
  refuseMark(
    found,
    mark,
    'is a door that slopes',
    'turn it so that its Y axis is level, or points straight up or down',
  );
}

const DOOR = { type: label, width: numeric(number(0.001, LIMITS.pieceSide)), facing, optional: flag };

export function doorOf(found: ModelContents, mark: PlacedMarker, shape: Shape, baking: Baking): Door[] {
  const { type, width = baking.doorWidth(type) ?? 1, facing, optional } = knownProperties(found, mark, DOOR);
  const at = positionOf(found, mark);
  if (shape.cells)
    return writtenDoor(
      found.id,
      shape,
      [0, 0],
      { at: [at[0], at[1], 0], facing, width, type, optional, $at: found.place as Origin },
      baking,
    );
  const way = facing === undefined ? facingOf(found, mark, shape) : vectorOf(facing, found.view);
  return [{ at, facing: way, width, type, optional: optional || undefined }];
}

export function socketOf(found: ModelContents, mark: PlacedMarker): Socket {
  const { tags = mark.words, data } = knownProperties(found, mark, { tags: listOf(label) });
  return { at: positionOf(found, mark), tags, turn: turnOf(found, mark) || undefined, data };
}

const PROP = {
  actor: listOf(label),
  chance: numeric(share),
  turn: numeric(span(-360, 360)),
  scale: numeric(span(0.001, 1000)),
};

export function propOf(found: ModelContents, mark: PlacedMarker): PropRule {
  const { actor = mark.words, chance = 1, turn: [low, high] = [0, 0], ...more } = knownProperties(found, mark, PROP);
  if (!actor.length) refuseMark(found, mark, 'is a prop, and names no actor', 'name it like `prop_crate`');
  const drawn = turnOf(found, mark);
  return { actor, at: positionOf(found, mark), chance, turn: [drawn + low, drawn + high], ...more };
}

const LIGHT = {
  chance: numeric(share),
  color: listOf(color),
  intensity: numeric(span(0, 1e9)),
  range: numeric(number(0.001)),
};

/** The light as it is in the file, with the marker's properties over it. */
export function lightOf(found: ModelContents, mark: PlacedMarker): LightRule {
  const {
    type = 'point',
    color = [1, 1, 1],
    intensity = mark.node.light ? 1 : 20,
    range,
    spot,
  } = mark.node.light ?? {};
  const strength = Number(intensity.toPrecision(7));
  return {
    type,
    at: positionOf(found, mark),
    chance: 1,
    color: [colorOfLinear(color)],
    intensity: [strength, strength],
    range: (range && asTyped([range / found.unit])[0]) || undefined,
    direction: type === 'point' ? undefined : tidyVec(reversed(axisOf(found, mark, 2))),
    angle: type === 'spot' ? Math.min(90, tidy(((spot?.outerConeAngle ?? Math.PI / 4) * 180) / Math.PI)) : undefined,
    ...knownProperties(found, mark, LIGHT),
  };
}
