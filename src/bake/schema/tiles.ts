// UNBUILT
import { z } from 'zod';
import { object } from './kit.ts';
export const tilesLayout = object({ kind: z.literal('tiles') });
export const tilesPieceKeys = {};
