import { refuseInput } from '../core/diagnostics.ts';
import { type Coordinates, type Vec } from '../core/geometry.ts';
import type { Level } from '../model/level.ts';

export function checkAtLeast(name: string, value: number, least: number): void {
  if (typeof value !== 'number' || !(value >= least))
    refuseInput('bad-setting', `\`${name}\` is ${value}`, `make it a number that is at least ${least}`);
}

/** A copy, since a game goes on changing its own. */
export function checkedPoint(point: readonly number[]): Vec {
  const at: Vec = [point?.[0], point?.[1], point?.[2] ?? 0];
  if (at.every(Number.isFinite)) return at;
  const message = `${JSON.stringify(point)} is no position`;
  return refuseInput('bad-position', message, "pass [x, y] or [x, y, z], in the level's cells");
}

export function checkState(state: { fingerprint: string }, level: Pick<Level, 'fingerprint'>): void {
  if (state.fingerprint !== level.fingerprint) {
    const message = 'this state was saved in another level';
    refuseInput('other-level', message, 'restore it with the level that it was saved in');
  }
}

export function checkSeconds(seconds: number): void {
  if (!(Number.isFinite(seconds) && seconds >= 0))
    refuseInput('bad-setting', `${seconds} is no time`, 'pass a number of seconds, 0 or more');
}

/** A point of the level, or of one behind it, with the ids of the portals that lead there. */
export type Position = Coordinates | { at: Coordinates; behind: readonly string[] };

/** One position, a list of them, or a mapping from players' ids. */
export type Positions = Position | readonly Position[] | Record<string, Position>;

const isBehind = (position: unknown): position is Exclude<Position, Coordinates> =>
  Array.isArray((position as { behind?: unknown } | null)?.behind) &&
  typeof (position as { at?: Coordinates }).at?.[0] === 'number';

export function entriesOf(positions: Positions): [id: string, position: Coordinates, behind: readonly string[]][] {
  if (typeof positions !== 'object' || !positions) {
    const message = "the players' positions are missing";
    refuseInput('bad-position', message, 'pass a position, a list of them, or a mapping from ids');
  }
  const isOne = Array.isArray(positions) ? typeof positions[0] === 'number' : isBehind(positions);
  return Object.entries((isOne ? [positions] : positions) as Record<string, Position>).map(([id, position]) =>
    isBehind(position) ? [id, position.at, position.behind] : [id, position, []],
  );
}
