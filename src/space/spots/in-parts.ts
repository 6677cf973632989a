// What parts add to the piece that holds them, as a place for actors.
import { nestPose, type Pose, samePoint, tidyVec, TOLERANCE, unplacePoint, type Vec } from '../../core/geometry.ts';
import { modulo, tidy } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Level, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import { seatOf } from '../blockers.ts';
import { type Deck, deckOf } from '../deck.ts';
import { barredVariants, furnitureOf } from '../furniture.ts';
import { partsByHost } from '../hosts.ts';
import { ALMOST_HALF, isSolidAt, offFloor, type Solid } from '../site-solids.ts';
import type { Variant } from '../variants.ts';
import type { Interior } from './interior.ts';

/** The socket of a part may be mirrored against the piece that holds it. */
export type HeldSocket = Socket & { mirror?: boolean };

const [KEPT, FURNISHINGS_KEPT] = [256, 16];
const builtFor = memo((_: Variant) => new Map<string, Variant>());

/** A placement in the space that `pose` maps into the level. */
const posedIn = (pose: Pose, { piece, inner, at, turn, mirror }: Placement) => ({
  piece,
  inner,
  at: tidyVec(unplacePoint(pose, at)),
  turn: tidy(modulo((turn - pose.turn) * (pose.mirror ? -1 : 1), 360)),
  mirror: mirror !== pose.mirror,
});

/** Whether the boxes of a part stand on a point of its holder's floor. In a module, those of a mesh are only its bounds. */
function standsOn(plan: Plan, holder: Variant, pose: Pose, placement: Placement, at: Vec): boolean {
  const piece = pieceOf(plan, placement);
  if (!piece.shape.boxes || (piece.shape.mesh && !holder.cells)) return false;
  const part = posedIn(pose, placement);
  if (at[2] > part.at[2] + TOLERANCE) return false;
  const [x, y] = holder.cells ? seatOf(plan.view, at).map((value) => Math.floor(value) + 0.5) : at;
  return isSolidAt(furnitureOf(plan, holder, piece, part, at[2], holder.cells ? ALMOST_HALF : -TOLERANCE), x, y);
}

/** Gives a stamped variant, which `pose` maps into the level, the sockets of all its parts, turned as they are placed. */
function withPartSockets(plan: Plan, stamped: Variant, pose: Pose, host: Placement, parts: Placement[]): Variant {
  const sockets = [host, ...parts].flatMap((placement) => {
    const { shape } = pieceOf(plan, placement);
    return shape.sockets.flatMap((socket): HeldSocket | [] => {
      const placed = nestPose(placement, { at: socket.at, turn: socket.turn ?? 0, mirror: false });
      const at = tidyVec(unplacePoint(pose, placed.at));
      const buried = shape.cells && stamped.cells && !stamped.sockets.some((kept) => samePoint(kept.at, at));
      const isUnder = (part: Placement) => part !== placement && standsOn(plan, stamped, pose, part, at);
      const turn = (placed.turn - host.turn) * (host.mirror ? -1 : 1);
      const turned = socket.turn !== undefined && { turn, mirror: placed.mirror !== host.mirror };
      return buried || parts.some(isUnder) ? [] : { ...socket, at, ...turned };
    });
  });
  return entryOf(builtFor(stamped), JSON.stringify(sockets), () => ({ ...stamped, sockets }), KEPT);
}

/** What stands on the floor of a module. In a piece of cells it bars cells instead. */
interface Furniture {
  solids: Solid[];
  deck?: Deck;
}

/** In metres: how far the middle of an actor keeps from a part. */
const BERTH = 0.25;

const furnishingsOf = memo((_: Interior) => new Map<string, Furniture>());

function furnitureIn(interior: Interior, pose: Pose, placements: Placement[]): ((at: Vec) => boolean) | undefined {
  const { plan, variant, origin, used } = interior;
  if (variant.cells || plan.view !== 'top') return undefined;
  const { shape } = variant;
  const parts = placements.map((placement) => posedIn(pose, placement));
  const bare = used!.length ? deckOf(plan)(shape) : undefined;
  const build = (): Furniture => ({
    solids: parts.flatMap((part) => [
      ...furnitureOf(plan, shape, pieceOf(plan, part), part, origin[2], BERTH / plan.unit),
      ...offFloor(pieceOf(plan, part), { ...part, role: 'part' }),
    ]),
    deck: parts.reduce((deck, part) => deck?.withPart(pieceOf(plan, part), part), bare),
  });
  const { solids, deck } = entryOf(furnishingsOf(interior), JSON.stringify(parts), build, FURNISHINGS_KEPT);
  const door = shape.doors[used![0]];
  return (point) => {
    const at = unplacePoint(pose, point);
    return isSolidAt(solids, at[0], at[1]) || (deck !== bare && !deck!.leads(door, at) && bare!.leads(door, at));
  };
}

/** A laid-out piece with its parts. */
export interface Furnished {
  variant: Variant;
  /** Gives a test for points of the level that lie in the boxes of parts on the floor. */
  furniture(interior: Interior): ((at: Vec) => boolean) | undefined;
}

/** Gives each piece of a level that has parts. `pose` maps its variant into the level. */
export function furnished(plan: Plan, level: Level): (index: number, pose: Pose) => Furnished | undefined {
  const [held, stamped] = [partsByHost(level), barredVariants(plan, level)];
  return (index, pose) => {
    const parts = held[index]?.map((part) => level.pieces[part]);
    if (!parts) return undefined;
    const variant = withPartSockets(plan, stamped[index], pose, level.pieces[index], parts);
    return { variant, furniture: (interior) => furnitureIn(interior, pose, parts) };
  };
}
