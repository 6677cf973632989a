import { type CollisionOptions, composeCollision } from '../compose/collision.ts';
import type { Bundle } from '../model/bundle.ts';
import { serializeLevel } from '../model/level-file.ts';
import type { Level } from '../model/level.ts';
import { pieceOf, planFor } from '../model/plan.ts';
import { DOOR_GLYPH, doorCells, GLYPHS } from '../model/shape.ts';
import type { Writer } from './writer.ts';

/** The collision map in characters, a line for each row. */
export function levelText(bundle: Bundle, level: Level, options?: CollisionOptions): string {
  const { width, height, cells } = composeCollision(bundle, level, options);
  // A ladder may run through a door in use, and the text shows the door.
  const plan = planFor(bundle, level);
  const inUse = level.doors.filter(
    ({ link, piece }) => link !== undefined && pieceOf(plan, level.pieces[piece]).shape.cells,
  );
  for (const [x, y] of inUse.flatMap(doorCells))
    if (cells[y * width + x] === GLYPHS.ladder.charCodeAt(0)) cells[y * width + x] = DOOR_GLYPH.charCodeAt(0);
  const decoder = new TextDecoder();
  return Array.from(
    { length: height },
    (_, y) => `${decoder.decode(cells.subarray(y * width, (y + 1) * width)).trimEnd()}\n`,
  ).join('');
}

export const writeJson: Writer = async ({ level, name }) => [{ path: `${name}.json`, content: serializeLevel(level) }];

export const writeText: Writer = async ({ plan, level, name }) => [
  { path: `${name}.txt`, content: levelText(plan.bundle, level) },
];
