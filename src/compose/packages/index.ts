import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { planFor } from '../../model/plan.ts';
import type { Package } from './ledger.ts';
import { levelPackages } from './level.ts';

export { biomePackages } from './biome.ts';
export type { Asset, Package } from './ledger.ts';

/** All that a level needs, grouped by which of its sections, rooms or sites share it. */
export const packagesOf = (bundle: Bundle, level: Level): Package[] => levelPackages(planFor(bundle, level), level);
