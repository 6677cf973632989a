// Spots on a floor that is seen from above.
import type { Vec } from '../../core/geometry.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import type { Socket } from '../../model/shape.ts';
import { centreOf, OPEN } from './grid.ts';
import { cellOf, type Interior } from './interior.ts';
import type { Found } from './table.ts';

export const UP: Vec = [0, 0, 1];

/** An actor takes the square of cells around it that its width covers. All must be open floor. */
function squareAround(interior: Interior, at: Vec, width: number): Found['run'] {
  const { cells, reach, step } = interior;
  const half = Math.max(0, Math.ceil((width / step - 1) / 2));
  if (half * 2 >= interior.width) return undefined;
  const run = [];
  for (let dy = -half; dy <= half; dy++) {
    for (let dx = -half; dx <= half; dx++) {
      const point: Vec = [at[0] + dx * step, at[1] + dy * step, at[2]];
      const cell = cellOf(interior, point);
      if (cells[cell] !== OPEN || !reach[cell]) return undefined;
      run.push({ at: point });
    }
  }
  return run;
}

export function spotsOnFloor(interior: Interior, { surface, width }: Needs): Found[] {
  const { cells, reach, variant } = interior;
  const isByCell = !width && variant.cells && !variant.rock;
  const found: Found[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] !== OPEN || !reach[cell]) continue;
    const at = centreOf(interior, cell);
    const run = width ? squareAround(interior, at, width) : [{ at }];
    if (run) found.push({ at, run, normal: surface && UP, cell: isByCell ? cell : undefined });
  }
  return found;
}

export const atFloorSockets = (interior: Interior, { surface, width }: Needs, sockets: Socket[]): Found[] =>
  sockets.flatMap((socket) => {
    const run = width ? squareAround(interior, socket.at, width) : [{ at: socket.at }];
    return run ? { at: socket.at, socket, run, normal: surface && UP } : [];
  });
