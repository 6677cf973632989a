// A mission as a player is told of it.
import type { ObjectiveProgress } from 'levelwright/runtime';
import { own } from '../small.ts';
import type { Game } from './game.ts';
import type { Failure } from './operation.ts';

export const clock = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

const spaced = (name: string) => name.replaceAll(/[-_]/g, ' ');
const the = (name = 'objective') => `the ${spaced(name)}`;

/** Its own title, or else what it asks for. */
function stageTitle({ type, title, target, to, requires, count }: ObjectiveProgress['stage']): string {
  const built = {
    reach: `Go to ${the(target)}`,
    destroy: `Destroy ${the(target)}`,
    kill: target ? `Kill ${the(target)}` : `Kill ${count ?? 1} of the enemy`,
    interact: `Use ${the(target)}`,
    deliver: `Carry ${the(target)} to ${the(to)}`,
    defend: `Defend ${the(target)}`,
    escort: `Lead ${the(target)} to ${the(to)}`,
    collect: `Collect ${the(target)}`,
    wait: 'Wait',
    'call-in': `Call in ${requires?.length ? the(requires[0]) : 'support'}`,
    extract: 'Hold out for extraction',
  };
  return title ?? own(built, type) ?? spaced(type).replace(/^./, (letter) => letter.toUpperCase());
}

function whyFailed({ levels, operation }: Game, { objective, reason, id }: Failure): string {
  const { stage, behind = [] } = operation!.objectives.find((each) => each.id === objective)!;
  if (reason === 'time') return `Its ${clock(stage.timeLimit!)} ran out`;
  if (reason !== 'protected') return 'A target that it needs was destroyed';
  const { objectives } = levels.find(({ way }) => way.join('/') === behind.join('/'))!.level;
  const target = objectives!.flatMap(({ targets }) => targets).find((each) => [...behind, each.id].join('/') === id);
  return `The ${spaced(target!.role)} was destroyed`;
}

/** The line under an objective's title. */
export function stateOf(game: Game, objective: ObjectiveProgress): string | undefined {
  const { id, status, stage, progress, blocked } = objective;
  const failure = game.operation!.failures.get(id);
  if (failure || status !== 'active') return failure && whyFailed(game, failure);
  const left = game.operation!.secondsLeftFor(objective);
  const wanted = stage.requires?.length ? `needs ${stage.requires.map(spaced).join(' and ')}` : 'after the others';
  const notes = [blocked ? wanted : progress > 0 && `${Math.round(progress * 100)}%`, left && `${clock(left)} left`];
  return [stageTitle(stage), ...notes].filter(Boolean).join(', ');
}

/** The mission fails with any objective but a `support`, and otherwise only by its own time limit. */
export function whyLost(game: Game): string {
  const { objectives, failures, timeLimit } = game.operation!;
  const failed = objectives.find(({ id, slot }) => slot !== 'support' && failures.has(id));
  return failed
    ? `${failed.title}. ${whyFailed(game, failures.get(failed.id)!)}.`
    : `The time limit of ${clock(timeLimit!)} ran out.`;
}
