import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Needs } from '../spawn/rules.ts';
import type { GraphLink, GraphRules } from '../../layouts/assemble/rules.ts';
import type { Selection } from '../../model/rules/common.ts';

/** What a key is when its lock does not say. */
export const KEY_ACTOR = 'key';

export const LOCK_LIMITS = { locks: 1000, doorsOfOne: 32 } as const;

export interface KeyRule extends Selection, Located {
  actor?: string;
  /** The sections or rooms where it may lie. */
  in?: string[];
  /** Put over the actor's own. */
  needs?: Needs;
}

export interface LockRule extends Located {
  /** How many links of the path get it. 1 by default, or none if a link of the graph names it. */
  count?: Range;
  /** The sections or rooms that those links may lead into. */
  into?: string[];
  /** Each of its doors takes a key of its own, and any of its keys fits any of them. */
  usedUp?: boolean;
  key?: KeyRule;
}

/** On a route or a graph. */
export interface LockLayoutKeys {
  locks?: Range | Record<string, LockRule>;
}

export interface LockLevelKeys {
  /** The locks whose keys are used up by the door that they open. */
  usedUp?: string[];
}

export const isLockCount = (locks: LockLayoutKeys['locks']): locks is Range => Array.isArray(locks);

export const namedLocks = ({ locks }: LockLayoutKeys): Record<string, LockRule> =>
  !locks || isLockCount(locks) ? {} : locks;

/** Whether the player has a hidden door to find on a link. */
export const isSecret = ({ rooms }: GraphRules, { from, to, secret }: GraphLink) =>
  Boolean(secret || rooms[from].secret || rooms[to].secret);
