// UNBUILT
import type { Check } from './check.ts';
export const checkTerrain: Check = () => [];
