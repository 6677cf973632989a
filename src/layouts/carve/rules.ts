import { memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import type { Located } from '../../model/origin.ts';
import type { Selection } from '../../schema/values.ts';
import type { CarveRules } from './schema.ts';
import { SIDES } from '../../core/geometry.ts';
import { sideFacing } from '../../core/sides.ts';
import type { Level, LevelDoor } from '../../model/level.ts';
import type { Chain, GraphRules, Loop, RouteRules } from '../assemble/schema.ts';

export const carveModuleKeys = { carve: ['layout.**.carve'] };

/** What a carved corridor must be like. */
export interface Style {
  width: number | undefined;
  /** In cells along its middle, or in pieces. With 0, the doors meet. */
  length: Range;
  /** The most. */
  bends: number;
  winding: boolean;
  /** The pieces that it is laid from, if it is not carved in cells. */
  laidFrom: Selection | undefined;
  /** The rule that has the `carve` key. */
  rules: CarvedRule;
}

/** `corridors`, or an entry of `loops`, which has a `count`. */
export type CarvedRule = Selection & Located & { carve?: CarveRules; count?: Range; pieces?: Range };

/** A winding corridor needs about this length for its first swing. */
const WINDING_LENGTH = 8;

const styleIn = memo((rules: CarvedRule): Style => {
  const { use, except, carve, count } = rules;
  const { width, length, bends = Infinity, winding = false } = typeof carve === 'object' ? carve : {};
  const [least, most] = length ?? [winding && !use ? WINDING_LENGTH : 0, Infinity];
  // A loop whose doors met would be nothing.
  const shortest = Math.max(least, count ? 1 : 0);
  return { width, length: [shortest, most], bends, winding, laidFrom: use && { use, except }, rules };
});

/** Undefined if it is not carved. */
export const carveStyleOf = (rules: CarvedRule | undefined) => (rules?.carve ? styleIn(rules) : undefined);

/** A level in which both links of each carved corridor lead straight from the piece before it to the piece after. */
export function throughCorridors(level: Level): Level {
  const { pieces, links, path } = level;
  const isCorridor = (piece: number) => pieces[piece].role === 'corridor' && pieces[piece].map;
  const before = new Map(links.filter(({ to }) => isCorridor(to)).map(({ from, to }) => [to, from]));
  const after = new Map(links.filter(({ from }) => isCorridor(from)).map(({ from, to }) => [from, to]));
  const through = links.map((link) => ({
    ...link,
    from: before.get(link.from) ?? link.from,
    to: after.get(link.to) ?? link.to,
  }));
  return { ...level, links: through, path: path.filter((piece) => !isCorridor(piece)) };
}

/** In a pin, a corridor's way is the index of its door, and then a letter and a number of steps for each leg. */
export const SIDE_LETTERS = 'eswn';

/** The way of the corridor at a piece's door, if there is one: the steps of a square as wide as it is, from door to door. */
export function wayFrom(
  { pieces, links, doors }: Level,
  { piece, link, at, facing, width }: LevelDoor,
): string | undefined {
  const corridor = links[link!].from + links[link!].to - piece;
  const { map, at: corner } = pieces[corridor];
  if (!map) return undefined;
  const isFloor = (x: number, y: number) => !'# '.includes(map[y - corner[1]]?.[x - corner[0]] ?? ' ');
  let [x, y] = [0, 1].map((axis) => at[axis] - (width * (1 + facing[axis])) / 2);
  const canStep = (side: number) =>
    Array.from({ length: width }).every((_, i) =>
      side & 1 ? isFloor(x + i, side < 2 ? y + width : y - 1) : isFloor(side < 2 ? x + width : x - 1, y + i),
    );
  const sides: number[] = [];
  for (let side = sideFacing(facing), left = map.join('').replace(/[# ]/g, '').length / width; left > 0; left--) {
    side = [side, (side + 1) & 3].find(canStep) ?? (side + 3) & 3;
    sides.push(side);
    [x, y] = [x + SIDES[side][0], y + SIDES[side][1]];
  }
  const far = doors.findLast((door) => door.piece === corridor && door.link !== link)!;
  return [...sides, ...new Array<number>(width).fill(sideFacing(far.facing))]
    .map((side) => SIDE_LETTERS[side])
    .join('')
    .replace(/(.)\1*/g, (run) => run[0] + run.length);
}

const loopsIn = ({ branches = [], loops = [] }: Chain): Loop[] => [
  ...loops,
  ...[...branches, ...loops].flatMap(loopsIn),
];

/** Whether corridors may run along the walls of pieces. One rule that forbids it does so for the level. */
export function hugsPieces(layout: RouteRules | GraphRules): boolean {
  const own =
    layout.kind === 'graph' ? layout.links.map(({ corridors }) => corridors) : layout.sections.flatMap(loopsIn);
  return [layout.corridors, ...own].every((rules) => typeof rules?.carve !== 'object' || rules.carve.hug !== false);
}
