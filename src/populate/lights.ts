// UNBUILT
import type { Stage } from '../model/job.ts';
export const lights: Stage = { name: 'lights', run() {} };
