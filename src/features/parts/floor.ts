// The cells of a placed piece while parts are stamped into it. All of this is in the piece's drawn space.
import {
  inPolygon,
  nestPose,
  placePoint,
  type Point,
  type Polygon,
  type Pose,
  SIDES,
  unplacePoint,
} from '../../core/geometry.ts';
import { labelRegions, maskWhere } from '../../core/grid/regions.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { fixedDoorCells, openedCells } from '../../model/doorways.ts';
import type { Piece } from '../../model/piece.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { joiningOf, joinsByDoors } from '../../model/region.ts';
import { type Door, doorCells, GLYPHS, type Shape, isBarring } from '../../model/shape.ts';
import { keepsCrossings } from '../../play/crossings.ts';
import { drawnBarriers, paintBarriers } from '../../space/barriers.ts';
import { cellsBarredBy } from '../../space/furniture.ts';
import { spaceOf } from '../../space/space-of.ts';
import { cornerOf, type Variant, variantOf } from '../../space/variants.ts';

/** What the piece is needed for, and so what no part may spoil. */
export interface FloorNeeds {
  plan: Plan;
  /** The piece's own pose: the player falls down the page, however the piece is turned. */
  pose: Omit<Pose, 'at'>;
  /** The doors in use. */
  doors: Door[];
  /** Where the player starts or ends. */
  spots: Point[];
}

/** Calls `visit` for each cell that a part stamps. */
export function eachStamped(part: Shape, pose: Pose, visit: (x: number, y: number, glyph: string) => void): void {
  const variant = variantOf(part, pose.turn, pose.mirror);
  const [left, top] = cornerOf(pose, variant);
  variant.cells!.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) if (row[x] !== GLYPHS.outside) visit(left + x, top + y, row[x]);
  });
}

const glyphAt = ({ cells }: Shape, [x, y]: Point) => cells![y]?.[x] ?? GLYPHS.outside;
const isWall = (glyph: string) => glyph === GLYPHS.solid || glyph === GLYPHS.outside;
const isClosed = (glyph: string) => isWall(glyph) || isBarring(glyph);

/** For each cell a number that the cells joined to it share, or 0 for a wall or a hazard. */
const regionsOf = memo(({ cells, rock = [], size: [width] }: Shape) => {
  const isRock = (cell: number) =>
    rock.some((polygon) => inPolygon((cell % width) + 0.5, Math.floor(cell / width) + 0.5, polygon));
  const { labels } = labelRegions(
    maskWhere(cells!, (glyph, cell) => !isClosed(glyph) && !isRock(cell)),
    width,
  );
  return ([x, y]: Point) => (x >= 0 && x < width ? (labels[y * width + x] ?? 0) : 0);
});

const cellsOf = ({ cells }: Shape) => cells!.flatMap((row, y) => [...row].map((_, x): Point => [x, y]));

/** For each side, the cells of the outline that face it. */
const rims = memo((shape: Shape): Point[][] => {
  const inside = cellsOf(shape).filter((cell) => glyphAt(shape, cell) !== GLYPHS.outside);
  return SIDES.map(([dx, dy]) => inside.filter(([x, y]) => glyphAt(shape, [x + dx, y + dy]) === GLYPHS.outside));
});

/** How many stampings of one piece are kept, and how many cells of them for a whole plan: some tens of megabytes. */
const KEPT = { stampings: 256, cells: 4_000_000 };
const keptFor = memoByStem((_: Plan) => ({ cells: 0 }));

/** A piece, as parts are put in it one by one. */
export interface Furnishing {
  /** With one more part, or false if that would spoil it. */
  add(part: Piece, pose: Pose): Furnishing | false;
}

/** One state of a piece's cells. States are kept, so that each stamping is judged once for all seeds. */
export class PartFloor implements Furnishing {
  private readonly needs: FloorNeeds;
  private readonly drawn: Shape;
  private readonly stamped: Shape;
  private readonly barriers: Point[];
  /** As the player meets it: stamped, and with its barriers. */
  private readonly shape: Shape;
  private readonly next = new Map<string, PartFloor | false>();
  private readonly kept: { count: number };

  constructor(drawn: Shape, needs: FloorNeeds, stamped?: Shape, barriers?: Point[], kept = { count: 0 }) {
    this.drawn = drawn;
    this.needs = needs;
    this.kept = kept;
    const rows = () => drawn.cells!.map((row) => [...row]);
    this.stamped = stamped ?? this.withDoors(rows(), drawn.rock);
    this.barriers = barriers ?? this.asPlaced(({ pose }) => drawnBarriers(needs.plan, drawn, pose));
    this.shape = this.barriers.length
      ? { ...this.stamped, cells: paintBarriers(needs.plan, this.stamped, this.barriers) }
      : this.stamped;
  }

