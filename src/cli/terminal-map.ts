import { pieceAt } from '../compose/queries.ts';
import { levelText } from '../formats/plain.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { pieceOf, planFor } from '../model/plan.ts';

/** The widest and tallest level that is shown cell by cell. */
const MOST_CELLS = 400;
const SKETCH_COLUMNS = 100;
const HEIGHT_SHADES = ' .:-=+*%#';

/** A coarse view, for levels that are too large for a terminal or have no cells. */
function sketch(bundle: Bundle, level: Level): { rows: string[][]; step: [number, number] } {
  const { terrain, size } = level;
  const across = Math.max(size[0] / SKETCH_COLUMNS, size[1] / SKETCH_COLUMNS, 0.25);
  const onPath = new Set(level.path);
  const glyphAt = (x: number, y: number) => {
    if (terrain) {
      const sample =
        Math.min(terrain.rows - 1, Math.round(y / terrain.spacing)) * terrain.columns +
        Math.min(terrain.columns - 1, Math.round(x / terrain.spacing));
      return HEIGHT_SHADES[(terrain.heights[sample] * HEIGHT_SHADES.length) >> 16];
    }
    const piece = pieceAt(bundle, level, [x, y]);
    return piece === undefined ? ' ' : (onPath.has(piece) ? '#%' : ':.')[piece % 2];
  };
  // A character is twice as tall as it is wide.
  const rows = Array.from({ length: Math.ceil(size[1] / across / 2) }, (_, row) =>
    Array.from({ length: Math.ceil(size[0] / across) }, (_, column) =>
      glyphAt((column + 0.5) * across, (row + 0.5) * across * 2),
    ),
  );
  return { rows, step: [across, across * 2] };
}

/** A level as text, with its start `S`, goal `G`, keys `k`, sites `O` and other actors `*`. */
export function terminalMap(bundle: Bundle, level: Level): string {
  const plan = planFor(bundle, level);
  const isDrawn =
    !level.terrain &&
    level.pieces.every((placement) => pieceOf(plan, placement).shape.cells) &&
    Math.max(...level.size) <= MOST_CELLS;
  const { rows, step } = isDrawn
    ? {
        rows: levelText(bundle, level, { thinWalls: false })
          .split('\n')
          .slice(0, -1)
          .map((row) => [...row]),
        step: [1, 1],
      }
    : sketch(bundle, level);
  const mark = (at: number[] | undefined, glyph: string) => {
    // From the side, what stands on a floor is in the cell above it.
    const row = at && rows[Math.floor((at[1] - (level.view === 'side' ? 0.01 : 0)) / step[1])];
    if (row?.[Math.floor(at![0] / step[0])] !== undefined) row[Math.floor(at![0] / step[0])] = glyph;
  };
  if (isDrawn) for (const actor of level.actors) if (!actor.source || actor.source === 'drawn') mark(actor.at, '*');
  for (const actor of level.actors) if (actor.opens) mark(actor.at, 'k');
  for (const site of level.sites ?? []) mark(site.at, 'O');
  mark(level.start, 'S');
  mark(level.goal, 'G');
  return rows.map((row) => `${row.join('').trimEnd()}\n`).join('');
}
