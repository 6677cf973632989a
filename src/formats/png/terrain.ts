// UNBUILT
import type { Painter } from '../writer.ts';
export const paintTerrain: Painter = async () => undefined;
