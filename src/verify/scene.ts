import {
  type Bounds,
  distance,
  nestPose,
  placePoint,
  type Pose,
  TOLERANCE,
  unplacePoint,
  type Vec,
} from '../core/geometry.ts';
import { cosDegrees, hypot, sinDegrees } from '../core/maths.ts';
import { outerOf } from '../model/inner-level.ts';
import type { Level, LevelDoor, Link, Placement } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { regionOf } from '../model/region.ts';
import { boxPose, GLYPHS, type Socket } from '../model/shape.ts';
import type { PieceFloor } from './floor.ts';

/** A link as one of its two pieces sees it. */
export interface End {
  link: Link;
  door: LevelDoor;
  to: Placed;
}

/** Whether the link may be taken from this end: it is not the far end of a one-way link. */
export const leadsOn = ({ link, to }: End) => !link.oneWay || link.to === to.index;

/** A placement, with all that the level says of it. */
export interface Placed extends Placement {
  index: number;
  /** The id of `source`. */
  piece: string;
  source: Piece;
  doors: LevelDoor[];
  ends: End[];
  /** Of a laid-out piece: all that is nested in it, in the order stamped. */
  parts: Placed[];
  /** The laid-out piece that holds it, or itself. */
  host: Placed;
  cos: number;
  sin: number;
  /** Each is kept here once it has been asked for. */
  bounds?: Bounds;
  sockets?: PlacedSocket[];
  floor?: PieceFloor;
}

export interface Scene {
  plan: Plan;
  /** Without the links, doors and actors of the levels inside its pieces, which `whole` has. */
  level: Level;
  whole: Level;
  all: Placed[];
  /** All but the parts. */
  laidOut: Placed[];
  path: Placed[];
  /** How many cells of wall two pieces may share. */
  overlap: number;
}

/** Two points that are each within the tolerance of where they should be. */
export const SLACK = 2 * TOLERANCE;
export const near = (a: readonly number[], b: readonly number[]) => distance(a, b) <= SLACK;

/** The distance on the map, whatever the heights. */
export const apart = (a: readonly number[], b: readonly number[]) => hypot(a[0] - b[0], a[1] - b[1]);

export const titleOf = ({ index, piece }: Placed) => `piece ${index} (\`${piece}\`)`;

/** Maps a point of the level into a piece as it was drawn. */
export function drawnPoint({ at, cos, sin, mirror }: Placed, x: number, y: number, z = 0): Vec {
  const [dx, dy] = [x - at[0], y - at[1]];
  return [(dx * cos + dy * sin) * (mirror ? -1 : 1), dy * cos - dx * sin, z - at[2]];
}

/** Whether a point of the level is in one of a piece's boxes. */
export const inBoxes = (placed: Placed, [x, y, z]: readonly number[]) =>
  placed.source.shape.boxes!.some((box) =>
    unplacePoint(boxPose(box), drawnPoint(placed, x, y, z)).every(
      (offset, axis) => Math.abs(offset) <= (box.max[axis] - box.min[axis]) / 2 + SLACK,
    ),
  );

/** What a piece has drawn at a cell of the level. */
export function placedGlyphAt({ at, cos, sin, mirror, source }: Placed, column: number, row: number): string {
  // This is `drawnPoint` without its list, since a world asks for millions of cells.
  const dx = column + 0.5 - at[0];
  const dy = row + 0.5 - at[1];
  const x = (dx * cos + dy * sin) * (mirror ? -1 : 1);
  return source.shape.cells?.[Math.floor(dy * cos - dx * sin)]?.[Math.floor(x)] ?? GLYPHS.outside;
}

/** One that was drawn with a turn has a `pose`. */
type PlacedSocket = Pick<Socket, 'at' | 'tags' | 'data'> & { pose?: Pose };

const ownSocketsOf = (placed: Placed) =>
  placed.source.shape.sockets.map(({ at, tags, turn, data }): PlacedSocket => {
    const pose = turn === undefined ? undefined : nestPose(placed, { at, turn, mirror: false });
    return { at: placePoint(placed, at), tags, data, pose };
  });

/** The sockets of a laid-out piece and its parts, in the level's space. */
export const socketsOf = (home: Placed) =>
  (home.sockets ??= ownSocketsOf(home).concat(...home.parts.map(ownSocketsOf)));

export function sceneOf(plan: Plan, whole: Level): Scene {
  const level = outerOf(whole);
  const all: Placed[] = [];
  for (let index = 0; index < level.pieces.length; index++) {
    const placement = level.pieces[index];
    const { map, at, turn, mirror, role, area, rule, chain, parent } = placement;
    const [source, cos, sin] = [pieceOf(plan, placement), cosDegrees(turn), sinDegrees(turn)];
    const placed: Placed = {
      piece: source.id,
      map,
      at,
      turn,
      mirror,
      role,
      area,
      rule,
      chain,
      index,
      source,
      cos,
      sin,
      doors: [],
      ends: [],
      parts: [],
      host: parent === undefined ? undefined! : all[parent].host,
      bounds: undefined,
      sockets: undefined,
      floor: undefined,
    };
    if (placed.host) placed.host.parts.push(placed);
    else placed.host = placed;
    all.push(placed);
  }
  for (const door of level.doors) {
    all[door.piece].doors.push(door);
    const link = door.link !== undefined && level.links[door.link];
    if (link) all[door.piece].ends.push({ link, door, to: all[link.from === door.piece ? link.to : link.from] });
  }
  const laidOut = all.filter(({ role }) => role !== 'part');
  const { overlap = 0 } = regionOf(plan);
  return { plan, level, whole, all, laidOut, path: level.path.map((index) => all[index]), overlap };
}
