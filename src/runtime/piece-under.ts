import { pieceAt } from '../compose/queries.ts';
import type { Coordinates } from '../core/geometry.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';

/** Feet are looked up this many metres higher, since a floor is also the top of the storey below. */
const ANKLE = 0.1;

/** The piece that someone stands in. The first call builds a table of the level. */
export function pieceUnder(bundle: Bundle, level: Level, [x, y, z]: Coordinates): number | undefined {
  const lift = ANKLE / level.unit;
  const ankle = level.view === 'side' ? [x, y - lift, z] : z === undefined ? [x, y] : [x, y, z + lift];
  return pieceAt(bundle, level, ankle) ?? pieceAt(bundle, level, [x, y, z]);
}
