import { copyOf } from '../core/copy.ts';
import type { Level } from '../model/level.ts';

/** Gives a level its own copy of the values that came from the bundle, so that a game that changes one changes no later level. */
export function detach(level: Level): Level {
  for (const list of [level.pieces, level.actors, level.sites ?? [], [level]] as {
    data?: unknown;
    mood?: unknown;
  }[][]) {
    for (const holder of list) {
      if (typeof holder.data === 'object') holder.data = copyOf(holder.data);
      if (typeof holder.mood === 'object') holder.mood = copyOf(holder.mood);
    }
  }
  if (level.biome) level.biome = copyOf(level.biome);
  return level;
}
