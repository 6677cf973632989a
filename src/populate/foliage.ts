// UNBUILT
import type { Stage } from '../model/job.ts';
export const foliage: Stage = { name: 'foliage', run() {} };
