// The way up to a door that lies above the floor of its room. From above, where one flight would be too steep:
//
//        door
//     +--landing--+
//     |  ^     v  |      flights in two lanes, as many as it takes
//     +--landing--+
import { type Bounds, placePoint, type Pose, type Vec } from '../../core/geometry.ts';
import { clamp, lerp, tanDegrees } from '../../core/maths.ts';
import type { Plan } from '../../model/plan.ts';
import { blockCorners, type Blocks, THICKNESS } from './blocks.ts';

/** In degrees. Engines' characters slide from 45, and a navmesh needs a little to spare. */
const STEEPEST = 38;
/** In metres: the width of a flight and depth of a landing, and the room between one flight and the next above it. */
const [LANE, HEADROOM] = [1.4, 2.2];

/** A door as seen from its sill, with x leading into the room and z up. `room` is the space between its walls. */
export interface Approach {
  pose: Pose;
  room: Bounds;
  width: number;
}

/** A slab over a stretch of x and y, whose top goes from one height to another along x. */
type Slab = [xs: number[], ys: number[], zs: number[]];

function straightRamp({ room, width }: Approach, grade: number): Slab[] | undefined {
  const [top, foot, ys] = [0.2 * room.max[0], 0.9 * room.max[0], [-width / 2, width / 2]];
  if (-room.min[2] > grade * (foot - top)) return undefined;
  return [
    [[0, top], ys, [0, 0]],
    [[top, foot], ys, [0, room.min[2]]],
  ];
}

/** Down from a landing at `near`, to and fro within `far`, in two lanes from `side` on. */
function switchback(near: number[], far: number, side: number, rise: number, grade: number, unit: number) {
  const lane = LANE / unit;
  const run = far - lane - near[1];
  const flights = Math.ceil(rise / (grade * run));
  if (run <= 0 || (flights > 2 && (2 * rise) / flights < HEADROOM / unit)) return undefined;
  const ends = [near, [far - lane, far]];
  return Array.from({ length: flights }, (_, n): Slab[] => {
    const zs = [n, n + 1].map((flight) => lerp(0, -rise, flight / flights));
    const lanes = [side, side + lane, side + 2 * lane];
    return [
      [ends[n % 2], [lanes[0], lanes[2]], [zs[0], zs[0]]],
      [[near[1], far - lane], lanes.slice(n % 2, (n % 2) + 2), n % 2 ? zs.toReversed() : zs],
    ];
  }).flat();
}

/** Into the room, or else along the door's wall to either side. Each comes with the pose that its slabs are in. */
function* waysDown(approach: Approach, grade: number, unit: number): Generator<[Slab[] | undefined, Pose]> {
  const { pose, room, width } = approach;
  const [lane, rise] = [LANE / unit, -room.min[2]];
  yield [straightRamp(approach, grade), pose];
  if (room.max[1] - room.min[1] >= 2 * lane) {
    const side = clamp(-lane, room.min[1], room.max[1] - 2 * lane);
    yield [switchback([0, lane], room.max[0], side, rise, grade, unit), pose];
  }
  for (const way of room.max[0] >= 2 * lane ? [1, -1] : []) {
    const half = Math.max(width, lane) / 2;
    const slabs = switchback([-half, half], way > 0 ? room.max[1] : -room.min[1], 0, rise, grade, unit);
    const beside = slabs?.map(([xs, ys, zs]): Slab => [xs, way > 0 ? ys.map((y) => -y).reverse() : ys, zs]);
    yield [beside, { ...pose, turn: pose.turn + 90 * way }];
  }
}

/** A ramp that the player can walk; or a ladder, where the room is too small for one. */
export function addRamp({ player, unit }: Plan, floors: Blocks, ladders: Blocks, approach: Approach): void {
  const thickness = THICKNESS / unit;
  const grade = tanDegrees(Math.min(STEEPEST, 0.85 * (player?.slope ?? 45)));
  for (const [slabs, pose] of waysDown(approach, grade, unit)) {
    if (!slabs) continue;
    for (const [xs, ys, zs] of slabs) {
      const corners = blockCorners([xs[0], ys[0], -thickness], [xs[1], ys[1], 0]);
      floors.block(corners.map(([x, y, z], n): Vec => placePoint(pose, [x, y, z + zs[n & 1]])));
    }
    return;
  }
  const { pose, room, width } = approach;
  ladders.box([thickness, -width / 2, room.min[2]], [2 * thickness, width / 2, 0], pose);
}
