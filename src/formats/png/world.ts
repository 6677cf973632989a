// UNBUILT
import type { Painter } from '../writer.ts';
export const paintWorld: Painter = async () => undefined;
