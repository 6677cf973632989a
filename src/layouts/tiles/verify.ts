import { BARRING, GLYPHS } from '../../model/shape.ts';
import { composeCollision } from '../../compose/collision.ts';
import { regionFrom } from '../../core/grid/regions.ts';
import { leaderOf } from '../../core/leaders.ts';
import { LIMITS } from '../../model/limits.ts';
import { bars, blockedCells, seatOf } from '../../space/blockers.ts';
import type { Diagnostic } from '../../core/diagnostics.ts';
import { placePoint, SIDES, turnVector } from '../../core/geometry.ts';
import { sideFacing } from '../../core/sides.ts';
import { listed } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { pinnedText } from '../../model/pinned.ts';
import { allows, findPiece, type Plan } from '../../model/plan.ts';
import { type Check, fault, TOLD, isInRange } from '../../verify/check.ts';
import { holdsPin } from '../../verify/pins.ts';
import { hasPart, tileOutlineOf, partnersIn, reverseLabel } from './rules.ts';
import type { TilesRules } from './schema.ts';

/** A level's base squares, worked out from where its pieces stand. */
class Survey {
  readonly faults: Diagnostic[] = [];
  private readonly plan: Plan<TilesRules>;
  private readonly level: Level;
  private readonly columns: number;
  private readonly rows: number;
  /** For each square, the index of its piece. */
  private readonly owners: Int32Array;
  private readonly holes: Set<number>;
  /** Four for each square, in the order of `SIDES`. */
  private readonly labels: (string | undefined)[];

  constructor(plan: Plan<TilesRules>, level: Level, columns: number, rows: number) {
    this.plan = plan;
    this.level = level;
    this.columns = columns;
    this.rows = rows;
    this.owners = new Int32Array(columns * rows).fill(-1);
    this.holes = new Set(plan.layout.holes?.map(([column, row]) => row * columns + column));
    this.labels = new Array(columns * rows * 4);
  }

  private fault(code: string, message: string, key?: string): void {
    if (this.faults.length < TOLD) this.faults.push(fault(code, message, this.plan.layout, key));
  }

  private nameOf(square: number): string {
    return `[${square % this.columns}, ${Math.floor(square / this.columns)}]`;
  }

  private squareAt(column: number, row: number): number {
    const square = row * this.columns + column;
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows && !this.holes.has(square) ? square : -1;
  }

  private lay(index: number, piece: Piece): void {
    const { grid } = this.plan.layout;
    const placement = this.level.pieces[index];
    const { origin, squares, edges } = tileOutlineOf(piece, grid);
    const squareOf = (square: number[]) => {
      const middle = placePoint(
        placement,
        square.map((at, axis) => origin[axis] + (at + 0.5) * grid[axis]),
      );
      const [column, row] = [middle[0] / grid[0] - 0.5, middle[1] / grid[1] - 0.5];
      const aligned =
        placement.turn % 90 === 0 && Math.abs(column - Math.round(column)) + Math.abs(row - Math.round(row)) < 0.001;
      return aligned ? this.squareAt(Math.round(column), Math.round(row)) : -1;
    };
    for (const square of squares.map(squareOf)) {
      if (square < 0)
        return this.fault('off-grid', `piece ${index}, \`${piece.id}\`, is not on the squares of the map`, 'grid');
      if (this.owners[square] >= 0) this.fault('overlap', `two pieces cover square ${this.nameOf(square)}`);
      this.owners[square] = index;
    }
    for (const { square, side, label } of edges) {
      const out = turnVector(placement, SIDES[side]);
      const along = turnVector(placement, SIDES[(side + 1) % 2]);
      const facing = sideFacing(out);
      this.labels[squareOf(square) * 4 + facing] = along[0] + along[1] < 0 ? reverseLabel(label) : label;
    }
  }

  checkCover(): void {
    this.level.pieces.forEach(({ piece: id, role }, index) => {
      const piece = findPiece(this.plan, id!);
      if (role === 'part' || !piece) return;
      if (piece.edges) this.lay(index, piece);
      else this.fault('not-a-tile', `\`${id}\` has no edges, and is in the map`);
    });
    const bare = this.owners.findIndex((owner, square) => owner < 0 && !this.holes.has(square));
    if (bare >= 0) this.fault('unfilled', `nothing covers square ${this.nameOf(bare)}`, 'size');
  }

