import type { Point } from '../../core/geometry.ts';
import type { Job } from '../../model/job.ts';
import { regionKind } from '../../model/land.ts';
import { valueAt } from './field.ts';
import type { Form } from './form.ts';
import { sitePlacement, type SitePlot } from './pieces.ts';
import type { TerrainRules } from './schema.ts';

/** What the land and the game make of a place for a site, which is an index into the plots. */
export interface Suitability {
  /** Whether it would be in the wrong region, or somewhere that the game's own rule rejects. */
  rejects(site: number, at: Point, centres: Point[]): boolean;
  /** How much earth it would move. That counts for more near the edge of the map, where play is cramped. */
  unevenness(site: number, at: Point): number;
}

export const ANYWHERE: Suitability = { rejects: () => false, unevenness: () => 0 };

// prettier-ignore
const AROUND = [[1, 0], [0.5, 0.87], [-0.5, 0.87], [-1, 0], [-0.5, -0.87], [0.5, -0.87]];

export function suitabilityOf(
  { plan, accept }: Job<TerrainRules>,
  { grid, land, regions }: Form,
  plots: SitePlot[],
): Suitability {
  const { size, water } = plan.layout;
  const heightAt = (x: number, y: number) => valueAt(grid, land, x, y);
  const placedAt = (site: number, at: Point) => sitePlacement(plots[site], [...at, heightAt(...at)]);
  return {
    rejects(site, at, centres) {
      const { rule, piece, pins } = plots[site];
      if (rule.region && !pins.length && regionKind(regions, ...at) !== rule.region) return true;
      if (!accept || !piece) return false;
      const before = centres.flatMap((centre, other) =>
        other < site && plots[other].piece ? placedAt(other, centre) : [],
      );
      return !accept(placedAt(site, at), before);
    },
    unevenness(site, [x, y]) {
      const { flat, rule } = plots[site];
      const level = Math.max(heightAt(x, y), water?.level ?? -Infinity);
      // Water over the middle outweighs the 12 samples round it.
      let total = 20 * (level - heightAt(x, y));
      for (const reach of [flat, (flat + rule.radius) / 2])
        for (const [dx, dy] of AROUND) total += Math.abs(heightAt(x + dx * reach, y + dy * reach) - level);
      const edge = (Math.min(x, y, size[0] - x, size[1] - y) - rule.radius) / Math.min(...size);
      // Up to three times as bad within a fifteenth of the map from its edge, where a site is reached from one side.
      return total * (1 + Math.max(0, 2 - 30 * edge));
    },
  };
}
