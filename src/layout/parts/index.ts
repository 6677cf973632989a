// UNBUILT
import type { Stage } from '../../model/job.ts';
export const parts: Stage = { name: 'parts', run() {} };
