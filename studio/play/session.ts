// The game that is on, and the keys that are down. Both outlast the views, which change from floor to floor.
import { computed, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { floors, showFloor, shownFloor } from '../state/floors.ts';
import { isForControl, isForTyping } from '../state/keys.ts';
import { dialog, isPlaying } from '../state/ui.ts';
import { Game } from './game.ts';

/** The floor that was shown when Play was pressed. A new level, or a new round, begins there again. */
const firstWay = computed(() => (isPlaying.value ? [...(shownFloor.peek()?.way ?? [])] : undefined));
const round = signal(0);

/** There is none while the level fails. */
export const currentGame = computed(() => {
  void round.value;
  return firstWay.value && floors.value.length ? new Game(floors.value, firstWay.value) : undefined;
});

export const restart = () => void round.value++;

export function showPlayersFloor(): void {
  const game = currentGame.value;
  if (game && game.scene.level !== shownFloor.value?.level) showFloor(game.floor.way);
}

export type Pressed = (...codes: string[]) => number;

// A tap may begin and end between two frames.
const [down, tapped] = [new Set<string>(), new Set<string>()];

/** The keys that are down, or have been since the last call. They go by place, not by letter. */
export function takeKeys(): Pressed {
  const all = new Set([...down, ...tapped]);
  tapped.clear();
  return (...codes) => Number(codes.some((code) => all.has(code)));
}

function onKeyDown(event: KeyboardEvent): void {
  if (isForTyping(event) || dialog.value || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Escape' || event.key.toLowerCase() === 'p') {
    event.preventDefault();
    if (!event.repeat) isPlaying.value = false;
  } else if (!isForControl(event)) {
    if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
    down.add(event.code);
    tapped.add(event.code);
  }
}

/** Listens from Play to Stop, whether or not there is a level, a view or a game. */
export function usePlayKeys(): void {
  useLayoutEffect(() => {
    if (!isPlaying.value) return;
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, listening);
    addEventListener('keyup', ({ code }) => down.delete(code), listening);
    addEventListener('blur', () => down.clear(), listening);
    // Space must not press the button that began the game. While the recipe is being typed, the focus stays there.
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    return () => {
      listening.abort();
      down.clear();
      tapped.clear();
    };
  }, [isPlaying.value]);
}
