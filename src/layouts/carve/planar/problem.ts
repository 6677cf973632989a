import type { Vec } from '../../../core/geometry.ts';
import { gatingIn } from '../../assemble/gating.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import { typesJoin, UNTYPED } from '../../../model/door-types.ts';
import type { Tables } from '../../../model/job.ts';
import type { Piece } from '../../../model/piece.ts';
import { type Edge, type GraphPlan, networkOf, trafficOf, type Vertex } from '../../assemble/graph/network.ts';
import { choicesOf, sitesOf } from '../../assemble/graph/sites.ts';
import type { Pool } from '../../assemble/pool.ts';
import { clash, isSound, loneDoorsOf, type Template } from '../../assemble/template.ts';
import { leastOf } from '../../shared/supply.ts';
import { apartModuleOf, depthModuleOf } from '../../shared/taste.ts';
import { type CarvedDoorway, canShare, mostCorridors, type PieceOutline, outlineOf } from '../corridor/outline.ts';
import { hugsPieces, type Style } from '../rules.ts';

export interface LinkRule extends Style {
  from: number;
  to: number;
  leads: Vec | undefined;
  /** Whether it may end at a door, and at two doors together. */
  suits(door: CarvedDoorway): boolean;
  joins(a: CarvedDoorway, b: CarvedDoorway): boolean;
  /** Any two doors of one type join, which is quicker to see. */
  isPlain: boolean;
}

export interface RoomRule {
  /** The pieces that it may take. Rooms with the same list share it, and their weights hold over all those rooms. */
  choice: Piece[];
  /** Those of them that have the doors, in each way that they may lie. */
  outlines: Map<Piece, PieceOutline[]>;
  /** The weight of a piece at the room's depth, if any changes with depth. */
  oddsHere?(piece: Piece): number;
  /** Whether a piece may have its links at these doors. Both lists hold indexes. */
  allows?(outline: PieceOutline, links: number[], doors: number[]): boolean;
}

/** A connected graph whose links are all carved. */
export interface PlanarProblem {
  rooms: RoomRule[];
  links: LinkRule[];
  /** The pieces that must appear, each as often as its `min`. */
  required: Piece[];
  /** Only with `apart`. Rooms go by their indexes. */
  isTooNear?(room: number, piece: Piece, pieceIn: (room: number) => Piece | undefined): boolean;
  /** Cells of wall that rooms share. */
  shared: number;
  /** A corridor narrower than this cannot turn, since the player would not fit in a level stretch of it. */
  headroom: number;
  bounds?: number[];
  spread?: 'compact' | 'sprawling';
}

function linkRuleOf(plan: GraphPlan, { from, to, carve, leads, rules: { door: type } }: Edge): LinkRule {
  const { width, length, bends, winding, rules } = carve!;
  const isTyped = (door: CarvedDoorway) => type === undefined || (door.type ?? UNTYPED) === type;
  const suits = (door: CarvedDoorway) =>
    door.width === (width ?? door.width) && (isTyped(door) || typesJoin(plan, door.type, type));
  const joins: LinkRule['joins'] = (a, b) => typesJoin(plan, a.type, b.type) && (isTyped(a) || isTyped(b));
  const isPlain = type === undefined && !Object.keys(plan.doors).length;
  return {
    width,
    length,
    bends,
    winding,
    laidFrom: undefined,
    rules,
    from: from.index,
    to: to.index,
    leads,
    isPlain,
    suits,
    joins,
  };
}

/** As in the search for pieces, a room is entered by the link nearest to the start, and left by that nearest to the goal. */
function allowsOf(plan: GraphPlan, room: Vertex, templates: Map<PieceOutline, Template>): RoomRule['allows'] {
  const { entries, onwards } = trafficOf(networkOf(plan));
  return (outline, links, doors) => {
    const template = templates.get(outline)!;
    const used = doors.map((door) => template.ports[door]);
    const portOf = (edge: Edge | undefined) => (plan.player ? edge && used[links.indexOf(edge.index)] : used[0]);
    const [entry, onward] = [portOf(entries.get(room)), portOf(onwards.get(room))];
    const isLeftOver = () => template.fixed.some((port) => !used.some((other) => clash(port, other)));
    return (
      used.every((port) => isSound(template, entry, onward, port)) && !(plan.layout.unused === 'forbid' && isLeftOver())
    );
  };
}

