import {
  type Bounds,
  boundsAround,
  distance,
  nearestIn,
  placePoint,
  type Pose,
  TOLERANCE,
  turnVector,
  unplacePoint,
  unplaceVector,
  type Vec,
} from '../../core/geometry.ts';
import { angleOf, clamp, lerp } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Opening } from '../../model/doorways.ts';
import type { Plan } from '../../model/plan.ts';
import { type Box, boxPose, type Shape } from '../../model/shape.ts';
import type { Mesh } from '../mesh.ts';
import { blockCorners, Blocks, eachRectangle, STOREY, THICKNESS } from './blocks.ts';
import { addRamp } from './ramps.ts';

/** A box about its own centre, where it is not turned. */
interface Room extends Bounds {
  pose: Pose;
}

interface Face {
  room: Room;
  axis: number;
  end: 'min' | 'max';
  holes: Bounds[];
}

const each = (value: (axis: number) => number): Vec => [value(0), value(1), value(2)];
const outward = ({ end }: Face) => (end === 'max' ? 1 : -1);

function roomOf(box: Box): Room {
  const half = each((axis) => (box.max[axis] - box.min[axis]) / 2);
  return { min: each((axis) => -half[axis]), max: half, pose: boxPose(box) };
}

/** Where another box of the piece lies just beyond a face. */
function openingInto(face: Face, other: Room): Bounds[] {
  const { room, axis, end } = face;
  const plane = room[end][axis] + outward(face) * TOLERANCE;
  const corners = blockCorners(other.min, other.max).map((corner) =>
    unplacePoint(room.pose, placePoint(other.pose, corner)),
  );
  const crossings = corners.flatMap((from, n) =>
    [1, 2, 4].flatMap((bit) => {
      const to = corners[n | bit];
      if (from[axis] < plane === to[axis] < plane) return [];
      return [each((a) => lerp(from[a], to[a], (plane - from[axis]) / (to[axis] - from[axis])))];
    }),
  );
  return crossings.length ? [boundsAround(crossings)] : [];
}

/** The face that a door leads through: the nearest of those that look its way. */
function faceOf(faces: Face[], { at, facing }: Opening): Face {
  const cost = (face: Face) => {
    const { room, axis, end } = face;
    const point = unplacePoint(room.pose, at);
    const along = unplaceVector(room.pose, facing)[axis] * outward(face);
    return along < 0.5 ? Infinity : distance(point, nearestIn(room, point).with(axis, room[end][axis])) - along;
  };
  return faces.reduce((best, face) => (cost(face) < cost(best) ? face : best));
}

/** A slab between two edges of one width. Each is given by its middle and the way that one walks over it. */
function addWalkway(floors: Blocks, ends: [at: Vec, facing: Vec][], width: number, thickness: number): void {
  floors.block(
    Array.from({ length: 8 }, (_, n) => {
      const [at, [x, y]] = ends[n & 1];
      const offset = [0, n & 2 ? width / 2 : -width / 2, n & 4 ? 0 : -thickness];
      return placePoint({ at, turn: angleOf(x, y), mirror: false }, offset);
    }),
  );
}

/** Floors the gap to a door outside its box, and ramps up to one above the floor. `inner` is its sill in the box. */
function addApproach(plan: Plan, [floors, ladders]: Blocks[], face: Face, door: Opening, inner: Vec): void {
  const { room, axis } = face;
  const thickness = THICKNESS / plan.unit;
  const facing = turnVector(room.pose, [0, 0, 0].with(axis, outward(face)));
  const sill = placePoint(room.pose, inner);
  if (distance(sill, door.at) > TOLERANCE)
    addWalkway(
      floors,
      [
        [sill, facing],
        [door.at, door.facing],
      ],
      door.width,
      thickness,
    );
  if (inner[2] - room.min[2] < thickness) return;
  const pose = { at: sill, turn: angleOf(-facing[0], -facing[1]), mirror: false };
  const corners = blockCorners(room.min, room.max).map((corner) => unplacePoint(pose, placePoint(room.pose, corner)));
  addRamp(plan, floors, ladders, { pose, room: boundsAround(corners), width: door.width });
}