  add(part: Piece, pose: Pose): PartFloor | false {
    const build = () => this.with(part, pose);
    const key = `${pose.at} ${pose.turn} ${pose.mirror} ${part.id}`;
    if (this.next.has(key)) return this.next.get(key)!;
    const all = keptFor(this.needs.plan);
    if (this.kept.count >= KEPT.stampings || all.cells >= KEPT.cells) return build();
    this.kept.count++;
    all.cells += this.drawn.size[0] * this.drawn.size[1];
    return entryOf(this.next, key, build);
  }

  /** As `add`, for a stamping that is unlikely to come again. */
  with(part: Piece, pose: Pose): PartFloor | false {
    const { plan, doors } = this.needs;
    const { shape } = part;
    const barred = this.asPlaced((holder) => cellsBarredBy(plan, holder, part, nestPose(holder.pose, pose)));
    if (!shape.cells && !barred.length) return this;
    const { cells, rock } = this.stamped;
    const rows = cells!.map((row) => [...row]);
    if (shape.cells) eachStamped(shape, pose, (x, y, glyph) => (rows[y][x] = glyph));
    const placed = shape.rock?.map((polygon) => polygon.map((point) => placePoint(pose, point).slice(0, 2) as Point));
    if (openedCells(this.drawn, doors).some(([x, y]) => isClosed(rows[y][x]) && rows[y][x] !== cells![y][x]))
      return false;
    const stamped = this.withDoors(rows, placed ? [...(rock ?? []), ...placed] : rock);
    const after = new PartFloor(this.drawn, this.needs, stamped, [...this.barriers, ...barred], this.kept);
    const keepsWays = this.keepsWays(after.shape) && this.keepsRoom(after.shape) && this.keepsCrossings(after.shape);
    return this.keepsWalls(stamped) && keepsWays && after;
  }

  /** Cells that are found in the piece as it is turned, since an actor stands up the page, and then mapped back. */
  private asPlaced(find: (variant: Variant) => Point[]): Point[] {
    const variant = variantOf(this.drawn, this.needs.pose.turn, this.needs.pose.mirror);
    return find(variant).map(
      ([x, y]) =>
        unplacePoint(variant.pose, [x + 0.5, y + 0.5])
          .slice(0, 2)
          .map(Math.floor) as Point,
    );
  }

  /** Doors are painted last, as in the composed level: open if in use, and else wall. */
  private withDoors(rows: string[][], rock?: Polygon[]): Shape {
    const { size, thin, air } = this.drawn;
    if (!thin) {
      for (const [x, y] of fixedDoorCells(this.drawn)) rows[y][x] = GLYPHS.solid;
      for (const [x, y, glyph] of openedCells(this.drawn, this.needs.doors, false)) rows[y][x] = glyph;
    }
    const cells = rows.map((row) => row.join(''));
    return { size, thin, air, rock, cells, doors: this.needs.doors, sockets: [], objects: [] };
  }

  /** A hole in the outer wall would lead into the void, or round a lock. */
  private keepsWalls(after: Shape): boolean {
    if (this.drawn.thin || !joinsByDoors(this.needs.plan)) return true;
    return rims(this.drawn).every((side) =>
      side.every((cell) => !isWall(glyphAt(this.stamped, cell)) || isWall(glyphAt(after, cell))),
    );
  }

  private keepsWays(after: Shape): boolean {
    const [was, is] = [regionsOf(this.shape), regionsOf(after)];
    const needed = [...this.needs.doors.flatMap(doorCells), ...this.needs.spots].filter(was);
    // Tiles have no doors: the way leads through whatever is open along their edges.
    const edges = joiningOf(this.needs.plan) === 'edges' ? rims(this.drawn).map((side) => side.filter(was)) : [];
    if (!needed.every(is) || edges.some((side) => side.length && !side.some(is))) return false;
    const became = new Map<number, number>();
    return [...needed, ...edges.flat().filter(is)].every(
      (cell) => entryOf(became, was(cell), () => is(cell)) === is(cell),
    );
  }

  /** A dead end has no second door to be cut off from, so its door must still lead to floor, and to most of it. */
  private keepsRoom(after: Shape): boolean {
    if (this.needs.doors.length !== 1) return true;
    const [was, is] = [regionsOf(this.shape), regionsOf(after)];
    const door = doorCells(this.needs.doors[0]).find(was);
    const left = door ? cellsOf(after).filter((cell) => was(cell) === was(door) && is(cell)) : [];
    const kept = left.filter((cell) => is(cell) === is(door!)).length;
    const doorway = doorCells(this.needs.doors[0]).length;
    const hadFloor = door && cellsOf(after).filter((cell) => was(cell) === was(door)).length > doorway;
    return kept * 2 >= left.length && (kept > doorway || !hadFloor);
  }

  private keepsCrossings(after: Shape): boolean {
    const { plan, pose, doors } = this.needs;
    if (!plan.player || !joinsByDoors(plan) || !doors.length) return true;
    const { crossingsOf } = spaceOf(plan, 'player');
    const [was, is] = [this.shape, after].map((shape) => crossingsOf(plan, variantOf(shape, pose.turn, pose.mirror)));
    return keepsCrossings(was, is, [...doors.keys()]);
  }
}
