// UNBUILT
import { z } from 'zod';
import { object } from './kit.ts';
export const walkLayout = object({ kind: z.literal('walk') });
