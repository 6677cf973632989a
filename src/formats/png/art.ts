// UNBUILT
import type { Painter } from '../writer.ts';
export const paintArt: Painter = async () => undefined;
