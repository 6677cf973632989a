// UNBUILT
import type { LayoutKind } from '../../model/job.ts';
import type { RouteRules } from '../../model/rules/assemble.ts';
export const route: LayoutKind<RouteRules> = {
  check: () => [],
  layOut() {
    throw new Error('UNBUILT');
  },
};
