// UNBUILT
import type { Stage } from '../model/job.ts';
export const props: Stage = { name: 'props', run() {} };
