// Torches, rubble and the like: decor of one cell that many rooms have, strewn over new cells as often as over theirs.
import { SIDES } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Example, Examples } from './examples.ts';
import { isKin, stateOfGlyph } from './patterns.ts';
import { EMPTY, isOnlyPaint, pointOfCell, stackAt, type Study } from './study.ts';
import { drawByLot, type Votes } from './tally.ts';

/** What fewer rooms have may mean something there: a stair, a lever. */
const LEAST_ROOMS = 3;

/** A cobweb stays in a corner, and a torch on a wall's face. */
const settingOf = (states: number[]) =>
  states.slice(1, 5).reduce((key, state) => 2 * key + Number(isKin(states[0], state)), states[0]);

/** Undefined unless the cell holds decor that stands alone, and does not block. */
function nameOf({ study, cell }: Example, keys: string[]): string | undefined {
  const used = keys.filter((key) => stackAt(study, key, cell) !== EMPTY);
  if (!used.length || stateOfGlyph(study.glyphs[cell]) !== study.states[cell]) return undefined;
  const [x] = pointOfCell(study, cell);
  const beside = SIDES.flatMap(([dx, dy]) => (x + dx >= 0 && x + dx < study.width ? cell + dy * study.width + dx : []));
  if (beside.some((other) => keys.some((key) => stackAt(study, key, other) !== EMPTY))) return undefined;
  const strokes = used.flatMap((key) => stackAt(study, key, cell));
  return strokes.every(isOnlyPaint) ? `${used} ${strokes.map(({ gid }) => gid)}` : undefined;
}

/** Gives the example whose decor a cell gets, if any. `keys` are the layers of decor. */
export function ornamentsOf(
  examples: Examples,
  keys: string[],
): (states: number[], lot: number) => Example | undefined {
  const rooms = new Map<string, Set<Study>>();
  const cells = [...examples.patterns()].flatMap(({ states, examples: all }) =>
    all.map((example) => ({ example, setting: settingOf(states), name: nameOf(example, keys) })),
  );
  for (const { example, name } of cells) if (name) entryOf(rooms, name, () => new Set()).add(example.study);
  const odds = new Map<number, Votes<Example | undefined>>();
  for (const { example, setting, name } of cells) {
    const tally = entryOf(odds, setting, (): Votes<Example | undefined> => new Map([[undefined, 0]]));
    if (name && rooms.get(name)!.size >= LEAST_ROOMS) tally.set(example, 1);
    else tally.set(undefined, tally.get(undefined)! + 1);
  }
  return (states, lot) => (odds.has(settingOf(states)) ? drawByLot(odds.get(settingOf(states))!, lot) : undefined);
}
