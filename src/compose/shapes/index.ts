import { type Polygon, SIDES, type Vec } from '../../core/geometry.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level, LevelDoor, Link } from '../../model/level.ts';
import { type Plan, planFor } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { cellsOf, rockOf } from '../barriers.ts';
import { codeOf, type Collision } from '../collision.ts';
import type { DoorState } from '../nav/grid.ts';
import { doorStateOf } from '../nav/index.ts';
import { caveOutlines } from '../rock/outlines.ts';
import { eachThinWall } from '../thin-walls.ts';
import {
  outlinesOf,
  type CellRectangle,
  rectanglesOf,
  type Segment,
  segmentOf,
  segmentsOf,
  type Stretch,
  stretchOf,
} from './merge.ts';

/** A level as a physics engine wants it, in the level's own space. */
export interface CollisionShapes {
  /** The solid cells, as rectangles and again as outlines: take whichever the engine likes. */
  solids: CellRectangle[];
  outlines: Polygon[];
  /** Each is one cell high. */
  platforms: CellRectangle[];
  ladders: CellRectangle[];
  hazards: CellRectangle[];
  water: CellRectangle[];
  harmful: CellRectangle[];
  /** These are not among `solids`, so that a game can take them away. */
  breakables: CellRectangle[];
  /** Walls of no thickness: thin outlines, and the border of a tile map. */
  walls: Segment[];
  rock: Polygon[];
  /** Where there is rock: the lines between air and all that is solid, with no seams. Air lies on the right. */
  cave: Polygon[];
  /** The opening of each link, to bar while it is not open. */
  doors: { segment: Segment; facing: Vec; state: DoorState; lock?: string; oneWay?: true }[];
}

function openingOf({ at, facing, width }: Link | LevelDoor): Stretch {
  const axis = Math.abs(facing[1]);
  return [axis, at[axis], at[1 - axis] - width / 2, at[1 - axis] + width / 2];
}

/** The outlines of no thickness, less the doors in use. */
export function thinWallsOf(plan: Plan, level: Level): Segment[] {
  const stretches: Stretch[] = [];
  eachThinWall(plan, level, (...edge) => stretches.push(stretchOf(edge)));
  return segmentsOf(stretches, level.doors.filter(({ link }) => link !== undefined).map(openingOf));
}

/** Where the open cells of a tile map end at nothing. */
function bordersOf({ width, height, cells }: Collision): Segment[] {
  const [outside, solid] = [codeOf('outside'), codeOf('solid')];
  const glyphAt = (x: number, y: number) =>
    x >= 0 && y >= 0 && x < width && y < height ? cells[y * width + x] : outside;
  const stretches: Stretch[] = [];
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (cells[cell] === outside || cells[cell] === solid) continue;
      for (let side = 0; side < 4; side++)
        if (glyphAt(x + SIDES[side][0], y + SIDES[side][1]) === outside) stretches.push(stretchOf([x, y, side]));
    }
  }
  return segmentsOf(stretches, []);
}

export function composeShapes(bundle: Bundle, level: Level): CollisionShapes {
  const plan = planFor(bundle, level);
  const collision = cellsOf(plan, level);
  const rock = rockOf(plan, level);
  return {
    solids: rectanglesOf(collision, codeOf('solid')),
    outlines: outlinesOf(collision, codeOf('solid')),
    platforms: rectanglesOf(collision, codeOf('platform'), true),
    ladders: rectanglesOf(collision, codeOf('ladder')),
    hazards: rectanglesOf(collision, codeOf('hazard')),
    water: rectanglesOf(collision, codeOf('water')),
    harmful: rectanglesOf(collision, codeOf('harmful')),
    breakables: rectanglesOf(collision, codeOf('breakable')),
    walls: joinsByDoors(plan) ? thinWallsOf(plan, level) : bordersOf(collision),
    rock,
    cave: rock.length ? caveOutlines(plan, level) : [],
    doors: level.links.map((link) => {
      const { facing, lock, oneWay } = link;
      const segment = segmentOf(openingOf(link));
      return {
        segment,
        facing,
        state: doorStateOf(link),
        ...(lock !== undefined && { lock }),
        ...(oneWay && { oneWay }),
      };
    }),
  };
}
