// Keep this, reroll that. Pinning changes nothing at once: the pins hold from the next seed on.
import { batch, computed } from '@preact/signals';
import {
  regionOf,
  keeping,
  type Kept,
  type Level,
  LevelError,
  type Located,
  type Pin,
  pinsOf,
  type Plan,
} from 'levelwright';
import { edit, isEditable, mainPath, openDocument } from '../editor/documents.ts';
import { differenceOf } from '../editor/text.ts';
import type { Scene } from '../map/scene.ts';
import type { Thing } from '../map/things.ts';
import { ask, asked, keep, outcome, plan, scene } from './level.ts';
import { notice, reveal } from './ui.ts';

type Chosen = Required<Pick<Kept, 'pieces' | 'sites'>>;

/** What tells one pin from another. Only tiles and sites go by `at`: elsewhere it depends on what else is pinned. */
function keyOf(plan: Plan, { piece, area, link, rule, chain = 0, within, step = 0, cap, at }: Pin): string {
  return JSON.stringify([
    piece,
    area,
    link,
    rule,
    chain,
    within,
    step,
    cap,
    regionOf(plan).pinKeys?.needs?.includes('at') && at,
  ]);
}

function heldBy({ bundle, plan, level }: Scene, pins: Pin[] = []): Chosen {
  const [keys, ids] = [new Set(pins.map((pin) => keyOf(plan, pin))), new Set(pins.map(({ piece }) => piece))];
  function isHeld(kept: Kept): boolean {
    // Pins with no piece only hold a neighbour's place.
    const needed = pinsOf(bundle, level, kept).filter(({ piece }) => piece !== undefined || kept.sites);
    return needed.length > 0 && needed.every((pin) => keys.has(keyOf(plan, pin)));
  }
  return {
    pieces: level.pieces.flatMap(({ piece, role }, index) =>
      role !== 'part' && ids.has(piece) && isHeld({ pieces: [index] }) ? index : [],
    ),
    sites: pins.length ? [...(level.sites ?? []).keys()].filter((index) => isHeld({ sites: [index] })) : [],
  };
}

/** Runs what the library may refuse, and says why if it does. */
function attempt<Result>(work: () => Result, onRefusal = (_message: string) => {}): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    onRefusal(error.diagnostics[0].message);
  }
}

const heldNow = (pins: Pin[] | undefined): Chosen =>
  (scene.value && !outcome.value?.faults && attempt(() => heldBy(scene.value!, pins))) || { pieces: [], sites: [] };

/** What is pinned in the level on show: from the page, and by the recipe. */
export const pinned = computed(() => heldNow(keep.value?.pins));
export const pinnedByRecipe = computed(() => {
  const pins: (Pin & Located)[] | undefined = scene.value && regionOf(scene.value.plan).pins;
  return heldNow(pins?.filter((pin) => pin.$at));
});

/** What pinning a thing would keep; or with `wholeArea`, pinning its section. */
export function choiceOf(level: Level, { kind, index }: Thing, wholeArea = false): Chosen | undefined {
  if (kind === 'site') return { sites: [index], pieces: [level.sites![index].piece ?? []].flat() };
  if (kind !== 'piece') return undefined;
  const { area, parent } = level.pieces[index];
  if (parent !== undefined) return choiceOf(level, { kind, index: parent }, wholeArea);
  const pieces = wholeArea
    ? level.pieces.flatMap((each, other) =>
        each.area === area && each.role !== 'part' && each.role !== 'cap' ? other : [],
      )
    : [index];
  return { pieces, sites: level.sites?.flatMap(({ piece }, site) => (pieces.includes(piece!) ? site : [])) ?? [] };
}

export const isPinned = ({ pieces, sites }: Chosen) =>
  pieces.every((index) => pinned.value.pieces.includes(index)) &&
  sites.every((index) => pinned.value.sites.includes(index));

export function togglePins(choice: Chosen): void {
  const { bundle, level } = scene.value!;
  const removes = isPinned(choice);
  const [pieces, sites] = (['pieces', 'sites'] as const).map((kind) => [
    ...pinned.value[kind].filter((index) => !choice[kind].includes(index)),
    ...(removes ? [] : choice[kind]),
  ]);
  if (!pieces.length && !sites.length) return unpinAll();
  const kept = attempt(
    () => keeping(bundle, level, { pieces, sites }),
    (message) => (notice.value = `Not pinned: ${message}.`),
  );
  if (kept) keep.value = { pins: kept.pins, seeds: kept.seeds };
}

export function unpinAll(): void {
  keep.value = undefined;
  // They may be why there is no level.
  if (outcome.value?.faults && asked.value.pins) ask({ pins: undefined });
}

/** Under other options a pin may not fit, and would then make the whole recipe invalid. */
function forOptions(pins: Pin[]): Pin[] {
  const when = plan.value?.options ?? {};
  return Object.keys(when).length ? pins.map((pin) => ({ ...pin, when })) : pins;
}

/** As an edit, which can be read, undone or saved. */
export async function writePins(): Promise<void> {
  const [{ withPins }, document] = await Promise.all([import('../editor/write-pins.ts'), openDocument(mainPath.value)]);
  const text =
    document && isEditable(document) && keep.value ? withPins(document.text, forOptions(keep.value.pins)) : undefined;
  if (text === undefined)
    return void (notice.value = 'The pins were not written: the recipe has no plain `layout` to put them in.');
  const land = scene.value?.level.terrain && keep.value!.seeds.land;
  if (land)
    notice.value = `These pins hold on any land. To keep this land too, add \`seeds: { land: ${JSON.stringify(land)} }\`.`;
  batch(() => {
    edit(document!.path, text);
    keep.value = undefined;
    ask({ pins: undefined });
    reveal({ file: document!.path, line: text.slice(0, differenceOf(document!.text, text).from).split('\n').length });
  });
}
