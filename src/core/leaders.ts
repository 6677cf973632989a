/** The member that stands for the set of this one, where `leaders` points each member towards it (union-find). */
export function leaderOf(leaders: Int32Array | number[], member: number): number {
  while (leaders[member] !== member) member = leaders[member] = leaders[leaders[member]];
  return member;
}
