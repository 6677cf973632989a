// The address says which recipe, level and view are shown, so that a reload or a link comes back to them.
import { batch, effect } from '@preact/signals';
import { levelCode } from 'levelwright';
import { closeDocuments, hasEdits } from '../editor/documents.ts';
import { isCampaign } from '../work/asked.ts';
import { asked, code, FIRST, forgetLevel, loaded, LONGEST_SEED, outcome } from './level.ts';
import { project, recipe } from './project.ts';
import { showView, socketsFor, type View, view, VIEWS } from './ui.ts';

/** False if the user would rather keep their edits. */
export function openRecipe(path: string | undefined): boolean {
  if (path === recipe.value) return true;
  if (hasEdits.value && !confirm('Leave this recipe, and lose the edits that are not saved?')) return false;
  batch(() => {
    forgetLevel();
    closeDocuments();
    showView('map');
    socketsFor.value = '';
    asked.value = FIRST;
    recipe.value = path;
  });
  return true;
}

function readAddress(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  const { recipes, writable } = project.value;
  const prefixed = (prefix: string) =>
    Object.fromEntries(
      [...given].flatMap(([key, value]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [])),
    );
  batch(() => {
    if (!openRecipe((writable ? recipes[0] : recipes.find(({ path }) => path === given.get('recipe')))?.path)) return;
    const wanted = given.get('view') ?? '';
    showView(Object.hasOwn(VIEWS, wanted) ? (wanted as View) : 'map');
    asked.value = {
      seed: given.get('seed')?.slice(0, LONGEST_SEED) ?? FIRST.seed,
      options: prefixed('set.'),
      seeds: prefixed('seed.'),
      budget: Number(given.get('budget')) || undefined,
      mission: Math.floor(Number(given.get('mission'))) || undefined,
      missionSeed: given.get('missionSeed')?.slice(0, LONGEST_SEED),
    };
    code.value = given.get('level') ?? undefined;
  });
}

/** A seed that fails has no code, and a code names no mission, so there the request is spelt out. */
function levelPart(): string[][] {
  const { seed, options, seeds = {}, budget, mission, missionSeed } = asked.value;
  const { level, faults } = outcome.value ?? {};
  const spelt = (prefix: string, values: object) =>
    Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[prefix + key, String(value)]]));
  return [
    ...(level && !faults && !isCampaign(loaded.value)
      ? [['level', levelCode(level)]]
      : [['seed', seed], ...spelt('set.', options), ...spelt('seed.', seeds)]),
    ...spelt('', { budget, mission, missionSeed }),
  ];
}

export function followAddress(): void {
  readAddress();
  addEventListener('hashchange', readAddress);
  effect(() => {
    if (recipe.value !== undefined && code.value !== undefined) return;
    const parts =
      recipe.value === undefined
        ? []
        : [
            ...(project.value.writable ? [] : [['recipe', recipe.value]]),
            ...levelPart(),
            ...(view.value === 'map' ? [] : [['view', view.value]]),
          ];
    const hash = `#${new URLSearchParams(parts)}`.replaceAll('%2F', '/');
    if (hash !== location.hash) history.replaceState(null, '', hash);
  });
}
