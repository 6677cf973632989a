import { placePoint, type Point } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import { pinnedAs } from '../../model/pinned.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { tileOutlineOf } from './rules.ts';
import type { TilePin, TilesRules } from './schema.ts';

/** Holds each piece by its first square. */
function tilePins(plan: Plan<TilesRules>, level: Level, indexes: number[]): TilePin[] {
  const { grid } = plan.layout;
  return indexes.map((index) => {
    const placement = level.pieces[index];
    const { origin, squares } = tileOutlineOf(pieceOf(plan, placement), grid);
    const [at] = squares
      .map((square) =>
        placePoint(
          placement,
          square.map((count, axis) => origin[axis] + (count + 0.5) * grid[axis]),
        ),
      )
      .map(([x, y]): Point => [Math.floor(x / grid[0]), Math.floor(y / grid[1])])
      .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    return { at, ...(squares.length > 1 && { first: true }), ...pinnedAs(placement) };
  });
}

export const tilesPinMakers = { tiles: tilePins };
