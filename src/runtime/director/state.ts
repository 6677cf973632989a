import type { Vec } from '../../core/geometry.ts';
import type { Standing } from '../events.ts';

export type Phase = 'build' | 'peak' | 'rest';
export type Cause = 'wave' | 'patrol' | 'reinforcement' | 'spawner' | 'garrison';

export interface Enemy {
  id: string;
  actor: string;
  at: Vec;
  cause: Cause;
  /** Shared by the members of one squad. */
  group?: number;
}

/** A squad that is on its way in. */
export interface Order {
  cause: Cause;
  squad: string;
  group: number;
  units: string[];
  arrival: string;
  at: Vec;
  /** Where it should head. */
  to: Vec;
  /** An index into the level's spawners. */
  from?: number;
  /** When its next unit comes out, and when it gives up trying. */
  due: number;
  expires: number;
}

export interface Post {
  /** The last signal that it heard was one that starts it. */
  wanted: boolean;
  running: boolean;
  near: boolean;
  destroyed: boolean;
  waves: number;
  lane: number;
  /** When its next wave comes, or while it is stopped, when it has cooled down. */
  next: number;
}

export interface DirectorState {
  fingerprint: string;
  random: number[];
  time: number;
  begun: boolean;
  phase: Phase;
  phaseBegan: number;
  phaseEnds: number;
  pressure: number;
  /** Points of threat that are saved up. */
  bank: number;
  nextWave: number;
  nextPatrol: number;
  nextAnswer: number;
  /** How many squads and units it has made. */
  groups: number;
  made: number;
  players: Standing[];
  living: Enemy[];
  /** The level's own enemies, while no player is near. */
  asleep: Enemy[];
  orders: Order[];
  posts: Post[];
}

export type Happening =
  | { type: 'phase'; phase: Phase }
  | { type: 'incoming'; cause: Cause; squad: string; group: number; arrival: string; at: Vec; seconds: number }
  | ({ type: 'spawn'; squad: string; arrival: string; to: Vec; spawner?: string; lane?: string } & Enemy)
  | { type: 'despawn' | 'wake' | 'sleep'; id: string }
  | { type: 'alarm'; at: Vec }
  | { type: 'spawner'; id: string; state: 'started' | 'stopped' | 'spent' | 'destroyed' };

export type DirectorReport = Happening & { time: number };
