import { graphLockChecks } from '../../../features/locks/check-graph.ts';
import { type Job, LayoutError, type LayoutKind } from '../../../model/job.ts';
import { carvingOf } from '../carving.ts';
import { holdGraph } from '../pins/make.ts';
import { refuteMinima, refuteRings } from '../reasons/outlines.ts';
import type { GraphRules } from '../schema.ts';
import type { ProofJob } from '../solve.ts';
import { takenIn } from './candidates.ts';
import { checkGraph, tablesOfGraph } from './check.ts';
import { layOutGraph } from './problem.ts';

function* layOut(job: Job<GraphRules> & ProofJob) {
  try {
    return (yield* carvingOf(job.plan)?.layOutPlanar(job) ?? []) ?? (yield* layOutGraph(job));
  } catch (error) {
    if (!(error instanceof LayoutError) || error.diagnostics[0].kind !== 'budget' || job.isTrial) throw error;
    const proof = (yield* refuteRings(job, (room) => takenIn(job.plan, room))) ?? (yield* refuteMinima(job));
    throw proof ? new LayoutError(proof, error.layout) : error;
  }
}

const layout: LayoutKind<GraphRules> = {
  check: checkGraph,
  tablesForCheck: tablesOfGraph,
  layOut,
  hold: holdGraph,
  triesEveryMin: true,
};

export const graph = { layout, lockChecks: graphLockChecks };
