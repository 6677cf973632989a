// What parts add to the piece that holds them, as a place for actors.
import { nestPose, placePoint, type Pose, samePoint, tidyVec, unplacePoint, type Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Level, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import { partsByHost } from '../hosts.ts';
import { isSolidAt, solidsOfPiece } from '../site-solids.ts';
import { stampedVariants } from '../stamped.ts';
import type { Variant } from '../variants.ts';
import type { Interior } from './interior.ts';

/** The socket of a part may be mirrored against the piece that holds it. */
export type HeldSocket = Socket & { mirror?: boolean };

const KEPT = 256;
const builtFor = memo((_: Variant) => new Map<string, Variant>());

/** Gives a stamped variant, which `pose` maps into the level, the sockets of all its parts, turned as they are placed. */
function withPartSockets(plan: Plan, stamped: Variant, pose: Pose, host: Placement, parts: Placement[]): Variant {
  const sockets = [host, ...parts].flatMap((placement) => {
    const { shape } = pieceOf(plan, placement.piece);
    return shape.sockets.flatMap((socket): HeldSocket | [] => {
      const placed = nestPose(placement, { at: socket.at, turn: socket.turn ?? 0, mirror: false });
      const at = tidyVec(unplacePoint(pose, placed.at));
      const buried = shape.cells && stamped.cells && !stamped.sockets.some((kept) => samePoint(kept.at, at));
      const turn = (placed.turn - host.turn) * (host.mirror ? -1 : 1);
      const turned = socket.turn !== undefined && { turn, mirror: placed.mirror !== host.mirror };
      return buried ? [] : { ...socket, at, ...turned };
    });
  });
  return entryOf(builtFor(stamped), JSON.stringify(sockets), () => ({ ...stamped, sockets }), KEPT);
}

/** A part that covers most of its piece is taken for the room's shell, and so is not solid. */
function furnitureOf({ plan, variant, origin }: Interior, pose: Pose, parts: Placement[]): (at: Vec) => boolean {
  const isFurniture = (part: Placement) => {
    const { boxes, size } = pieceOf(plan, part.piece).shape;
    return plan.view === 'top' && boxes && size[0] * size[1] < (variant.size[0] * variant.size[1]) / 2;
  };
  const floor = placePoint(pose, origin)[2];
  const solids = parts.filter(isFurniture).flatMap((part) => solidsOfPiece(plan, part, floor, 0));
  return ([x, y]) => isSolidAt(solids, x, y);
}

/** A laid-out piece with its parts. */
export interface Furnished {
  variant: Variant;
  /** Gives a test for points of the level that lie in the boxes of parts on the floor. */
  furniture(interior: Interior): (at: Vec) => boolean;
}

/** Gives each piece of a level that has parts. `pose` maps its variant into the level. */
export function furnished(plan: Plan, level: Level): (index: number, pose: Pose) => Furnished | undefined {
  const [held, stamped] = [partsByHost(level), stampedVariants(plan, level)];
  return (index, pose) => {
    const parts = held[index]?.map((part) => level.pieces[part]);
    if (!parts) return undefined;
    const variant = withPartSockets(plan, stamped[index], pose, level.pieces[index], parts);
    return { variant, furniture: (interior) => furnitureOf(interior, pose, parts) };
  };
}
