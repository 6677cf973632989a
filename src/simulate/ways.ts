import { navCellAt, navCentreOf, NAV, type NavGrid, setDoor } from '../compose/nav/grid.ts';
import { composeNav } from '../compose/nav/index.ts';
import { findPath } from '../compose/nav/paths.ts';
import { distance, type Vec } from '../core/geometry.ts';
import { groundHeight } from '../model/land.ts';
import type { Level, Link } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { walkableLand } from '../play/land-reach.ts';
import { pieceUnder } from '../runtime/piece-under.ts';

/** How many of the free cells around something solid are tried as the end of a way. */
const ENDS_TRIED = 6;

/** Finds the squad its way: over the nav grid where there is one, else from door to door. It fetches the keys that it needs. */
export class Navigator {
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly grid?: NavGrid;
  private readonly opened = new Set<string | undefined>([undefined]);

  constructor(plan: Plan, level: Level) {
    [this.plan, this.level] = [plan, level];
    const isDrawn = level.pieces.every(({ piece, role }) => role === 'part' || pieceOf(plan, piece).shape.cells);
    if (!level.terrain && (level.view === 'side' || !isDrawn)) return;
    this.grid = composeNav(plan.bundle, level, { hazards: true });
    this.openDoors();
  }

  /** The points after `from`. It ends within `reach` of `to`, and as near as it can. */
  between(from: Vec, to: Vec, reach: number): Vec[] | undefined {
    const fetched: Vec[] = [];
    for (let way; ;) {
      const here = fetched.at(-1) ?? from;
      if ((way = this.direct(here, to, reach))) return [...fetched, ...way];
      const key = this.level.actors
        .filter(({ opens }) => !this.opened.has(opens))
        .sort((a, b) => distance(a.at, here) - distance(b.at, here))
        .find(({ at }) => (way = this.direct(here, at, 2)));
      if (!key) return undefined;
      fetched.push(...way!);
      this.opened.add(key.opens);
      this.openDoors();
    }
  }

  pieceOf(at: Vec): number | undefined {
    return pieceUnder(this.plan.bundle, this.level, at);
  }

  private openDoors(): void {
    this.grid?.doors.forEach(({ lock }, link) => this.opened.has(lock) && setDoor(this.grid!, link, 'open'));
  }

  private direct(from: Vec, to: Vec, reach: number): Vec[] | undefined {
    return this.grid ? this.overGrid(this.grid, from, to, reach) : this.byDoors(from, to);
  }

  /** The free cells within reach of a point, nearest first. */
  private cellsBy(grid: NavGrid, [x, y]: Vec, reach: number): number[] {
    const isReached = this.level.terrain ? walkableLand(this.plan, this.level) : () => true;
    const cells: number[] = [];
    const most = Math.min(40, Math.ceil(reach / grid.spacing));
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
    const home = this.level.links.length ? this.pieceOf(to) : undefined;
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
    const came = new Map<number, Link[]>([[first, []]]);
    for (const [piece, way] of came) {
      if (piece === last) return [...way.map(({ at }) => at), to];
      for (const link of links) {
        const next = link.from === piece ? link.to : link.to === piece && !link.oneWay ? link.from : undefined;
        if (next !== undefined && !came.has(next) && this.opened.has(link.lock)) came.set(next, [...way, link]);
      }
    }
  }
}
