import { refuseInput } from '../core/diagnostics.ts';
import { type Point, SIDES, type Vec } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import { grouped } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { doorsInUse } from '../model/by-piece.ts';
import { fixedDoorCells, openedCells } from '../model/doorways.ts';
import type { Level, Placement } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import { pieceOf, type Plan, planFor } from '../model/plan.ts';
import { joinsByDoors } from '../model/region.ts';
import { type CellKind, DOOR_GLYPH, GLYPHS } from '../model/shape.ts';
import { normalOf, seatOf } from '../space/blockers.ts';
import { cellsUnderParts } from '../space/furniture.ts';
import { eachCellOf } from '../play/movement/runs.ts';
import { cellsInRock } from '../space/rock-cells.ts';
import { stampedVariants } from '../space/stamped.ts';
import { cornerOf, variantOf } from '../space/variants.ts';
import { isRockShell, outerEdgesOf, refuseThinWalls } from './thin-walls.ts';

export interface Collision {
  width: number;
  height: number;
  /** Row by row, the character code of each cell's glyph. */
  cells: Uint8Array;
}

export const codeOf = (kind: CellKind) => GLYPHS[kind].charCodeAt(0);
const [OUTSIDE, SOLID, OPEN, DOOR] = [codeOf('outside'), codeOf('solid'), codeOf('open'), DOOR_GLYPH.charCodeAt(0)];

export interface CollisionOptions {
  /** With false the cells under `rock` stay open, for a game that uses its polygons. */
  rock?: boolean;
  /** With false, walls of no thickness are left out, for a game that has them from elsewhere. Else they are refused. */
  thinWalls?: boolean;
}

const shutCellsOf = memo(fixedDoorCells);

/** Walls every door, and then opens those in use, which wins where two pieces share a wall. */
function cutDoors({ cells, width }: Collision, plan: Plan, level: Level, hasRock: boolean): void {
  const inUse = doorsInUse(level);
  // A cell, and then its code.
  const opened: number[] = [];
  stampedVariants(plan, level).forEach((variant, piece) => {
    if (!variant.cells || level.pieces[piece].role === 'part') return;
    const corner = cornerOf(level.pieces[piece], variant);
    const [left, top] = [Math.round(corner[0]), Math.round(corner[1])];
    // Rock may be too thin at its shell to fill a cell, and an unused door in it is a mere line.
    const shell = hasRock && isRockShell(variant.shape) ? outerEdgesOf(variant) : [];
    for (const walls of [shutCellsOf(variant), shell])
      for (const wall of walls) cells[(top + wall[1]) * width + left + wall[0]] = SOLID;
    const doors = inUse[piece].map(({ at, facing, width, depth }) => ({
      at: [at[0] - left, at[1] - top, 0] as Vec,
      facing,
      width,
      depth,
    }));
    for (const each of openedCells(variant, doors, level.view === 'side'))
      opened.push((top + each[1]) * width + left + each[0], each[2].charCodeAt(0));
  });
  for (let i = 0; i < opened.length; i += 2) cells[opened[i]] = DOOR;
  for (let i = 0; i < opened.length; i += 2) if (opened[i + 1] !== OPEN) cells[opened[i]] = opened[i + 1];
}

/** The cells that the start, goal and actors stand in. On a slope, rock may hold the middle of one. */
export const cellsStoodIn = ({ view, start, goal, actors }: Level): Point[] =>
  [
    ...[start, goal].flatMap((at) => (at ? [seatOf(view, at)] : [])),
    ...actors.flatMap((actor) => {
      const normal = normalOf(view, actor);
      const outs = actor.source === 'foliage' ? [] : [1, 0.02];
      return outs.map((out) => seatOf(view, actor.at, normal?.map((value) => value * out) as Vec));
    }),
  ].map(([x, y]) => [Math.floor(x), Math.floor(y)]);

/** What each cell of a level is. */
export function composeCollision(bundle: Bundle, level: Level, options: CollisionOptions = {}): Collision {
  const { rock = true, thinWalls = true } = options;
  const plan = planFor(bundle, level);
  if (thinWalls) refuseThinWalls(plan, level);
  const [width, height] = level.size.map(Math.ceil);
  if (width * height > LIMITS.levelCells) {
    const message = `the level spans ${width}×${height} cells, and a grid may hold ${grouped(LIMITS.levelCells)}`;
    refuseInput('too-large', message, 'give the layout `bounds`, or write `json` or `svg`');
  }
  const cells = new Uint8Array(width * height).fill(OUTSIDE);
  const shapeOf = (placement: Placement) => pieceOf(plan, placement).shape;
  const drawn = level.pieces
    .filter((placement) => shapeOf(placement).cells)
    .map((placement) => {
      const variant = variantOf(shapeOf(placement), placement.turn, placement.mirror);
      const at = cornerOf(placement, variant);
      return { variant, corner: Math.round(at[1]) * width + Math.round(at[0]), isPart: placement.role === 'part' };
    });
  for (const { variant, corner, isPart } of drawn) {
    variant.cells!.forEach((row, y) => {
      for (let x = 0, cell = corner + y * width; x < row.length; x++, cell++) {
        // A shared wall stands if either piece has it.
        if (row.charCodeAt(x) !== OUTSIDE && (isPart || cells[cell] !== SOLID)) cells[cell] = row.charCodeAt(x);
      }
    });
  }
  const collision = { width, height, cells };
  if (joinsByDoors(plan)) cutDoors(collision, plan, level, rock);
  if (!level.terrain) for (const [x, y] of cellsUnderParts(plan, level)) cells[y * width + x] = SOLID;
  const rocky = drawn.filter(({ variant }) => rock && variant.rock);
  const feet = rocky.length ? cellsStoodIn(level).map(([x, y]) => y * width + x) : [];
  const underfoot = feet.map((cell) => cells[cell]);
  for (const { variant, corner } of rocky)
    eachCellOf(cellsInRock(variant.rock!), (x, y) => (cells[corner + y * width + x] = SOLID));
  // What is drawn deep in rock stays buried.
  feet.forEach((cell, i) => {
    if (SIDES.some(([dx, dy]) => ![SOLID, OUTSIDE].includes(cells[cell + dy * width + dx]))) cells[cell] = underfoot[i];
  });
  return collision;
}
