// Which level is asked for, and what the next one is to keep.
import { batch, signal } from '@preact/signals';
import { type Kept, type StageName, STAGES } from 'levelwright';
import type { Asked } from '../work/asked.ts';

export const FIRST: Asked = { seed: '1', options: {} };

export const LONGEST_SEED = 1000;

export type Chosen = Required<Pick<Kept, 'pieces' | 'sites'>>;

/** The page's pins, with the seeds that they rest on. */
export interface Keeping extends Required<Pick<Asked, 'pins' | 'seeds'>> {
  /** What was chosen, in the layout of this hash. That layout was made without the pins, and so cannot say. */
  chosen?: Chosen & { layout: string };
}

/** It may hold other pins than `keep`, since pinning and unpinning leave the level on show as it is. */
export const asked = signal(FIRST);
/** What every new layout keeps. */
export const keep = signal<Keeping | undefined>(undefined);
/** A level code that stands in for `asked` until it has been read. With `keepsPins`, its pins become the page's. */
export const code = signal<{ text: string; keepsPins: boolean } | undefined>(undefined);

export const askInstead = (next: Asked) =>
  batch(() => {
    code.value = undefined;
    asked.value = next;
  });

export const ask = (change: Partial<Asked>) => askInstead({ ...asked.value, ...change });

/** For a change that lays the level out anew, and so goes by the pins as they are now. */
export const askAnew = ({ seeds, ...change }: Partial<Asked> = {}) =>
  ask({ ...change, pins: keep.value?.pins, seeds: { ...keep.value?.seeds, ...asked.value.seeds, ...seeds } });

/** The level code in a pasted text, such as an address or a command. */
export const codeIn = (text: string) => /\b\d+-[0-9a-f]{8}-[0-9a-f]{6}-[\w.-]*[\w]/.exec(text)?.[0];

export const openCode = (text: string) => (code.value = { text, keepsPins: true });

/** A new seed is a new level, so stages lose their own seeds, but for those that pins rest on. */
export function askedFor(seed: string): Asked {
  const { options, mission } = asked.value;
  return { seed, options, mission, pins: keep.value?.pins, seeds: keep.value?.seeds };
}

export const goToSeed = (seed: string) => askInstead(askedFor(seed));

/** The seed so many steps on: `7` gives `8`, and `cave` gives `cave-1`. */
function seedAfter(seed: string, steps: number): string {
  const [, name, count] = /^(.*?)(\d{1,15})$/s.exec(seed) ?? [seed, `${seed}-`, '0'];
  return `${name}${Math.max(0, Number(count) + steps)}`;
}

export const seedsFrom = (seed: string, count: number) =>
  Array.from({ length: count }, (_, i) => (i ? seedAfter(seed, i) : seed));

export const goToMission = (mission: number) => askInstead({ ...askedFor(asked.value.seed), mission });

export const stepSeed = (steps: number) => goToSeed(seedAfter(asked.value.seed, steps));
export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));

export function rerollStage(stage: StageName): void {
  const movesPieces = STAGES.indexOf(stage) <= STAGES.indexOf('layout');
  (movesPieces ? askAnew : ask)({ seeds: { ...asked.value.seeds, [stage]: randomSeed() } });
}

export const setOption = (name: string, value: string) =>
  askAnew({ options: { ...asked.value.options, [name]: value } });
