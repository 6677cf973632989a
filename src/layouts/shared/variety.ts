// Pieces of one weight take turns: one that is drawn gives its place to a peer that has been used less. What each weight
// gets in all is still decided by the draw.
import { entryOf, memo } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Piece } from '../../model/piece.ts';

/** For each piece of a list, the indexes of those that have its weight. */
export const peersIn = memo((pieces: Piece[]): number[][] => {
  const groups = new Map<string, number[]>();
  const peers = pieces.map(({ weight, weightByDepth }) => entryOf(groups, `${weightByDepth ?? weight}`, () => []));
  peers.forEach((group, index) => group.push(index));
  return peers;
});

/** Of the peers that can stand here, any that is used least, unless `drawn` is one of them. */
export function leastUsed(
  drawn: number,
  peers: number[],
  usesOf: (peer: number) => number,
  canStand: (peer: number) => boolean,
  random: Random,
): number {
  let least = usesOf(drawn);
  let chosen = drawn;
  for (let i = 0, ties = 0; i < peers.length && (least || ties); i++) {
    const uses = usesOf(peers[i]);
    if (uses > least || (uses === least && !ties) || !canStand(peers[i])) continue;
    ties = uses < least ? 1 : ties + 1;
    least = uses;
    if (ties === 1 || !random.below(ties)) chosen = peers[i];
  }
  return chosen;
}
