// The level on show. It is made again whenever the request or a file changes.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type Diagnostic, planOf, type StageName, STAGES } from 'levelwright';
import { type Scene, sceneOf } from '../map/scene.ts';
import { type Asked, type Loaded, subjectOf } from '../work/asked.ts';
import type { Baked, Making, Outcome } from '../work/make.ts';
import type { Art } from '../work/tasks.ts';
import { LANES } from '../work/use-job.ts';
import { recipe, source } from './project.ts';
import { asked, askInstead, code, keep } from './request.ts';
import { notice, selection, tellOfArt } from './ui.ts';

export const baked = signal<Baked | undefined>(undefined);
/** The last that baked, so that a slip in the editor does not blank the page. */
export const loaded = signal<Loaded | undefined>(undefined);
export const subject = computed(() => loaded.value && subjectOf(loaded.value, asked.value));
export const outcome = signal<(Outcome & { asked: Asked }) | undefined>(undefined);
export const scene = signal<Scene | undefined>(undefined);
/** The scene, unless it is only a best try. */
export const soundScene = computed(() => (outcome.value?.faults ? undefined : scene.value));
/** Set while the level on show outlasts the edit that wrote its pins. `hash` is of the recipe after that edit. */
export const lingering = signal<{ asked: Asked; hash?: string } | undefined>(undefined);
/** Whether the recipe has a mistake, so that all on show is of an earlier one. */
export const hasMistake = computed(() => baked.value !== undefined && !baked.value.loaded);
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
  ...(hasMistake.value ? [] : (outcome.value?.faults ?? verdict.value ?? [])),
]);
export const faults = computed(() => diagnostics.value.filter(({ kind }) => kind !== 'warning'));

/** Art that takes longer than this follows the diagram; quicker art comes with the level, so that nothing flickers. */
const PATIENCE_MS = 350;
let stopPainting = () => {};

function present(made: Outcome, request: Asked): void {
  stopPainting();
  const { level } = made;
  const bare = level && sceneOf(subject.value!.bundle, level);
  const show = (art?: Art) =>
    batch(() => {
      if (level?.fingerprint !== scene.value?.level.fingerprint || made.faults) selection.value = undefined;
      outcome.value = { ...made, asked: request };
      scene.value = bare && { ...bare, art };
    });
  if (!bare || (made.faults && !level.terrain)) return show();
  const timer = setTimeout(show, PATIENCE_MS);
  const finish = (art?: Art) => {
    show(art);
    stopPainting();
  };
  const onFaults = ([{ message }]: Diagnostic[]) => {
    tellOfArt(message);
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

function readCode({ asked: read, isStale }: Extract<Making, { asked: Asked }>): void {
  if (isStale) notice.value = 'The recipe has changed since this code was made, so its seed may give another level.';
  const { pins, seeds = {} } = read;
  // Rerolls of what is put in the pieces are no part of what pins rest on.
  const restsOn = Object.entries(seeds).filter(
    ([stage]) => STAGES.indexOf(stage as StageName) < STAGES.indexOf('layout'),
  );
  if (code.value?.keepsPins) keep.value = pins?.length ? { pins, seeds: Object.fromEntries(restsOn) } : undefined;
  askInstead(read);
}

/** Whether the level on show stays in place of a new one. It stays for one version of the recipe, and hides no failure. */
function staysFor({ level, faults }: Outcome): boolean {
  const [held, hash] = [lingering.value, subject.value?.bundle.hash];
  if (!held) return false;
  const isAnother = !faults && level!.fingerprint !== scene.value?.level.fingerprint;
  const stays = held.asked === asked.value && isAnother && (held.hash ?? hash) === hash;
  lingering.value = stays ? { ...held, hash } : undefined;
  return stays;
}

function hear(news: Making, request: Asked): void {
  if ('outcome' in news) return void (staysFor(news.outcome) || present(news.outcome, request));
  batch(() => {
    if ('asked' in news) return readCode(news);
    baked.value = news.baked;
    loaded.value = news.baked.loaded ?? loaded.value;
  });
}

export function forgetLevel(): void {
  stopPainting();
  lingering.value = baked.value = loaded.value = outcome.value = scene.value = selection.value = undefined;
}

export function keepLevelFresh(): void {
  effect(() => {
    if (recipe.value === undefined) return;
    const input = { asked: asked.value, code: code.value?.text, have: baked.peek()?.stamp };
    const from = source.value;
    return untracked(() => {
      isMaking.value = true;
      verdict.value = undefined;
      const onResult = (found?: Diagnostic[]) => {
        verdict.value = found;
        isMaking.value = false;
      };
      const onNews = (news: Making) => hear(news, input.asked);
      return LANES.make.run({ name: 'make', input, source: from, onNews, onResult, onFaults: onResult });
    });
  });
}
