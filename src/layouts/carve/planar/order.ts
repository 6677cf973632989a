import type { Random } from '../../../core/random.ts';
import type { Corridor, CarvedPlan, Junction } from './floor.ts';
import type { Work } from '../meter.ts';
import { embed, type Embedding } from '../sketch/embed.ts';

/**
 * Puts the links round each room in an order in which none cross. Gives a joint that has the outside of the level
 * beside it, or nothing if there is no such order.
 */
export function* orderLinks({ rooms, corridors, meter }: CarvedPlan, random: Random): Work<Junction | undefined> {
  const joints = corridors.flatMap(({ from, to }) => [from, to]);
  const tails = joints.map(({ room }) => room.index);
  const embedding = yield* embed({ vertices: rooms.length, tails }, random, meter);
  if (!embedding) return undefined;
  joints.forEach(({ room }, first) => {
    if (room.joints.length) return;
    let dart = first;
    do room.joints.unshift(joints[dart]);
    while ((dart = embedding.next[dart ^ 1]) !== first);
  });
  return joints[embedding.outer];
}

/** The graph with a vertex for each room, and then one for each bend in the line of a link. */
export interface LinkLines extends Embedding {
  /** The dart by which each corridor leaves each room. */
  darts: Map<Junction, number>;
}

export function drawingOf(
  { rooms, corridors }: CarvedPlan,
  outer: Junction,
  bendsOf: (corridor: Corridor) => number,
): LinkLines {
  const [tails, next]: number[][] = [[], []];
  const darts = new Map<Junction, number>();
  const pairs = new Set<number>();
  let vertices = rooms.length;
  for (const corridor of corridors) {
    const [from, to] = [corridor.from.room.index, corridor.to.room.index];
    // Of several links between two rooms, only one can be straight.
    const isTwin = pairs.size === pairs.add(Math.min(from, to) * rooms.length + Math.max(from, to)).size;
    darts.set(corridor.from, tails.push(from) - 1);
    for (let bends = Math.max(bendsOf(corridor), Number(isTwin)); bends; bends--) {
      const onward = tails.push(vertices, vertices++) - 1;
      next.push(onward, 0);
    }
    darts.set(corridor.to, tails.push(to) - 1);
    next.push(0, 0);
    for (let dart = darts.get(corridor.from)! + 3; dart < tails.length; dart += 2) next[dart] = dart - 2;
  }
  for (const { joints } of rooms)
    joints.forEach((joint, slot) => (next[darts.get(joint)! ^ 1] = darts.get(joints.at(slot - 1)!)!));
  return { vertices, tails, next, darts, outer: darts.get(outer)! };
}
