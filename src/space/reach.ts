// UNBUILT
import type { Vec } from '../core/geometry.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';

export interface Reach {
  has(at: Vec): boolean;
  canStart(at: Vec): boolean;
  canEnd(at: Vec): boolean;
  leads(from: Vec, to: Vec): boolean;
}

export const reachOf = (_plan: Plan, _level: Level): Reach | undefined => undefined;
