import { refuseInput } from '../../core/diagnostics.ts';
import { SIDES } from '../../core/geometry.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level, Link } from '../../model/level.ts';
import { pieceOf, type Plan, planFor } from '../../model/plan.ts';
import { blockedCells, blocks } from '../../space/blockers.ts';
import { cellsOf, doorEdgesOf, HAZARD_KINDS, rockOf } from '../barriers.ts';
import { codeOf, type Collision, cellsStoodIn } from '../collision.ts';
import { edgesThrough, terrainNav } from '../terrain/nav.ts';
import { eachThinWall, type CellEdge } from '../thin-walls.ts';
import { createNavGrid, type DoorState, type NavDoor, type NavGrid, setBlocked, setDoor, NAV } from './grid.ts';
import { closeRock } from './rock.ts';

export interface NavOptions {
  /** The locks that have been opened, or `all`. */
  unlocked?: string[] | 'all';
  /** Whether the actors that `block` do. They do by default. */
  blockers?: boolean;
  /** Whether hazards, water and harmful cells may be entered. By default they may not. */
  hazards?: boolean;
  /** For one who walks, climbs ladders and falls down the page, but neither jumps nor flies. */
  gravity?: boolean;
}

const [LADDER, PLATFORM] = [codeOf('ladder'), codeOf('platform')];
const WALLS = (['outside', 'solid', 'breakable'] as const).map(codeOf);
const HAZARDS = HAZARD_KINDS.map(codeOf);

export const doorStateOf = ({ lock, secret }: Link, unlocked: NavOptions['unlocked'] = []): DoorState =>
  lock !== undefined && unlocked !== 'all' && !unlocked.includes(lock) ? 'locked' : secret ? 'shut' : 'open';

/** The two steps over an edge, out and back, unless it is the grid's own. */
function stepsOver({ width, height }: NavGrid, [x, y, side]: CellEdge): NavDoor['steps'] {
  const [beyondX, beyondY] = [x + SIDES[side][0], y + SIDES[side][1]];
  if (Math.min(x, y, beyondX, beyondY) < 0 || Math.max(x, beyondX) >= width || Math.max(y, beyondY) >= height)
    return [];
  return [
    [y * width + x, side],
    [beyondY * width + beyondX, side ^ 2],
  ];
}

/** Puts up the walls of no thickness, but for the doors in use. */
function raiseWalls(plan: Plan, level: Level, grid: NavGrid): void {
  if (!level.pieces.some((placement) => pieceOf(plan, placement).shape.thin)) return;
  const { cells } = grid;
  const doorways = level.doors.filter(({ link }) => link !== undefined).flatMap(doorEdgesOf);
  const open = doorways.flatMap((edge) => stepsOver(grid, edge)).filter(([cell, side]) => cells[cell] & (1 << side));
  eachThinWall(plan, level, (...edge) => {
    for (const [cell, side] of stepsOver(grid, edge)) cells[cell] &= ~(1 << side);
  });
  for (const [cell, side] of open) cells[cell] |= 1 << side;
}

/** A cell that something stands in stays walkable, by one step: upward if that is open. */
function closeRocks(plan: Plan, level: Level, grid: NavGrid): void {
  const [{ cells, width }, rock] = [grid, rockOf(plan, level)];
  const feet = rock.length ? cellsStoodIn(level).filter(([x, y]) => cells[y * width + x] & NAV.walkable) : [];
  for (const polygon of rock) closeRock(grid, polygon);
  for (const [x, y] of feet) {
    if (cells[y * width + x]) continue;
    const ways = [3, 0, 2, 1].map((side) => stepsOver(grid, [x, y, side]));
    for (const [cell, side] of ways.find(([, back]) => back && cells[back[0]] & NAV.walkable) ?? [])
      cells[cell] |= NAV.walkable | (1 << side);
  }
}

/** Takes away the steps that need flight. `grid` is as yet for one who may fly. */
function weighDown({ cells, width }: NavGrid, { cells: glyphs }: Collision): void {
  for (let cell = 0; cell < cells.length; cell++) {
    if (glyphs[cell] === LADDER) continue;
    const below = glyphs[cell + width];
    const stands = below === PLATFORM || below === LADDER || (!(cells[cell] & 0b0010) && !HAZARDS.includes(below));
    // A door in a ceiling or floor keeps the ladder that leads through it.
    const climbs = below === LADDER && glyphs[cell] !== codeOf('open');
    cells[cell] &= ~((climbs ? 0 : 0b1000) | (stands ? 0 : 0b0101) | (below === PLATFORM ? 0b0010 : 0));
  }
}

function hangDoors(level: Level, grid: NavGrid, { unlocked }: NavOptions): void {
  level.links.forEach((link, index) => {
    const all = (level.terrain ? edgesThrough(level, grid, link) : doorEdgesOf(link)).flatMap((edge) =>
      stepsOver(grid, edge),
    );
    const steps = all.filter(([cell, side], i) => grid.cells[cell] & (1 << side) && !(link.oneWay && i % 2));
    for (const [cell, side] of all) grid.cells[cell] &= ~(1 << side);
    const { lock, oneWay } = link;
    grid.doors.push({ state: 'open', ...(lock !== undefined && { lock }), ...(oneWay && { oneWay }), steps });
    setDoor(grid, index, doorStateOf(link, unlocked));
  });
}

function gridOfCells(plan: Plan, level: Level, options: NavOptions): NavGrid {
  const collision = cellsOf(plan, level);
  const { cells } = collision;
  const isBarred = new Uint8Array(128);
  for (const code of options.hazards ? WALLS : [...WALLS, ...HAZARDS]) isBarred[code] = 1;
  const size = { width: collision.width, height: collision.height };
  const grid = createNavGrid(size, (cell) => !isBarred[cells[cell]]);
  raiseWalls(plan, level, grid);
  closeRocks(plan, level, grid);
  if (options.gravity) weighDown(grid, collision);
  return grid;
}

/** Where a game's enemies can go: a grid of exactly the level's size. */
export function composeNav(bundle: Bundle, level: Level, options: NavOptions = {}): NavGrid {
  if (options.gravity && level.view !== 'side')
    refuseInput('bad-value', '`gravity` pulls down the page, which needs `view: side`', 'leave it out');
  const plan = planFor(bundle, level);
  const grid = level.terrain ? terrainNav(plan, level, options.blockers) : gridOfCells(plan, level, options);
  hangDoors(level, grid, options);
  if (options.blockers === false) return grid;
  // On land, a blocker of any width closes the one sample nearest to it.
  const blocked = level.terrain
    ? level.actors.filter(({ actor }) => blocks(plan, actor)).map(({ at }) => at)
    : blockedCells(plan, level.actors).map(([x, y]) => [x + 0.5, y + 0.5]);
  for (const point of blocked) setBlocked(grid, point);
  return grid;
}
