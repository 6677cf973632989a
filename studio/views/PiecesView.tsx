// The kit: every piece as drawn, with its doors and sockets.
import { boundsOf, type Level, type Piece, type Placement, placeOf, placePoint, type Plan } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { useMemo, useState } from 'preact/hooks';
import type { Mark } from '../map/canvas.ts';
import { OVERLAYS } from '../map/overlays.ts';
import { looseLevel, pieceIn, type Scene, sceneOf, SIGNAL } from '../map/scene.ts';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { Facts, IconButton, PlaceLink } from '../panels/controls.tsx';
import { fileOfPiece } from '../panels/Inspector.tsx';
import { counted, groupBy } from '../small.ts';
import { addressed } from '../state/addressed.ts';
import { useKeys } from '../state/keys.ts';
import { scene, subject } from '../state/level.ts';
import { showView } from '../state/ui.ts';
import { cardSide, useCards } from '../work/use-job.ts';
import { stagePiece } from './TheatreView.tsx';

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

function marksOf(scene: Scene): Mark[] {
  const doors = pieceIn(scene, 0).shape.doors.map((door) => ({
    ...door,
    at: placePoint(scene.level.pieces[0], door.at),
  }));
  return [
    ...doors.map((door): Mark => ({
      ...diagram.doorMark(scene, door),
      icon: door.optional ? undefined : 'arrow',
      size: 1,
      toward: diagram.stepFrom(door.at, door.facing),
    })),
    ...OVERLAYS.sockets.marks(scene, {}),
    ...(pieceIn(scene, 0).parts ?? []).map(({ at }): Mark => ({
      at: placePoint(scene.level.pieces[0], at),
      icon: 'square',
      color: SIGNAL.secret,
    })),
  ];
}

const labelledMarks = (scene: Scene) =>
  marksOf(scene).map((mark) =>
    mark.thing ? { ...mark, label: pieceIn(scene, 0).shape.sockets[mark.thing.index].tags.join(', ') } : mark,
  );

const tally = (names: string[]) => [...groupBy(names, String)].map(([name, { length }]) => `${length} × ${name}`);

const SIDES = ['north', 'east', 'south', 'west'] as const;

const edgesOf = ({ edges }: Piece) => Object.fromEntries(SIDES.map((side) => [side, edges?.[side] ?? edges?.all]));

function summaryOf({ shape: { doors, sockets, size }, parts = [] }: Piece): string {
  const fixed = doors.filter(({ optional }) => !optional).length;
  const counts = [
    `${Math.round(size[0])} × ${Math.round(size[1])}`,
    fixed ? counted(fixed, 'door') : doors.length > 0 && 'doors anywhere',
    sockets.length > 0 && counted(sockets.length, 'socket'),
    parts.length > 0 && counted(parts.length, 'part'),
  ];
  return counts.filter(Boolean).join(' · ');
}

function Detail({ scene, uses }: { scene: Scene; uses: number }) {
  const piece = pieceIn(scene, 0);
  const { id, tags, weight, min, max, turn, mirror, shape, data } = piece;
  const facts = {
    size: shape.size
      .filter(Boolean)
      .map((side) => Number(side.toFixed(2)))
      .join(' × '),
    tags,
    weight,
    min: min || undefined,
    max,
    turns: turn,
    mirrors: mirror,
    ...edgesOf(piece),
    doors: tally(
      shape.doors.map(({ type = 'door', width, optional }) => `${optional ? 'optional ' : ''}${type} ${width} wide`),
    ),
    parts: tally((piece.parts ?? []).map(({ use }) => use.join(' or '))),
    sockets: tally(shape.sockets.map((socket) => socket.tags.join('+') || 'plain')),
    masks: Object.keys(shape.masks ?? {}),
    'in this level': uses,
    file: fileOfPiece(piece),
    data,
  };
  const close = () => (opened.value = '');
  useKeys({ Escape: close });
  return (
    <section class="detail" aria-label={`Piece ${id}`}>
      <Thumbnail scene={scene} marks={labelledMarks} margin={28} />
      <div>
        <div class="heading">
          <h2>{id}</h2>
          <IconButton icon="close" label="Close the piece" keys="Esc" onClick={close} />
        </div>
        <Facts facts={facts} />
        <div class="row">
          <button onClick={() => stagePiece(id)}>Open in the theatre</button>
          <PlaceLink place={placeOf(piece)} />
        </div>
      </div>
    </section>
  );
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

  return (
    <div class="sheet" aria-busy={!isDone}>
      <div class="bar">
        <h2>{counted(matching.length, 'piece')}</h2>
        <input
          type="search"
          aria-label="Filter by name or tag"
          placeholder="Filter by name or tag"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      {chosen && <Detail scene={sceneAt(all.indexOf(chosen))} uses={usesOf(chosen.id)} />}
      <div class="cards pieces">
        {listed.map((piece, index) => (
          <button key={piece.id} class="card" aria-pressed={piece === chosen} onClick={() => (opened.value = piece.id)}>
            <Thumbnail scene={sceneAt(index)} marks={marksOf} />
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
