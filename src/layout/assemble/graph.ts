// UNBUILT
import type { LayoutKind } from '../../model/job.ts';
import type { GraphRules } from '../../model/rules/assemble.ts';
export const graph: LayoutKind<GraphRules> = {
  check: () => [],
  layOut() {
    throw new Error('UNBUILT');
  },
};
