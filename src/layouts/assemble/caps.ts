import { memo } from '../../core/memo.ts';
import { leavesDoorsFree } from './heuristics.ts';
import { isCapDoor } from './kit.ts';
import type { Node, Purpose } from './node.ts';
import { Picker } from './picker.ts';
import type { Search, Decision, Then } from './search.ts';

/** A cap lies in the area of its piece, and has its mood. */
const capSiteOf = memo(({ area, rules, culprit }: Purpose): Purpose => ({
  role: 'cap',
  area,
  rules: { mood: rules?.mood },
  culprit,
}));

/** Doors left open for loops to come back to. */
export interface Keep {
  most: number;
  /** A quick search keeps this many rather than cap them. */
  wanted: number;
}

const KEEP_NONE: Keep = { most: 0, wanted: 0 };

/** Caps one piece after another. */
export const capAll = (search: Search, nodes: Node[], then: Then, at = 0): Decision =>
  at < nodes.length ? capDoors(search, nodes[at], KEEP_NONE, () => capAll(search, nodes, then, at + 1)) : then();

/** Caps the fixed doors of a piece that nothing has joined. Under `forbid` there are no caps, so it fails on any. */
export function* capDoors(
  search: Search,
  node: Node,
  keep: Keep,
  then: (kept: number) => Decision,
  from = 0,
  kept = 0,
): Decision {
  const { fixed } = node.template;
  while (from < fixed.length && !node.isFree(fixed[from])) from++;
  if (from === fixed.length) return yield then(kept);
  const port = fixed[from];
  if (!node.isSpare(port)) return void search.blame(node.site, 'doors');
  const { caps } = search.problem;
  const mayKeep = !node.pin?.caps.has(port.index);
  const keepsFirst = mayKeep && kept < keep.wanted;
  if (keepsFirst) yield capDoors(search, node, keep, then, from + 1, kept + 1);
  if (caps.pieces.length) {
    const picker = new Picker(search, capSiteOf(node.site), caps, node, port);
    for (let cap = picker.next(); cap; cap = picker.next()) {
      if (!isCapDoor(cap.template, cap.used!.port) || !leavesDoorsFree(search, cap)) continue;
      yield capDoors(search, node, keep, then, from + 1, kept);
      if (search.quick) return;
    }
  } else search.blame(node.site, 'doors');
  if (mayKeep && !keepsFirst && kept < keep.most) yield capDoors(search, node, keep, then, from + 1, kept + 1);
}
