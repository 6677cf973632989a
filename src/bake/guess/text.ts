// Rooms in text: what each character means, from where it stands.
import { invalid } from '../../core/diagnostics.ts';
import { entryOf, own } from '../../core/memo.ts';
import { counted, listed } from '../../core/words.ts';
import { readTextRooms, type TextRoom } from '../../formats/text-rooms.ts';
import { GLYPHS } from '../../model/shape.ts';
import { BUILT_IN_LEGEND } from '../shapes/map.ts';
import type { BakeState } from '../state.ts';
import { cutDoors, MARKED, OPENINGS, withDoorGuess } from './doors.ts';
import type { Keys } from './draft.ts';
import type { RoomSet } from './sets.ts';
import { signsInCells, viewFrom } from './view.ts';

/** How often a character stands in a corner of a room, elsewhere on its rim, and within it. */
interface Tally {
  corner: number;
  rim: number;
  within: number;
}

/** Whether spaces fill the middles of the rooms, and are their floor. */
function hasBlankFloor(rooms: TextRoom[]): boolean {
  const middleOf = <Item>(items: Item[]) =>
    items.slice(Math.floor(items.length / 3), Math.ceil((2 * items.length) / 3));
  const cells = rooms.flatMap(({ rows }) => middleOf(rows).flatMap((row) => middleOf([...row])));
  return 2 * cells.filter((each) => each === ' ').length > cells.length;
}

