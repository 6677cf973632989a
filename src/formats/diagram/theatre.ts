import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { sheetOf } from './index.ts';
import type { Sketch } from './layers.ts';
import { drawSockets } from './sockets.ts';

const SHEET_WIDTH = 1500;

/** The levels of a `theatreOf` bundle on one sheet, as SVG. `sockets` names an actor whose possible places are marked. */
export function theatreSheet(bundle: Bundle, levels: Level[], sockets?: string): string {
  const overlay = sockets === undefined ? undefined : (sketch: Sketch) => drawSockets(sketch, sockets);
  const [across, down] = [0, 1].map((axis) => levels.reduce((most, { size }) => Math.max(most, size[axis]), 1));
  const columns = Math.min(levels.length, Math.max(1, Math.round(Math.sqrt((levels.length * 1.5 * down) / across))));
  const size = (SHEET_WIDTH / columns) * Math.max(1, down / across);
  return sheetOf(
    levels.map((level) => ({
      bundle,
      level: { ...level, start: undefined, goal: undefined },
      title: `seed ${level.seed}`,
      overlay,
    })),
    { size: Math.min(size, SHEET_WIDTH), columns },
  );
}
