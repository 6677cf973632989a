// The level on show. It is made again whenever the request or a file changes.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type Diagnostic, planOf, type StageName } from 'levelwright';
import { type Scene, sceneOf } from '../map/scene.ts';
import { type Asked, type Loaded, subjectOf } from '../work/asked.ts';
import type { Baked, Making, Outcome } from '../work/make.ts';
import type { Art } from '../work/tasks.ts';
import { LANES } from '../work/use-job.ts';
import { recipe, source } from './project.ts';
import { notice, selection } from './ui.ts';

export const FIRST: Asked = { seed: '1', options: {} };

export const LONGEST_SEED = 1000;

export const asked = signal(FIRST);
/** What every new seed keeps. */
export const keep = signal<Required<Pick<Asked, 'pins' | 'seeds'>> | undefined>(undefined);
/** A level code from the address, until a bundle is there to read it with. */
export const code = signal<string | undefined>(undefined);
export const baked = signal<Baked | undefined>(undefined);
/** The last that baked, so that a slip in the editor does not blank the page. */
export const loaded = signal<Loaded | undefined>(undefined);
export const subject = computed(() => loaded.value && subjectOf(loaded.value, asked.value));
export const outcome = signal<Outcome | undefined>(undefined);
export const scene = signal<Scene | undefined>(undefined);
/** What `verify` found; undefined until it has looked. */
export const verdict = signal<Diagnostic[] | undefined>(undefined);

/** The rules that the level on show was made by, or would have been. */
export const plan = computed(() => {
  const { bundle, request } = subject.value ?? {};
  return scene.value?.plan ?? (bundle && planOf(bundle, request!.seed, request!.options));
});

const [isMaking, isPainting] = [signal(false), signal(false)];
export const isBusy = computed(() => isMaking.value || isPainting.value);

export const diagnostics = computed(() => [
  ...(baked.value?.diagnostics ?? []),
  ...(baked.value && !baked.value.loaded ? [] : (outcome.value?.faults ?? verdict.value ?? [])),
]);
export const faults = computed(() => diagnostics.value.filter(({ kind }) => kind !== 'warning'));

/** Art that takes longer than this follows the diagram; quicker art comes with the level, so that nothing flickers. */
const PATIENCE_MS = 350;
let stopPainting = () => {};

function present(made: Outcome): void {
  stopPainting();
  const { level } = made;
  const bare = level && sceneOf(subject.value!.bundle, level);
  const show = (art?: Art) =>
    batch(() => {
      if (level?.fingerprint !== scene.value?.level.fingerprint || made.faults) selection.value = undefined;
      outcome.value = made;
      scene.value = bare && { ...bare, art };
    });
  if (!bare || (made.faults && !level.terrain)) return show();
  const timer = setTimeout(show, PATIENCE_MS);
  const finish = (art?: Art) => {
    show(art);
    stopPainting();
  };
  const onFaults = ([{ message }]: Diagnostic[]) => {
    notice.value = `The art cannot be drawn: ${message}`;
    finish();
  };
  const withdraw = LANES.paint.run({
    name: 'paintInTwo',
    input: { level },
    bundle: bare.bundle,
    source: source.value,
    onNews(rough) {
      clearTimeout(timer);
      show(rough);
    },
    onResult: finish,
    onFaults,
  });
  isPainting.value = true;
  stopPainting = () => {
    clearTimeout(timer);
    withdraw();
    isPainting.value = false;
  };
}

function hear(news: Making): void {
  if ('outcome' in news) return present(news.outcome);
  batch(() => {
    if ('baked' in news) {
      baked.value = news.baked;
      loaded.value = news.baked.loaded ?? loaded.value;
      return;
    }
    if (news.isStale)
      notice.value = 'The recipe has changed since this address was made, so its seed may give another level.';
    code.value = undefined;
    asked.value = news.asked;
    const { pins, seeds = {} } = news.asked;
    keep.value = pins?.length ? { pins, seeds } : undefined;
  });
}

export function forgetLevel(): void {
  stopPainting();
  keep.value = baked.value = loaded.value = outcome.value = scene.value = selection.value = undefined;
}

export function keepLevelFresh(): void {
  effect(() => {
    if (recipe.value === undefined) return;
    const input = { asked: asked.value, code: code.value, have: baked.peek()?.stamp };
    const from = source.value;
    return untracked(() => {
      isMaking.value = true;
      verdict.value = undefined;
      const onResult = (found?: Diagnostic[]) => {
        verdict.value = found;
        isMaking.value = false;
      };
      const onFaults = (found: Diagnostic[]) => {
        if (input.code === undefined) return onResult(found);
        notice.value = `The address was not understood: ${found[0].message}.`;
        code.value = undefined;
      };
      return LANES.make.run({ name: 'make', input, source: from, onNews: hear, onResult, onFaults });
    });
  });
}

export const ask = (change: Partial<Asked>) => (asked.value = { ...asked.value, ...change });

/** A new seed is a new level, so stages lose their own seeds, but for those that pins rest on. */
export const askedFor = (seed: string): Asked => ({
  seed,
  options: asked.value.options,
  mission: asked.value.mission,
  ...keep.value,
});
export const goToSeed = (seed: string) => (asked.value = askedFor(seed));

/** The seed so many steps on: `7` gives `8`, and `cave` gives `cave-1`. */
function seedAfter(seed: string, steps: number): string {
  const [, name, count] = /^(.*?)(\d{1,15})$/s.exec(seed) ?? [seed, `${seed}-`, '0'];
  return `${name}${Math.max(0, Number(count) + steps)}`;
}

export const seedsFrom = (seed: string, count: number) =>
  Array.from({ length: count }, (_, i) => (i ? seedAfter(seed, i) : seed));

export const goToMission = (mission: number) => (asked.value = { ...askedFor(asked.value.seed), mission });

export const stepSeed = (steps: number) => goToSeed(seedAfter(asked.value.seed, steps));
export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));

export const rerollStage = (stage: StageName) =>
  ask({ ...(stage === 'layout' && keep.value), seeds: { ...asked.value.seeds, [stage]: randomSeed() } });

export const setOption = (name: string, value: string) => ask({ options: { ...asked.value.options, [name]: value } });
