import { leeway } from '../aim.ts';
import type { Port } from '../mould.ts';
import type { Node } from '../node.ts';
import type { Strand } from './roll.ts';
import type { Leash, Schedule } from './schedule.ts';

/** Roughly how far a chain gets with this much of its size. */
const distanceOf = ({ course, counter }: Strand, size: number) =>
  size * (course.byLength ? Math.min(...counter.kit.grid) : counter.pool.stride);

/** How far the path still goes before a loop is due to be grown back; Infinity if this chain does not lead there. */
function distanceToGo(schedule: Schedule, strand: Strand, left: number, { loop }: Leash): number {
  const { flow, rejoin, parent } = loop.course;
  const due = schedule.leaves[loop.index];
  const later = flow === 'against' ? rejoin : parent!.parent ? undefined : parent!.section;
  const host = later === undefined ? loop.target! : schedule.strands[later];
  if (host === strand && (later !== undefined || rejoin === undefined))
    return distanceOf(strand, Math.max(0, due - (strand.size - left)));
  if (later === undefined || strand.course.parent) return Infinity;
  let distance = distanceOf(strand, left) + distanceOf(host, due);
  for (let index = strand.index + 1; index < later; index++)
    distance += distanceOf(schedule.strands[index], schedule.strands[index].size);
  return distance;
}

/** Whether this exit takes a chain too far from a piece to which a loop must come back. */
export function strainsLeash(schedule: Schedule, strand: Strand, node: Node, exit: Port, left: number): boolean {
  const { search, leashes } = schedule;
  for (const leash of leashes.value) {
    const { counter, size } = leash.loop;
    const toGo = distanceToGo(schedule, strand, left, leash) * (0.35 + 0.65 * search.ease);
    const step = distanceOf(strand, 1);
    if (node.gapTo(exit, leash.node) > toGo + step + leeway(search, counter.wayOf(size)) * 0.8) return true;
  }
  return false;
}
