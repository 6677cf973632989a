import { useLayoutEffect, useRef } from 'preact/hooks';
import { dialog, isPlaying } from './ui.ts';

/** Whether a key is meant for the control that has the focus. */
export function isForControl({ target, key }: KeyboardEvent): boolean {
  const element = target as HTMLElement;
  if (element.matches?.('input[type=checkbox], button, a, summary')) return key === ' ' || key === 'Enter';
  if (element.matches?.('input[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  return Boolean(element.closest?.('input, select, textarea, .cm-editor'));
}

/** Gives single keys a meaning for as long as a component is shown. Letters are given in lower case. */
export function useKeys(actions: Record<string, () => unknown>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, ctrlKey, metaKey, altKey } = event;
      if (
        ctrlKey ||
        metaKey ||
        altKey ||
        event.defaultPrevented ||
        dialog.value ||
        isPlaying.value ||
        isForControl(event)
      )
        return;
      const action = latest.current[key.length === 1 ? key.toLowerCase() : key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
