// The project that the page was opened on, and the recipe that is open.
import { computed, signal } from '@preact/signals';
import type { Source } from '../work/source.ts';

export interface Project {
  recipes: { path: string; about: string }[];
  writable: boolean;
  /** The recipe's text, while that is not on disk. */
  guess?: string;
  /** Only a static site lists them. */
  files?: string[];
  /** The address of the manual, if the site has it. */
  manual?: string;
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

type DiskNews = 'changed' | 'stopped' | 'started';

function hear(news: DiskNews): void {
  if (news !== 'stopped') disk.value++;
  isOffline.value = news === 'stopped';
}

/** A browser opens only six connections to one server, so one tab listens, and tells the others. */
function followDisk(): void {
  const tabs = new BroadcastChannel(base);
  tabs.onmessage = ({ data }) => hear(data);
  function tell(news: DiskNews) {
    tabs.postMessage(news);
    hear(news);
  }
  function listen(mayHaveMissed: boolean) {
    const changes = new EventSource(`${base}changes`);
    changes.onmessage = () => tell('changed');
    changes.onerror = () => tell('stopped');
    changes.onopen = () => (mayHaveMissed || isOffline.value) && tell('started');
    // The lock is held until the tab closes.
    return new Promise(() => {});
  }
  navigator.locks.request(base, { ifAvailable: true }, (lock) =>
    lock ? listen(false) : void navigator.locks.request(base, () => listen(true)),
  );
}

export async function loadProject(): Promise<void> {
  project.value = await (await fetch(`${base}project.json`)).json();
  if (project.value.files) return;
  // The server's page for an address of an earlier launch reads this, and leads on to here.
  localStorage.setItem('levelwright.launch', new URL(base).pathname);
  followDisk();
}
