// The address says which recipe, level, pins and view are shown, so that a reload, a link or Back comes back to them.
import { batch, effect, signal } from '@preact/signals';
import { levelCode } from 'levelwright';
import { closeDocuments, hasEdits, isRecipeFile } from '../editor/documents.ts';
import { isCampaign } from '../work/asked.ts';
import { ADDRESSED } from './addressed.ts';
import { forgetLevel, hasMistake, lingering, loaded, outcome, soundScene } from './level.ts';
import { hasKeptPins } from './pins.ts';
import { project, recipe } from './project.ts';
import { asked, askInstead, code, FIRST, keep, type Keeping, LONGEST_SEED } from './request.ts';
import { isEditing, showView, socketsFor, type View, view, VIEWS, wantsPlay } from './ui.ts';

/** False if the user would rather keep their edits. */
export function openRecipe(path: string | undefined): boolean {
  if (path === recipe.value) return true;
  if (hasEdits.value && !confirm('Leave this recipe, and lose the edits that are not saved?')) return false;
  batch(() => {
    forgetLevel();
    closeDocuments();
    showView('map');
    for (const each of [socketsFor, ...ADDRESSED.values()]) each.value = '';
    keep.value = undefined;
    askInstead(FIRST);
    recipe.value = path;
  });
  return true;
}

/** The library checks pins themselves when it gets them. */
function keepingIn(text: string | null): Keeping | undefined {
  try {
    const { pins, seeds = {}, chosen } = JSON.parse(text!);
    const isWhole = Array.isArray(chosen?.pieces) && Array.isArray(chosen.sites);
    return Array.isArray(pins) ? { pins, seeds, chosen: isWhole ? chosen : undefined } : undefined;
  } catch {
    return undefined;
  }
}

function readAddress(hash: string): void {
  const given = new URLSearchParams(hash.slice(1));
  const { recipes, writable, files = [] } = project.value;
  const prefixed = (prefix: string) =>
    Object.fromEntries(
      [...given].flatMap(([key, value]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [])),
    );
  const offered = [...recipes.map(({ path }) => path), ...files.filter(isRecipeFile)];
  const path = writable ? offered[0] : offered.find((each) => each === given.get('recipe'));
  if (!openRecipe(path)) return;
  const [wanted, level, made] = [given.get('view') ?? '', given.get('level'), keepingIn(given.get('pins'))];
  showView(Object.hasOwn(VIEWS, wanted) ? (wanted as View) : 'map');
  if (given.has('edit')) isEditing.value = true;
  wantsPlay.value = given.has('play');
  for (const [name, each] of ADDRESSED) each.value = given.get(name) ?? '';
  askInstead({
    seed: given.get('seed')?.slice(0, LONGEST_SEED) ?? FIRST.seed,
    options: prefixed('set.'),
    seeds: prefixed('seed.'),
    pins: made?.pins,
    budget: Number(given.get('budget')) || undefined,
    mission: Math.floor(Number(given.get('mission'))) || undefined,
    missionSeed: given.get('missionSeed')?.slice(0, LONGEST_SEED),
  });
  keep.value = keepingIn(given.get('keep'));
  if (level !== null) code.value = { text: level, keepsPins: !given.has('keep') };
}

const spelt = (prefix: string, values: object) =>
  Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[prefix + key, String(value)]]));

/** A seed that fails has no code, and a code names no mission, so there the request is spelt out. */
function levelPart(): string[][] {
  const { seed, options, seeds = {}, pins, budget, mission, missionSeed } = asked.value;
  const isMade = outcome.value?.asked === asked.value && !lingering.value && !hasMistake.value;
  if (isMade && soundScene.value && !isCampaign(loaded.value))
    return [['level', levelCode(soundScene.value.level)], ...(hasKeptPins(asked.value) ? [] : keepPart())];
  return [
    ...spelt('', { seed }),
    ...spelt('set.', options),
    ...spelt('seed.', seeds),
    ...spelt('', { budget, mission, missionSeed, pins: pins && JSON.stringify({ pins }) }),
    ...(keep.value ? keepPart() : []),
  ];
}

const keepPart = () => [['keep', keep.value ? JSON.stringify(keep.value) : 'none']];

function addressNow(): string {
  if (recipe.value === undefined) return '#';
  const parts = [
    ...(project.value.writable ? [] : [['recipe', recipe.value]]),
    ...levelPart(),
    ...(view.value === 'map' ? [] : [['view', view.value]]),
    ...[...ADDRESSED].flatMap(([name, { value }]) => (value ? [[name, value]] : [])),
  ];
  return `#${new URLSearchParams(parts)}`.replaceAll('%2F', '/');
}

/** What Back returns to. Pinning, editing and a view's own settings make no step of their own. */
function placeNow(): string {
  const { seed, options, seeds = {}, mission, missionSeed } = asked.value;
  return JSON.stringify([recipe.value, view.value, seed, options, seeds, mission, missionSeed]);
}

/** Longer than a held key takes to repeat: browsers refuse an address that changes too often. */
const REST_MS = 60;

export function followAddress(): void {
  /** Undefined until the address that was last read has been made sense of. */
  let place: string | undefined;
  const visits = signal(0);
  const visit = (hash: string) =>
    batch(() => {
      readAddress(hash);
      place = code.value ? undefined : placeNow();
      visits.value++;
    });
  visit(location.hash);
  addEventListener('hashchange', ({ newURL }) => visit(new URL(newURL).hash));
  effect(() => {
    void visits.value;
    if (code.value) return;
    const [hash, next] = [addressNow(), placeNow()];
    place ??= next;
    const timer = setTimeout(() => {
      if (hash !== (location.hash || '#')) history[next !== place ? 'pushState' : 'replaceState'](null, '', hash);
      place = next;
    }, REST_MS);
    return () => clearTimeout(timer);
  });
}
