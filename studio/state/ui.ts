// What is shown, and how. Tastes are remembered by the browser.
import { computed, effect, signal } from '@preact/signals';
import type { Place } from 'levelwright';
import type { Thing } from '../map/things.ts';
import { addressed } from './addressed.ts';

function remembered<Value>(name: string, first: Value) {
  const kept = localStorage.getItem(`levelwright.${name}`);
  const value = signal<Value>(kept === null ? first : JSON.parse(kept));
  effect(() => localStorage.setItem(`levelwright.${name}`, JSON.stringify(value.value)));
  return value;
}

export const VIEWS = {
  map: 'Map',
  space: '3D',
  seeds: 'Seeds',
  replay: 'Replay',
  theatre: 'Theatre',
  pieces: 'Pieces',
  sweep: 'Sweep',
  flow: 'Flow',
};
export type View = keyof typeof VIEWS;
export type Theme = 'light' | 'dark';

export const view = signal<View>('map');
export const showsLevel = computed(() => view.value === 'map' || view.value === 'space');
export const isPlaying = signal(false);
/** The address asked for a game, which starts once there is a level. */
export const wantsPlay = signal(false);
export const dialog = signal<'export' | 'keys' | undefined>(undefined);
export const selection = signal<Thing | undefined>(undefined);
export const notice = signal<string | undefined>(undefined);

let lastArtFault = '';

/** Once, since every edit and seed draws again, and the notice would cover what matters more. */
export function tellOfArt(fault: string): void {
  if (fault !== lastArtFault) notice.value = `The art cannot be drawn: ${fault}`;
  lastArtFault = fault;
}

export const theme = remembered<Theme>('theme', matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark');
export const showsArt = remembered('art', true);
export const isEditing = remembered('editor', false);
export const overlays = remembered<string[]>('overlays', ['actors', 'locks', 'sites', 'objectives', 'portals']);
/** The actor whose possible places the sockets overlay shows, in place of the drawn sockets. */
export const socketsFor = signal('');

/** The pattern that the flow editor shows in place of the layout. */
export const shownPattern = addressed('pattern');

/** Where the editor is asked to go. */
export const wantedPlace = signal<Place | undefined>(undefined);

export function reveal(place: Place): void {
  isEditing.value = true;
  wantedPlace.value = { ...place };
}

export function showView(next: View): void {
  isPlaying.value = false;
  view.value = next;
}

export const toggleTheme = () => (theme.value = theme.value === 'dark' ? 'light' : 'dark');

export function download(name: string, content: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
