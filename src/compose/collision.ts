import { invalid, LevelError } from '../core/diagnostics.ts';
import { grouped } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import { pieceOf, planFor } from '../model/plan.ts';
import { type CellKind, DOOR_GLYPH, doorCells, GLYPHS, type Shape } from '../model/shape.ts';
import { cellsInRock } from '../space/rock-cells.ts';
import { cornerOf, variantOf } from '../space/variants.ts';

export interface Collision {
  width: number;
  height: number;
  /** Row by row, the character code of each cell's glyph. */
  cells: Uint8Array;
}

export const codeOf = (kind: CellKind) => GLYPHS[kind].charCodeAt(0);
const [OUTSIDE, SOLID, LADDER, DOOR] = [codeOf('outside'), codeOf('solid'), codeOf('ladder'), DOOR_GLYPH.charCodeAt(0)];

/** What a doorway keeps, since the player's movement depends on it. */
const KEPT = [codeOf('platform'), LADDER, codeOf('hazard')];

/** Walls the unused doors, and then opens the others, which wins where two pieces share a wall. */
function cutDoors({ cells, width }: Collision, { doors, view }: Level, shapes: Shape[]): void {
  for (const door of doors) {
    const { cells: drawn, thin } = shapes[door.piece];
    if (door.link === undefined && drawn && !thin) for (const [x, y] of doorCells(door)) cells[y * width + x] = SOLID;
  }
  for (const door of doors) {
    const { cells: drawn, thin } = shapes[door.piece];
    if (door.link === undefined || !drawn) continue;
    // A map cannot draw both a door and a ladder in one cell, so a ladder that ends at a hatch goes on through it.
    const isHatch = view === 'side' && !thin && door.facing[1] !== 0;
    for (const [x, y] of doorCells(door).reverse()) {
      const cell = y * width + x;
      if (!KEPT.includes(cells[cell]))
        cells[cell] = isHatch && cells[cell - door.facing[1] * width] === LADDER ? LADDER : DOOR;
    }
  }
}

/** What each cell of a level is. With `rock: false` the cells under `rock` stay open, for a game that uses its polygons. */
export function composeCollision(bundle: Bundle, level: Level, { rock = true } = {}): Collision {
  const plan = planFor(bundle, level);
  const [width, height] = level.size.map(Math.ceil);
  if (width * height > LIMITS.levelCells) {
    const message = `the level spans ${width}×${height} cells, and a grid may hold ${grouped(LIMITS.levelCells)}`;
    throw new LevelError(invalid('too-large', message, { help: 'give the layout `bounds`, or write `json` or `svg`' }));
  }
  const cells = new Uint8Array(width * height).fill(OUTSIDE);
  const shapes = level.pieces.map((placement) => pieceOf(plan, placement.piece).shape);
  const drawn = level.pieces.flatMap((placement, index) => {
    if (!shapes[index].cells) return [];
    const variant = variantOf(shapes[index], placement.turn, placement.mirror);
    const [left, top] = cornerOf(placement, variant).map(Math.round);
    return { variant, corner: top * width + left };
  });
  for (const { variant, corner } of drawn) {
    variant.cells!.forEach((row, y) => {
      for (let x = 0; x < row.length; x++)
        if (row.charCodeAt(x) !== OUTSIDE) cells[corner + y * width + x] = row.charCodeAt(x);
    });
  }
  const collision = { width, height, cells };
  cutDoors(collision, level, shapes);
  for (const { variant, corner } of rock ? drawn : [])
    for (const [x, y] of variant.rock ? cellsInRock(variant.rock) : []) cells[corner + y * width + x] = SOLID;
  return collision;
}
