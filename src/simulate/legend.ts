import { lerp } from '../core/maths.ts';
import type { Cause } from '../runtime/director/state.ts';

export const CAUSE_COLORS: Record<Cause, string> = {
  wave: '#ff6b57',
  reinforcement: '#f472d0',
  spawner: '#ffd23f',
  patrol: '#4cc9f0',
  garrison: '#b9bfd2',
};

export const SLOT_COLORS = { core: '#ffffff', support: '#9dff8a', delivery: '#c9b3ff' };

const BLUE = [70, 170, 255];
const AMBER = [255, 205, 70];
const RED = [255, 45, 45];

/** From a calm blue, through amber, to red at `high`. */
export function heatOf(share: number): string {
  const [from, to, along] = share < 0.5 ? [BLUE, AMBER, 2 * share] : [AMBER, RED, Math.min(1, 2 * share - 1)];
  return `rgb(${from.map((value, i) => Math.round(lerp(value, to[i], along)))})`;
}

export const clockOf = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

/** Items one after another that have the same key. */
export function groupAdjacent<Item, Key>(items: Item[], keyOf: (item: Item) => Key): { key: Key; items: Item[] }[] {
  const runs: { key: Key; items: Item[] }[] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (!runs.length || runs.at(-1)!.key !== key) runs.push({ key, items: [] });
    runs.at(-1)!.items.push(item);
  }
  return runs;
}
