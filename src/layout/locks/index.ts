// UNBUILT
import type { Stage } from '../../model/job.ts';
export const locks: Stage = { name: 'locks', run() {} };
