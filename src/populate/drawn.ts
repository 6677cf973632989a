// UNBUILT
import type { Stage } from '../model/job.ts';
export const drawn: Stage = { name: 'drawn', run() {} };
