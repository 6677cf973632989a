// UNBUILT
import type { Check } from './check.ts';
export const checkWalk: Check = () => [];
