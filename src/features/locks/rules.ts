import { memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import type { GraphLink, GraphRules } from '../../layouts/assemble/schema.ts';
import type { Level } from '../../model/level.ts';
import type { Region } from '../../model/region.ts';
import { scopeKeyOf } from '../../model/scopes.ts';
import type { LockLayoutKeys, LockRule } from './schema.ts';

export const lockModuleKeys = { locks: ['layout.**.locks', 'layout.**.lock', 'layout.**.oneWay'] };

/** What a key is when its lock does not say. */
export const KEY_ACTOR = 'key';

export const LOCK_LIMITS = { locks: 1000, doorsOfOne: 32 } as const;

export interface LockLevelKeys {
  /** The locks whose keys are used up by the door that they open. */
  usedUp?: string[];
}

export const isLockCount = (locks: LockLayoutKeys['locks']): locks is Range => Array.isArray(locks);

export const namedLocks = ({ locks, linkLocks = {} }: LockLayoutKeys): Record<string, LockRule> =>
  !locks || isLockCount(locks) ? linkLocks : locks;

export type LinkMarks = Pick<GraphLink, 'lock' | 'oneWay' | '$at'>;

/** The rules that may name a lock or a one-way link: those of links, branches and loops. */
export const markingRules = ({ links = [], areas = [] }: Region): LinkMarks[] => [
  ...links,
  ...areas.flatMap(({ rule }) => rule ?? []),
];

const keylessAreas = /* @__PURE__ */ memo(
  ({ areas = [] }: Region) => new Set(areas.flatMap(({ key, keyless }) => (keyless ? key : []))),
);

/** A cap goes with the piece that it closes, and a route's corridor with the piece that it leads to. */
export function isKeyless(region: Region, level: Level, piece: number): boolean {
  if (!keylessAreas(region).size) return false;
  const { role, area } = level.pieces[piece];
  if (role === 'cap') return isKeyless(region, level, level.links.find(({ to }) => to === piece)!.from);
  if (role === 'corridor' && area) return isKeyless(region, level, level.links.find(({ from }) => from === piece)!.to);
  return keylessAreas(region).has(scopeKeyOf(level.pieces[piece])!);
}

/** Whether the player has a hidden door to find on a link. */
export const isSecret = ({ rooms }: GraphRules, { from, to, secret }: GraphLink) =>
  Boolean(secret || rooms[from].secret || rooms[to].secret);
