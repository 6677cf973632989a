// Dresses rooms of cells with a kit's floors, walls and doorways, each stretched a little to fit.
import { type FloorPlan, floorPlanOf, type WallRun } from '../../../compose/floor-plan.ts';
import { type MeshInstance, poseWithin } from '../../../compose/mesh.ts';
import { distance, type Point, turnedFrom } from '../../../core/geometry.ts';
import { angleOf, tidy } from '../../../core/maths.ts';
import { streamOf } from '../../../core/random.ts';
import type { Link } from '../../../model/level.ts';
import { pieceOf, seedOf } from '../../../model/plan.ts';
import type { GlbScene, SceneNode } from '../nodes.ts';
import { transformOf } from '../space.ts';
import { stamp } from '../stamp.ts';
import { type KitPart, measureDoorway, measureFloor, measureWall } from './measure.ts';

/** Where a part goes: its middle, and its size along its own x and z. All in cells. */
interface Slot {
  piece: number;
  at: Point;
  turn: number;
  size: Point;
  /** A factor on its height. */
  rise?: number;
}

/** In cells. Two walls then fit back to back in one solid cell, and a thin one leaves most of the cells beside it. */
const THICKEST = { solid: 0.5, thin: 0.25 };
/** A doorway stands this much proud of the wall and below its top, so that no two faces flicker in one plane. */
const [PROUD, LOWER] = [1.1, 0.995];
/** A door that is wider than this many doorways is an open side of the room, and gets none. */
const WIDEST = 2;

/** The middles of equal parts that fill a length, each about `usual` long. */
function divided(length: number, usual: number): { middles: number[]; each: number } {
  const count = Math.max(1, Math.round(length / usual));
  return { each: length / count, middles: Array.from({ length: count }, (_, i) => ((i + 0.5) * length) / count) };
}

function floorSlots({ piece, x, y, width, height }: FloorPlan['floors'][number], tile: KitPart, unit: number): Slot[] {
  const [across, down] = [divided(width, tile.length / unit), divided(height, tile.depth / unit)];
  return down.middles.flatMap((v) =>
    across.middles.map((u): Slot => ({ piece, at: [x + u, y + v], turn: 0, size: [across.each, down.each] })),
  );
}

/** A wall lies within the solid cells, so it takes nothing from the floor. Each run fills the corner at its end. */
function wallSlots({ piece, from, to, bend, isThin }: WallRun, wall: KitPart, unit: number): Slot[] {
  const thickness = Math.min(wall.depth / unit, isThin ? THICKEST.thin : THICKEST.solid);
  const turn = angleOf(to[0] - from[0], to[1] - from[1]);
  const { middles, each } = divided(distance(from, to) + bend * thickness, wall.length / unit);
  return middles.map((along) => ({
    piece,
    at: turnedFrom(from, turn, [along, isThin ? 0 : -thickness / 2]),
    turn,
    size: [each, thickness],
  }));
}

/** It is stretched until its opening is the door's, and its jambs sink into the walls beside it. */
function doorwaySlots({ from, at, facing, width }: Link, { length, depth, opening }: KitPart, unit: number): Slot[] {
  if (facing[2] || width * unit > WIDEST * length) return [];
  const span = Math.max(width, Math.min(length / unit, (width * length) / opening!));
  const size: Point = [span, Math.min(depth / unit, THICKEST.solid) * PROUD];
  return [{ piece: from, at: [at[0], at[1]], turn: angleOf(facing[0], facing[1]) - 90, size, rise: LOWER }];
}

function slotNode({ level, glb }: GlbScene, name: string, part: KitPart, slot: Slot): SceneNode {
  const { piece, at, turn, size, rise = 1 } = slot;
  const [x, z] = [part.length, part.depth].map((own, axis) => (own ? (size[axis] * level.unit) / own : 1));
  const origin = turnedFrom(at, turn, [(-part.middle[0] * x) / level.unit, (-part.middle[1] * z) / level.unit]);
  const placement = level.pieces[piece];
  const pose = poseWithin(placement, { at: [...origin, placement.at[2]], turn, mirror: false });
  const scale = [pose.mirror ? -x : x, rise, z].map(tidy);
  return { name, ...transformOf(level, pose), scale, children: stamp(part.root, glb.meshes) };
}

/** For each piece that `dress` draws in place of its greybox, the nodes that do it. */
export function kitNodes(scene: GlbScene, greybox: MeshInstance[]): Map<number, SceneNode[]> {
  const { plan, level, art } = scene;
  const { dress, unit } = plan;
  const nodes = new Map<number, SceneNode[]>();
  if (!dress || level.view !== 'top' || level.terrain) return nodes;
  for (const { piece } of greybox) if (pieceOf(plan, level.pieces[piece!]).shape.cells) nodes.set(piece!, []);
  if (!nodes.size) return nodes;

  const [floors, walls, doorways] = [
    dress.floor.map((each) => measureFloor(art.get(each)!, each)),
    dress.wall.map((each) => measureWall(art.get(each)!, each)),
    (dress.doorway ?? []).map((each) => measureDoorway(art.get(each)!, each)),
  ];
  const random = streamOf(seedOf(level, 'props'), 'dress');
  const add = (name: string, slot: Slot, part: KitPart) =>
    nodes.get(slot.piece)!.push(slotNode(scene, name, part, slot));
  const floorPlan = floorPlanOf(plan, level, [...nodes.keys()]);
  for (const slot of floorPlan.floors.flatMap((floor) => floorSlots(floor, floors[0], unit)))
    add('floor', slot, random.pick(floors));
  for (const slot of floorPlan.walls.flatMap((run) => wallSlots(run, walls[0], unit)))
    add('wall', slot, random.pick(walls));
  // The rooms of an inner level are drawn with the piece that holds them.
  const dressedAround = (piece?: number): number | undefined =>
    piece === undefined || nodes.has(piece) ? piece : dressedAround(level.pieces[piece].parent);
  for (const link of doorways.length ? level.links : []) {
    const [from, doorway] = [dressedAround(link.from), random.pick(doorways)];
    if (from === undefined) continue;
    for (const slot of doorwaySlots({ ...link, from }, doorway, unit)) add('doorway', slot, doorway);
  }
  return nodes;
}
