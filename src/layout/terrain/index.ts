// UNBUILT
import type { LayoutKind } from '../../model/job.ts';
import type { TerrainRules } from '../../model/rules/terrain.ts';
export const terrain: LayoutKind<TerrainRules> = {
  check: () => [],
  layOut() {
    throw new Error('UNBUILT');
  },
};
