import type { Job } from '../../model/job.ts';

/** How many layouts of one size are given up, because what goes in them does not fit, before the size is doubted. */
const LAYOUTS_A_SIZE = 12;

/** The stream from which a layout rolls its ranges. It does not change with restarts, so easy values are not favoured. */
export const rangeStream = ({ stream, attempt }: Job) =>
  attempt < LAYOUTS_A_SIZE ? stream('layout', 'size') : stream('layout', 'size', attempt);
