import { encode } from 'fast-png';
import type { Raster } from '../writer.ts';

export const encodePng = ({ width, height, data }: Raster) => encode({ width, height, data, channels: 4, depth: 8 });
