import type { Vec } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../model/rules/common.ts';
import type { ForceLevelKeys, ForcePieceKeys, ForceRecipeKeys } from '../forces/rules.ts';
import type { WeatherLevelKeys, WeatherRecipeKeys } from '../weather/rules.ts';

export const SLOTS = ['core', 'support', 'delivery'] as const;
export type Slot = (typeof SLOTS)[number];

export const MOST_STAGES = 8;

/** The stage types that are built in, with the keys that each takes besides those that all do. `!` marks a needed one. */
export const STAGE_TYPES = {
  reach: ['target', 'radius'],
  destroy: ['target!', 'count'],
  kill: ['target', 'actor', 'count'],
  interact: ['target!', 'count', 'terminal', 'radius'],
  deliver: ['target!', 'to!', 'count', 'radius'],
  defend: ['target', 'seconds!', 'radius'],
  escort: ['target!', 'to!', 'count', 'radius'],
  collect: ['target!', 'count'],
  wait: ['seconds!'],
  'call-in': ['target', 'seconds', 'radius'],
  extract: ['target', 'seconds', 'radius'],
} as const;

/** Every terminal is these few parts, in this order. */
export interface Terminal extends Located {
  /** How many arrows must be entered. */
  code?: number;
  /** A dial must be set to within this many degrees of a bearing. */
  dial?: number;
  /** How long it then works, and how often it stops and must be started again. */
  seconds?: number;
  stalls?: number;
  /** It works only while a player is by it. */
  attended?: boolean;
  /** It ends with one more press. */
  confirm?: boolean;
}

export const TERMINALS: Record<string, Terminal> = {
  upload: { code: 4, seconds: 45, attended: true },
  drill: { seconds: 90, stalls: 2 },
  radar: { dial: 8, seconds: 15, confirm: true },
  launch: { code: 8, seconds: 30, confirm: true },
  pump: { dial: 20, seconds: 40, stalls: 1 },
  unlock: { code: 5 },
};

/** A stage of a level's objective. */
export interface ObjectiveStage {
  type: string;
  title?: string;
  /** One of the objective's targets, or `start` or `goal`. */
  target?: string;
  to?: string;
  actor?: string[];
  count?: number;
  seconds?: number;
  radius?: number;
  terminal?: string;
  requires?: string[];
  gives?: string[];
  /** Sent when it is done. */
  signal?: string[];
  timeLimit?: number;
  data?: unknown;
}

export interface StageRule extends Omit<ObjectiveStage, 'count' | 'seconds'>, Located {
  count?: Range;
  seconds?: Range;
}

export interface TargetRule extends Located {
  count: Range;
  /** Placed at the host's sockets, or on its floor if the host has no object for it. */
  actor?: string;
  protected?: boolean;
}

export interface ObjectiveRule extends Located {
  title?: string;
  tags: string[];
  slot: Slot[];
  weight: number;
  always?: boolean;
  biomes?: string[];
  factions?: string[];
  /** In place of a host. */
  at?: 'start' | 'goal' | 'anywhere';
  site?: string;
  targets: Record<string, TargetRule>;
  stages: StageRule[];
  data?: unknown;
}

export interface SlotRule extends Selection, Located {
  count: Range;
}

export interface MissionRules extends Located, Partial<Record<Slot, SlotRule>> {
  equipment?: string[];
  stageTypes?: string[];
  timeLimit?: number;
}

export interface Hosting extends Located {
  /** An objective's id or tag. */
  objective: string;
  /** For a target, the name of the objects that serve it, where that is not its own. */
  targets?: Record<string, string>;
}

export interface Target {
  /** That of its actor or spawner, if it is one. */
  id: string;
  /** Its name in the objective. */
  role: string;
  at: Vec;
  /** If it is a part, its index in `pieces`. */
  part?: number;
  protected?: true;
}

export interface Objective {
  id: string;
  slot: Slot;
  title?: string;
  /** The id of the piece that the layout made room for. */
  host?: string;
  /** The index of its piece. */
  in?: number;
  /** Ground that can be stood on. */
  at: Vec;
  targets: Target[];
  stages: ObjectiveStage[];
  data?: unknown;
}

export interface MissionPieceKeys extends ForcePieceKeys {
  hosts?: Hosting[];
}

export interface MissionRecipeKeys extends ForceRecipeKeys, WeatherRecipeKeys {
  objectives?: Record<string, ObjectiveRule>;
  mission?: MissionRules;
  terminals?: Record<string, Terminal>;
}

export interface MissionLevelKeys extends ForceLevelKeys, WeatherLevelKeys {
  objectives?: Objective[];
}

export interface MissionBiomeKeys {
  /** Ids or tags. Without it, all. */
  objectives?: string[];
}
