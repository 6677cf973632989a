// UNBUILT
import type { Stage } from '../model/job.ts';
export const playable: Stage = { name: 'playable', run() {} };