function nearnessOf(plan: GraphPlan): PlanarProblem['isTooNear'] {
  const [apart, { rooms }] = [apartModuleOf(plan), networkOf(plan)];
  if (!apart) return undefined;
  const indexes = new Map(rooms.map(({ id, index }) => [id, index]));
  return (room, piece, pieceIn) => {
    const around = apart.roomsAround(plan, (id) => pieceIn(indexes.get(id)!));
    return !!apart.clashAt(plan, around, rooms[room].id, piece);
  };
}

/** False where pieces must be placed one against another: for caps, a grid, pinned groups, or links of pieces. */
function isPlanar(plan: GraphPlan): boolean {
  const { grid, overlap, unused, pins = [] } = plan.layout;
  const { edges } = networkOf(plan);
  const isFree =
    grid[0] * grid[1] === 1 && typeof unused === 'string' && pins.every(({ group }) => group === undefined);
  // Gates are found piece by piece.
  if (gatingIn(plan)) return false;
  if (!isFree || !edges.length || !edges.every(({ carve }) => carve && !carve.laidFrom)) return false;
  const hugs = hugsPieces(plan.layout);
  return !overlap || sitesOf(plan).kit.templates.every(({ variant }) => hugs && canShare(variant, overlap));
}

export function* tablesOfPlanar(plan: GraphPlan): Tables {
  if (!isPlanar(plan)) return;
  for (const { variant } of sitesOf(plan).kit.templates)
    yield outlineOf(variant, plan.layout.overlap, hugsPieces(plan.layout));
  yield problemOf(plan);
}

export const problemOf = memo((plan: GraphPlan): PlanarProblem | undefined => {
  if (!isPlanar(plan)) return undefined;
  const { overlap, unused, bounds, spread } = plan.layout;
  const [{ rooms, edges }, sites, { forRooms }] = [networkOf(plan), sitesOf(plan), choicesOf(plan)];
  const hugs = hugsPieces(plan.layout);
  const templates = new Map(
    sites.kit.templates.map((template) => [outlineOf(template.variant, overlap, hugs), template]),
  );
  const known = memo((_: Pool) => new Map<number, RoomRule['outlines']>());
  const outlinesOf = (pool: Pool, { edges, pin }: Vertex) => {
    const outlines: RoomRule['outlines'] = new Map();
    for (const template of pool.templates) {
      const outline = outlineOf(template.variant, overlap, hugs);
      const usable = outline.doorways.filter(({ index }) => !template.crossings.isBarred?.(index)).length;
      if (Math.min(usable, mostCorridors(outline)) >= edges.length && pin?.takes(template) !== false)
        entryOf(outlines, template.piece, () => []).push(outline);
    }
    return outlines;
  };
  const roomRuleOf = (room: Vertex): RoomRule => {
    const { pool } = sites.rooms[room.index];
    const find = () => outlinesOf(pool, room);
    const isPlain = pool.templates.every(
      (each) => each.crossings.free && (unused === 'wall' || !loneDoorsOf(each).size),
    );
    const outlines = room.pin ? find() : entryOf(known(pool), room.edges.length, find);
    const gauge = !room.pin && pool.pieces.some(({ weightByDepth }) => weightByDepth) && depthModuleOf(plan)!;
    const oddsHere = gauge
      ? (piece: Piece) => gauge.oddsAt(piece, gauge.roomDepthsOf(plan).get(room.id) ?? 0)
      : undefined;
    return {
      choice: forRooms[room.index],
      outlines,
      oddsHere,
      allows: isPlain ? undefined : allowsOf(plan, room, templates),
    };
  };
  return {
    rooms: rooms.map(roomRuleOf),
    links: edges.map((edge) => linkRuleOf(plan, edge)),
    required: sites.kit.pieces.filter((piece) => leastOf(plan, piece)),
    isTooNear: nearnessOf(plan),
    shared: overlap,
    headroom: plan.view === 'side' ? (plan.player?.height ?? 0) : 0,
    bounds,
    spread,
  };
});
