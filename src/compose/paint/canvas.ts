// A level as its painter sees it: what each cell is, whose art shows there, and where that art may no longer fit.
import { invalid, LevelError } from '../../core/diagnostics.ts';
import { placePoint, SIDES, turnVector } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { GLYPHS } from '../../model/shape.ts';
import { composeCollision } from '../collision.ts';
import { forEachCell, isOnGrid, type Stamp } from '../tiles/stamps.ts';
import type { Example } from './examples.ts';
import type { ArtKit } from './kit.ts';
import { AROUND, StateGrid, FLOOR, isVoid, isWall, withoutVoid, stateOfGlyph, TOP } from './patterns.ts';
import { pointOfCell, studyOf } from './study.ts';
import { commonest, count, type Votes } from './tally.ts';

/** Each takes some hundred bytes while it is painted. */
const MOST_GAPS = 4 * 1024 * 1024;

/** Cells are given as y × width + x. */
export class LevelCanvas {
  readonly width: number;
  readonly height: number;
  /** The whole pieces with art that lie on the grid. */
  readonly stamps: Stamp[];
  readonly states: Uint8Array;
  /** The index of the stamp whose art a cell shows, or -1, and the cell of its piece that lies there. */
  readonly owners: Int32Array;
  readonly sources: Int32Array;
  /** For each cell that nobody drew and that is to be painted, the drawn cell whose look it takes. */
  readonly blanks = new Map<number, Example>();
  /** Cells that nobody drew, and that no piece shows how to paint. */
  readonly bare: number[] = [];
  /** Whether the gaps are rock. */
  readonly isFilled: boolean;
  readonly field: StateGrid;

  constructor(plan: Plan, level: Level, stamps: Stamp[], kit: ArtKit) {
    [this.width, this.height] = level.size.map(Math.ceil);
    this.stamps = stamps.filter(({ replaces, pose, painting }) => !replaces && isOnGrid(pose) && painting.shape.cells);
    this.states = new Uint8Array(this.width * this.height).fill(stateOfGlyph(GLYPHS.outside));
    this.owners = new Int32Array(this.states.length).fill(-1);
    this.sources = new Int32Array(this.states.length);
    this.stamps.forEach((stamp, index) => this.addDrawn(stamp, index, kit));
    const pieces = this.addUndrawn(plan, level, stamps, kit);
    let rock = this.raiseWalls(pieces.flat(), kit.faces);
    this.isFilled = plan.gaps === 'rock' && kit.showsRock();
    if (plan.gaps === 'rock') {
      const gaps = this.gaps();
      if (this.isFilled) for (const cell of (rock = rock.concat(gaps))) this.states[cell] = TOP;
      else this.bare = this.bare.concat(gaps);
    }
    if (pieces.length || rock.length) this.chooseLooks([...pieces, rock], kit);
    this.field = new StateGrid(this.width, this.height, (cell) => this.states[cell]);
  }

  /** -1 beyond the level. */
  cellAt = (x: number, y: number) => (x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : -1);

  /** Whether a drawn cell is no longer what its art shows. */
  isChanged(cell: number): boolean {
    const [{ changes, painting }, source] = [this.stamps[this.owners[cell]], this.sources[cell]];
    return changes.has(source) ? changes.get(source) !== undefined : studyOf(painting).marked.has(source);
  }

  private addDrawn({ painting, pose, changes, yields }: Stamp, index: number, kit: ArtKit): void {
    const { states } = studyOf(painting);
    forEachCell(painting.shape, pose, (source, _glyph, x, y) => {
      const [cell, glyph] = [this.cellAt(x, y), changes.get(source)];
      if (cell < 0 || yields.has(source)) return;
      this.states[cell] = glyph ? stateOfGlyph(glyph) : states[source];
      if (glyph && !kit.shown.has(this.states[cell])) this.bare.push(cell);
      this.owners[cell] = index;
      this.sources[cell] = source;
    });
  }

  /** Gives the cells of each piece that has no art. */
  private addUndrawn(plan: Plan, level: Level, stamps: Stamp[], kit: ArtKit): number[][] {
    const undrawn = level.pieces.filter(
      (each) => each.role !== 'part' && isOnGrid(each) && !pieceOf(plan, each).shape.art,
    );
    if (!undrawn.length) return [];
    const { cells } = composeCollision(plan.bundle, level, { thinWalls: false });
    const underParts = new Set<number>();
    for (const { painting, pose, yields } of stamps.filter(({ replaces, piece }) => replaces && piece !== undefined))
      forEachCell(
        painting.shape,
        pose,
        (source, _glyph, x, y) => yields.has(source) || underParts.add(this.cellAt(x, y)),
      );
    return undrawn.map((placement) => {
      const own: number[] = [];
      forEachCell(pieceOf(plan, placement).shape, placement, (_source, _glyph, x, y) => {
        const cell = this.cellAt(x, y);
        if (cell < 0 || !isVoid(this.states[cell])) return;
        this.states[cell] = underParts.has(cell) ? FLOOR : stateOfGlyph(String.fromCharCode(cells[cell]));
        (kit.shown.has(this.states[cell]) ? own : this.bare).push(cell);
      });
      return own;
    });
  }

