import { codeOf } from '../compose/collision.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { samePoint, SIDES, turnVector } from '../core/geometry.ts';
import { neighbourSteps } from '../core/grid/regions.ts';
import type { LevelDoor } from '../model/level.ts';
import { doorCells } from '../model/shape.ts';
import { fault, type Faults, TOLD } from './check.ts';
import { levelCellsOf, sidesOffGrid } from './ground.ts';
import { type Placed, type Scene, titleOf } from './scene.ts';

const [MET, LOOKED_AT] = [1, 2];

const isAir = (placed: Placed, side: number) =>
  placed.source.shape.air?.some((drawn) => samePoint(turnVector(placed, SIDES[drawn]), SIDES[side]));

/** Whether a cell lies in a doorway, if only in part. */
function holds(door: LevelDoor, x: number, y: number): boolean {
  const { at, facing, width, depth = 1 } = door;
  const [dx, dy] = [x + 0.5 - at[0], y + 0.5 - at[1]];
  const inward = -(dx * facing[0] + dy * facing[1]);
  return inward > 0 && inward < depth && Math.abs(dx * facing[1] - dy * facing[0]) < (width + 1) / 2;
}

/** Of those in use, and if `to` is given, of those that lead there. */
function hasDoor({ ends }: Placed, to: Placed | undefined, x: number, y: number): boolean {
  for (const end of ends) if ((!to || end.to === to) && holds(end.door, x, y)) return true;
  return false;
}

/** Whether a link leads from a cell of one piece to a cell of another. */
function isLinked(home: Placed, x: number, y: number, other: Placed, side: number): boolean {
  const [nextX, nextY] = [x + SIDES[side][0], y + SIDES[side][1]];
  if (hasDoor(home, other, x, y) || hasDoor(other, home, nextX, nextY)) return true;
  if (hasDoor(other, home, x, y) || hasDoor(home, other, nextX, nextY)) return true;
  // Where walls are shared, a very short piece between them owns no cell.
  return [home, other, ...home.ends.map(({ to }) => to)].some(
    (placed) => hasDoor(placed, undefined, x, y) && hasDoor(placed, undefined, nextX, nextY),
  );
}

/**
 * In the composed collision, the floor behind the doors leads out of a piece only through a link, or into open air. So
 * nobody walks into the void, or round a lock.
 */
export function checkEnclosure(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const ground = levelCellsOf(scene);
  if (!ground) return [];
  const { width, cells, owners, fences } = ground;
  const [x, y] = level.start!;
  const stack = [Math.floor(y - (plan.view === 'side' ? 0.02 : 0)) * width + Math.floor(x)];
  for (const door of level.doors)
    if (door.link !== undefined) for (const cell of doorCells(door)) stack.push(cell[1] * width + cell[0]);
  const [seen, solid, strides] = [new Uint8Array(cells.length), codeOf('solid'), neighbourSteps(width)];
  const faults: Diagnostic[] = [];
  for (let cell; faults.length < TOLD && (cell = stack.pop()) !== undefined;) {
    if (seen[cell] === LOOKED_AT || cells[cell] === solid || !owners[cell]) continue;
    seen[cell] = LOOKED_AT;
    const off = sidesOffGrid(ground, cell);
    for (let side = 0; side < 4; side++) {
      const next = cell + strides[side];
      const owner = off & (1 << side) ? 0 : owners[next];
      if (owner && cells[next] === solid) continue;
      if (owner === owners[cell]) {
        if (!seen[next]) stack.push(next);
        seen[next] ||= MET;
        continue;
      }
      const [home, other] = [all[owners[cell] - 1], owner ? all[owner - 1] : undefined];
      const [column, row] = [cell % width, Math.floor(cell / width)];
      if (fences?.has(cell * 4 + side) || (other && isLinked(home, column, row, other, side)) || isAir(home, side))
        continue;
      const beyond = other ? `${titleOf(other)}, with no link there` : 'the void';
      faults.push(fault('not-enclosed', `${titleOf(home)} is open at [${column}, ${row}] to ${beyond}`, home.source));
    }
  }
  return faults;
}
