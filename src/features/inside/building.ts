// An inner level of cells, and how it is joined to the yard in which it stands.
import { type Point, SIDES, unplacePoint, type Vec } from '../../core/geometry.ts';
import { labelRegions, maskWhere, regionFrom, widestRegion } from '../../core/grid/regions.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { doorsInUse } from '../../model/by-piece.ts';
import { type Opening, openedCells } from '../../model/doorways.ts';
import { asPart } from '../../model/inner-piece.ts';
import { type Actor, isInPlay, type Level, type LevelDoor } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { type Door, doorCells, glyphIn, GLYPHS, type Shape } from '../../model/shape.ts';
import { blockedCells, normalOf, seatOf } from '../../space/blockers.ts';
import { cellsUnderParts } from '../../space/furniture.ts';
import { eachStamped } from '../parts/floor.ts';
import { entrancesOf, isBarredLink } from './floor.ts';
import { openingsOf } from './graft.ts';
import { isWalkable, type Yard } from './yard.ts';

/** Whether the `player` still gets through a holder with these rows, and to these points of it. */
export type Passable = (rows: string[], points: Vec[]) => boolean;

/** No wall that is thicker is cut through. */
const THICKEST_WALL = 4;

const cutsBy = memo((_: Shape) => new Map<number, Door[]>());

/** The places where the outer wall can be cut straight through to the floor, from the middle of each side outwards. */
function cutsIn(shape: Shape, width: number): Door[] {
  const { cells, size } = shape;
  const find = () =>
    cells!.flatMap((row, y) =>
      [...row].flatMap((glyph, x) =>
        SIDES.flatMap(([dx, dy]): Door | [] => {
          if (glyph !== GLYPHS.solid || glyphIn(cells!, x + dx, y + dy) !== GLYPHS.outside) return [];
          let depth = 1;
          while (depth < THICKEST_WALL && glyphIn(cells!, x - dx * depth, y - dy * depth) === GLYPHS.solid) depth++;
          const at: Vec = dx ? [x + (1 + dx) / 2, y + width / 2, 0] : [x + width / 2, y + (1 + dy) / 2, 0];
          const door: Door = { at, facing: [dx, dy, 0], width, ...(depth > 1 && { depth }) };
          return openedCells(shape, [door]).length === width * depth ? door : [];
        }),
      ),
    );
  const offCentre = ({ at, facing }: Door) => Math.abs(facing[0] ? at[1] - size[1] / 2 : at[0] - size[0] / 2);
  return entryOf(cutsBy(shape), width, () => find().sort((a, b) => offCentre(a) - offCentre(b)));
}

/** The cells that lie some steps outward from the outer face of an opening. */
const cellsOut = ({ at, facing, width }: Opening, steps: number) =>
  doorCells({ at: at.map((value, axis) => value + facing[axis] * steps) as Vec, facing, width });

export class Building {
  private readonly inner: Level;
  /** Its cells, with blockers as wall. */
  private readonly rows: string[][];
  /** The doorways of links that are locked, secret or one-way. */
  private readonly barred: Point[];
  /** The ways in that it could have. */
  private readonly doors: LevelDoor[] = [];
  private readonly cuts: LevelDoor[] = [];
  /** What a player must be able to get to: its start, or with none, what stands in it. */
  private readonly targets: Pick<Actor, 'at' | 'normal'>[];

  constructor(plan: Plan, inner: Level) {
    this.inner = inner;
    const [width, height] = inner.size;
    this.rows = Array.from({ length: height }, () => new Array<string>(width).fill(GLYPHS.outside));
    const paint = (x: number, y: number, glyph: string) => this.rows[y]?.[x] && (this.rows[y][x] = glyph);
    const inUse = doorsInUse(inner);
    inner.pieces.forEach((placement, index) => {
      const [piece, open] = [pieceOf(plan, placement), openingsOf(plan, inner, placement, inUse[index])];
      const { shape } = open ? asPart(piece, { role: placement.role, open }) : piece;
      if (shape.cells) eachStamped(shape, placement, paint);
    });
    for (const [x, y] of [...blockedCells(plan, inner.actors), ...cellsUnderParts(plan, inner)])
      paint(x, y, GLYPHS.solid);
    this.barred = inner.links.filter(isBarredLink).flatMap((link) => doorCells(link));
    this.targets = inner.start ? [{ at: inner.start }] : this.actorsMet();
    if (joinsByDoors(plan)) [this.doors, this.cuts] = this.openings(plan);
  }

  /** Those in play, but for what is drawn where the level's own floor does not lead. */
  private actorsMet(): Building['targets'] {
    const {
      actors,
      view,
      size: [width],
    } = this.inner;
    let floor: Uint8Array | undefined;
    const isMet = ({ at }: Actor) => {
      if (!floor) {
        const open = maskWhere(
          this.rows.map((row) => row.join('')),
          isWalkable,
        );
        floor = regionFrom(open, width, widestRegion(open, width));
      }
      const [x, y] = seatOf(view, at).map(Math.floor);
      return [[0, 0], ...SIDES].some(([dx, dy]) => this.rows[y + dy]?.[x + dx] && floor![(y + dy) * width + x + dx]);
    };
    return actors
      .filter((actor) => isInPlay(actor) && (actor.source !== 'drawn' || isMet(actor)))
      .map((actor) => ({ at: actor.at, normal: normalOf(view, actor) }));
  }

