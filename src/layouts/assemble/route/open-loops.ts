import { leeway, STRAIGHTNESS } from '../aim.ts';
import type { Port } from '../template.ts';
import type { Node } from '../node.ts';
import type { Strand } from './roll.ts';
import type { OpenLoop, Schedule } from './schedule.ts';

/** Roughly how far a chain gets with this much of its size. */
const distanceOf = ({ spec, counter }: Strand, size: number) =>
  size * (spec.byLength ? Math.min(...counter.kit.grid) : counter.pool.stride);

/** How far the path still goes before a loop is due to be grown back; Infinity if this chain does not lead there. */
function distanceToGo(schedule: Schedule, strand: Strand, left: number, { loop }: OpenLoop): number {
  const { flow, rejoin, parent } = loop.spec;
  const due = schedule.leaves[loop.index];
  const later = flow === 'against' ? rejoin : parent!.parent ? undefined : parent!.section;
  const host = later === undefined ? loop.target! : schedule.strands[later];
  if (host === strand && (later !== undefined || rejoin === undefined))
    return distanceOf(strand, Math.max(0, due - (strand.size - left)));
  if (later === undefined || strand.spec.parent) return Infinity;
  let distance = distanceOf(strand, left) + distanceOf(host, due);
  for (let index = strand.index + 1; index < later; index++)
    distance += distanceOf(schedule.strands[index], schedule.strands[index].size);
  return distance;
}

/** Whether this exit takes a chain too far from a piece to which a loop must come back. */
export function straysFromLoop(schedule: Schedule, strand: Strand, node: Node, exit: Port, left: number): boolean {
  const { search, openLoops } = schedule;
  for (const openLoop of openLoops.value) {
    const { counter, size } = openLoop.loop;
    // A path winds, so only about a third of its length takes it back, unless the search is relaxed.
    const toGo = distanceToGo(schedule, strand, left, openLoop) * (0.35 + 0.65 * search.relaxation);
    const step = distanceOf(strand, 1);
    if (node.gapTo(exit, openLoop.node) > toGo + step + leeway(search, counter.tailOf(size)) * STRAIGHTNESS)
      return true;
  }
  return false;
}
