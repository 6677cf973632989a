// Steers a chain to the piece at which it must end.
import { TOLERANCE } from '../../core/geometry.ts';
import { cosDegrees, hypot, lerp, sinDegrees } from '../../core/maths.ts';
import { doorsNear } from './doors-near.ts';
import { type Port, sameHeading } from './template.ts';
import type { Node } from './node.ts';
import { isHeld, mayJoin } from './pins/table.ts';
import type { Offers } from './pool.ts';
import type { Search } from './search.ts';
import type { Outlet, Tail } from './tail.ts';

/** Pieces seldom all lie straight, so a quick search counts on this share of their usual stride. */
export const STRAIGHTNESS = 0.8;

/** How far from its end a chain may be. */
export function leeway({ quick, relaxation }: Search, tail: Tail): number {
  return quick ? lerp(tail.stride * STRAIGHTNESS, tail.reach, relaxation) : tail.reach;
}

/** A door in the level, of a piece that stands or that might. */
type Mouth = Pick<Outlet, 'x' | 'y' | 'z' | 'heading' | 'kind'>;

const mouthOf = (node: Node, port: Port): Mouth => ({
  x: node.xOf(port),
  y: node.yOf(port),
  z: node.z + port.z,
  heading: node.angle + port.heading,
  kind: port.kind,
});

function outletsAt(search: Search, mouth: Mouth, tail: Tail, target: Node, most: number): Outlet[] {
  const { board } = search;
  const { free, mates } = board.kit;
  const { x, y, z, heading } = mouth;
  const cos = free ? cosDegrees(heading) : 1;
  const sin = free ? sinDegrees(heading) : 0;
  const table = tail.outletsFrom(mouth.kind, search.lookahead)!;
  const reach = tail.reach * tail.reach;
  const found: Outlet[] = [];
  const goals = doorsNear(target, x, y, tail.reach);
  search.steps += 1 + (goals.length >> 3);
  for (const goal of goals) {
    const dx = target.xOf(goal) - x;
    const dy = target.yOf(goal) - y;
    const dz = target.z + goal.z - z;
    if (dx * dx + dy * dy + dz * dz > reach) continue;
    const turn = free && goal.upright ? target.angle + goal.heading + 180 - heading : NaN;
    const before = found.length;
    const kinds = mates[goal.kind];
    for (let i = 0; i < kinds.length; i++)
      table.find(dx * cos + dy * sin, dy * cos - dx * sin, dz, turn, kinds[i], found);
    if (found.length === before) continue;
    const isFlush = Math.abs(dx) + Math.abs(dy) + Math.abs(dz) < 3 * TOLERANCE;
    const isOpen = tail.endsAt ? target.isSpare(goal, tail.endsAt) : target.isFree(goal);
    if (!isOpen || (search.quick && !isFlush && board.isBlocked(target, goal, 0))) found.length = before;
    if (found.length >= most) break;
  }
  return found;
}

/** Whether `tail` might lead from a door to `target`. */
export function mayReach(search: Search, node: Node, port: Port, tail: Tail, target: Node): boolean {
  const gap = node.gapTo(port, target);
  if (gap > tail.reach) return false;
  return tail.outletsFrom(port.kind, search.lookahead)
    ? outletsAt(search, mouthOf(node, port), tail, target, 1).length > 0
    : isHeld(node) || gap <= leeway(search, tail);
}

/** Stands in for a table that is too large by one piece: that piece is followed to each place where it can come out. */
function hopsOnward(search: Search, node: Node, port: Port, tail: Tail, target: Node): Outlet[] | undefined {
  const from = mouthOf(node, port);
  const { free } = search.board.kit;
  const [cos, sin] = free ? [cosDegrees(from.heading), sinDegrees(from.heading)] : [1, 0];
  return tail.hopsBeforeTables(port.kind, search.lookahead)?.filter(({ x, y, z, heading, kind }) => {
    const mouth = {
      x: from.x + x * cos - y * sin,
      y: from.y + x * sin + y * cos,
      z: from.z + z,
      heading: from.heading + heading,
      kind,
    };
    return outletsAt(search, mouth, tail.onward, target, 1).length;
  });
}

/** The first pieces of `tail` that might lead from a door to `target`, if there are any. */
export function offersTo(search: Search, node: Node, port: Port, tail: Tail, target: Node): Offers | undefined {
  if (node.gapTo(port, target) > tail.reach) return undefined;
  const isKnown = tail.outletsFrom(port.kind, search.lookahead)?.knowsFirsts;
  if (!isKnown && !mayReach(search, node, port, tail, target)) return undefined;
  // Only the loops of a route look a piece further.
  const outlets = isKnown
    ? outletsAt(search, mouthOf(node, port), tail, target, Infinity)
    : search.problem.strands && hopsOnward(search, node, port, tail, target);
  if (!outlets) return tail.pool!.offersFor(port.kind);
  let offers: Offers | undefined;
  const listing = ++tail.pool!.listings;
  for (const { firsts = [] } of outlets) {
    for (const candidates of firsts) {
      for (const candidate of candidates) {
        if (candidate.listedAt === listing) continue;
        candidate.listedAt = listing;
        ((offers ??= tail.pool!.pieces.map(() => undefined))[candidate.choice] ??= []).push(candidate);
      }
    }
  }
  return offers;
}

/** Whether a door of one piece lies against a free door of another, so that the two can be joined. */
export function meets({ board }: Search, node: Node, port: Port, target: Node, goal: Port): boolean {
  const dx = target.xOf(goal) - node.xOf(port);
  return (
    Math.abs(dx) <= TOLERANCE &&
    hypot(dx, target.yOf(goal) - node.yOf(port), target.z + goal.z - node.z - port.z) <= TOLERANCE &&
    board.kit.mates[port.kind].includes(goal.kind) &&
    (!port.upright || sameHeading(node.angle + port.heading + 180, target.angle + goal.heading)) &&
    target.isFree(goal) &&
    mayJoin(node.pin, port, target.pin) &&
    mayJoin(target.pin, goal, node.pin) &&
    board.isClear(node, port, target)
  );
}
