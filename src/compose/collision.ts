import { invalid, LevelError } from '../core/diagnostics.ts';
import { grouped } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import { pieceOf, planFor } from '../model/plan.ts';
import { DOOR_GLYPH, doorCells, GLYPHS } from '../model/shape.ts';
import { cornerOf, variantOf } from '../space/variants.ts';

export interface Collision {
  width: number;
  height: number;
  /** Row by row, the character code of each cell's glyph. */
  cells: Uint8Array;
}

const [OUTSIDE, SOLID, DOOR] = [GLYPHS.outside, GLYPHS.solid, DOOR_GLYPH].map((glyph) => glyph.charCodeAt(0));

/** What each cell of a level is. */
export function composeCollision(bundle: Bundle, level: Level): Collision {
  const plan = planFor(bundle, level);
  const [width, height] = level.size.map(Math.ceil);
  if (width * height > LIMITS.levelCells) {
    const message = `the level spans ${width}×${height} cells, and a grid may hold ${grouped(LIMITS.levelCells)}`;
    throw new LevelError(invalid('too-large', message, { help: 'give the layout `bounds`, or write `json` or `svg`' }));
  }
  const cells = new Uint8Array(width * height).fill(OUTSIDE);
  const shapes = level.pieces.map((placement) => pieceOf(plan, placement.piece).shape);
  level.pieces.forEach((placement, index) => {
    if (!shapes[index].cells) return;
    const variant = variantOf(shapes[index], placement.turn, placement.mirror);
    const [left, top] = cornerOf(placement, variant);
    variant.cells!.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        if (row.charCodeAt(x) !== OUTSIDE) cells[(top + y) * width + left + x] = row.charCodeAt(x);
      }
    });
  });
  for (const inUse of [false, true]) {
    for (const door of level.doors) {
      const shape = shapes[door.piece];
      if ((door.link !== undefined) !== inUse || !shape.cells || (shape.thin && !inUse)) continue;
      for (const [x, y] of doorCells(door)) cells[y * width + x] = inUse ? DOOR : SOLID;
    }
  }
  return { width, height, cells };
}
