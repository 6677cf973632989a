// The kit: every piece as drawn, with its doors and sockets.
import { boundsOf, type Level, type Piece, type Placement, type Plan } from 'levelwright';
import { useMemo, useState } from 'preact/hooks';
import { looseLevel, sceneOf } from '../map/scene.ts';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { lazily } from '../panels/controls.tsx';
import { pieceMarks, summaryOf } from '../pieces/facts.ts';
import { counted } from '../small.ts';
import { addressed } from '../state/addressed.ts';
import { scene, subject } from '../state/level.ts';
import { showView } from '../state/ui.ts';
import { cardSide, LANES, useCards, useJob } from '../work/use-job.ts';

const Detail = lazily(() => import('../pieces/Detail.tsx'));
const PAGE = 60;

const opened = addressed('piece');

export function browsePiece(id: string): void {
  opened.value = id;
  showView('pieces');
}

/** A level that is just one piece, settled by the same seed and options as the level on show. */
function levelOf(plan: Plan, like: Partial<Level>, { id }: Piece): Level {
  const placement: Placement = { piece: id, at: [0, 0, 0], turn: 0, mirror: false, role: 'path' };
  const alone = looseLevel(plan, like, [placement]);
  const { min, max } = boundsOf(plan.bundle, alone, 0);
  return {
    ...alone,
    size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]],
    pieces: [{ ...placement, at: [0 - min[0], 0 - min[1], 0] }],
  };
}

export function PiecesView({ plan }: { plan: Plan }) {
  const { bundle } = plan;
  const [filter, setFilter] = useState('');
  const [most, setMost] = useState(PAGE);
  const words = filter.toLowerCase().split(/\s+/);
  const matching = plan.pieces.filter(({ id, tags }) =>
    words.every((word) => [id, ...tags].some((name) => name.toLowerCase().includes(word))),
  );
  const listed = matching.slice(0, most);
  const chosen = plan.pieces.find(({ id }) => id === opened.value);
  const all = chosen && !listed.includes(chosen) ? [...listed, chosen] : listed;
  const like = scene.value?.level ?? { seed: subject.value!.request.seed };
  const input = useMemo(
    () => ({ wanted: all.map((piece) => ({ level: levelOf(plan, like, piece) })), side: cardSide(3) }),
    [plan, JSON.stringify(scene.value?.level.biome), filter, most, all.length > listed.length && chosen],
  );
  const { cards, isDone } = useCards(bundle, input);
  const sceneAt = (index: number) => sceneOf(bundle, input.wanted[index].level, cards[index]?.art, plan);
  const usesOf = (id: string) => scene.value?.level.pieces.filter(({ piece }) => piece === id).length ?? 0;

  const asked = useMemo(() => chosen && { seed: like.seed, options: plan.options }, [plan, Boolean(chosen)]);
  const meetings = useJob(LANES.doors, 'doors', bundle, asked);
  const doors = meetings.result?.find(({ id }) => id === chosen?.id)?.doors;
  const [picked, setPicked] = useState<{ piece?: string; index?: number }>({});
  const door = picked.piece === chosen?.id ? picked.index : undefined;
  const mates = doors?.[door!]?.meets;
  const cardClass = ({ id }: Piece) => (!mates ? 'card' : mates.includes(id) ? 'card mate' : 'card stranger');

  return (
    <div class="sheet" aria-busy={!isDone || (chosen && !meetings.isDone)}>
      <div class="bar">
        <h2>
          {mates ? `This door meets ${mates.length} of ` : ''}
          {counted((mates ? plan.pieces : matching).length, 'piece')}
        </h2>
        <input
          type="search"
          aria-label="Filter by name or tag"
          placeholder="Filter by name or tag"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      {chosen && (
        <Detail
          key={chosen.id}
          scene={sceneAt(all.indexOf(chosen))}
          uses={usesOf(chosen.id)}
          doors={doors}
          door={door}
          onDoor={(index) => setPicked({ piece: chosen.id, index })}
          onClose={() => (opened.value = '')}
        />
      )}
      <div class="cards pieces">
        {listed.map((piece, index) => (
          <button
            key={piece.id}
            class={cardClass(piece)}
            aria-pressed={piece === chosen}
            onClick={() => (opened.value = piece.id)}
          >
            <Thumbnail scene={sceneAt(index)} marks={pieceMarks} />
            <span class="caption">
              <b>{piece.id}</b>
              <span>{piece.tags.join(', ')}</span>
            </span>
            <span class="caption">
              <span>{summaryOf(piece)}</span>
            </span>
          </button>
        ))}
        {matching.length > most && (
          <button class="card more" onClick={() => setMost(most + PAGE)}>
            Show more
          </button>
        )}
      </div>
    </div>
  );
}
