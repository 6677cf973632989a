// The bars above and below the level.
import { type Level, levelCode } from 'levelwright';
import { basename, extname } from 'pathe';
import { hasEdits, saveAll } from '../editor/documents.ts';
import iconUrl from '../icon.svg';
import { contentsOf } from '../map/scene.ts';
import { isPlayedIn3d } from '../play/bodies.ts';
import { counted } from '../small.ts';
import { openRecipe } from '../state/address.ts';
import { floorScene } from '../state/floors.ts';
import { diagnostics, hasMistake, isBusy, lingering, outcome, soundScene, verdict } from '../state/level.ts';
import { isOffline, project, recipe } from '../state/project.ts';
import { dialog, isEditing, isPlaying, notice, showView, toggleTheme, type View, view, VIEWS } from '../state/ui.ts';
import { Icon, IconButton } from './controls.tsx';

export const nameOf = (path: string) => basename(path, extname(path));
export const Logo = () => <img class="logo" src={iconUrl} alt="" />;

export const Manual = () => (project.value.manual ? <a href={project.value.manual}>Manual</a> : null);

export function togglePlay(): void {
  const shown = soundScene.value && floorScene.value;
  if (isPlaying.value || !shown) return void (isPlaying.value = false);
  showView(isPlayedIn3d(shown) || view.value === 'space' ? 'space' : 'map');
  isPlaying.value = true;
}

export const openExport = () => soundScene.value && (dialog.value = 'export');

export function TopBar() {
  const { recipes, writable } = project.value;
  return (
    <header class="top">
      <div class="row">
        {writable ? (
          <Logo />
        ) : (
          <button class="square" aria-label="All examples" title="All examples" onClick={() => openRecipe(undefined)}>
            <Logo />
          </button>
        )}
        {writable ? (
          <h1 title={recipe.value}>{nameOf(recipe.value!)}</h1>
        ) : (
          <select
            class="title"
            aria-label="Example"
            value={recipe.value}
            onChange={({ currentTarget }) => openRecipe(currentTarget.value) || (currentTarget.value = recipe.value!)}
          >
            {[...new Set([...recipes.map(({ path }) => path), recipe.value!])].map((path) => (
              <option value={path}>{nameOf(path)}</option>
            ))}
          </select>
        )}
        <button
          aria-pressed={isEditing.value}
          aria-label="Recipe"
          title="Edit the recipe (E)"
          onClick={() => (isEditing.value = !isEditing.value)}
        >
          <Icon name="code" />
          <span class="wide">Recipe</span>
          {hasEdits.value && <i class="dot" title="Not saved" />}
        </button>
      </div>
      <nav class="segments" aria-label="Views">
        {Object.entries(VIEWS).map(([id, name], index) => (
          <button
            aria-pressed={view.value === id}
            title={`${name} (${index + 1})`}
            onClick={() => showView(id as View)}
          >
            {name}
          </button>
        ))}
      </nav>
      <div class="row">
        <button
          class="primary"
          disabled={!soundScene.value && !isPlaying.value}
          title="Play this level (P)"
          onClick={togglePlay}
        >
          <Icon name={isPlaying.value ? 'close' : 'play'} />
          {isPlaying.value ? 'Stop' : 'Play'}
        </button>
        <button disabled={!soundScene.value} aria-label="Export" title="Export (X)" onClick={openExport}>
          <Icon name="export" />
          <span class="wide">Export</span>
        </button>
        <Manual />
        <IconButton icon="theme" label="Light or dark" keys="T" onClick={toggleTheme} />
        <IconButton icon="help" label="Keyboard" keys="?" onClick={() => (dialog.value = 'keys')} />
      </div>
    </header>
  );
}

/** A code names its recipe by content, so the command line knows it only once that is on disk. */
async function copyCode(): Promise<void> {
  await saveAll();
  if (hasEdits.value && project.value.writable) return;
  await navigator.clipboard.writeText(levelCode(soundScene.value!.level));
  notice.value = hasEdits.value
    ? 'The level code is copied. It is of the downloaded recipe.'
    : 'The level code is copied.';
}

function Code({ level }: { level: Level }) {
  const isOutdated = hasMistake.value || lingering.value !== undefined;
  return (
    <>
      {hasEdits.value && !isOutdated && (
        <button class="link" disabled={isBusy.value} onClick={copyCode}>
          {project.value.writable ? 'Save' : 'Download'} and copy the code
        </button>
      )}
      <button
        class="place"
        id="code"
        disabled={hasEdits.value || isOutdated}
        title={hasEdits.value || isOutdated ? 'The recipe on disk does not give this level' : 'Copy the level code'}
        onClick={copyCode}
      >
        {lingering.value ? <s>{levelCode(level)}</s> : levelCode(level)}
      </button>
    </>
  );
}

export function StatusBar() {
  const level = soundScene.value?.level;
  const warnings = diagnostics.value.filter(({ kind }) => kind === 'warning').length;
  const faults = diagnostics.value.length - warnings;
  const state = faults ? 'bad' : isBusy.value || !verdict.value ? 'busy' : 'good';
  const facts = level && [
    contentsOf(level),
    `${Math.round(level.size[0])} × ${Math.round(level.size[1])}`,
    level.biome?.id,
    `${Math.max(1, Math.round(outcome.value!.milliseconds))} ms`,
  ];
  return (
    <footer class="status" aria-busy={isBusy.value}>
      <span class={`state ${state}`}>
        <i class="dot" />
        {faults ? counted(faults, 'problem') : state === 'busy' ? 'Working' : 'Verified'}
      </span>
      {warnings > 0 && (
        <button class="link warn" onClick={() => (isEditing.value = true)}>
          {counted(warnings, 'warning')}
        </button>
      )}
      <span class="grow" id="facts">
        {facts?.filter(Boolean).join(' · ')}
      </span>
      {isOffline.value && <span class="bad">The studio has stopped: files are neither watched nor saved</span>}
      {level && <Code level={level} />}
    </footer>
  );
}
