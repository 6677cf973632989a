import { doorEdgesOf } from '../compose/barriers.ts';
import { codeOf } from '../compose/collision.ts';
import { eachThinWall } from '../compose/thin-walls.ts';
import { samePoint, SIDES, turnVector } from '../core/geometry.ts';
import { neighbourSteps } from '../core/grid/regions.ts';
import { entryOf } from '../core/memo.ts';
import { doorCells } from '../model/shape.ts';
import { fault, type Faults } from './check.ts';
import { levelCellsOf } from './ground.ts';
import { type Placed, type Scene, titleOf } from './scene.ts';

const isAir = (placed: Placed, side: number) =>
  placed.source.shape.air?.some((drawn) => samePoint(turnVector(placed, SIDES[drawn]), SIDES[side]));

/**
 * In the composed collision, the floor behind the doors leads out of a piece only through a link, or into open air. So
 * nobody walks into the void, or round a lock.
 */
export function* checkEnclosure(scene: Scene): Faults {
  const { plan, level } = scene;
  const ground = levelCellsOf(scene);
  if (!ground) return;
  const { width, cells, ownerAt } = ground;
  const walls = new Set<number>();
  eachThinWall(plan, level, (x, y, side) => walls.add((y * width + x) * 4 + side));
  // By cell, the pieces that the links through it join.
  const doorways = new Map<number, number[]>();
  // By cell, the pieces that have a door in use on it. Where walls are shared, a very short one owns no cell.
  const sills = new Map<number, number[]>();
  for (const door of level.doors) {
    const link = level.links[door.link!];
    for (const [x, y] of link ? [...doorCells(door), ...doorEdgesOf(door)] : [])
      entryOf(doorways, y * width + x, () => []).push(link.from, link.to);
    for (const [x, y] of link ? doorCells(door) : []) entryOf(sills, y * width + x, () => []).push(door.piece);
  }
  const [x, y] = level.start!;
  const stack = [...doorways.keys(), Math.floor(y - (plan.view === 'side' ? 0.02 : 0)) * width + Math.floor(x)];
  const [seen, solid, steps] = [new Uint8Array(cells.length), codeOf('solid'), neighbourSteps(width)];
  for (let cell; (cell = stack.pop()) !== undefined;) {
    if (seen[cell] || cells[cell] === solid) continue;
    seen[cell] = 1;
    const column = cell % width;
    const row = (cell - column) / width;
    const home = ownerAt(column, row);
    for (let side = 0; home && side < 4; side++) {
      const next = cell + steps[side];
      const other = ownerAt(column + SIDES[side][0], row + SIDES[side][1]);
      if (other === home && !seen[next]) stack.push(next);
      if (other === home || walls.has(cell * 4 + side) || isAir(home, side)) continue;
      if (other && (cells[next] === solid || walls.has(next * 4 + (side ^ 2)))) continue;
      if (other && (doorways.get(cell)?.includes(other.index) || doorways.get(next)?.includes(home.index))) continue;
      if (other && sills.get(cell)?.some((piece) => sills.get(next)?.includes(piece))) continue;
      const beyond = other ? `${titleOf(other)}, with no link there` : 'the void';
      yield fault('not-enclosed', `${titleOf(home)} is open at [${column}, ${row}] to ${beyond}`, home.source);
    }
  }
}
