// Keep this, reroll that. Pinning changes nothing at once: the pins hold from the next layout on.
import { batch, computed, effect, untracked } from '@preact/signals';
import { keeping, LevelError, type Located, type Pin, placeOf, type Plan, regionOf } from 'levelwright';
import { edit, isEditable, mainPath, openDocument, readEditsNow } from '../editor/documents.ts';
import { differenceOf } from '../editor/text.ts';
import { own } from '../small.ts';
import type { Asked } from '../work/asked.ts';
import { lingering, outcome, plan, scene, soundScene } from './level.ts';
import { heldBy, holds, layoutHashOf, NONE, toggled } from './pinned.ts';
import { ask, askAnew, asked, askInstead, type Chosen, code, goToSeed, keep } from './request.ts';
import { notice, reveal, showsLevel } from './ui.ts';

/** Runs what the library may refuse, and says why if it does. */
function attempt<Result>(work: () => Result, onRefusal = (_message: string) => {}): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    onRefusal(error.diagnostics[0].message);
  }
}

const heldNow = (pins: Pin[] = []) => (soundScene.value && attempt(() => heldBy(soundScene.value!, pins))) ?? NONE;

/** Whether a request has the pins that are kept now. */
export const hasKeptPins = ({ pins }: Asked) => JSON.stringify(pins) === JSON.stringify(keep.value?.pins);

/** The choice, if it was made in the layout on show. */
const chosenHere = computed(() => {
  const [chosen, shown] = [keep.value?.chosen, soundScene.value];
  return shown && chosen?.layout === layoutHashOf(shown.level) ? chosen : undefined;
});

/** What the page has pinned in the level on show. */
export const pinned = computed(
  (): Chosen =>
    chosenHere.value ?? (outcome.value && hasKeptPins(outcome.value.asked) ? heldNow(keep.value?.pins) : NONE),
);

const pinsIn = (rules: Plan) => ((regionOf(rules).pins ?? []) as (Pin & Located)[]).filter((pin) => pin.$at);

export const pinnedByRecipe = computed(() => heldNow(scene.value && pinsIn(scene.value.plan)));

export const isPinned = (choice: Chosen) => holds(pinned.value, choice);

export function togglePins(choice: Chosen): void {
  const { bundle, level } = scene.value!;
  const { pieces, sites } = toggled(level, pinned.value, choice);
  if (!pieces.length && !sites.length) return unpinAll();
  const kept = attempt(
    () => keeping(bundle, level, { pieces, sites }),
    (message) => (notice.value = `Not pinned: ${message}.`),
  );
  if (kept) keep.value = { pins: kept.pins, seeds: kept.seeds, chosen: { pieces, sites, layout: layoutHashOf(level) } };
}

export function unpinAll(): void {
  keep.value = undefined;
  // They may be why there is no level.
  if (outcome.value?.faults && asked.value.pins) askAnew();
}

/** If the level on show is no longer the one that its seed gives: why, and the way to that one. */
export const mismatch = computed(() => {
  const { seed, pins } = asked.value;
  if (lingering.value?.hash)
    return {
      reason: `This is the level that you pinned from. With the pins in the recipe, seed ${seed} lays out the rest anew.`,
      resolve: () => ask({}),
    };
  if (pins?.length && !keep.value && soundScene.value)
    return {
      reason: `This level was made with the pins that you took out. Without them, seed ${seed} may give another.`,
      resolve: () => goToSeed(seed),
    };
});

/** An edit of a file may lay the level out anew before any new seed does. The pins then hold at once. */
export function keepPinsInForce(): void {
  effect(() => {
    const isCurrent = outcome.value?.asked === asked.value && !code.value;
    if (isCurrent && keep.value && soundScene.value && !chosenHere.value && !hasKeptPins(asked.value))
      untracked(askAnew);
  });
  // The other views go by the recipe as it is now.
  effect(() => void (lingering.value && !showsLevel.value && untracked(() => ask({}))));
}

/** The seeds that the pins rest on, as the level on show has them, but for those that an option's own would override. */
function seedsToWrite({ bundle, options }: Plan): [stage: string, seed: string][] {
  const presets = Object.entries(bundle.presets ?? {}).map(([name, byValue]) => own(byValue, options[name]));
  return Object.entries(keep.value!.seeds)
    .filter(([stage]) => !presets.some((preset) => own(preset?.seeds, stage)))
    .map(([stage, seed]) => [stage, String(own(asked.value.seeds, stage) ?? seed)]);
}

const refuseWriting = (reason: string) => void (notice.value = `The pins were not written: ${reason}.`);

/** As one edit, which can be read, undone or saved. */
export async function writePins(): Promise<void> {
  const [{ withPins, withSeed }, document] = await Promise.all([
    import('../editor/write-pins.ts'),
    openDocument(mainPath.value),
  ]);
  const [rules, kept, before] = [plan.value, keep.value, asked.value];
  if (!rules || !kept) return;
  if (!document || !isEditable(document)) return refuseWriting('this file cannot be edited');
  const inherited = pinsIn(rules).find((pin) => placeOf(pin).file !== document.path);
  if (inherited) return refuseWriting(`they would replace those of \`${placeOf(inherited).file}\``);
  const { options } = rules;
  // Under other options a pin may not fit, and would then make the whole recipe invalid.
  const when = Object.keys(options).length ? { when: options } : {};
  const seeds = seedsToWrite(rules);
  const text = seeds.reduce(
    (sofar, [stage, seed]) => sofar && withSeed(sofar, stage, seed, options),
    withPins(
      document.text,
      kept.pins.map((pin) => ({ ...pin, ...when })),
    ),
  );
  if (text === undefined) return refuseWriting('the recipe has no plain `layout` and `seeds` to put them in');

  const rerolls = Object.entries(before.seeds ?? {}).filter(([stage]) => !seeds.some(([written]) => written === stage));
  edit(document.path, text, {
    apply: () =>
      batch(() => {
        const staysOnShow = chosenHere.value && !hasKeptPins(asked.value);
        readEditsNow();
        keep.value = undefined;
        ask({ pins: undefined, seeds: Object.fromEntries(rerolls) });
        lingering.value = staysOnShow ? { asked: asked.value } : undefined;
      }),
    revert: () =>
      batch(() => {
        readEditsNow();
        keep.value = kept;
        if (asked.value.seed === before.seed) askInstead(before);
        else askAnew();
      }),
  });
  reveal({ file: document.path, line: text.slice(0, differenceOf(document.text, text).from).split('\n').length });
}
