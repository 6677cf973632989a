// Where the art at the ends of portals lies.
import { type Pose, tidyVec, turnVector, type Vec } from '../core/geometry.ts';
import { angleOf, modulo } from '../core/maths.ts';
import { own } from '../core/memo.ts';
import type { Level } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { findPiece, type Plan } from '../model/plan.ts';

export interface PortalArt {
  piece: Piece;
  /** Of the piece as it was drawn. */
  pose: Pose;
  /** The id of its portal. The way back has none. */
  portal?: string;
  /** The index of the piece in which it stands. */
  in?: number;
}

/** Around the point where the player stands, or in side view on it. Cells keep to the grid. */
function poseAt({ view }: Plan, { shape: { size, cells } }: Piece, [x, y, z]: Vec): Pose {
  const corner = [x - size[0] / 2, y - size[1] / (view === 'side' ? 1 : 2)];
  const [left, top] = cells ? corner.map((value) => Math.ceil(value - 0.5)) : corner;
  return { at: tidyVec([left, top, z]), turn: 0, mirror: false };
}

/** As the art of a door: drawn for one that faces up the page, in the middle of its top edge. */
function poseAtDoor({ shape: { size } }: Piece, { at, facing }: Level['doors'][number]): Pose {
  const turning = { turn: modulo(angleOf(facing[0], facing[1]) + 90, 360), mirror: false };
  const [x, y] = turnVector(turning, [size[0] / 2, 0]);
  return { ...turning, at: tidyVec([at[0] - x, at[1] - y, at[2]]) };
}

export function portalArtOf(plan: Plan, level: Level): PortalArt[] {
  const pieceNamed = (id?: string) => (id === undefined ? undefined : findPiece(plan, id));
  const back = level.entrance && level.start && pieceNamed(plan.entrance?.art);
  const onward = (level.portals ?? []).flatMap(({ id, at, door, in: home }) => {
    const piece = pieceNamed(own(plan.portals, id)?.art);
    if (!piece) return [];
    const pose = door === undefined ? poseAt(plan, piece, at) : poseAtDoor(piece, level.doors[door]);
    return { piece, pose, portal: id, in: home };
  });
  return [...(back ? [{ piece: back, pose: poseAt(plan, back, level.start!), in: level.path.at(0) }] : []), ...onward];
}
