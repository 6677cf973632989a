import { boundsAround, type Point, TOLERANCE, turnVector } from '../../core/geometry.ts';
import { SIDE_INDEXES, sideFacing } from '../../core/sides.ts';
import type { Piece } from '../../model/piece.ts';
import { boxCorners, type Door } from '../../model/shape.ts';
import { type Variant, variantsOf } from '../../space/variants.ts';
import { oddsOf } from '../shared/supply.ts';

/** A variant that fills one square. */
export interface WalkTile {
  piece: Piece;
  variant: Variant;
  /** The corner of the square in the variant's own space, and its lowest and highest point. */
  corner: Point;
  heights: [low: number, high: number];
  /** For each of `SIDES`, the indexes of the doors that lie on that side of the square. */
  sides: number[][];
  weight: number;
}

/** The sides in a set of joins, which has one bit for each of `SIDES`. */
export const sidesIn = (joins: number) => SIDE_INDEXES.filter((side) => joins & (1 << side));

export function extentOf({ shape, pose, size }: Variant) {
  const corners = shape.boxes?.flatMap(boxCorners).map((corner) => turnVector(pose, corner));
  return boundsAround(corners ?? [[0, 0, 0], size]);
}

const near = (a: number, b: number) => Math.abs(a - b) <= TOLERANCE;

/** The variants of a piece that have the size of a square. */
export function walkTilesOf(piece: Piece, grid: Point): WalkTile[] {
  const variants = variantsOf(piece);
  const tiles = variants.flatMap((variant): WalkTile[] => {
    const { min, max } = extentOf(variant);
    if (!near(max[0] - min[0], grid[0]) || !near(max[1] - min[1], grid[1])) return [];
    const isOn = ({ at, facing }: Door, side: number) =>
      sideFacing(facing) === side && near(at[side & 1], (side < 2 ? max : min)[side & 1]);
    const sides = SIDE_INDEXES.map((side) => variant.doors.flatMap((door, index) => (isOn(door, side) ? index : [])));
    return [{ piece, variant, corner: [min[0], min[1]], heights: [min[2], max[2]], sides, weight: 0 }];
  });
  for (const tile of tiles) tile.weight = oddsOf(piece) / tiles.length;
  return tiles;
}

/** For each side, the doors that may serve these joins. Undefined if the tile cannot have them. */
export function doorsFor({ variant, sides }: WalkTile, joins: number, isExact: boolean): number[][] | undefined {
  const doors = sides.map((all, side) => (joins & (1 << side) ? all : []));
  if (sidesIn(joins).some((side) => !doors[side].length)) return undefined;
  if (!isExact) return doors;
  const isFixed = (door: number) => !variant.doors[door].optional;
  const served = doors.filter((all) => all.some(isFixed));
  if (served.length < variant.doors.filter((door) => !door.optional).length) return undefined;
  return doors.map((all) => (served.includes(all) ? all.filter(isFixed) : all));
}

/** Whether two doors on facing sides of two squares lie at one point and have one width. Their types are not asked. */
export function doorsMeet(a: WalkTile, doorA: Door, b: WalkTile, doorB: Door, side: number): boolean {
  const along = 1 - (side & 1);
  return (
    near(doorA.at[along] - a.corner[along], doorB.at[along] - b.corner[along]) &&
    near(doorA.at[2], doorB.at[2]) &&
    near(doorA.width, doorB.width)
  );
}
