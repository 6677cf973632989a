// UNBUILT
import type { Painter } from '../writer.ts';
export const paintDiagram: Painter = async () => {
  throw new Error('UNBUILT: lead lands the diagram in ten minutes');
};
