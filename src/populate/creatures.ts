// UNBUILT
import type { Stage } from '../model/job.ts';
export const creatures: Stage = { name: 'creatures', run() {} };
