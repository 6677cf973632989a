// UNBUILT
import type { Writer } from '../writer.ts';
/** The splat maps of a terrain level. */
export const writeTerrainSplat: Writer = async () => [];
