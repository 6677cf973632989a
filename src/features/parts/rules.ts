import { INSIDE_KEYS } from '../inside/rules.ts';

export const partModuleKeys = { parts: ['pieces.parts', 'pieces.shape.maybe', ...INSIDE_KEYS] };
