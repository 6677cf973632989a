import { entryOf } from '../../../core/memo.ts';
import { Extent } from '../../../space/footprint.ts';
import type { Board, Trailed } from '../../assemble/board.ts';
import type { Node, Purpose } from '../../assemble/node.ts';
import type { Port } from '../../assemble/template.ts';
import { type CellBox, boxRound, collide, DUG, gapsFor, widened, shiftedBox, OPEN } from '../corridor/boxes.ts';
import { chargeNear, type CorridorEnd, openOver, boxAround } from '../corridor/dig.ts';
import { outlineOf, type PieceOutline } from '../corridor/outline.ts';
import { sweptBy, type CorridorPath, STEP_X, STEP_Y, touchesItself } from '../corridor/path.ts';
import { BLOCKED, type Window } from '../search.ts';
import { modulo } from '../../../core/maths.ts';
import type { AssemblyPlan } from '../../assemble/kit.ts';
import { hugsPieces } from '../rules.ts';

/** A corridor on the board. */
export interface Dug {
  joint: number;
  path: CorridorPath;
  width: number;
  floor: CellBox[];
  /** Its own, unless it only leads to the next piece. */
  site: Purpose | undefined;
  /** How many were dug before it, and the box round it, those and their walls. */
  depth: number;
  hull: CellBox;
}

const GAPS = gapsFor(0);
/** Corridors are filed by squares of 2 to this power. */
const SHIFT = 5;
/** The toll for each cell before a door that is still needed, where a piece will want to stand. */
const TOLL = 3;

const boxOf = ({ left, top, right, bottom }: Extent): CellBox => ({ kind: DUG, left, top, right, bottom });

/** The corridors on a board. They go when the board takes back their joints. */
export class Tunnels {
  private readonly board: Board;
  private readonly bounds: number[] | undefined;
  private readonly hugs: boolean;
  private readonly stack: Dug[] = [];
  private readonly count: Trailed<number> = { value: 0 };
  /** Those that have been taken back are dropped when they are next met. */
  private readonly squares = new Map<number, Dug[]>();
  private readonly extent = new Extent();

  constructor(board: Board, { layout }: AssemblyPlan) {
    this.board = board;
    this.bounds = layout.bounds;
    this.hugs = hugsPieces(layout);
  }

  private outlineAt({ template }: Node): PieceOutline {
    return outlineOf(template.variant, 0, this.hugs);
  }

  /** Undefined if no corridor can leave by the door. */
  endOf(node: Node, { index }: Port): CorridorEnd | undefined {
    const doorway = this.outlineAt(node).doorways.find((each) => each.index === index);
    return doorway && { doorway, x: node.x, y: node.y };
  }

  all(): Dug[] {
    return this.stack.slice(0, this.count.value);
  }

  add(path: CorridorPath, width: number, site: Purpose | undefined): void {
    const [floor, depth] = [sweptBy(path, width), this.count.value];
    const hull = boxRound([
      widened(boxRound(floor), 1),
      ...this.stack.slice(Math.max(0, depth - 1), depth).map((dug) => dug.hull),
    ]);
    const dug = (this.stack[depth] = { joint: this.board.joints.length, path, width, floor, site, depth, hull });
    this.board.set(this.count, depth + 1);
    for (const key of this.keysOf(boxRound(floor))) entryOf(this.squares, key, () => []).push(dug);
  }

  private keysOf({ left, top, right, bottom }: CellBox): number[] {
    const keys: number[] = [];
    for (let row = (top - 1) >> SHIFT; row <= bottom >> SHIFT; row++)
      for (let column = (left - 1) >> SHIFT; column <= right >> SHIFT; column++) keys.push(column + row * 0x10000);
    return keys;
  }

  private floorNear(box: CellBox): CellBox[] {
    const near = new Set<Dug>();
    for (const key of this.count.value ? this.keysOf(box) : []) {
      const live = this.squares
        .get(key)
        ?.filter((dug) => dug.depth < this.count.value && this.stack[dug.depth] === dug);
      if (live) this.squares.set(key, live);
      for (const dug of live ?? []) near.add(dug);
    }
    return [...near].flatMap(({ floor }) => floor);
  }

