import { refuseInput } from '../core/diagnostics.ts';
import type { Coordinates, Vec } from '../core/geometry.ts';
import { byText } from '../core/words.ts';
import { portalNamed } from '../features/portals/rules/whole.ts';
import { groundHeight } from '../model/land.ts';
import type { Level } from '../model/level.ts';
import { checkedPoint, entriesOf, type Positions } from './settings.ts';

/** Something that happened in the game. A mission and a director each pass over the types that are not theirs. */
export interface GameEvent {
  type: string;
  /** A target, spawner or enemy. */
  id?: string;
  /** The kind of enemy that was killed. */
  actor?: string;
  player?: string | number;
  at?: Coordinates;
  /** The ids of the portals that lead to the level of `at`. */
  behind?: readonly string[];
  /** The equipment that was used, called in, gained or lost. */
  with?: string;
  /** At a terminal: an arrow, or a bearing in degrees. */
  input?: string | number;
  objective?: string;
  amount?: number;
  signal?: string;
  /** An index into the level's links. */
  link?: number;
  data?: unknown;
}

/** What each built-in type of event cannot do without. */
const NEEDED = new Map<string, (keyof GameEvent)[]>([
  ['destroyed', ['id']],
  ['interact', ['id']],
  ['pickup', ['id', 'player']],
  ['drop', ['id']],
  ['moved', ['id', 'at']],
  ['call-in', ['at']],
  ['equip', ['with']],
  ['unequip', ['with']],
  ['progress', ['objective']],
  ['alarm', ['at']],
  ['signal', ['signal']],
  ['opened', ['link']],
  ['hurt', ['amount']],
]);

export function checkEvent(event: GameEvent): void {
  if (typeof event?.type !== 'string')
    refuseInput('bad-event', 'an event has no `type`', "pass one such as `{ type: 'killed', id }`");
  const missing = NEEDED.get(event.type)?.find((key) => event[key] === undefined);
  if (missing) refuseInput('bad-event', `a \`${event.type}\` event has no \`${missing}\``, `add \`${missing}\``);
  if (event.amount !== undefined && !(Number.isFinite(event.amount) && event.amount >= 0)) {
    const message = `a \`${event.type}\` event has an \`amount\` of ${event.amount}`;
    refuseInput('bad-event', message, 'pass a number, 0 or more');
  }
  if (event.at !== undefined) checkedPoint(event.at);
}

export interface Positioned {
  id: string;
  at: Vec;
  behind?: string[];
}

/** A point without a height lies on the land, where there is some. */
export function pointIn({ terrain }: Level, position: Coordinates): Vec {
  const at = checkedPoint(position);
  if (terrain && position[2] === undefined) at[2] = groundHeight(terrain, at[0], at[1]);
  return at;
}

/** Whether two lists of portals lead to one level. */
export const isSameWay = (a: readonly string[] = [], b: readonly string[] = []) =>
  a.length === b.length && a.every((id, step) => id === b[step]);

/** A point of a level that has not been made is taken as it is. */
export function pointBehind(first: Level, position: Coordinates, behind: readonly string[] = []): Vec {
  const level = behind.reduce<Level | undefined>((outer, id) => outer && portalNamed(outer, id).level, first);
  return level ? pointIn(level, position) : checkedPoint(position);
}

/** In the order of their ids, so that machines that list them differently agree. */
export const playersOfWhole = (level: Level, positions: Positions): Positioned[] =>
  entriesOf(positions)
    .map(([id, position, behind]) => ({
      id,
      at: pointBehind(level, position, behind),
      ...(behind.length > 0 && { behind: [...behind] }),
    }))
    .sort((a, b) => byText(a.id, b.id));

/** Those who have not gone through a portal. */
export const playersIn = (level: Level, positions: Positions) =>
  playersOfWhole(level, positions).filter(({ behind }) => !behind);

/** Turns metres on open land into cells. Between walls, everything happens at a quarter of the distance. */
export const rangeScale = ({ terrain, unit }: Level) => (terrain ? 1 / unit : Math.max(0.25 / unit, 0.125));
