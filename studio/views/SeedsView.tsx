import { diagram } from 'levelwright/formats';
import { useMemo } from 'preact/hooks';
import { OVERLAYS } from '../map/overlays.ts';
import { contentsOf, type Scene, sceneOf } from '../map/scene.ts';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { IconButton } from '../panels/controls.tsx';
import { titleOf } from '../panels/Missions.tsx';
import { useKeys } from '../state/keys.ts';
import { askedFor, goToMission, goToSeed, keep, seedsFrom, stepSeed } from '../state/request.ts';
import { showView } from '../state/ui.ts';
import { fitted, type Subject } from '../work/asked.ts';
import type { Card, Wanted } from '../work/tasks.ts';
import { cardSide, useCards } from '../work/use-job.ts';

const COUNT = 12;

interface Page {
  heading: string;
  entries: { title: string; wanted: Wanted; isCurrent?: boolean; choose(): void }[];
  turn(by: number): unknown;
}

const marks = (scene: Scene) => [
  ...OVERLAYS.locks.marks(scene, {}).map((mark) => ({ ...mark, label: undefined })),
  ...diagram.landmarks(scene),
];

export function Caption({ card }: { card?: Card }) {
  if (card?.faults)
    return (
      <span class="bad" title={card.faults[0].message}>
        {card.faults[0].code}
      </span>
    );
  return <span>{card?.level && contentsOf(card.level)}</span>;
}

function seedPage({ bundle, request }: Subject): Page {
  const seeds = seedsFrom(request.seed, COUNT);
  return {
    heading: `Seeds ${seeds[0]} to ${seeds.at(-1)}`,
    entries: seeds.map((seed) => ({
      title: seed,
      wanted: fitted(bundle, askedFor(seed)),
      choose: () => goToSeed(seed),
    })),
    turn: (by) => stepSeed(by * COUNT),
  };
}

function missionPage({ missions, mission }: NonNullable<Subject['campaign']>): Page {
  const first = Math.floor((mission.number - 1) / COUNT) * COUNT;
  const shown = missions.slice(first, first + COUNT);
  return {
    heading: `Missions ${first + 1} to ${first + shown.length} of ${missions.length}`,
    entries: shown.map((each) => ({
      title: titleOf(each),
      wanted: { bundle: each.bundle, seed: each.seed, options: each.options },
      isCurrent: each === mission,
      choose: () => goToMission(each.number),
    })),
    turn: (by) => missions[first + by * COUNT] && goToMission(first + by * COUNT + 1),
  };
}

/** Twelve seeds of a recipe, or twelve missions of a campaign. */
export function SeedsView(subject: Subject) {
  const { bundle, request, campaign } = subject;
  const { heading, entries, turn } = useMemo(
    () => (campaign ? missionPage(campaign) : seedPage(subject)),
    [request, keep.value],
  );
  const input = useMemo(() => ({ wanted: entries.map(({ wanted }) => wanted), side: cardSide(4) }), [entries]);
  const { cards, isDone } = useCards(bundle, input);
  useKeys({ PageDown: () => turn(1), PageUp: () => turn(-1) });

  return (
    <div class="sheet" aria-busy={!isDone}>
      <div class="bar">
        <h2>{heading}</h2>
        <IconButton icon="left" label="Earlier" keys="Page Up" onClick={() => turn(-1)} />
        <IconButton icon="right" label="Later" keys="Page Down" onClick={() => turn(1)} />
      </div>
      <div class="cards seeds">
        {entries.map(({ title, wanted, isCurrent, choose }, index) => {
          const { level, art, faults } = cards[index] ?? {};
          const open = () => {
            choose();
            showView('map');
          };
          return (
            <button key={index} class={faults ? 'card failed' : 'card'} aria-current={isCurrent} onClick={open}>
              <Thumbnail scene={level && sceneOf(wanted.bundle ?? bundle, level, art)} marks={marks} />
              <span class="caption">
                <b>{title}</b>
                <Caption card={cards[index]} />
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}
