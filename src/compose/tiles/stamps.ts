// What is painted where: each piece, each part, and the art of each door.
import { placePoint, type Point, type Pose, tidyVec, turnVector, unplacePoint } from '../../core/geometry.ts';
import { angleOf, modulo } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import { hostOf } from '../../space/hosts.ts';
import { portalArtOf } from '../../space/portal-art.ts';
import type { Bundle } from '../../model/bundle.ts';
import { groupedByPiece } from '../../model/by-piece.ts';
import { UNTYPED } from '../../model/door-types.ts';
import { glyphIn, GLYPHS, type Shape } from '../../model/shape.ts';
import { withDoors } from '../../model/doorways.ts';
import type { Level, LevelDoor, Placement } from '../../model/level.ts';
import { findPiece, homePlanOf, ownPieceOf, pieceOf, type Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { codeOf, composeCollision } from '../collision.ts';
import { bareEdgesOf, paintedRows } from './as-painted.ts';
import { type Painting, paintingsOf } from './painting.ts';

export interface Stamp {
  pose: Pose;
  painting: Painting;
  /** Its index in the level's pieces, unless it is a door's art. */
  piece?: number;
  /** Its tiles take the place of those that are already in the same cell and layer. */
  replaces: boolean;
  /** The new glyph of each cell that has one. A cell with none lies under a part, and only loses its decor. */
  changes: Map<number, string | undefined>;
  /** Cells that are shut and keep their look. */
  unseen: Set<number>;
  /** Cells that it shares with a neighbour, and leaves to it. */
  yields: Set<number>;
  /** Cells that a part makes solid. */
  buried: Set<number>;
  /** The ids of its objects that were drawn as actors or as the start, and that the level does not have. */
  leftOut?: number[];
}

export const isOnGrid = ({ at, turn }: Pose) => turn % 90 === 0 && Number.isInteger(at[0]) && Number.isInteger(at[1]);

/** Visits each cell of a placed shape, with its index in the shape and its place in the level. */
export function forEachCell(
  { cells = [] }: Shape,
  pose: Pose,
  visit: (cell: number, glyph: string, x: number, y: number) => void,
): void {
  const [[acrossX, acrossY], [downX, downY]] = [turnVector(pose, [1, 0]), turnVector(pose, [0, 1])];
  const [left, top] = placePoint(pose, [0.5, 0.5]);
  cells.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      if (row[x] === GLYPHS.outside) continue;
      visit(
        y * row.length + x,
        row[x],
        Math.floor(left + acrossX * x + downX * y),
        Math.floor(top + acrossY * x + downY * y),
      );
    }
  });
}

/** The stamp's own index for a cell of the level, and the glyph that its art shows there. */
function paintedAt({ pose, painting: { shape } }: Stamp, [x, y]: Point): [cell: number, glyph: string] {
  const [column, row] = unplacePoint(pose, [x + 0.5, y + 0.5]).map(Math.floor);
  return [row * shape.size[0] + column, glyphIn(paintedRows(shape), column, row)];
}

/** Notes each cell that is painted as floor and is now wall, or the other way round. */
function changeDoors({ pose, painting: { shape }, changes, unseen }: Stamp, doors: LevelDoor[]): void {
  const turning: Pose = { ...pose, at: [0, 0, 0] };
  const open = doors.map((door) => ({
    ...door,
    at: tidyVec(unplacePoint(pose, door.at)),
    facing: tidyVec(unplacePoint(turning, door.facing)),
  }));
  const painted = paintedRows(shape);
  withDoors(shape, open).forEach((row, y) => {
    for (let x = 0; row !== painted[y] && x < row.length; x++) {
      const [cell, isSolid] = [y * row.length + x, row[x] === GLYPHS.solid];
      if (isSolid === (painted[y][x] === GLYPHS.solid)) continue;
      if (isSolid && bareEdgesOf(shape).has(cell)) unseen.add(cell);
      else changes.set(cell, isSolid ? GLYPHS.solid : GLYPHS.open);
    }
  });
}

function changeUnderPart(holder: Stamp, part: Shape, pose: Pose): void {
  forEachCell(part, pose, (_, glyph, x, y) => {
    const [cell, under] = paintedAt(holder, [x, y]);
    if (under === GLYPHS.outside) return;
    // A part with no art has its cells painted, also over the art of a part that holds it.
    if (holder.replaces && !part.art && glyph !== under) holder.yields.add(cell);
    holder.buried.delete(cell);
    holder.changes.delete(cell);
    if (part.art ? (under === GLYPHS.solid) === (glyph === GLYPHS.solid) : under === glyph) return;
    if (glyph === GLYPHS.solid) holder.buried.add(cell);
    holder.changes.set(cell, !part.art ? glyph : glyph === GLYPHS.solid ? undefined : GLYPHS.open);
  });
}

/** The room of an inner level shows whole, in place of its holder's floor. */
function yieldTo(holder: Stamp, room: Shape, pose: Pose): void {
  forEachCell(room, pose, (_cell, _glyph, x, y) => holder.yields.add(paintedAt(holder, [x, y])[0]));
}

