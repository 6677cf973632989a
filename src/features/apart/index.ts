import { checkApart } from './check.ts';
import { ApartGuard } from './guard.ts';
import { roomsAround } from './rooms.ts';
import { clashAt } from './spacing.ts';

export const spacing = { check: checkApart, ApartGuard, clashAt, roomsAround };
