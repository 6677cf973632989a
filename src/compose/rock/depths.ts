import { RIBBONS } from '../../features/spots/rules.ts';
import type { Plan } from '../../model/plan.ts';
import { STOREY } from '../greybox/blocks.ts';

/** How far the ground goes on beyond the outer ribbons, in metres. */
const VERGE = 0.4;

/** Between these two values of z, in cells, rock has just the outline that was drawn. */
export const depthsOf = ({ view, unit }: Pick<Plan, 'view' | 'unit'>) =>
  view === 'side' ? [(RIBBONS.back - VERGE) / unit, (RIBBONS.front + VERGE) / unit] : [0, STOREY / unit];
