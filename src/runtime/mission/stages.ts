import { distance, type Vec } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Objective, ObjectiveStage, STAGE_TYPES } from '../../features/missions/rules.ts';
import { type GameEvent, isSameWay, type Positioned } from '../events.ts';
import type { Memory, TargetState } from './state.ts';
import { operate, shareDone, type TerminalStep, work } from './terminal.ts';

/** A stage that is being played. Its type may change `memory`, which is saved with the mission. */
export interface StagePlay {
  objective: Objective;
  stage: ObjectiveStage;
  memory: Memory;
  /** The ids of the portals that lead to its level, the players who are in that, and how many are not. */
  behind: readonly string[];
  players: readonly Positioned[];
  away: number;
  /** All of the stage's `target`, and how many of them it takes. */
  targets: TargetState[];
  count: number;
  /** Where it takes place, and where its `to` is. */
  places: Vec[];
  destinations: Vec[];
  radius: number;
  terminalOf(id: string): TerminalStep[];
}

export interface StageType {
  tick?(play: StagePlay, seconds: number): void;
  event?(play: StagePlay, event: GameEvent): void;
  /** From 0. At 1 the stage is done. */
  progress(play: StagePlay): number;
}

const isBy = ({ radius }: StagePlay, points: Vec[], at: Vec) => points.some((point) => distance(point, at) <= radius);
const playersThere = (play: StagePlay) => play.players.filter(({ at }) => isBy(play, play.places, at)).length;
const shareOfTime = ({ stage: { seconds }, memory }: StagePlay) => (seconds ? (memory.amount + 1e-9) / seconds : 1);
const shareOfTargets = ({ targets, count }: StagePlay, isDone: (target: TargetState) => unknown) =>
  targets.filter(isDone).length / count;

function placeAt({ memory }: StagePlay, id: string) {
  if (!memory.terminals.some((place) => place.id === id)) memory.terminals.push({ id, step: 0, amount: 0 });
  return memory.terminals.find((place) => place.id === id)!;
}

/** Carried or walking, a target arrives by coming near. */
const bring: StageType = {
  tick(play) {
    for (const target of play.targets) {
      const hasSetOut = play.stage.type === 'deliver' ? target.taken : target.moved;
      if (!hasSetOut || target.destroyed || play.memory.done.includes(target.id)) continue;
      if (!isBy(play, play.destinations, target.at)) continue;
      play.memory.done.push(target.id);
      delete target.carrier;
    }
  },
  progress: ({ memory, count }) => memory.done.length / count,
};

const hold: StageType['tick'] = (play, seconds) => {
  if (playersThere(play)) play.memory.amount += seconds;
};

/** Time alone never finishes a stage that also wants the players there. */
const ALMOST = 0.99;

export const BUILT_IN: Record<keyof typeof STAGE_TYPES, StageType> = {
  reach: { progress: (play) => playersThere(play) },
  destroy: { progress: (play) => shareOfTargets(play, ({ destroyed }) => destroyed) },
  kill: {
    event({ stage, memory }, { type, actor = '', with: used = '' }) {
      const isRight =
        (stage.actor?.includes(actor) ?? true) && (!stage.requires?.length || stage.requires.includes(used));
      if (type === 'killed' && isRight) memory.amount++;
    },
    progress: (play) => (play.stage.target ? BUILT_IN.destroy.progress(play) : play.memory.amount / play.count),
  },
  interact: {
    event(play, { type, id, input }) {
      if (type === 'interact' && play.targets.some((target) => target.id === id && !target.destroyed))
        operate(play.terminalOf(id!), placeAt(play, id!), input);
    },
    tick(play, seconds) {
      for (const { id, at } of play.targets.filter(({ destroyed }) => !destroyed)) {
        const isAttended = play.players.some((player) => isBy(play, [at], player.at));
        work(play.terminalOf(id), placeAt(play, id), seconds, isAttended);
      }
    },
    progress(play) {
      const shares = play.targets.map(({ id }) => shareDone(play.terminalOf(id), placeAt(play, id)));
      play.memory.done = play.targets.filter((_, i) => shares[i] === 1).map(({ id }) => id);
      return sum(shares.sort((a, b) => b - a).slice(0, play.count)) / play.count;
    },
  },
  deliver: bring,
  defend: { tick: hold, progress: shareOfTime },
  escort: bring,
  collect: {
    progress(play) {
      play.memory.done = play.targets.filter(({ taken }) => taken).map(({ id }) => id);
      return play.memory.done.length / play.count;
    },
  },
  wait: { tick: ({ memory }, seconds) => void (memory.amount += seconds), progress: shareOfTime },
  'call-in': {
    event(play, { type, at, behind, with: called = '' }) {
      const { requires } = play.stage;
      if (
        type === 'call-in' &&
        isSameWay(behind, play.behind) &&
        isBy(play, play.places, at as Vec) &&
        (!requires?.length || requires.includes(called))
      )
        play.memory.done = ['called'];
    },
    tick: ({ memory }, seconds) => void (memory.amount += seconds * memory.done.length),
    progress: (play) => play.memory.done.length * shareOfTime(play),
  },
  extract: {
    tick: hold,
    progress(play) {
      const there = playersThere(play);
      if (there && there === play.players.length + play.away) return shareOfTime(play);
      return play.stage.seconds ? Math.min(ALMOST, shareOfTime(play)) : 0;
    },
  },
};

/** A game's type that was given no code is driven by `progress` events. */
export const REPORTED: StageType = {
  event({ objective, memory }, { type, objective: id, amount = 1 }) {
    if (type === 'progress' && id === objective.id) memory.amount += amount;
  },
  progress: ({ memory }) => memory.amount + 1e-9,
};