/** The rim is the ends of each row and column, without the spaces around them. */
function talliesOf(rooms: TextRoom[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  const isBlank = hasBlankFloor(rooms);
  const isDrawn = (character: string) => isBlank || character !== ' ';
  const spanOf = (line: string[]) => [line.findIndex(isDrawn), line.findLastIndex(isDrawn)];
  for (const { rows } of rooms) {
    const grid = rows.map((row) => [...row]);
    const [across, down] = [grid.map(spanOf), grid[0].map((_, x) => spanOf(grid.map((row) => row[x])))];
    grid.forEach((row, y) =>
      row.forEach((character, x) => {
        if (!isDrawn(character)) return;
        const ends = Number(across[y].includes(x)) + Number(down[x].includes(y));
        entryOf(tallies, character, () => ({ corner: 0, rim: 0, within: 0 }))[
          (['within', 'rim', 'corner'] as const)[ends]
        ]++;
      }),
    );
  }
  return tallies;
}

const total = (tallies: Map<string, Tally>, key: keyof Tally) =>
  [...tallies.values()].reduce((sum, each) => sum + each[key], 0);

/** In prose no character fills this share of the ends of lines, as a wall does. */
const WALL_SHARE = 0.3;

function looksLikeRoom(room: TextRoom): boolean {
  if (room.rows.length < 3 || room.rows[0].length < 3) return false;
  const tallies = talliesOf([room]);
  const sides = room.rows.slice(1, -1).flatMap((row) => [[...row][0], [...row.trimEnd()].at(-1)]);
  const isProse =
    room.rows.some((row) => /\p{Ll}{3} \p{Ll}{2}/u.test(row)) || new Set(sides).size > 2 + sides.length / 2;
  return (
    !isProse &&
    [...tallies].some(
      ([each, { rim }]) => each !== ' ' && rim >= WALL_SHARE * (total(tallies, 'rim') - (tallies.get(' ')?.rim ?? 0)),
    )
  );
}

const LINES = /[|\u2500-\u259f]/u;

/** What each character is: `solid`, `open`, `door`, or undefined for one that keeps its usual meaning or is a thing. */
function rolesOf(rooms: TextRoom[]): Map<string, 'solid' | 'open' | 'door' | undefined> {
  const tallies = talliesOf(rooms);
  const mostOf = (key: keyof Tally, among: string[]) =>
    among.toSorted((a, b) => tallies.get(b)![key] - tallies.get(a)![key])[0];
  const characters = [...tallies.keys()];
  const wall = tallies.has(GLYPHS.solid)
    ? GLYPHS.solid
    : mostOf(
        'rim',
        characters.filter((each) => each !== ' '),
      );
  const floor = mostOf(
    'within',
    characters.filter((each) => each !== wall),
  );
  const roleOf = (character: string, { corner, rim, within }: Tally) => {
    if (character === floor || (character === GLYPHS.open && character !== wall)) return 'open';
    if (character === ' ' || character === '_') return undefined;
    const isWall = corner >= rooms.length || rim >= WALL_SHARE * total(tallies, 'rim') || LINES.test(character);
    if (character === wall || isWall) return 'solid';
    // A ladder that leads out of a room is a gap in its wall like any other.
    return !within && (character === '+' || !own(BUILT_IN_LEGEND, character)) ? 'door' : undefined;
  };
  return new Map([...tallies].map(([character, tally]) => [character, roleOf(character, tally)]));
}

const MEANINGS = { solid: 'solid', open: 'open', door: { door: 'default' } };

/** Only what differs from the usual legend. Without `hasDoors`, a door's character is a gap. */
function legendOf(roles: ReturnType<typeof rolesOf>, hasDoors: boolean): Keys | undefined {
  const entries = [...roles].flatMap(([character, found]) => {
    const usual = own(BUILT_IN_LEGEND, character);
    const role = (found ?? (usual?.door && 'door')) === 'door' && !(hasDoors && found) ? 'open' : found;
    if (usual && (!role || role === (usual.door ? 'door' : usual.cell))) return [];
    return [[character, role ? MEANINGS[role] : { actor: `mark ${character}` }]];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function cellsOf({ rows }: TextRoom, roles: ReturnType<typeof rolesOf>): string[] {
  const glyphOf = (character: string) => {
    const role = roles.get(character);
    return GLYPHS[role === 'solid' ? role : role ? 'open' : (own(BUILT_IN_LEGEND, character)?.cell ?? 'open')];
  };
  return rows.map((row) => [...row].map(glyphOf).join(''));
}

export async function textSets(paths: string[], state: BakeState): Promise<RoomSet[]> {
  const found: (TextRoom & { file: string; fault?: string })[] = [];
  for (const file of paths) {
    const rooms = (await state.attempt(async () => readTextRooms(file, await state.read(file, {})))) ?? [];
    const faults = rooms.map((room) => (looksLikeRoom(room) ? undefined : 'it does not look like a room'));
    if (2 * faults.filter(Boolean).length <= rooms.length)
      found.push(...rooms.map((room, i) => ({ ...room, file, fault: faults[i] })));
  }
  const rooms = found.filter(({ fault }) => !fault);
  if (!rooms.length) return [];
  const roles = rolesOf(rooms);
  const { view, note } = viewFrom(signsInCells(rooms.map((room) => cellsOf(room, roles))));
  const marks = [...roles.keys()].filter((character) => roles.get(character) === 'door');
  const readingOf = (entries: Keys[], hasDoors: boolean) => {
    const legend = legendOf(roles, hasDoors);
    const why =
      'What fills the rims of the rooms is wall, and what fills their middles is floor. Anything else new is an actor, which you can name.';
    return { view, entries, keys: { legend }, notes: { view: note, ...(legend && { legend: why }) } };
  };
  const marked = { note: `Doors are marked with ${listed(marks)}.`, trust: MARKED };
  return [
    {
      rooms: found,
      moves: view === 'top' ? { mirror: true, turn: true } : { mirror: true },
      hasWater: roles.has(GLYPHS.water) && !roles.get(GLYPHS.water),
      readings: (entries) => [
        ...(marks.length ? [withDoorGuess(readingOf(entries, true), marked)] : []),
        ...[OPENINGS, cutDoors(1)].map((doors) => withDoorGuess(readingOf(entries, false), doors)),
      ],
      refusal: invalid('nothing-joins', `no two of the ${counted(rooms.length, 'room')} in text can be joined`, {
        help: 'draw each with walls of `#`, a floor of `.`, and a `+` for each door',
      }),
    },
  ];
}
