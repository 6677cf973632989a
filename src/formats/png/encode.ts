import { encode } from 'fast-png';
import type { Raster } from '../writer.ts';
import { encodeLargePng } from './encode-large.ts';

/** The general encoder does better on smooth colours, and takes about half a second for this many pixels. */
const LARGE = 8_000_000;

export const encodePng = ({ width, height, data }: Raster) =>
  width * height > LARGE
    ? encodeLargePng({ width, height, data })
    : encode({ width, height, data, channels: 4, depth: 8 });
