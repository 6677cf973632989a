import { isInPlay } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { useMemo } from 'preact/hooks';
import { maskColor, maskNames } from '../map/ground.ts';
import type { Mark } from '../map/canvas.ts';
import { picturedIn } from '../map/overlays.ts';
import { placedIn, type Scene } from '../map/scene.ts';
import { groupBy } from '../small.ts';
import { overlays, showsArt, view } from '../state/ui.ts';
import { Swatch } from './controls.tsx';

const MOST_ENTRIES = 40;

/** It has a look only while the level is drawn with that, and not with its art. */
interface Entry {
  name: string;
  count?: number;
  look?: Mark;
}

function entriesOf(scene: Scene, drawnAs: 'art' | 'meshes' | 'diagram', on: string[]): Record<string, Entry[]> {
  const { plan, level } = scene;
  const masks = on.includes('masks') ? maskNames(scene) : [];
  const isColored = drawnAs === 'diagram' || level.terrain || on.includes('sections');
  const isPictured = drawnAs === 'art' ? picturedIn(scene) : () => false;
  const areas = groupBy(placedIn(level), (placement) => diagram.groupOf(plan, placement));
  const actors = groupBy(
    level.actors.filter((actor) => isInPlay(actor) && actor.source !== 'portal'),
    ({ actor }) => actor,
  );
  return {
    Masks: masks.map((name) => ({ name, look: { color: maskColor(masks, name) } })),
    Pieces: [...areas].map(([name, { length }]) => ({
      name,
      count: length,
      look: isColored ? scene.palette.area(name, level) : undefined,
    })),
    Actors: [...actors].map(([name, all]) => ({
      name,
      count: all.length,
      look: isPictured(all[0]) && all[0].opens === undefined ? undefined : diagram.actorMark(scene, all[0]),
    })),
  };
}

function Group({ title, entries }: { title: string; entries: Entry[] }) {
  if (!entries.length) return null;
  const hasLooks = entries.some(({ look }) => look);
  return (
    <section>
      <h3>{title}</h3>
      <ul class="legend">
        {entries.slice(0, MOST_ENTRIES).map(({ name, count, look }) => (
          <li title={name}>
            {look ? <Swatch {...look} /> : hasLooks && <i class="swatch" />}
            <span>{name}</span>
            <small>{count}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Legend({ scene }: { scene: Scene }) {
  const isArt = view.value === 'map' && showsArt.value && scene.art !== undefined;
  const drawnAs = view.value === 'space' ? 'meshes' : isArt ? 'art' : 'diagram';
  const groups = useMemo(() => entriesOf(scene, drawnAs, overlays.value), [scene, drawnAs, overlays.value]);
  return (
    <>
      {Object.entries(groups).map(([title, entries]) => (
        <Group title={title} entries={entries} />
      ))}
    </>
  );
}
