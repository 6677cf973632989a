import { useEffect, useRef } from 'preact/hooks';
import { markColor, SIGNAL } from '../map/scene.ts';
import { counted, Facts, Swatch } from '../panels/controls.tsx';
import { stepSeed } from '../state/level.ts';
import { isPlaying } from '../state/ui.ts';
import type { Game } from './game.ts';

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

function Ending({ game, restart }: { game: Game; restart(): void }) {
  const next = useRef<HTMLButtonElement>(null);
  useEffect(() => next.current!.focus(), []);
  return (
    <div class="ending" role="alert">
      <h2>Goal reached</h2>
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

/** What is shown over a game. It is drawn again when `gistOf` changes. */
export const gistOf = (game: Game) =>
  `${game.changes} ${game.isWon} ${Math.floor(game.seconds)} ${game.body.at.map((value) => value.toFixed(1))}`;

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
  const { level, plan } = game.scene;
  const awake = game.culling.awake();
  const facts = {
    time: clock(game.seconds),
    at: game.body.at.slice(0, level.size[2] ? 3 : 2).map((value) => value.toFixed(1)),
    'pieces awake': level.terrain ? undefined : `${awake.pieces.length} of ${level.pieces.length}`,
    'actors awake': awake.actors.length,
    respawned: game.arrivals.size || undefined,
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
                <Swatch glyph="key" color={markColor(plan, 'lock', key.opens!)} />
                <span>Find the key to {key.opens}</span>
              </li>
            ))}
          <li class={game.isWon ? 'done' : ''}>
            <Swatch glyph="flag" color={SIGNAL.goal} />
            <span>{level.goal ? 'Reach the goal' : 'Look around'}</span>
            {level.goal && <small>{Math.round(Math.max(0, game.gapTo(level.goal)) * level.unit)} m</small>}
          </li>
        </ul>
        <Facts facts={facts} />
      </section>
      <p class="hints">
        {Object.entries({ ...hints, Esc: 'stop' }).map(([keys, action]) => (
          <span>
            {keys.split(' ').map((key) => (
              <kbd>{key}</kbd>
            ))}{' '}
            {action}
          </span>
        ))}
      </p>
      {game.isWon && <Ending game={game} restart={restart} />}
    </>
  );
}

export const hintsFor = ({ scene }: Game): Record<string, string> =>
  scene.level.view === 'side' ? { 'A D': 'run', Space: 'jump', 'W S': 'climb' } : { 'W A S D': 'move', Shift: 'hurry' };