  checkEdges(): void {
    const { border, connect, openings = [] } = this.plan.layout;
    const opened = new Set(openings.map(([column, row, side]) => this.squareAt(column, row) * 4 + side));
    const partners = partnersIn(this.plan.pieces);
    const leaders = Int32Array.from(this.level.pieces.keys());
    const networkOf = (square: number) => leaderOf(leaders, this.owners[square]);
    const carriers: number[] = [];
    this.labels.forEach((label, slot) => {
      const [square, side] = [slot >> 2, slot & 3];
      const other = this.squareAt(
        (square % this.columns) + SIDES[side][0],
        Math.floor(square / this.columns) + SIDES[side][1],
      );
      const facing = other < 0 ? border : this.labels[other * 4 + (side ^ 2)];
      if (opened.has(slot)) {
        if (!hasPart(label!, connect!))
          this.fault('wrong-border', `square ${this.nameOf(square)} shows \`${label}\` to a door`, 'connect');
      } else if (facing !== undefined && !partners(label!).includes(facing)) {
        if (other < 0 && facing !== label) {
          const message = `square ${this.nameOf(square)} shows \`${label}\` to the border of \`${border}\``;
          this.fault('wrong-border', message, 'border');
        }
        if (other > square) {
          const message = `square ${this.nameOf(square)} shows \`${label}\` where ${this.nameOf(other)} shows \`${facing}\``;
          this.fault('edges-differ', message);
        }
      }
      if (connect === undefined || !hasPart(label!, connect)) return;
      carriers.push(square);
      if (other >= 0 && facing && hasPart(facing, connect)) leaders[networkOf(square)] = networkOf(other);
    });
    const apart = carriers.find((square) => networkOf(square) !== networkOf(carriers[0]));
    if (apart !== undefined) {
      const message = `\`${connect}\` does not join square ${this.nameOf(carriers[0])} to ${this.nameOf(apart)}`;
      this.fault('network-split', message, 'connect');
    }
  }

  checkUse(): void {
    const { plan, level } = this;
    const pinned = new Set<number>();
    for (const pin of plan.layout.pins) {
      const square = this.squareAt(...pin.at);
      const owner = this.owners[square];
      const placement = level.pieces[owner];
      const isPlaced = placement && (pin.first === undefined || pin.first === (this.owners.indexOf(owner) === square));
      if (isPlaced && holdsPin(plan, pin, placement)) pinned.add(owner);
      else this.fault('pin-broken', `square [${pin.at.join(', ')}] does not hold ${pinnedText(pin)} as pinned`, 'pins');
    }
    const loose = new Set(
      level.pieces.flatMap(({ piece, role }, i) => (role === 'part' || pinned.has(i) ? [] : piece!)),
    );
    const unused = [...loose].filter((id) => !allows(plan, plan.layout, findPiece(plan, id)!));
    if (unused.length) this.fault('not-in-use', `the layout does not use ${listed(unused)}`, 'use');
  }
}

/** The map is filled, and its edges, border, network and pins are as the recipe says. */
const checkTiles: Check = ({ plan, level }) => {
  const { layout } = plan;
  if (layout.kind !== 'tiles') return [];
  const size = layout.grid.map((cells, axis) => level.size[axis] / cells);
  if (size.some((count, axis) => !Number.isInteger(count) || !isInRange(count, layout.size[axis])))
    return [fault('wrong-size', `the map is ${size.join('×')} squares`, layout, 'size')];
  const survey = new Survey(plan as Plan<TilesRules>, level, size[0], size[1]);
  survey.checkCover();
  if (survey.faults.length) return survey.faults;
  survey.checkEdges();
  survey.checkUse();
  return survey.faults;
};

/** Where a map of cells has a start and a goal, open cells lead from one to the other. */
const checkWayToGoal: Check = ({ plan, level, laidOut }) => {
  const { start, goal, size } = level;
  if (plan.layout.kind !== 'tiles' || !start || !goal || size[0] * size[1] > LIMITS.levelCells) return [];
  if (laidOut.some(({ source: { shape } }) => !shape.cells || shape.rock)) return [];
  const { width, cells } = composeCollision(plan.bundle, level, { thinWalls: false });
  const cellOf = ([x, y]: number[]) =>
    Math.min(Math.floor(y), size[1] - 1) * width + Math.min(Math.floor(x), width - 1);
  const barring = level.actors.filter(({ actor }) => bars(plan, actor));
  const closed = [GLYPHS.outside, GLYPHS.solid, ...BARRING].map((glyph) => glyph.charCodeAt(0));
  const open = cells.map((code) => Number(!closed.includes(code)));
  for (const cell of blockedCells(plan, barring)) if (cell[0] >= 0 && cell[0] < width) open[cellOf(cell)] = 0;
  const [from, to] = [start, goal].map((at) => cellOf(seatOf(plan.view, at)));
  return regionFrom(open, width, [from])[to]
    ? []
    : [fault('wrong-landmark', 'no open cells lead from the start to the goal')];
};

export const tilesVerifier = { layout: [checkTiles], play: [checkWayToGoal] };
