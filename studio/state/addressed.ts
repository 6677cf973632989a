import { type Signal, signal } from '@preact/signals';
import { entryOf } from '../small.ts';

export const ADDRESSED = new Map<string, Signal<string>>();

/** A view's own text, kept in the address under this name. It outlasts a reload, and is empty in another recipe. */
export const addressed = (name: string) => entryOf(ADDRESSED, name, () => signal(''));
