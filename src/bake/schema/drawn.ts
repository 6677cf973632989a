// UNBUILT
import { z } from 'zod';
import { label, object } from './kit.ts';
/** Picks things out of a drawn file, for `doors`, `sockets` and the like. */
export const selector = object({ layer: label.optional(), class: label.optional(), name: label.optional() });
/** Keys beside `from` for Tiled and LDtk files. */
export const drawnShapeKeys = { solid: z.unknown().optional() };