  private gaps(): number[] {
    const gaps: number[] = [];
    for (let cell = 0; cell < this.states.length; cell++) {
      if (isVoid(this.states[cell]) && gaps.push(cell) > MOST_GAPS) {
        const message = `the gaps of a level of ${this.width}×${this.height} cells hold more than ${grouped(MOST_GAPS)} to paint`;
        throw new LevelError(invalid('too-large', message, { help: 'give the layout `bounds`, or remove `gaps`' }));
      }
    }
    return gaps;
  }

  /** A wall that shows its face is thicker than text or a shut door makes it, so it grows into the gaps above it. */
  private raiseWalls(undrawn: number[], faces: number): number[] {
    const raised: number[] = [];
    const isShut = (cell: number) => this.stamps[this.owners[cell]]?.changes.get(this.sources[cell]) === GLYPHS.solid;
    for (const cell of faces ? [...undrawn, ...[...this.owners.keys()].filter(isShut)] : []) {
      const [x, y] = pointOfCell(this, cell);
      // Either this cell is floor under a wall, or it is the wall over some floor.
      const foot = isWall(this.states[cell]) ? y + 1 : y;
      if (isWall(this.states[this.cellAt(x, foot)] ?? TOP)) continue;
      for (let row = foot - 1; row >= foot - faces && this.states[this.cellAt(x, row)] === TOP; row--) {
        for (const other of AROUND.slice(0, 9).map(([dx, dy]) => this.cellAt(x + dx, row + dy))) {
          if (other < 0 || !isVoid(this.states[other])) continue;
          this.states[other] = TOP;
          raised.push(other);
        }
      }
    }
    return raised;
  }

  /** A piece looks like the drawn one that is nearest to most of its floor, and rock like what it lies against. */
  private chooseLooks(groups: number[][], kit: ArtKit): void {
    const nearest = this.owners.map((owner, cell) => (owner < 0 ? -1 : cell));
    const spread = (queue: number[], passes: (cell: number) => boolean) => {
      for (const cell of queue) {
        const [x, y] = pointOfCell(this, cell);
        for (const [dx, dy] of SIDES) {
          const next = this.cellAt(x + dx, y + dy);
          if (next < 0 || nearest[next] >= 0 || !passes(next)) continue;
          nearest[next] = nearest[cell];
          queue.push(next);
        }
      }
    };
    const reached = () => [...nearest.keys()].filter((cell) => nearest[cell] >= 0);
    const isOpen = (cell: number) => !isWall(this.states[cell]);
    spread(reached().filter(isOpen), isOpen);
    for (const cells of groups.slice(0, -1)) {
      const votes: Votes<number> = new Map();
      for (const cell of cells) if (nearest[cell] >= 0) count(votes, nearest[cell]);
      for (const cell of cells) nearest[cell] = commonest(votes) ?? -1;
    }
    spread(reached(), (cell) => !isVoid(this.states[cell]));
    const examples = new Map<number, Example>();
    const exampleAt = (cell: number): Example =>
      cell < 0
        ? { study: kit.sample, cell: -1 }
        : { study: studyOf(this.stamps[this.owners[cell]].painting), cell: this.sources[cell] };
    for (const cell of groups.flat().sort((a, b) => a - b))
      this.blanks.set(
        cell,
        entryOf(examples, nearest[cell], () => exampleAt(nearest[cell])),
      );
  }

  /** The cells of a stamp that have other cells near them than their painter saw, or reckoned with beyond the edge. */
  doubtfulIn(index: number, reach: number): number[] {
    const { painting, pose, changes } = this.stamps[index];
    const [{ field }, [width, height]] = [studyOf(painting), painting.shape.size];
    const [[acrossX, acrossY], [downX, downY]] = [turnVector(pose, [1, 0]), turnVector(pose, [0, 1])];
    const [left, top] = placePoint(pose, [0.5, 0.5]).map(Math.floor);
    const doubtful = new Set<number>();
    forEachCell(painting.shape, pose, (source, _glyph, x, y) => {
      const cell = this.cellAt(x, y);
      if (this.owners[cell] === index && (changes.has(source) || this.isChanged(cell))) doubtful.add(cell);
    });
    for (let row = -reach; row < height + reach; row++) {
      for (let column = -reach; column < width + reach; column++) {
        const [x, y] = [left + acrossX * column + downX * row, top + acrossY * column + downY * row];
        const [was, is] = [field.states[field.indexOf(column, row)], this.field.states[this.field.indexOf(x, y)]];
        if (withoutVoid(was) === withoutVoid(is) && !(isVoid(was) && !isVoid(is) && this.blanks.has(this.cellAt(x, y))))
          continue;
        for (let v = y - reach; v <= y + reach; v++) {
          for (let u = x - reach; u <= x + reach; u++)
            if (this.owners[this.cellAt(u, v)] === index) doubtful.add(this.cellAt(u, v));
        }
      }
    }
    return [...doubtful].sort((a, b) => a - b);
  }
}
