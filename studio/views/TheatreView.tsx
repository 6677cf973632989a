// One piece or section alone, with a cast of actors, over several seeds.
import { computed } from '@preact/signals';
import { castOf, sectionsOf, type Bundle, isInPlay, LevelError, type Plan, type Staging, theatreOf } from 'levelwright';
import { useMemo } from 'preact/hooks';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { picturedIn } from '../map/overlays.ts';
import { type Scene, sceneOf, paletteOf } from '../map/scene.ts';
import { diagram } from 'levelwright/formats';
import { Field, Swatch, Working } from '../panels/controls.tsx';
import { clamp, own } from '../small.ts';
import { addressed } from '../state/addressed.ts';
import { asked, seedsFrom } from '../state/request.ts';
import { showsArt, showView } from '../state/ui.ts';
import type { Card } from '../work/tasks.ts';
import { cardSide, useCards } from '../work/use-job.ts';
import { Caption } from './SeedsView.tsx';

const COUNT = 6;

const MOST_OF_ONE = 999;

const [subject, marked, castText] = ['staged', 'marked', 'cast'].map(addressed);

const countIn = (text: string) => clamp(Math.floor(Number(text)) || 0, 0, MOST_OF_ONE);
const cast = computed(() =>
  Object.fromEntries([...new URLSearchParams(castText.value)].map(([name, count]) => [name, countIn(count)])),
);

function setCount(name: string, text: string): void {
  const counts = Object.entries({ ...cast.value, [name]: countIn(text) }).filter(([, count]) => count > 0);
  castText.value = String(new URLSearchParams(counts.map((entry) => entry.map(String))));
}

export function stagePiece(id: string): void {
  subject.value = `piece ${id}`;
  showView('theatre');
}

function subjectsOf(plan: Plan): string[] {
  const sections = sectionsOf(plan);
  return [...sections.map(({ id }) => `section ${id}`), ...plan.pieces.map(({ id }) => `piece ${id}`)];
}

/** The section where most happens, or else the piece with most sockets. */
function busiest(plan: Plan): string {
  const sections = sectionsOf(plan);
  const [most] = sections.toSorted((a, b) => Object.keys(b.spawn ?? {}).length - Object.keys(a.spawn ?? {}).length);
  const [piece] = plan.pieces.toSorted((a, b) => b.shape.sockets.length - a.shape.sockets.length);
  return most ? `section ${most.id}` : piece && `piece ${piece.id}`;
}

function stage(plan: Plan, shown: string) {
  const [, kind, id] = /^(\w+) (.*)$/s.exec(shown)!;
  const counts = Object.entries(cast.value).filter(([name, count]) => count > 0 && Object.hasOwn(castOf(plan), name));
  const actors: Staging['actors'] = counts.length
    ? Object.fromEntries(counts.map(([name, count]) => [name, [count, count]]))
    : undefined;
  try {
    return { staged: theatreOf(plan.bundle, { [kind]: id, actors, options: plan.options }) };
  } catch (error) {
    if (error instanceof LevelError) return { faults: error.diagnostics };
    throw error;
  }
}

function Performance({ bundle, seed, card }: { bundle: Bundle; seed: string; card?: Card }) {
  const marks = useMemo(
    () => (scene: Scene) => {
      const isPictured = showsArt.value ? picturedIn(scene) : () => false;
      const actors = scene.level.actors.filter((actor) => isInPlay(actor) && !isPictured(actor));
      return [
        ...(card?.spots ?? []).map((spot) => diagram.spotMark(spot)),
        ...actors.map((actor) => ({ ...diagram.actorMark(scene, actor), size: 1.2 })),
      ];
    },
    [card, showsArt.value],
  );
  return (
    <figure class={card?.faults ? 'card failed' : 'card'}>
      <Thumbnail scene={card?.level && sceneOf(bundle, card.level, card.art)} marks={marks} />
      {card?.faults && <p class="reason">{card.faults[0].message}</p>}
      <figcaption class="caption">
        <b>{seed}</b>
        <Caption card={card} />
      </figcaption>
    </figure>
  );
}

export function TheatreView({ plan }: { plan: Plan }) {
  const subjects = subjectsOf(plan);
  const shown = subjects.includes(subject.value) ? subject.value : busiest(plan);
  const names = Object.keys(castOf(plan));
  const { staged, faults } = useMemo(
    () => (shown ? stage(plan, shown) : { staged: undefined, faults: undefined }),
    [plan, shown, cast.value],
  );
  const { seed } = asked.value;
  const input = useMemo(() => {
    const wanted = seedsFrom(seed, COUNT).map((each) => ({ seed: each, options: {} }));
    return { wanted, side: 2 * cardSide(3), spots: names.includes(marked.value) ? marked.value : undefined };
  }, [seed, marked.value, plan]);
  const { cards, isDone } = useCards(staged, input);
  if (!shown) return <p class="empty">This recipe has no pieces to stage.</p>;

  return (
    <div class="sheet" aria-busy={!isDone}>
      <div class="bar">
        <h2>Theatre</h2>
        <Field label="On stage">
          <select value={shown} onChange={(event) => (subject.value = event.currentTarget.value)}>
            {subjects.map((each) => (
              <option value={each}>{each}</option>
            ))}
          </select>
        </Field>
        <Field label="Mark places for">
          <select value={input.spots ?? ''} onChange={(event) => (marked.value = event.currentTarget.value)}>
            <option value="">nobody</option>
            {names.map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </Field>
      </div>
      <div class="bar cast">
        {names.map((name) => (
          <label class="chip">
            <Swatch {...paletteOf(plan).actor(name)} />
            {name}
            <input
              type="number"
              min={0}
              max={MOST_OF_ONE}
              placeholder="–"
              value={own(cast.value, name) || ''}
              onInput={(event) => setCount(name, event.currentTarget.value)}
            />
          </label>
        ))}
        {names.length > 0 && (
          <span class="faint">
            {shown.startsWith('section')
              ? 'With no counts, the section has its own spawn.'
              : 'Give an actor a count to put it on stage.'}
          </span>
        )}
      </div>
      {staged ? (
        <div class="cards theatre">
          {input.wanted.map(({ seed }, index) => (
            <Performance bundle={staged} seed={seed} card={cards[index]} />
          ))}
        </div>
      ) : (
        <Working text="" faults={faults} />
      )}
    </div>
  );
}
