import type { Level } from './level.ts';

/** For each piece of a level, the items that are in it. */
export function groupedByPiece<Item>(
  { pieces }: Pick<Level, 'pieces'>,
  items: Iterable<Item>,
  pieceOf: (item: Item) => number | undefined,
): Item[][] {
  const groups = pieces.map((): Item[] => []);
  for (const item of items) groups[pieceOf(item) ?? -1]?.push(item);
  return groups;
}

export const doorsInUse = (level: Level) =>
  groupedByPiece(level, level.doors, ({ piece, link }) => (link === undefined ? undefined : piece));
