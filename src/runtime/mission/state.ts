import type { Vec } from '../../core/geometry.ts';
import type { Positioned } from '../events.ts';

export type Status = 'waiting' | 'active' | 'complete' | 'failed';

/** What the present stage of an objective has to remember. */
export interface Memory {
  /** Kills, seconds or shares, as its type counts. */
  amount: number;
  /** The targets that it is finished with. */
  done: string[];
  terminals: { id: string; step: number; amount: number }[];
  /** For a game's own stage type: any JSON. */
  own?: unknown;
}

export interface ObjectiveState {
  status: Status;
  stage: number;
  /** Seconds since the stage began. */
  clock: number;
  memory: Memory;
  /** The last whole percentage that was reported. */
  told: number;
}

export interface TargetState {
  id: string;
  at: Vec;
  destroyed?: true;
  /** It has been picked up or has walked, at some time. */
  moved?: true;
  /** It has been picked up, at some time. */
  taken?: true;
  carrier?: string;
}

export interface MissionState {
  /** The level's, and then those of the levels behind it that have objectives. */
  fingerprint: string;
  time: number;
  status: Exclude<Status, 'waiting'>;
  equipment: string[];
  players: Positioned[];
  objectives: ObjectiveState[];
  targets: TargetState[];
}

export type FailureReason = 'protected' | 'lost' | 'time' | 'objective';

export type MissionReport = { time: number } & (
  | { type: 'stage'; objective: string; stage: number }
  | { type: 'progress'; objective: string; stage: number; progress: number }
  | { type: 'complete'; objective: string }
  | { type: 'failed'; objective: string; reason: FailureReason; id?: string }
  | { type: 'refused'; objective: string; id?: string; requires: string[] }
  | { type: 'signal'; signal: string; at: Vec; behind?: string[] }
  | { type: 'mission-complete' }
  | { type: 'mission-failed'; reason: FailureReason }
);

export const emptyMemory = (): Memory => ({ amount: 0, done: [], terminals: [] });
