// A route that suits a set of rooms: as long as they allow, from the room that looks like a start to one like a goal.
import { clamp, lerp, sum } from '../../core/maths.ts';
import { listed } from '../../core/words.ts';
import { isMapping } from '../../model/data.ts';
import type { Piece } from '../../model/piece.ts';
import { planOf } from '../../model/plan.ts';
import { wordsOf } from '../drawn/select.ts';
import { doorsOfPieces } from '../kit/doors.ts';
import type { Draft, Keys } from './draft.ts';
import type { RoomTrials } from './trial.ts';

/** A draft that gave a level for every seed tried. */
export interface Proof {
  draft: Draft;
  used: Set<string>;
  /** Higher for more rooms in use, for levels of several different rooms, and for the designer's own start and goal. */
  worth: number;
}

const START = /\b(start|starting|entrance|entry|spawn|begin|beginning)\b/;
const PLAYER = /^((player|hero)( start| spawn)?( point| position)?|start( point| position)?)$/;
const GOAL = /\b(boss|exit|goal|final|finish|lair)\b|^(room |level )?end\b/;

export const namesPlayer = (name?: string) => PLAYER.test(wordsOf(name).join(' '));

/** The path between start and goal has up to this many rooms: enough to show a kit, and few enough to look over. */
const LONGEST = 8;
/** Levels of this many rooms between start and goal count in full. */
const LONG_ENOUGH = 3;

/** A start or goal that the designer meant is worth this share of the rooms. */
const OWN_END = 0.15;

/** Levels that repeat one room over and over lose this share of their worth. */
const VARIETY = 0.4;

/** With this much worth for each room, plainer ends are not tried. */
const ENOUGH = 0.9;

/** Its id, its tags, its flags that are set, and the values of its fields if those are single words. */
function namesOf({ id, tags, data }: Piece): string[] {
  const fields = Object.entries(isMapping(data) ? data : {}).flatMap(([name, value]) =>
    value === true ? name : typeof value === 'string' && !value.includes(' ') ? value : [],
  );
  return [id, ...tags, ...fields].map((name) => wordsOf(name).join(' '));
}

/** The first test that picks some of the rooms, and no more than half. */
function fewOf(pieces: Piece[], ...tests: ((piece: Piece) => boolean)[]): string[] {
  const found = tests.map((test) => pieces.filter(test)).find(({ length }) => length && 2 * length <= pieces.length);
  return found?.map(({ id }) => id) ?? [];
}

function endsOf(pieces: Piece[]): { starts: string[]; goals: string[] } {
  const says = (pattern: RegExp) => (piece: Piece) => namesOf(piece).some((name) => pattern.test(name));
  const holdsPlayer = ({ shape }: Piece) =>
    shape.objects.some(({ actor }) => namesPlayer(actor)) || shape.sockets.some(({ tags }) => tags.includes('start'));
  const starts = fewOf(pieces, holdsPlayer, says(START));
  return { starts, goals: fewOf(pieces, says(GOAL)).filter((id) => !starts.includes(id)) };
}

const some = (ids: string[]) => (ids.length > 1 ? ids : ids[0]);
const upTo = (most: number, least: number) => (most > least ? `${least}..${most}` : most);

interface Outline {
  starts: string[];
  goals: string[];
  length: number;
  branches: number;
}

function routeOf(draft: Draft, { starts, goals, length, branches }: Outline): Draft {
  const except = some([...starts, ...goals]);
  const middle: Keys = {
    id: 'rooms',
    except,
    pieces: upTo(length, Math.ceil(length * 0.7)),
    branches: branches ? [{ count: upTo(branches, 1), pieces: '1..2', except }] : undefined,
  };
  const sections = [
    { id: 'start', use: some(starts), except: starts.length ? undefined : except, pieces: 1 },
    ...(length ? [middle] : []),
    { id: 'goal', use: some(goals), except: goals.length ? undefined : except, pieces: 1 },
  ];
  const named = [
    starts.length && `It starts in ${listed(starts, 'or')}, going by names and by where the player is drawn.`,
    goals.length && `It ends in ${listed(goals, 'or')}, going by names.`,
    !length && 'No longer path was found: for that, a room needs two doors that others can meet.',
  ];
  const note = ['A path from a start to a goal.', ...named.filter(Boolean)].join(' ');
  return { ...draft, layout: { ...draft.layout, sections }, notes: { ...draft.notes, sections: note } };
}

/** The longest route that works, with branches if the rooms have doors to spare. */
async function longestRoute(trials: RoomTrials, draft: Draft, ends: Pick<Outline, 'starts' | 'goals'>, rooms: number) {
  const longest = clamp(rooms, LONG_ENOUGH + 1, LONGEST);
  for (const length of new Set([longest, LONG_ENOUGH, 1, 0])) {
    for (const branches of new Set([Math.floor(length / LONG_ENOUGH), Math.min(length, 1), 0])) {
      const route = routeOf(draft, { ...ends, length, branches });
      const levels = await trials.roomsInLevels(route);
      if (!levels) continue;
      const used = new Set(levels.flat());
      const variety = sum(levels.map((ids) => new Set(ids).size / Math.min(ids.length, used.size))) / levels.length;
      const forLength = (Math.min(length, LONG_ENOUGH) + 1) / (LONG_ENOUGH + 1);
      const forEnds = 1 + OWN_END * (Math.sign(ends.starts.length) + Math.sign(ends.goals.length));
      return { draft: route, used, worth: used.size * forLength * forEnds * lerp(1, variety, VARIETY) };
    }
  }
}

/** Gives a draft the best route that can be proved. */
export async function proveRoute(trials: RoomTrials, draft: Draft): Promise<Proof | undefined> {
  const bundle = await trials.bundleOf(draft);
  if (!bundle) return undefined;
  const listing = doorsOfPieces(bundle);
  const joinable = planOf(bundle, '1').pieces.filter((_, i) => listing[i].doors.some(({ meets }) => meets.length));
  if (!joinable.length) return undefined;
  const { starts, goals } = endsOf(joinable);
  const choices = [
    [starts, goals],
    [starts, []],
    [[], goals],
    [[], []],
  ];
  let best: Proof | undefined;
  for (const [starts, goals] of new Map(choices.map((ends) => [JSON.stringify(ends), ends])).values()) {
    const proof = await longestRoute(trials, draft, { starts, goals }, joinable.length);
    if (proof && proof.worth > (best?.worth ?? 0)) best = proof;
    if (best && best.worth >= ENOUGH * joinable.length) break;
  }
  return best;
}
