import type { Placement } from '../model/level.ts';
import { pinAllows, pinNames, pinnedText, pinPoses } from '../model/pinned.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import type { Pinned } from '../schema/pins.ts';
import { fault } from './check.ts';

export const holdsPin = (plan: Plan, pin: Pinned, placement: Placement | undefined) =>
  placement ? pinAllows(plan, pin, pieceOf(plan, placement)) && pinPoses(pin, placement) : !pinNames(pin);

export const brokenPin = (pin: Pinned, where: string) =>
  fault('pin-broken', `${where} does not hold ${pinnedText(pin)} as pinned`, pin);
