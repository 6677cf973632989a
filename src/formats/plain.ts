import { composeCollision } from '../compose/collision.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { serializeLevel } from '../model/level-file.ts';
import type { Writer } from './writer.ts';

/** The collision map in characters, a line for each row. */
export function levelText(bundle: Bundle, level: Level): string {
  const { width, height, cells } = composeCollision(bundle, level);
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
