// UNBUILT
import type { LayoutKind } from '../../model/job.ts';
import type { TilesRules } from '../../model/rules/tiles.ts';
export const tiles: LayoutKind<TilesRules> = {
  check: () => [],
  layOut() {
    throw new Error('UNBUILT');
  },
};