  private nodesNear({ left, top, right, bottom }: CellBox): Node[] {
    const { buckets } = this.board;
    const count = buckets.gather(Object.assign(this.extent, { left, top, right, bottom, floor: -0.5, roof: 0.5 }), 1);
    return buckets.found.slice(0, count);
  }

  private isInBounds(boxes: CellBox[]): boolean {
    if (!this.bounds) return true;
    const hulls = [this.stack[this.count.value - 1]?.hull, this.board.nodes[this.board.count - 1]?.hull];
    const { left, top, right, bottom } = boxRound([
      ...boxes,
      ...hulls.flatMap((hull) => (hull ? boxOf(hull as Extent) : [])),
    ]);
    // The level starts on the base grid.
    const { grid } = this.board.kit;
    return (
      right - left + modulo(left, grid[0]) <= this.bounds[0] && bottom - top + modulo(top, grid[1]) <= this.bounds[1]
    );
  }

  /** Whether a piece that is about to be placed is clear of every corridor. */
  admit(node: Node): boolean {
    if (!this.count.value) return true;
    const box = boxOf(node.extent);
    const hits = (floor: CellBox) =>
      this.outlineAt(node).boxes.some((own) => collide(GAPS, floor, own, node.x, node.y));
    return !this.floorNear(box).some(hits) && this.isInBounds([box]);
  }

  lieBefore(node: Node, port: Port): boolean {
    const end = this.count.value ? this.endOf(node, port) : undefined;
    const porch = end && shiftedBox(end.doorway.porch, node.x, node.y);
    return !!porch && this.floorNear(porch).some((floor) => collide(GAPS, floor, porch, 0, 0));
  }

  /** Whether a corridor may run between two pieces, of which the second may not be placed yet. */
  isClear(path: CorridorPath, width: number, from: Node, to: Node): boolean {
    const floor = sweptBy(path, width);
    if (!floor.length || touchesItself(path, floor)) return false;
    const round = boxRound(floor);
    // It may touch a piece's open edges as it leaves that piece.
    const leaves = (node: Node, leg: number) => (node === from && !leg) || (node === to && leg === floor.length - 1);
    const hitsPiece = (node: Node) =>
      this.outlineAt(node).boxes.some((other) =>
        floor.some(
          (box, leg) => !(other.kind === OPEN && leaves(node, leg)) && collide(GAPS, box, other, node.x, node.y),
        ),
      );
    const hitsFloor = (other: CellBox) => floor.some((box) => collide(GAPS, box, other, 0, 0));
    if ([...this.nodesNear(round), to].some(hitsPiece) || this.floorNear(round).some(hitsFloor)) return false;
    return this.isInBounds([widened(round, 1), boxOf(to.extent)]);
  }

  /** Opens a window round two ends, with all that lies there. */
  survey(window: Window, from: CorridorEnd, to: CorridorEnd, margin: number): void {
    const { width } = from.doorway;
    const reach = boxAround(from, to, margin);
    openOver(window, 0, reach, width);
    for (const box of this.floorNear(reach)) chargeNear(window, BLOCKED, width, GAPS, box, 0, 0);
    for (const node of this.nodesNear(reach)) {
      const { boxes, doorways } = this.outlineAt(node);
      for (const box of boxes) chargeNear(window, BLOCKED, width, GAPS, box, node.x, node.y);
      for (const doorway of doorways) {
        const port = node.template.ports[doorway.index];
        const isEnd = [from, to].some((end) => end.doorway === doorway && end.x === node.x && end.y === node.y);
        if (isEnd || node.isJoined(port) || !(port === node.exit || (port.fixed && node.wants > 1))) continue;
        const depth = Math.ceil(this.board.kit.scale / 2);
        const before = shiftedBox(
          widened(doorway.porch, depth),
          depth * STEP_X[doorway.side],
          depth * STEP_Y[doorway.side],
        );
        chargeNear(window, TOLL, width, GAPS, before, node.x, node.y);
      }
    }
  }
}
