// Where an enemy may appear while a game is running, whatever decides that one should.
import type { Vec } from '../core/geometry.ts';
import { checkAtLeast } from './settings.ts';

export interface PlacementRules {
  /** None appears while this many are about. */
  cap: number;
  /** None appears where `most` are already within `radius` cells. */
  proximity: { radius: number; most: number };
  /** None appears within this many cells of a player. */
  playerDistance: number;
}

/** Where everyone is. */
export interface Crowd {
  players: readonly Vec[];
  /** Whoever puts one down adds it. */
  enemies: Vec[];
  /** Props and all else that takes up room. */
  others: readonly Vec[];
}

/** However the rules are set, two never stand closer than this, in cells. */
const ELBOW_ROOM = 0.5;

/** Fills in defaults, which are set in metres, and refuses what makes no sense. */
export function placementRules(given: Partial<PlacementRules>, unit: number): PlacementRules {
  const {
    cap = 12,
    proximity: { radius = 10 / unit, most = 3 } = {} as Partial<PlacementRules['proximity']>,
    playerDistance = 6 / unit,
  } = given;
  for (const [name, value] of Object.entries({ cap, radius, most, playerDistance })) checkAtLeast(name, value, 0);
  return { cap, proximity: { radius, most }, playerDistance };
}

export const hasRoom = ({ cap }: PlacementRules, { enemies }: Crowd) => enemies.length + 1 <= cap;

export function squaredDistance(a: Vec, b: Vec): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return x * x + y * y + z * z;
}

function countWithin(points: readonly Vec[], at: Vec, reach: number): number {
  let count = 0;
  for (const point of points) if (squaredDistance(point, at) < reach * reach) count++;
  return count;
}

export const mayAppear = (rules: PlacementRules, crowd: Crowd, at: Vec): boolean =>
  hasRoom(rules, crowd) &&
  countWithin(crowd.players, at, Math.max(rules.playerDistance, ELBOW_ROOM)) === 0 &&
  countWithin(crowd.enemies, at, rules.proximity.radius) < rules.proximity.most &&
  countWithin(crowd.enemies, at, ELBOW_ROOM) + countWithin(crowd.others, at, ELBOW_ROOM) === 0;
