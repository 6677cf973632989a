import { type Bundle, planFor } from 'levelwright';
import { useMemo } from 'preact/hooks';
import { landmarks, OVERLAYS } from '../map/overlays.ts';
import type { Scene } from '../map/scene.ts';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { counted, IconButton } from '../panels/controls.tsx';
import { useKeys } from '../state/keys.ts';
import { asked, askedFor, goToSeed, keep, seedAfter, stepSeed } from '../state/level.ts';
import { showView } from '../state/ui.ts';
import { fitted } from '../work/asked.ts';
import type { Card } from '../work/tasks.ts';
import { useCards } from '../work/use-job.ts';

const COUNT = 12;

export const sceneOf = (bundle: Bundle, { level, art }: Card = {}): Scene | undefined =>
  level && { bundle, plan: planFor(bundle, level), level, art };

const marks = (scene: Scene) => [
  ...OVERLAYS.locks.marks!(scene, {}).map((mark) => ({ ...mark, label: undefined })),
  ...landmarks(scene),
];

export function Caption({ card }: { card?: Card }) {
  if (card?.faults)
    return (
      <span class="bad" title={card.faults[0].message}>
        {card.faults[0].code}
      </span>
    );
  return (
    <span>
      {card?.level && `${counted(card.level.pieces.length, 'piece')} · ${counted(card.level.actors.length, 'actor')}`}
    </span>
  );
}

export function SeedsView({ bundle }: { bundle: Bundle }) {
  const input = useMemo(() => {
    const first = fitted(bundle, askedFor(asked.value.seed));
    const wanted = Array.from({ length: COUNT }, (_, i) => ({
      ...first,
      seed: i ? seedAfter(first.seed, i) : first.seed,
    }));
    return { wanted, side: 480 };
  }, [bundle, asked.value, keep.value]);
  const { cards, isDone } = useCards(bundle, input);
  useKeys({ PageDown: () => stepSeed(COUNT), PageUp: () => stepSeed(-COUNT) });

  function open(seed: string) {
    goToSeed(seed);
    showView('map');
  }

  return (
    <div class="sheet" aria-busy={!isDone}>
      <div class="bar">
        <h2>
          Seeds {input.wanted[0].seed} to {input.wanted[COUNT - 1].seed}
        </h2>
        <IconButton icon="left" label="Earlier seeds" keys="Page Up" onClick={() => stepSeed(-COUNT)} />
        <IconButton icon="right" label="Later seeds" keys="Page Down" onClick={() => stepSeed(COUNT)} />
      </div>
      <div class="cards seeds">
        {input.wanted.map(({ seed }, index) => (
          <button key={index} class={cards[index]?.faults ? 'card failed' : 'card'} onClick={() => open(seed)}>
            <Thumbnail scene={sceneOf(bundle, cards[index])} marks={marks} />
            <span class="caption">
              <b>{seed}</b>
              <Caption card={cards[index]} />
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
