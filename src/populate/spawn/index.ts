// UNBUILT
import type { Stage } from '../../model/job.ts';
export const spawn: Stage = { name: 'spawn', run() {} };
