// UNBUILT
import type { LayoutKind } from '../../model/job.ts';
import type { WalkRules } from '../../model/rules/walk.ts';
export const walk: LayoutKind<WalkRules> = {
  check: () => [],
  layOut() {
    throw new Error('UNBUILT');
  },
};
