import type { Vec } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';

/** The signals that the director sends by itself. */
export const SIGNALS = ['start', 'near', 'far', 'alarm', 'build', 'peak', 'rest'];

export const DUTIES = ['waves', 'patrols', 'reinforcements', 'guards'] as const;
export type Duty = (typeof DUTIES)[number];

export interface SquadRule extends Located {
  units: Record<string, Range>;
}

export type Encounters = (Located & { squad: string; weight: number })[];

export interface Arrival extends Located {
  name: string;
  /** Seconds between the warning and the first unit. */
  warning: number;
  /** Out of a standing spawner, where one is near. */
  fromSpawners?: boolean;
}

/** Who the enemy is. A faction's keys are put over the director's. */
export interface Force {
  /** The encounter pool for each duty. */
  squads?: Located & Partial<Record<Duty, string>>;
  arrival?: Arrival;
  /** Multiplies every piece's `garrison`. */
  garrison?: number;
  /** Points of threat that are saved up when the mission starts. */
  reserve?: number;
}

export interface Faction extends Force, Selection, Located {
  weight: number;
  /** Multiplies the director's. */
  budget: number;
}

export interface SpawnerRule extends Located {
  encounters: string;
  count?: Range;
  waves?: number;
  start: string[];
  stop: string[];
  range?: number;
  timing: Located & { first: number; wave: number; unit: number; cooldown: number };
  destructible: boolean;
  data?: unknown;
}

export interface DirectorRules extends Force, Located {
  budget?: number;
  difficulty?: number;
  perPlayer?: number;
  threat?: Record<string, number>;
  pressure?: Located & { high?: number; radius?: number; build?: number; peak?: Range; rest?: Range };
  waves?: Located & { every?: Range; distance?: Range };
  patrols?: Located & { every?: Range; distance?: Range; most?: number };
  reinforcements?: Located & { threat?: number; cooldown?: number };
  cap?: number;
  proximity?: Located & { radius: number; most: number };
  playerDistance?: number;
  leash?: number;
  signals?: string[];
}

export interface Spawner {
  id: string;
  spawner: string;
  at: Vec;
  /** The laid-out piece that it is in, and the part that holds it, if one does. */
  in: number;
  part?: number;
  /** Where units come out, on ground that can be stood on. */
  lanes: { name: string; at: Vec }[];
}

export interface Garrison {
  in: number;
  /** Actors' ids. */
  actors: string[];
}

export interface ForcePieceKeys {
  spawners?: (Located & { spawner: string; at: Vec; lanes?: Record<string, Vec> })[];
  /** In points of threat. */
  garrison?: Range;
}

export interface ForceRecipeKeys {
  factions?: Record<string, Faction>;
  squads?: Record<string, SquadRule>;
  encounters?: Record<string, Encounters>;
  spawners?: Record<string, SpawnerRule>;
  director?: DirectorRules;
}

export interface ForceLevelKeys {
  faction?: string;
  spawners?: Spawner[];
  garrisons?: Garrison[];
}
