/** All that `next` leads to from the starts, themselves included, nearest first. It stops at a node that `isLast`. */
export function flood<Node>(
  starts: Iterable<Node>,
  next: (node: Node) => Iterable<Node>,
  isLast?: (node: Node, found: Set<Node>) => boolean,
): Set<Node> {
  const found = new Set(starts);
  for (const node of found) {
    if (isLast?.(node, found)) break;
    for (const other of next(node)) found.add(other);
  }
  return found;
}
