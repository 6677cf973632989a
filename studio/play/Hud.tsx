import { type Player, playerWith } from 'levelwright';
import { diagram } from 'levelwright/formats';
import type { ObjectiveProgress } from 'levelwright/runtime';
import { useEffect, useRef } from 'preact/hooks';
import { objectiveMark } from '../map/overlays.ts';
import { placedIn, SIGNAL } from '../map/scene.ts';
import { Facts, Swatch } from '../panels/controls.tsx';
import { counted } from '../small.ts';
import { stepSeed } from '../state/request.ts';
import { isPlaying } from '../state/ui.ts';
import type { Game } from './game.ts';

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

function Ending({ game, restart }: { game: Game; restart(): void }) {
  const next = useRef<HTMLButtonElement>(null);
  useEffect(() => next.current!.focus(), []);
  return (
    <div class="ending" role="alert">
      <h2>
        {game.ending === 'lost'
          ? 'Mission failed'
          : game.scene.level.objectives?.length
            ? 'Mission complete'
            : 'Goal reached'}
      </h2>
      <p class="faint">
        Seed {game.scene.level.seed} in {clock(game.seconds)}
        {game.falls > 0 && `, with ${counted(game.falls, 'fall')}`}
      </p>
      <div class="row">
        <button class="primary" ref={next} onClick={() => stepSeed(1)}>
          Next seed
        </button>
        <button onClick={restart}>Play again</button>
        <button onClick={() => (isPlaying.value = false)}>Stop</button>
      </div>
    </div>
  );
}

const metresTo = (game: Game, at: readonly number[]) =>
  `${Math.round(Math.max(0, game.gapTo(at)) * game.scene.level.unit)} m`;

function Task({ game, objective }: { game: Game; objective: ObjectiveProgress }) {
  const { title, slot, status, stage, progress, blocked, at } = objective;
  return (
    <li class={{ active: '', waiting: 'waiting', complete: 'done', failed: 'bad' }[status]}>
      <Swatch {...objectiveMark(slot)} />
      <span>{title}</span>
      {status === 'active' && <small>{metresTo(game, at)}</small>}
      {status === 'active' && (
        <p>
          {stage.title ?? stage.type}
          {blocked ? ', not yet' : progress > 0 && `, ${Math.round(progress * 100)}%`}
        </p>
      )}
    </li>
  );
}

/** What is shown over a game. It is drawn again when `gistOf` changes. */
export const gistOf = (game: Game) =>
  `${game.changes} ${game.ending} ${game.operation?.deed?.label} ${Math.floor(game.seconds * 2)} ${game.body.at.map((value) => value.toFixed(1))}`;

export function Hud({
  game,
  hints,
  restart,
}: {
  game: Game;
  hints: Record<string, string>;
  restart(): void;
  gist: string;
}) {
  const { level } = game.scene;
  const awake = game.culling.awake();
  const { director, deed, objectives = [] } = game.operation ?? {};
  const facts = {
    time: clock(game.seconds),
    at: game.body.at.slice(0, level.size[2] ? 3 : 2).map((value) => value.toFixed(1)),
    'pieces awake': level.terrain
      ? undefined
      : `${awake.pieces.filter((index) => level.pieces[index].role !== 'part').length} of ${placedIn(level).length}`,
    'actors awake': director?.living.size ?? awake.actors.length,
    spawned: game.arrivals.length || undefined,
    director: director && `${director.phase}, pressure ${Math.round((100 * director.pressure) / director.high)}%`,
    falls: game.falls || undefined,
  };
  return (
    <>
      <section class="hud" aria-label="Game">
        <ul>
          {level.actors
            .filter(({ opens }) => opens !== undefined)
            .slice(0, 12)
            .map((key) => (
              <li class={game.keys.includes(key) ? '' : 'done'}>
                <Swatch icon="key" color={game.scene.palette.lock(key.opens!).color} />
                <span>Find the key to {key.opens}</span>
              </li>
            ))}
          {level.actors
            .filter(({ gives }) => gives !== undefined)
            .map((gift) => (
              <li class={game.keys.includes(gift) ? '' : 'done'}>
                <Swatch {...diagram.actorMark(game.scene, gift)} />
                <span>Find {gift.gives}</span>
              </li>
            ))}
          {objectives.map((objective) => (
            <Task game={game} objective={objective} />
          ))}
          {!objectives.length && (
            <li class={game.ending ? 'done' : ''}>
              <Swatch icon="flag" color={SIGNAL.goal} />
              <span>{level.goal ? 'Reach the goal' : 'Look around'}</span>
              {level.goal && <small>{metresTo(game, level.goal)}</small>}
            </li>
          )}
        </ul>
        <Facts facts={facts} />
      </section>
      <p class="hints">
        {deed && (
          <span class="deed">
            <kbd>F</kbd> {deed.label}
          </span>
        )}
        {Object.entries({ ...hints, Esc: 'stop' }).map(([keys, action]) => (
          <span>
            {keys.split(' ').map((key) => (
              <kbd>{key}</kbd>
            ))}{' '}
            {action}
          </span>
        ))}
      </p>
      {game.ending && <Ending game={game} restart={restart} />}
    </>
  );
}

export function hintsFor({ scene, operation, held }: Game): Record<string, string> {
  const { airJumps, wallJumps, dash, crawl, swims }: Partial<Player> = playerWith(scene.plan, held) ?? {};
  const jump = ['jump', airJumps && 'again in the air', wallJumps && 'off walls'].filter(Boolean).join(', ');
  const side = { 'A D': 'run', Space: jump, 'W S': swims ? 'climb, swim' : 'climb' };
  return {
    ...(scene.level.view === 'side' && { ...side, ...(dash && { Shift: 'dash' }), ...(crawl && { S: 'crawl' }) }),
    ...(scene.level.view === 'top' && { 'W A S D': 'move', Shift: 'hurry', ...(dash && { Space: 'dash' }) }),
    ...(operation && { G: 'pass time' }),
  };
}