/** A cell of a shared wall goes to a piece that shows it as it is, and then to one whose floor lies below it on the page. */
function shareWalls(stamps: Stamp[], plan: Plan, level: Level): void {
  const { width, cells } = composeCollision(plan.bundle, level, { thinWalls: false });
  const owners = new Map<number, Stamp>();
  const claimOf = (stamp: Stamp, x: number, y: number) => {
    const [cell, painted] = paintedAt(stamp, [x, y]);
    const isRight =
      ((stamp.changes.get(cell) ?? painted) === GLYPHS.solid) === (cells[y * width + x] === codeOf('solid'));
    return (
      4 * Number(isRight) +
      2 * Number(paintedAt(stamp, [x, y + 1])[1] === GLYPHS.open) +
      Number(!stamp.changes.has(cell))
    );
  };
  for (const stamp of stamps) {
    forEachCell(stamp.painting.shape, stamp.pose, (cell, _glyph, x, y) => {
      if (stamp.yields.has(cell)) return;
      const owner = entryOf(owners, y * width + x, () => stamp);
      if (owner === stamp) return;
      const [winner, loser] = claimOf(stamp, x, y) > claimOf(owner, x, y) ? [stamp, owner] : [owner, stamp];
      owners.set(y * width + x, winner);
      loser.yields.add(paintedAt(loser, [x, y])[0]);
    });
  }
}

const stampOf = (pose: Pose, painting: Painting, replaces: boolean, piece?: number): Stamp => ({
  pose,
  painting,
  piece,
  replaces,
  changes: new Map(),
  unseen: new Set(),
  yields: new Set(),
  buried: new Set(),
});

/** The art is drawn as for a door that faces up the page, with the door in the middle of its top edge. */
function doorArt(plan: Plan, door: LevelDoor, bundle: Bundle): Stamp[] {
  const id = own(plan.doors, door.type ?? UNTYPED)?.[door.link === undefined ? 'shut' : 'open'];
  const shape = id === undefined ? undefined : findPiece(plan, id)?.shape;
  const painting = shape && paintingsOf(bundle)(shape);
  if (!painting || door.facing[2]) return [];
  const turn = modulo(Math.round(angleOf(door.facing[0], door.facing[1])) + 90, 360);
  const [x, y] = turnVector({ turn, mirror: false }, [shape.size[0] / 2, 0]);
  return [stampOf({ at: tidyVec([door.at[0] - x, door.at[1] - y]), turn, mirror: false }, painting, true)];
}

/** A game would make a player of each. */
const startMarksIn = ({ layers }: Painting) =>
  layers.flatMap(({ objects }) => objects.filter(({ marks }) => marks === 'start').map(({ id }) => id));

export function stampsOf(plan: Plan, level: Level): Stamp[] {
  const shapes = level.pieces.map((placement) => ownPieceOf(plan, placement).shape);
  const hasDoors = ({ role, inner }: Placement) => (role === 'part' ? Boolean(inner?.open) : joinsByDoors(plan));
  const stamps = level.pieces.map((placement, index) => {
    const painting = paintingsOf(plan.bundle)(shapes[index]);
    return painting && stampOf(placement, painting, placement.role === 'part' && !hasDoors(placement), index);
  });
  level.pieces.forEach((placement, index) => {
    for (
      let holder = placement.parent;
      holder !== undefined && isOnGrid(placement);
      holder = level.pieces[holder].parent
    ) {
      const [under, { shape }] = [stamps[holder], pieceOf(plan, placement)];
      if (under && stamps[index]?.replaces === false) yieldTo(under, shape, placement);
      else if (under) changeUnderPart(under, shape, placement);
    }
  });
  const inUse = groupedByPiece(level, level.doors, ({ piece, link }) => (link === undefined ? undefined : piece));
  const present = new Set(level.actors.map(({ id }) => id));
  stamps.forEach((stamp, index) => {
    const { art, objects } = shapes[index];
    const absent = art?.actors?.filter((_, n) => !present.has(`${objects[n].actor}:${index}:${n}`)) ?? [];
    const isFirst = hostOf(level, index) === level.path[0] && !level.pieces[index].inner;
    if (stamp) stamp.leftOut = [...absent, ...(isFirst ? [] : startMarksIn(stamp.painting))];
    if (stamp?.painting.shape.cells && hasDoors(level.pieces[index])) changeDoors(stamp, inUse[index]);
  });
  const painted = stamps.filter((stamp) => stamp !== undefined);
  const [wholes, parts] = [false, true].map((replaces) => painted.filter((stamp) => stamp.replaces === replaces));
  const sharing = wholes.filter(({ piece }) => regionOf(homePlanOf(plan, level.pieces[piece!])).overlap);
  if (sharing.length) shareWalls(sharing, plan, level);
  const portals = portalArtOf(plan, level).flatMap(({ piece, pose }) => {
    const painting = paintingsOf(plan.bundle)(piece.shape);
    return painting ? stampOf(pose, painting, true) : [];
  });
  // A carved corridor may turn right at its door, where the art's jambs would lie across it.
  const framed = level.doors.filter(({ piece }) => !level.pieces[piece].map);
  return [
    ...wholes,
    ...parts,
    ...framed.flatMap((door) => doorArt(homePlanOf(plan, level.pieces[door.piece]), door, plan.bundle)),
    ...portals,
  ];
}
