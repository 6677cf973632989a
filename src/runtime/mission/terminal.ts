import { modulo } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Terminal } from '../../features/missions/schema.ts';
import type { Memory } from './state.ts';

const ARROWS = ['up', 'right', 'down', 'left'];

export type TerminalStep =
  | { asks: 'press' }
  | { asks: 'code'; code: string[] }
  | { asks: 'dial'; bearing: number; within: number }
  | { asks: 'nothing'; seconds: number; attended: boolean };

/** What a terminal shows: its step, and the arrows entered or the seconds worked so far. */
export type Prompt = TerminalStep & { amount: number };

type Place = Memory['terminals'][number];

/** A plain `interact` is a terminal with no parts: one press. */
export function terminalStepsOf(
  { code, dial, seconds, stalls = 0, attended = false, confirm }: Terminal,
  random: Random,
): TerminalStep[] {
  const steps: TerminalStep[] = [{ asks: 'press' }];
  if (code) steps.push({ asks: 'code', code: Array.from({ length: code }, () => random.pick(ARROWS)) });
  if (dial) steps.push({ asks: 'dial', bearing: random.below(360), within: dial });
  for (let run = 0; run <= stalls; run++) {
    if (run) steps.push({ asks: 'press' });
    if (seconds) steps.push({ asks: 'nothing', seconds: seconds / (stalls + 1), attended });
  }
  return confirm ? [...steps, { asks: 'press' }] : steps;
}

const sizeOf = (step: TerminalStep) =>
  step.asks === 'code' ? step.code.length : step.asks === 'nothing' ? step.seconds : 1;

function advance(steps: TerminalStep[], place: Place, by: number): void {
  place.amount += by;
  if (place.amount >= sizeOf(steps[place.step]) - 1e-9) Object.assign(place, { step: place.step + 1, amount: 0 });
}

/** A wrong arrow starts the code again. */
export function operate(steps: TerminalStep[], place: Place, input?: string | number): void {
  const step = steps.at(place.step);
  if (step?.asks === 'press') advance(steps, place, 1);
  else if (step?.asks === 'code' && input !== undefined) {
    if (input === step.code[place.amount]) advance(steps, place, 1);
    else place.amount = 0;
  } else if (step?.asks === 'dial' && typeof input === 'number') {
    if (Math.abs(modulo(input - step.bearing + 180, 360) - 180) <= step.within) advance(steps, place, 1);
  }
}

export function work(steps: TerminalStep[], place: Place, seconds: number, isAttended: boolean): void {
  const step = steps.at(place.step);
  if (step?.asks === 'nothing' && (isAttended || !step.attended)) advance(steps, place, seconds);
}

export const shareDone = (steps: TerminalStep[], { step, amount }: Place) =>
  step < steps.length ? (step + amount / sizeOf(steps[step])) / steps.length : 1;
