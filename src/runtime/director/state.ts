import type { Vec } from '../../core/geometry.ts';
import { streamOf } from '../../core/random.ts';
import type { Level } from '../../model/level.ts';
import { type Plan, seedOf } from '../../model/plan.ts';
import type { Positioned } from '../events.ts';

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
  /** Each with the last piece that it was seen in, where doors matter. */
  players: (Positioned & { piece?: number })[];
  /** The locked and secret links that are known to be open. */
  opened: number[];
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

export function firstState(plan: Plan, level: Level): DirectorState {
  const kinds = new Set(Object.values(plan.squads ?? {}).flatMap(({ units }) => Object.keys(units)));
  return {
    fingerprint: level.fingerprint,
    random: streamOf(seedOf(level, 'actors'), 'director').save(),
    time: 0,
    begun: false,
    phase: 'rest',
    phaseBegan: 0,
    phaseEnds: 0,
    pressure: 0,
    bank: 0,
    nextWave: 0,
    nextPatrol: 0,
    nextAnswer: 0,
    groups: 0,
    made: 0,
    players: [],
    opened: [],
    living: [],
    orders: [],
    asleep: level.actors.flatMap(({ id, actor, at }) => (kinds.has(actor) ? { id, actor, at, cause: 'garrison' } : [])),
    posts: (level.spawners ?? []).map(() => ({
      wanted: false,
      running: false,
      near: false,
      destroyed: false,
      waves: 0,
      lane: 0,
      next: 0,
    })),
  };
}
