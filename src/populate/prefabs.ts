// UNBUILT
import type { Stage } from '../model/job.ts';
export const prefabs: Stage = { name: 'prefabs', run() {} };
