import { z } from 'zod';
import { LENGTH, pixelsOf } from '../formats/svg-in/outlines.ts';
import { selector } from './drawn.ts';
import { number, shorthand, withRole } from './values.ts';

const length = z
  .string()
  .regex(LENGTH)
  .refine((text) => pixelsOf(text)! > 0);

/** Keys beside `from` for rock that is drawn as curves. */
export const svgShapeKeys = {
  cell: withRole(z.union([number(1e-6, 1e6), length]), { expected: 'a number, or a length such as 5mm' })
    .optional()
    .describe("SVG: the side of a cell, such as 5mm or 32px. By default, 1 in the unit of the page's size."),
  air: z
    .array(shorthand('layer', selector))
    .optional()
    .describe('SVG and Tiled: selects the shapes that are cut out of the rock.'),
};
