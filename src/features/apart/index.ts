import type { Stage } from '../../model/job.ts';
import { checkApart } from './check.ts';
import { ApartGuard } from './guard.ts';
import { roomsAround } from './rooms.ts';
import { clashAt } from './spacing.ts';

/** The layouts keep the rule as they search, so this only checks. */
const stage: Stage = { name: 'apart', phase: 'structure', check: checkApart, run() {} };

export const spacing = { stages: [stage], ApartGuard, clashAt, roomsAround };
