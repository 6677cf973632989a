// The plain model knows steep rock by its narrow treads, and so overlooks a lip. The stronger bound may not.
import type { Body } from '../body.ts';
import type { RunField } from '../field.ts';
import type { Leeway } from '../leeway.ts';
import { rockRuns } from '../rock-runs.ts';
import { overlapOf, subtract, unite } from '../runs.ts';
import { isStopped, type Tread } from '../treads.ts';

/** Tells whether nothing but rock steeper than `gradient` is under a tread. */
export function steepFinder({ perCell, radius }: Body, field: RunField, { free }: Leeway, gradient: number) {
  const polygons = field.rock.flatMap(([rock, left, top]) =>
    rock.map((polygon) => polygon.map(([x, y]): [number, number] => [x + left, y + top])),
  );
  const rock = rockRuns(polygons, perCell, field.open.length);
  const gentle = field.open.map((): number[] => []);
  for (const polygon of polygons) {
    polygon.forEach(([x, y], i) => {
      const [otherX, otherY] = polygon.at(i - 1)!;
      if (Math.abs(y - otherY) > gradient * Math.abs(x - otherX)) return;
      for (let band = Math.ceil(Math.min(y, otherY) * perCell) - 1; band <= Math.max(y, otherY) * perCell; band++)
        gentle[band]?.push(Math.min(x, otherX), Math.max(x, otherX));
    });
  }
  const footholds = gentle.map((pairs) => unite(pairs));
  return ({ line, low, high }: Tread) => {
    const under = [low - radius, high + radius] as const;
    return (
      isStopped(free[line], low, -1) !== isStopped(free[line], high, 1) &&
      !subtract(subtract(under, field.open[line]), unite(rock[line], 1e-6)).length &&
      ![footholds, field.platforms, field.walls].some((layer) => overlapOf(layer[line], ...under))
    );
  };
}
