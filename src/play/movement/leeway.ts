import { entryOf } from '../../core/memo.ts';
import type { Body } from './body.ts';
import type { RunField } from './field.ts';
import { intersect, NO_RUNS, type Runs, shrink, subtract, unite } from './runs.ts';

/** Where the middle of a body's feet can be, for each line of a field. */
export interface Leeway {
  free: Runs[];
  /** Where it can pass between this line and the one below. */
  passing: Runs[];
  /** The same, less the platforms that stop it on the way down. */
  sinking: Runs[];
  /** Where something is under its feet. */
  borne: Runs[];
}

export function leewayFor({ halfWidths, radius, legs }: Body, field: RunField): Leeway {
  const widened = (runs: Runs) => (runs.length ? unite(runs, radius) : runs);
  const [walls, platforms] = [field.walls.map(widened), field.platforms.map(widened)];
  const safe = field.open.map((runs, band) => subtract(runs, field.hazards[band]));
  const shrunk = new Map<number, Runs[]>();
  const slices = halfWidths.map((half) => entryOf(shrunk, half, () => safe.map((runs) => shrink(runs, half))));

  const free: Runs[] = [];
  for (let line = 0; line < safe.length; line++) {
    let runs = line < slices.length ? NO_RUNS : slices[0][line - 1];
    for (let up = 1; up < slices.length && runs.length; up++)
      runs = intersect(subtract(runs, walls[line - up]), slices[up][line - up - 1]);
    free.push(runs);
  }
  const passing = free.map((runs, line) => subtract(intersect(runs, free[line + 1] ?? NO_RUNS), walls[line]));
  if (!legs) return { free, passing, sinking: passing, borne: free };
  const airOf = (line: number) =>
    subtract(
      subtract(field.hazards[line].length ? shrink(field.open[line], radius) : slices[0][line], walls[line]),
      platforms[line],
    );
  return {
    free,
    passing,
    sinking: legs.drops ? passing : passing.map((runs, line) => subtract(runs, platforms[line])),
    borne: free.map((runs, line) => subtract(runs, airOf(line))),
  };
}
