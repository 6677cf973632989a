// Who gets a key: a field that is being typed in, a control that was reached by keyboard, or else the page.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { dialog, isPlaying } from './ui.ts';

const PRESSED = 'input[type=checkbox], button, a, summary';
const CONTROLS = `${PRESSED}, input[type=range], select`;

export const isForTyping = ({ target }: Event) =>
  target instanceof Element && !target.matches(CONTROLS) && target.closest('input, textarea, .cm-editor') !== null;

export const isSaving = ({ key, ctrlKey, metaKey }: KeyboardEvent) => key.toLowerCase() === 's' && (ctrlKey || metaKey);

/** Whether a key is meant for the control that has the focus. */
export function isForControl(event: KeyboardEvent): boolean {
  const [focused, { key }] = [document.activeElement, event];
  if (focused?.matches(PRESSED)) return key === ' ' || key === 'Enter';
  if (focused?.matches('input[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  return focused?.matches('select') || isForTyping(event);
}

/** Many keyboards type `]` with AltGr, which Windows reports as Ctrl and Alt, and macOS as Alt. */
const isChord = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  metaKey || (altKey ? !/^[^\p{L}\p{N}\s]$/u.test(key) : ctrlKey);

/** A control that was clicked gives up the focus at the next key. Tab goes on from it as usual. */
export function releaseClickedControls(): void {
  let clicked: HTMLElement | null = null;
  addEventListener('pointerdown', ({ target }) => {
    const element = target as Element;
    clicked = element.closest<HTMLElement>(CONTROLS) ?? element.closest('label')?.control ?? null;
  });
  function onKey({ key }: KeyboardEvent) {
    if (key !== 'Tab' && key !== 'Shift' && !dialog.value && clicked?.matches(CONTROLS)) clicked.blur();
    if (key !== 'Shift') clicked = null;
  }
  addEventListener('keydown', onKey, { capture: true });
}

/** Such as `k`, `ArrowLeft`, `Ctrl+z` or `Ctrl+Shift+z`. On a Mac, Command counts as Ctrl. */
function nameOf(event: KeyboardEvent): string | undefined {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!isChord(event)) return key;
  return event.altKey ? undefined : `Ctrl+${event.shiftKey ? 'Shift+' : ''}${key}`;
}

/** Gives keys a meaning for as long as a component is shown. */
export function useKeys(actions: Record<string, () => unknown>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.defaultPrevented || dialog.value || isPlaying.value || isForControl(event)) return;
      const action = latest.current[nameOf(event) ?? ''];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
