// UNBUILT
import type { Check } from './check.ts';
export const checkParts: Check = () => [];
