import { Inventory } from '../../play/progress/inventory.ts';
import type { Maze } from '../../play/progress/maze.ts';
import { IN_HAND, type Key, play, roam } from '../../play/progress/play-through.ts';

/** A key to hide, and where it may lie: the zones in order of preference. */
export interface Hiding {
  lock: string;
  /** It is told of the keys hidden so far, and which zones are worth looking at. */
  zones(placed: Key[], isReached: (zone: number) => boolean): Iterable<number>;
}

const NOWHERE = -2;

/** How many games are played before giving up: a few zones for each key, and besides, every hiding in a small graph. */
const PLAYS = { each: 16, besides: 2000 };

/** The first key that is out of reach even if it lay in all its zones at once, as did the others. */
export function outOfReach<Each extends Hiding>(maze: Maze, hidings: Each[]): Each | undefined {
  const zones = hidings.map((hiding) => [...hiding.zones([], () => true)]);
  const everywhere = hidings.flatMap(({ lock }, index) => zones[index].map((zone) => ({ lock, zone })));
  const reached = roam(maze, everywhere, new Inventory(), false);
  return hidings.find((_, index) => !zones[index].some((zone) => zone === IN_HAND || reached.has(zone)));
}

/**
 * Gives each key a zone, so that the player loses nothing against having them all from the start. It begins with all keys
 * in hand and moves them out one by one. If that fails it tries every way, so `none` is a proof. The abilities in
 * `found` have their places already.
 */
export function hideKeys(maze: Maze, hidings: Hiding[], found: Key[] = []): Key[] | 'none' | 'gave-up' {
  const keys = hidings.map(({ lock }) => ({ lock, zone: IN_HAND }));
  const modes = maze.hasSecrets ? [false, true] : [false];
  const playOut = (secrets: boolean) => play(maze, [...keys, ...found], secrets);
  const best = modes.map(playOut);
  let plays = PLAYS.besides + PLAYS.each * keys.length;
  let unsure = best.some(({ gaveUp }) => gaveUp);

  const isSound = () =>
    modes.every((secrets, mode) => {
      const { seen, opened, stranded, gaveUp } = playOut(secrets);
      // A game that gave up has cost as much as hundreds.
      plays -= gaveUp ? PLAYS.besides / 8 : 1;
      unsure ||= gaveUp;
      return (
        !gaveUp &&
        seen.size === best[mode].seen.size &&
        opened.size === best[mode].opened.size &&
        // Where in its piece an ability lies is not known here, so what strands the player with every key is not held against it.
        (stranded.size <= (found.length && best[mode].stranded.size) ||
          (!secrets && maze.hasSecrets && best[mode].stranded.size > 0)) &&
        keys.every(({ zone }) => zone === IN_HAND || seen.has(zone))
      );
    });

  const move = (index: number, stepwise: boolean): boolean => {
    if (index === keys.length) return stepwise || isSound();
    keys[index].zone = NOWHERE;
    const before = stepwise ? playOut(false).seen : undefined;
    const isReached = (zone: number) => zone === IN_HAND || (before?.has(zone) ?? true);
    for (const zone of hidings[index].zones(keys.slice(0, index), isReached)) {
      if (plays < 0) break;
      if (!isReached(zone)) continue;
      keys[index].zone = zone;
      if ((!stepwise || isSound()) && move(index + 1, stepwise)) return true;
    }
    keys[index].zone = IN_HAND;
    return false;
  };
  if (!unsure && (move(0, true) || move(0, false))) return keys;
  return unsure || plays < 0 ? 'gave-up' : 'none';
}
