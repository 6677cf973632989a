// The first page, when no recipe was named.
import { diagram } from 'levelwright/formats';
import { useEffect, useState } from 'preact/hooks';
import { isModular, type Scene, sceneOf } from '../map/scene.ts';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { openRecipe } from '../state/address.ts';
import { project, source } from '../state/project.ts';
import { showView, toggleTheme } from '../state/ui.ts';
import { LANES } from '../work/use-job.ts';
import { Logo, Manual, nameOf } from './bars.tsx';
import { IconButton } from './controls.tsx';

const previews = new Map<string, Scene | undefined>();

/** Modules look their best in 3D. */
function open(path: string): void {
  const preview = previews.get(path);
  openRecipe(path);
  if (preview && isModular(preview)) showView('space');
}

export function Gallery() {
  const { recipes } = project.value;
  const [, redraw] = useState({});
  const next = recipes.find(({ path }) => !previews.has(path))?.path;
  useEffect(() => {
    if (next === undefined) return;
    const keep = (scene?: Scene) => redraw({ previews: previews.set(next, scene) });
    return LANES.view.run({
      name: 'preview',
      input: undefined,
      source: { ...source.peek(), recipe: next },
      onResult: ({ bundle, level, art }) => keep(sceneOf(bundle, level, art)),
      onFaults: () => keep(),
    });
  }, [next]);

  return (
    <main class="gallery" aria-busy={next !== undefined}>
      <div class="heading">
        <Logo />
        <h1>Levelwright studio</h1>
        <Manual />
        <IconButton icon="theme" label="Light or dark" onClick={toggleTheme} />
      </div>
      <p class="faint">
        Each example is a few drawn pieces and a short recipe. Open one to step through its seeds, change its rules and
        play it. For your own files, run <code>levelwright studio level.yaml</code>.
      </p>
      <div class="cards">
        {recipes.map(({ path, about }) => (
          <button class="card" onClick={() => open(path)}>
            <Thumbnail scene={previews.get(path)} marks={diagram.landmarks} />
            <span class="caption">
              <b>{nameOf(path)}</b>
            </span>
            <span class="about">{about}</span>
          </button>
        ))}
      </div>
    </main>
  );
}
