// The floor of a module or a site's piece, as a place for an inner level.
import {
  boundsAround,
  distance,
  movedTo,
  nestPose,
  NO_POSE,
  placePoint,
  type Pose,
  TOLERANCE,
  type Vec,
} from '../../core/geometry.ts';
import { regionFrom } from '../../core/grid/regions.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { type Box, boxPose, type Door, GLYPHS, type Shape } from '../../model/shape.ts';
import { blocks } from '../../space/blockers.ts';
import { sidesOfBox } from '../../space/room-walls.ts';
import { solidOfBox } from '../../space/site-solids.ts';
import { storeyOf } from '../../space/spots/in-boxes.ts';
import type { Variant } from '../../space/variants.ts';
import { cellFloor } from './cell-floor.ts';
import { entrancesOf, type HolderFloor, type Seating } from './floor.ts';
import { yardOf } from './yard.ts';

/** In metres: the way that is left along the walls of a module, which joins its doors. Round a site there is land. */
const LANE = 2;

/** In metres: the width of a doorway that is cut where no door shows one, and the room to stand before any. */
const DOORWAY = 3;

const sizeOf = ({ min, max }: Box) => max.map((high, axis) => high - min[axis]);
const areaOf = (box: Box) => sizeOf(box)[0] * sizeOf(box)[1];

/** The largest box of the storey that the doors lead to. */
export const floorBoxOf = (shape: Shape): Box | undefined =>
  storeyOf(shape).boxes.toSorted((a, b) => areaOf(b) - areaOf(a))[0];

/** Whether a point can be walked to from outside a level of modules, on the storey at `ground`. It goes by metres. */
function outdoorsOf(plan: Plan, inner: Level, ground: number): (at: number[]) => boolean {
  const { unit } = plan;
  const [width, height] = inner.size.map((side) => Math.ceil(side * unit) + 2 * DOORWAY + 1);
  const indexOf = (along: number) => Math.round(along * unit) + DOORWAY;
  const open = new Uint8Array(width * height).fill(1);
  for (const placement of inner.pieces.filter(({ parent }) => parent === undefined)) {
    for (const box of pieceOf(plan, placement).shape.boxes!) {
      const { min, max, holds } = solidOfBox(box, placement, 0.5 / unit);
      if (min[2] > ground + 2 / unit) continue;
      for (let y = indexOf(min[1]); y <= indexOf(max[1]); y++)
        for (let x = indexOf(min[0]); x <= indexOf(max[0]); x++)
          if (holds((x - DOORWAY) / unit, (y - DOORWAY) / unit)) open[y * width + x] = 0;
    }
  }
  const reached = regionFrom(open, width, [0]);
  return ([x, y]) => reached[indexOf(y) * width + indexOf(x)] === 1;
}

function entranceOf(plan: Plan, inner: Level, ground: number): Seating['entrances'] {
  const isOutdoors = outdoorsOf(plan, inner, ground);
  const width = inner.links[0]?.width ?? DOORWAY / plan.unit;
  const cuts = ({ boxes }: Shape) =>
    boxes!
      .flatMap(sidesOfBox)
      .flatMap(({ at, facing, length }): Door | [] => (length > width ? { at, facing, width } : []));
  const obstacles = [
    ...inner.actors.filter(({ actor }) => blocks(plan, actor)),
    ...inner.doors.filter(({ link }) => link !== undefined),
  ];
  const door = entrancesOf(plan, inner, cuts)
    .flat()
    .find(
      ({ at, facing, width }) =>
        Math.abs(at[2] - ground) < TOLERANCE &&
        [0.5, 0.8].every((out) =>
          isOutdoors(at.map((value, axis) => value + (facing[axis] * out * DOORWAY) / plan.unit)),
        ) &&
        obstacles.every((other) => distance(other.at, at) > width / 2),
    );
  return door ? [door] : [];
}

/** On land, a level of cells stands in a yard of open cells that is one wider all round than the box. */
function floorForCells(box: Box, inner: Plan, z: number): HolderFloor {
  const [width, depth] = sizeOf(box).map((side) => Math.floor(side) + 2);
  const floor = cellFloor(yardOf(new Array(depth).fill(GLYPHS.open.repeat(width))), inner);
  const corner = movedTo([box.min[0] - 1, box.min[1] - 1, z]);
  return (round) => {
    const { seat, ...allotment } = floor(round);
    return {
      ...allotment,
      seat(...given) {
        const seating = seat(...given);
        return seating && { ...seating, pose: nestPose(corner, seating.pose) };
      },
    };
  };
}

/** A box after quarter turns and a mirror. */
function turnedBox(box: Box, pose: Pose): Box {
  const { min, max } = boundsAround([box.min, box.max].map((corner) => placePoint(pose, corner)));
  return { min, max, turn: pose.mirror ? -(box.turn ?? 0) : box.turn };
}

export function boxFloor(plan: Plan, { shape, pose }: Variant, inner: Plan, isOfCells: boolean): HolderFloor {
  const [box, { z }] = [turnedBox(floorBoxOf(shape)!, pose), storeyOf(shape)];
  if (isOfCells) return floorForCells(box, inner, z);
  const [width, depth] = sizeOf(box);
  const lanes = (2 * LANE) / plan.unit;
  const floor = regionOf(plan).land
    ? [width, depth]
    : [Math.max(0, width - lanes), Math.max(0, depth - lanes), box.max[2] - z];
  const centre = { ...boxPose(box), at: boxPose(box).at.with(2, z) as Vec };
  return () => ({
    floor,
    seat(innerPlan, level) {
      const sills = level.doors.filter(({ facing }) => !facing[2]).map(({ at }) => at[2]);
      const ground = sills.reduce((lowest, sill) => Math.min(lowest, sill), sills[0] ?? 0);
      const pose = nestPose(centre, { ...NO_POSE, at: [-level.size[0] / 2, -level.size[1] / 2, -ground] });
      if (!joinsByDoors(innerPlan)) return { pose, entrances: [] };
      const entrances = entranceOf(innerPlan, level, ground);
      return entrances.length ? { pose, entrances } : undefined;
    },
  });
}
