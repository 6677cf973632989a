import { navCellAt, navCentreOf, NAV, type NavGrid, setDoor } from '../compose/nav/grid.ts';
import { composeNav } from '../compose/nav/index.ts';
import { findPath } from '../compose/nav/paths.ts';
import { pieceUnder } from '../compose/queries.ts';
import { distance, type Vec } from '../core/geometry.ts';
import { groundHeight } from '../model/land.ts';
import type { Actor, Level } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { walkableLand } from '../play/land-reach.ts';
import { Inventory } from '../play/progress/inventory.ts';
import { exitsOf, type Passage, soonest, wayTo } from '../play/progress/passages.ts';

/** How many of the free cells around something solid are tried as the end of a way. */
const ENDS_TRIED = 6;

/** In cells. A key may lie on a table, where nobody can stand. */
export const KEY_REACH = 2;

/** In cells of the grid. Only the nearest free ones are tried, so a wide reach need not be searched whole. */
const WIDEST_LOOK = 40;

/** Finds the squad its way: over the nav grid where there is one, else from door to door. It fetches the keys that it needs. */
export class Navigator {
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly grid?: NavGrid;
  private readonly exits: Passage[][];
  private readonly inventory: Inventory;
  /** Those that still lie about. */
  private keys: Actor[];

  constructor(plan: Plan, level: Level) {
    [this.plan, this.level] = [plan, level];
    [this.exits, this.inventory] = [exitsOf(level), new Inventory(level)];
    this.keys = level.actors.filter(({ opens, gives }) => (opens ?? gives) !== undefined);
    const isDrawn = level.pieces.every((each) => each.role === 'part' || pieceOf(plan, each).shape.cells);
    if (!level.terrain && (level.view === 'side' || !isDrawn)) return;
    this.grid = composeNav(plan.bundle, level, { hazards: true });
    this.openDoors();
  }

  /** The points after `from`, to within `reach` of `to` and as near as can be; or else as far as the last key. */
  between(from: Vec, to: Vec, reach: number): { points: Vec[]; arrives: boolean } {
    const fetched: Vec[] = [];
    for (let way; ;) {
      const here = fetched.at(-1) ?? from;
      if ((way = this.direct(here, to, reach))) return { points: [...fetched, ...way], arrives: true };
      if (this.spendKeyToward(here, to)) continue;
      this.keys.sort((a, b) => distance(a.at, here) - distance(b.at, here));
      const key = this.keys.find(({ at }) => (way = this.direct(here, at, KEY_REACH)));
      if (key) {
        fetched.push(...way!);
        this.keys = this.keys.filter((other) => other !== key);
        this.pickUp(key);
      } else if (!this.keys.some(({ at }) => this.spendKeyToward(here, at))) return { points: fetched, arrives: false };
    }
  }

  /** Takes a key or ability, of this level or from another. */
  pickUp(key: Actor): void {
    this.inventory.pickUp(key);
    this.openDoors();
  }

  pieceOf(at: Vec): number | undefined {
    return pieceUnder(this.plan.bundle, this.level, at);
  }

  /** Opens the first door that takes a key, on a way for which the squad has the keys. False if there is none. */
  private spendKeyToward(from: Vec, to: Vec): boolean {
    const { inventory } = this;
    const [first, last] = [this.pieceOf(from), this.pieceOf(to)];
    if (first === undefined || last === undefined) return false;
    const door = wayTo(soonest(this.exits, [first], inventory.canOpen), last).find((each) => !inventory.isOpen(each));
    if (!door) return false;
    inventory.open(door);
    this.openDoors();
    return true;
  }

  private openDoors(): void {
    this.grid?.doors.forEach(
      ({ lock }, link) => this.inventory.isOpen({ lock, link }) && setDoor(this.grid!, link, 'open'),
    );
  }

  private direct(from: Vec, to: Vec, reach: number): Vec[] | undefined {
    return this.grid ? this.overGrid(this.grid, from, to, reach) : this.byDoors(from, to);
  }

  /** The free cells within reach of a point, nearest first. */
  private cellsBy(grid: NavGrid, [x, y]: Vec, reach: number): number[] {
    const isReached = this.level.terrain ? walkableLand(this.plan, this.level) : () => true;
    const cells: number[] = [];
    const most = Math.min(WIDEST_LOOK, Math.ceil(reach / grid.spacing));
    for (let down = -most; down <= most; down++) {
      for (let across = -most; across <= most; across++) {
        const cell = navCellAt(grid, [x + across * grid.spacing, y + down * grid.spacing]);
        if (grid.cells[cell] & NAV.walkable && isReached(...navCentreOf(grid, cell))) cells.push(cell);
      }
    }
    const away = (cell: number) => distance(navCentreOf(grid, cell), [x, y]);
    return cells.filter((cell) => away(cell) <= Math.max(reach, grid.spacing)).sort((a, b) => away(a) - away(b));
  }

  private overGrid(grid: NavGrid, from: Vec, to: Vec, reach: number): Vec[] | undefined {
    const { terrain } = this.level;
    const start = navCentreOf(grid, this.cellsBy(grid, from, 2 * grid.spacing)[0] ?? navCellAt(grid, from));
    // A cell behind a locked door or a wall may be near, and is not there.
    const home = this.level.links.length && !terrain ? this.pieceOf(to) : undefined;
    const ends = this.cellsBy(grid, to, reach)
      .map((cell) => navCentreOf(grid, cell))
      .filter(([x, y]) => home === undefined || this.pieceOf([x, y, to[2]]) === home);
    for (const end of ends.slice(0, ENDS_TRIED)) {
      const path = findPath(grid, start, end, { diagonal: true });
      if (path) return path.points.map(([x, y]) => [x, y, terrain ? groundHeight(terrain, x, y) : to[2]]);
    }
  }

  private byDoors(from: Vec, to: Vec): Vec[] | undefined {
    const { links } = this.level;
    const [first, last] = [this.pieceOf(from), this.pieceOf(to)];
    if (!links.length || first === undefined || last === undefined) return [to];
    const arrivals = soonest(this.exits, [first], this.inventory.isOpen);
    return arrivals.has(last) ? [...wayTo(arrivals, last).map(({ link }) => links[link!].at), to] : undefined;
  }
}
