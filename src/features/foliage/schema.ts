import { z } from 'zod';
import { color, id, object, share, span } from '../../schema/values.ts';
import { orByDepth } from '../depth/schema.ts';
import { surfaceNeeds } from '../spots/schema.ts';

const plant = object({
  ...surfaceNeeds,
  density: orByDepth(share).default(0.2).describe('The share of the fitting sockets that get one.'),
  scale: span(0.01, 100).prefault('0.7..1.3'),
  form: z
    .enum(['tuft', 'mushroom', 'spike', 'crystal', 'vine', 'boulder'])
    .default('tuft')
    .describe('What stands for it in a mesh.'),
  color: color.default('#5f9e3c'),
  glows: z.boolean().default(false),
});

export const foliageBiomeKeys = { foliage: z.record(id, plant).optional().describe('What grows on which surface.') };

export type FoliageRule = z.output<typeof plant>;
