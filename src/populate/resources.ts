// UNBUILT
import type { Stage } from '../model/job.ts';
export const resources: Stage = { name: 'resources', run() {} };
