// The project that the page was opened on, and the recipe that is open.
import { computed, signal } from '@preact/signals';
import type { Source } from '../work/source.ts';

export interface Project {
  recipes: { path: string; about: string }[];
  writable: boolean;
  /** Only a static site lists them. */
  files?: string[];
}

const base = new URL('.', location.href).href;
export const project = signal<Project>({ recipes: [], writable: false });
export const recipe = signal<string | undefined>(undefined);
export const drafts = signal(new Map<string, string>());
export const disk = signal(0);
export const isOffline = signal(false);

let stamps = 0;
export const source = computed((): Source => ({
  base,
  recipe: recipe.value ?? '',
  listing: project.value.files,
  drafts: drafts.value,
  disk: disk.value,
  stamp: ++stamps,
}));

export async function loadProject(): Promise<void> {
  project.value = await (await fetch(`${base}project.json`)).json();
  if (project.value.files) return;
  const changes = new EventSource(`${base}changes`);
  changes.onmessage = () => disk.value++;
  changes.onerror = () => (isOffline.value = true);
  changes.onopen = () => {
    if (isOffline.value) disk.value++;
    isOffline.value = false;
  };
}
