import type { Piece } from '../../model/piece.ts';

/** A piece with a `min`, and the squares that can take it, in the order in which it wants them. */
export interface Wish {
  piece: Piece;
  able: number[];
}

/** Gives each wish its `min` of squares, by a bipartite matching. `unmet` is one that no sharing can satisfy. */
export function shareOut(wishes: Wish[]): { owners: Map<number, Wish>; unmet?: Wish } {
  const owners = new Map<number, Wish>();
  // A square that has an owner always keeps one, so no wish need look at it twice for a free one.
  const looked = new Map(wishes.map((wish) => [wish, 0]));

  function claim(wish: Wish, asked: Set<Wish>): boolean {
    asked.add(wish);
    let next = looked.get(wish)!;
    while (next < wish.able.length && owners.has(wish.able[next])) next++;
    looked.set(wish, next);
    const square =
      wish.able[next] ?? wish.able.find((each) => !asked.has(owners.get(each)!) && claim(owners.get(each)!, asked));
    if (square !== undefined) owners.set(square, wish);
    return square !== undefined;
  }

  for (const wish of wishes) {
    for (let count = 0; count < wish.piece.min; count++) if (!claim(wish, new Set())) return { owners, unmet: wish };
  }
  return { owners };
}