  /** The entrances that lead from beyond its walls to its start, and to nothing that lies behind a lock. */
  private openings(plan: Plan): LevelDoor[][] {
    const { inner, rows } = this;
    const [width] = inner.size;
    const cellOf = ([x, y]: Point) => (rows[y]?.[x] ? y * width + x : -1);
    const seatCell = (at: Vec, normal?: Vec) => cellOf(seatOf(inner.view, at, normal).map(Math.floor) as Point);
    const open = Uint8Array.from(rows.flat(), (glyph) => Number(isWalkable(glyph)));
    for (const cell of this.barred) open[cellOf(cell)] = 0;
    const free = regionFrom(open, width, [seatCell(inner.start!)]);
    const taken = new Set(inner.actors.map((actor) => seatCell(actor.at, normalOf(inner.view, actor))));
    // A torch needs its wall.
    for (const { at, normal } of inner.actors) if (normal) taken.add(seatCell(at, normal.map((out) => -out) as Vec));
    const doorWidth = inner.links[0]?.width ?? 1;
    const [inUse, { overlap = 0 }] = [doorsInUse(inner), regionOf(plan)];
    const isClear = (door: LevelDoor) => {
      const beside = doorCells(door).flatMap(([x, y]) => SIDES.map(([dx, dy]): Point => [x + dx, y + dy]));
      const used = new Set(inUse[door.piece].flatMap(doorCells).map(cellOf));
      return (
        cellsOut(door, 1).every(([x, y]) => glyphIn(rows, x, y) === GLYPHS.outside) &&
        cellsOut(door, -(door.depth ?? 1)).every((cell) => free[cellOf(cell)]) &&
        doorCells(door).every((cell) => !taken.has(cellOf(cell))) &&
        beside.every(
          (cell) => !used.has(cellOf(cell)) && (free[cellOf(cell)] || !isWalkable(glyphIn(rows, ...cell))),
        ) &&
        // A neighbour that shares the wall would put it back.
        (!overlap || this.isAlone(plan, door))
      );
    };
    return entrancesOf(plan, inner, (shape) => cutsIn(shape, doorWidth)).map((list) => list.filter(isClear));
  }

  private isAlone(plan: Plan, door: LevelDoor): boolean {
    const cells = doorCells(door);
    return this.inner.pieces.every((other, index) => {
      const { shape } = pieceOf(plan, other);
      if (index === door.piece || other.parent !== undefined) return true;
      return cells.every(([x, y]) => {
        const [column, row] = unplacePoint(other, [x + 0.5, y + 0.5]).map(Math.floor);
        return glyphIn(shape.cells!, column, row) === GLYPHS.outside;
      });
    });
  }

  /** The entrances that join it to every way into a yard, if it stands with its corner here. Undefined if none do. */
  joinAt(yard: Yard, [left, top]: Point, isPassable?: Passable): LevelDoor[] | undefined {
    const { width, waysIn } = yard;
    const cellOf = ([x, y]: number[]) => Math.floor(y + top) * width + Math.floor(x + left);
    const [glyphs, around] = [[...yard.rows.join('')], yard.open.slice()];
    this.rows.forEach((row, y) =>
      row.forEach((glyph, x) => {
        if (glyph !== GLYPHS.outside) [glyphs[cellOf([x, y])], around[cellOf([x, y])]] = [glyph, 0];
      }),
    );
    const { labels, areas } = labelRegions(around, width);
    const sources = waysIn.length ? waysIn.flatMap(({ cells }) => cells) : widestRegion(around, width);
    const entered = new Set(sources.map((cell) => labels[cell]));
    // A corner of the floor that it cuts off gets a door if one is at hand, and no wall is cut for it.
    const entrances = [...areas.keys()].slice(1).flatMap((label) => {
      const leadsThere = (door: LevelDoor) => cellsOut(door, 1).some((cell) => labels[cellOf(cell)] === label);
      return this.doors.find(leadsThere) ?? ((entered.has(label) && this.cuts.find(leadsThere)) || []);
    });
    for (const cell of entrances.flatMap(doorCells)) glyphs[cellOf(cell)] = GLYPHS.open;
    for (const cell of this.barred) glyphs[cellOf(cell)] = GLYPHS.solid;
    const rows = yard.rows.map((_, y) => glyphs.slice(y * width, (y + 1) * width).join(''));
    const open = maskWhere(rows, isWalkable);
    if (!keepsWaysIn(yard, open)) return undefined;

    const reached = regionFrom(open, width, waysIn.length ? sources : widestRegion(open, width));
    const isMet = ({ at, normal }: Building['targets'][number]) => {
      const cell = cellOf(seatOf(this.inner.view, at, normal));
      return open[cell] ? reached[cell] : [1, -1, width, -width].some((step) => reached[cell + step]);
    };
    const isEntered = reached.some((isReached, cell) => isReached && !around[cell]);
    if (!this.targets.every(isMet) || (!isEntered && open.some((isOpen, cell) => isOpen && !around[cell]))) return;
    const underfoot = this.targets.filter(
      ({ at, normal }) => open[cellOf(seatOf(this.inner.view, at))] && !normal?.[0] && (normal?.[1] ?? 0) <= 0,
    );
    const points = underfoot.map(({ at: [x, y] }): Vec => [x + left, y + top, 0]);
    return isPassable?.(rows, points) === false ? undefined : entrances;
  }
}

/** Whether the ways into a yard that were joined still are. */
function keepsWaysIn({ open: before, width, waysIn }: Yard, after: Uint8Array): boolean {
  const [was, is] = [before, after].map((open) => labelRegions(open, width).labels);
  const became = new Map<number, number>();
  return waysIn.every(({ cells }) => {
    const left = cells.filter((cell) => is[cell]);
    if (!left.length) return !cells.some((cell) => was[cell]);
    return left.every((cell) => entryOf(became, was[cell], () => is[cell]) === is[cell]);
  });
}
