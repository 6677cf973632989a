import { own } from '../core/memo.ts';
import type { Mood } from '../features/rock/schema.ts';
import type { Placement } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';

const colorIn = (value: unknown) => (typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value) ? value : undefined);

/** How a placed piece looks. Its `mood` is a name from `moods`, or holds the values among others that are the game's own. */
export function moodOf(plan: Pick<Plan, 'moods'>, { mood }: Pick<Placement, 'mood'>): Mood {
  const { color, light, brightness } = ((typeof mood === 'string' ? own(plan.moods, mood) : mood) ?? {}) as Mood;
  return {
    color: colorIn(color),
    light: colorIn(light),
    brightness: typeof brightness === 'number' ? brightness : undefined,
  };
}
