// Whether other pieces could take the place of one in a finished route, as far as their doors can tell.
import { flood } from '../../../core/flood.ts';
import { cosDegrees, sinDegrees } from '../../../core/maths.ts';
import type { MayReplace } from '../../../model/job.ts';
import { carvingOf } from '../carving.ts';
import type { Kit } from '../kit.ts';
import { routeKitOf } from '../route/counter.ts';
import type { RoutePlan } from '../route/spec.ts';
import { emptyTailOf, type Outlet, type Tail } from '../tail.ts';
import { type Port, sameHeading } from '../template.ts';
import { chainDoorOf, heldSlotsOf, templateAt } from './make.ts';

/** Whether `tail` might lead through as two doors of one piece do. With `slides`, it need only come out the same way. */
function maySpan({ free, mates }: Kit, tail: Tail, from: Port, to: Port, slides: boolean): boolean {
  if (free && !(from.upright && to.upright)) return true;
  const heading = free ? from.heading + 180 : 0;
  const [cos, sin, dx, dy] = [cosDegrees(heading), sinDegrees(heading), to.x - from.x, to.y - from.y];
  const turn = free ? to.heading - heading : 0;
  const kinds = mates[to.kind].flatMap((kind) => mates[kind]);
  return mates[from.kind].some((before) => {
    const [table, found] = [tail.outletsFrom(before, 0), [] as Outlet[]];
    if (!table) return true;
    if (slides) return table.all.some((outlet) => kinds.includes(outlet.kind) && sameHeading(outlet.heading, turn));
    for (const kind of kinds) table.find(dx * cos + dy * sin, dy * cos - dx * sin, to.z - from.z, turn, kind, found);
    return found.length > 0;
  });
}

export const mayReplaceInRoute: MayReplace<RoutePlan> = (plan, level, index, row, slides) => {
  if (carvingOf(plan)) return true;
  const [kit, slots] = [routeKitOf(plan), heldSlotsOf(plan, level)];
  const { ports } = templateAt(kit, level.pieces[index]);
  const tail = row.reduceRight((rest, pieces) => rest.behind(kit.poolOf(pieces), 1, 1), emptyTailOf(kit));
  // Of two pieces, either could take the door to a side chain.
  const [first, ...others] =
    row.length > 1
      ? (['to', 'from'] as const).flatMap((end) => chainDoorOf(level, slots, index, end) ?? [])
      : slots.joins[index].filter(({ other }) => level.pieces[other].role !== 'cap');
  if (!others.length) return true;
  // What a loop ties to the first neighbour cannot slide against it.
  const onward = (piece: number) => (piece === index ? [] : slots.joins[piece].map(({ other }) => other));
  const tied = slides ? new Set(flood([first.other], onward)) : undefined;
  return others.every(({ door, other }) =>
    maySpan(kit, tail, ports[first.door], ports[door], !!tied && !tied.has(other)),
  );
};
