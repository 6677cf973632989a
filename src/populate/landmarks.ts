// UNBUILT
import type { Stage } from '../model/job.ts';
export const landmarks: Stage = { name: 'landmarks', run() {} };
