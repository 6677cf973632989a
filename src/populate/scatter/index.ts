// UNBUILT
import type { Stage } from '../../model/job.ts';
export const scatter: Stage = { name: 'scatter', run() {} };