function addFace(blocks: Blocks, face: Face, [from, to]: number[]): void {
  const { room, axis, holes } = face;
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const [us, vs] = [u, v].map((a) => {
    const edges = [room, ...holes].flatMap(({ min, max }) => [min[a], max[a]]);
    return [...new Set(edges.map((edge) => clamp(edge, room.min[a], room.max[a])))].sort((p, q) => p - q);
  });
  const covers = ({ min, max }: Bounds, a: number, edges: number[], i: number) =>
    min[a] <= edges[i] && max[a] >= edges[i + 1];
  const standing = (i: number, j: number) => !holes.some((hole) => covers(hole, u, us, i) && covers(hole, v, vs, j));
  const corner = (depth: number, i: number, j: number) => each((a) => (a === axis ? depth : a === u ? us[i] : vs[j]));
  eachRectangle([us.length - 1, vs.length - 1], standing, (left, top, right, bottom) =>
    blocks.box(corner(from, left, top), corner(to, right, bottom), room.pose),
  );
}

/** Boxes as rooms that open into each other and through doors in use. The side toward the viewer is left off. */
export function roomMeshes(plan: Plan, shape: Shape, doorways: Opening[]): Mesh[] {
  const { view, unit } = plan;
  const [floors, walls, ladders] = [new Blocks('floor'), new Blocks('wall'), new Blocks('ladder')];
  const [thickness, height] = [THICKNESS / unit, STOREY / unit];
  const rooms = shape.boxes!.map(roomOf);
  const faces = rooms.flatMap((room) =>
    [0, 1, 2].flatMap((axis) => (['min', 'max'] as const).map((end): Face => ({ room, axis, end, holes: [] }))),
  );
  for (const face of faces)
    face.holes = rooms.flatMap((other) => (other === face.room ? [] : openingInto(face, other)));

  const upright = view === 'top' ? 2 : 1;
  for (const door of doorways) {
    const face = faceOf(faces, door);
    const { room, axis, end } = face;
    const point = unplacePoint(room.pose, door.at);
    const sill = nearestIn(room, point).with(axis, room[end][axis]) as Vec;
    const hole = { min: each((a) => sill[a] - door.width / 2), max: each((a) => sill[a] + door.width / 2) };
    if (axis !== upright) {
      hole.min[upright] = view === 'top' ? sill[2] : sill[1] - height;
      hole.max[upright] = view === 'top' ? sill[2] + height : sill[1];
      if (view === 'top') addApproach(plan, [floors, ladders], face, door, sill);
    } else if (end === (view === 'top' ? 'max' : 'min')) {
      // A ladder leads up to a hatch, along one edge of it.
      const [min, max] = [hole.min.with(axis, room.min[axis]), hole.max.with(axis, room.max[axis])];
      const thin = 3 - axis;
      ladders.box(min as Vec, max.with(thin, min[thin] + thickness) as Vec, room.pose);
    }
    face.holes.push(hole);
  }

  for (const face of faces) {
    const plane = face.room[face.end][face.axis];
    if (face.axis < 2)
      addFace(walls, face, face.end === 'min' ? [plane, plane + thickness] : [plane - thickness, plane]);
    else if (face.end === 'min') addFace(floors, face, [plane - thickness, plane]);
  }
  return [floors.mesh(), walls.mesh(), ladders.mesh()];
}

/** A site's boxes are open ground that it takes up, so those that stand on the land come out as paving. */
export function pavingMesh({ unit }: Plan, shape: Shape): Mesh {
  const blocks = new Blocks('floor');
  const thickness = THICKNESS / unit;
  for (const { min, max, pose } of shape.boxes!.map(roomOf)) {
    if (pose.at[2] + min[2] <= thickness && pose.at[2] + max[2] >= 0)
      blocks.box([min[0], min[1], -thickness], [max[0], max[1], thickness / 2], {
        ...pose,
        at: [pose.at[0], pose.at[1], 0],
      });
  }
  return blocks.mesh();
}

/** Boxes as solid blocks: a pillar in a room, or the leaf of a door. */
export const solidBoxes = memo((shape: Shape): Mesh => {
  const blocks = new Blocks('wall');
  for (const { min, max, pose } of shape.boxes!.map(roomOf)) blocks.box(min, max, pose);
  return blocks.mesh();
});
