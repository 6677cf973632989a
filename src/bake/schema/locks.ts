// UNBUILT
import { range } from './kit.ts';
export const lockLayoutKeys = { locks: range(0, 1000).optional() };
