import { type Player, playerWith, type Vec } from 'levelwright';
import { diagram } from 'levelwright/formats';
import type { ObjectiveProgress } from 'levelwright/runtime';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { objectiveMark } from '../map/overlays.ts';
import { placedIn, SIGNAL } from '../map/scene.ts';
import { Facts, Swatch } from '../panels/controls.tsx';
import { counted } from '../small.ts';
import { stepSeed } from '../state/request.ts';
import { isPlaying } from '../state/ui.ts';
import { isPickUp } from './floor.ts';
import type { Game } from './game.ts';
import { restart } from './session.ts';
import { clock, stateOf, whyLost } from './words.ts';

function Ending({ game }: { game: Game }) {
  // No button takes the focus, since the Space of a last jump would press it.
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => panel.current!.focus(), []);
  const onKeyDown = ({ key, target }: KeyboardEvent) => key === 'Enter' && target === panel.current && stepSeed(1);
  return (
    <div class="ending" role="alert" tabIndex={-1} ref={panel} onKeyDown={onKeyDown}>
      <h2>{game.ending === 'lost' ? 'Mission failed' : game.hasMission ? 'Mission complete' : 'Goal reached'}</h2>
      {game.ending === 'lost' && <p>{whyLost(game)}</p>}
      <p class="faint">
        Seed {game.levels[0].level.seed} in {clock(game.seconds)}
        {game.falls > 0 && `, with ${counted(game.falls, 'fall')}`}
      </p>
      <div class="row">
        <button class="primary" title="Next seed (Enter)" onClick={() => stepSeed(1)}>
          Next seed
        </button>
        <button onClick={restart}>Play again</button>
        <button onClick={() => (isPlaying.value = false)}>Stop</button>
      </div>
    </div>
  );
}

/** How far it is to a point, or if that lies on another floor, which portal leads there. */
function wayTo(game: Game, at: Vec, behind?: string[]): string {
  const exit = game.floor.exitToward(behind);
  return exit ? `by ${exit.id}` : `${Math.round(game.gapTo(at) * game.scene.level.unit)} m`;
}

function Task({ game, objective }: { game: Game; objective: ObjectiveProgress }) {
  const { title, slot, status, at, behind } = objective;
  const state = stateOf(game, objective);
  return (
    <li class={{ active: '', waiting: 'waiting', complete: 'done', failed: 'bad' }[status]}>
      <Swatch {...objectiveMark(slot)} />
      <span>{title}</span>
      {status === 'active' && <small>{wayTo(game, at, behind)}</small>}
      {state && state !== title && <p>{state}</p>}
    </li>
  );
}

/** What is shown over a game. It is drawn again when `gistOf` changes. */
export const gistOf = (game: Game) =>
  `${game.floor.changes} ${game.ending} ${game.deed} ${Math.floor(game.seconds * 2)} ${game.body.at.map((value) => value.toFixed(1))}`;

/** Those of this floor, and those that were carried or fetched to it. */
function PickUps({ game: { scene, floor } }: { game: Game }) {
  const all = [...scene.level.actors.filter(isPickUp), ...(scene.level.elsewhere ?? [])];
  const keys = all.filter(({ opens }) => opens !== undefined).slice(0, 12);
  return (
    <>
      {[...keys, ...all.filter(({ gives }) => gives !== undefined)].map((each) => (
        <li class={floor.hasFound(each) ? 'done' : ''}>
          <Swatch {...diagram.actorMark(scene, each)} />
          <span>Find {each.gives ?? `the key to ${each.opens}`}</span>
        </li>
      ))}
    </>
  );
}

export function Hud({ game, hints }: { game: Game; hints: Record<string, string>; gist: string }) {
  const { floor, levels, last, deed } = game;
  const { level } = floor.scene;
  const awake = floor.culling.awake();
  const { objectives = [], timeLimit } = game.operation ?? {};
  const { director } = floor.forces ?? {};
  const { goal } = last.level;
  const facts = {
    time: clock(game.seconds) + (game.hasMission && timeLimit ? ` of ${clock(timeLimit)}` : ''),
    floor:
      levels.length > 1 ? `${levels.findIndex((each) => each.level === level) + 1} of ${levels.length}` : undefined,
    at: game.body.at.slice(0, level.size[2] ? 3 : 2).map((value) => value.toFixed(1)),
    'pieces awake': level.terrain
      ? undefined
      : `${awake.pieces.filter((index) => level.pieces[index].role !== 'part').length} of ${placedIn(level).length}`,
    'actors awake': director?.living.size ?? awake.actors.length,
    spawned: floor.arrivals.length || undefined,
    director: director && `${director.phase}, pressure ${Math.round((100 * director.pressure) / director.high)}%`,
    falls: game.falls || undefined,
  };
  return (
    <>
      <section class="hud" aria-label="Game">
        <ul>
          <PickUps game={game} />
          {objectives.map((objective) => (
            <Task game={game} objective={objective} />
          ))}
          {!objectives.length && (
            <li class={game.ending ? 'done' : ''}>
              <Swatch icon="flag" color={SIGNAL.goal} />
              <span>{goal ? 'Reach the goal' : 'Look around'}</span>
              {goal && <small>{wayTo(game, goal, last.way)}</small>}
            </li>
          )}
        </ul>
        <Facts facts={facts} />
      </section>
      <p class="hints">
        {deed && (
          <span class="deed">
            <kbd>F</kbd> {deed}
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
      {game.ending && <Ending game={game} />}
    </>
  );
}

export function hintsFor({ scene, operation, floor: { held } }: Game): Record<string, string> {
  const { airJumps, wallJumps, dash, crawl, swims }: Partial<Player> = playerWith(scene.plan, held) ?? {};
  const jump = ['jump', airJumps && 'again in the air', wallJumps && 'off walls'].filter(Boolean).join(', ');
  const side = { 'A D': 'run', Space: jump, 'W S': swims ? 'climb, swim' : 'climb' };
  return {
    ...(scene.level.view === 'side' && { ...side, ...(dash && { Shift: 'dash' }), ...(crawl && { S: 'crawl' }) }),
    ...(scene.level.view === 'top' && { 'W A S D': 'move', Shift: 'hurry', ...(dash && { Space: 'dash' }) }),
    ...(operation && { G: 'pass time' }),
  };
}
