// What the searches ask about depth, before there is a level to measure it in.
import { sum } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { across, type GraphPlan, networkOf, trace, trafficOf } from '../../layouts/assemble/graph/network.ts';
import type { Node } from '../../layouts/assemble/node.ts';
import type { Strand } from '../../layouts/assemble/route/roll.ts';
import type { Growth } from '../../layouts/assemble/route/sides.ts';
import { oddsOf } from '../../layouts/shared/supply.ts';
import type { Square } from '../../layouts/walk/board.ts';
import type { FitDomain } from '../../layouts/walk/kit.ts';
import type { WalkSpec } from '../../layouts/walk/spec.ts';
import type { Piece } from '../../model/piece.ts';
import { depthsAlong, lineAt } from './rules.ts';

/** With 0, it may not stand there. */
export const oddsAt = (piece: Piece, depth: number) =>
  piece.weightByDepth ? lineAt(piece.weightByDepth, depth) : oddsOf(piece);

/** By the id of each room. */
export const roomDepthsOf = memo((plan: GraphPlan): Map<string, number> => {
  const network = networkOf(plan);
  const path = [network.start!];
  for (const edge of trace(trafficOf(network).onwards, path[0])) path.push(across(edge, path.at(-1)!));
  const depths = depthsAlong(path, (room) =>
    room.edges.flatMap((edge) => (edge.rules.oneWay && edge.to === room ? [] : across(edge, room))),
  );
  return new Map([...depths].map(([{ id }, depth]) => [id, depth]));
});

/** By the index of each link: its corridor has the depth of the room from which depth spreads into it first. */
export const linkDepthsOf = memo((plan: GraphPlan): number[] => {
  const depths = roomDepthsOf(plan);
  const ranks = new Map([...depths.keys()].map((id, rank) => [id, rank]));
  return networkOf(plan).edges.map(({ from, to, rules }) => {
    const first = !rules.oneWay && ranks.get(to.id)! < ranks.get(from.id)! ? to : from;
    return depths.get(first.id) ?? 0;
  });
});

/** How many pieces lie before each section, and last how many the path has. Of a `length`, that is a guess. */
const piecesBefore = memo((strands: Strand[]) => {
  const sizes = strands.filter(({ role }) => role === 'path').map(({ size, counter }) => size / counter.pace);
  return [...sizes, 0].map((_, section) => sum(sizes.slice(0, section)));
});

/** Of the next piece of a route's chain, which has `left` of its size to go. */
export function depthOnChain({ schedule, strand, target }: Growth, parent: Node | undefined, left: number): number {
  if (strand.role !== 'path') return (strand.spec.flow === 'against' ? target! : parent!).progress;
  const before = piecesBefore(schedule.strands);
  const behind = before[strand.index] + (strand.size - left) / strand.counter.pace;
  return strand.stops && left === 1 && behind ? 1 : Math.min(1, behind / Math.max(1, before.at(-1)! - 1));
}

/** The fits of each square of a walk, with their weights at its depth. One that a pin leaves no choice keeps its own. */
export function gradeFits({ kit, rules }: WalkSpec, squares: Square[], domains: FitDomain[]): FitDomain[] {
  const path = squares.filter(({ step }) => step.chain === -1);
  const depths = depthsAlong(path, ({ joined }) => joined.filter((other) => !!other));
  return domains.map((domain, index) => {
    const depth = depths.get(squares[index]);
    const { pieces } = domain.supply;
    if (depth === undefined || !pieces.some((piece) => piece.weightByDepth)) return domain;
    if (rules.pins?.length && pieces.length === 1) return domain;
    const fits = domain.fits.map((fit) => {
      const { piece } = fit.tile;
      return { ...fit, weight: (fit.weight * oddsAt(piece, depth)) / oddsOf(piece) };
    });
    return kit.domainOf(fits.filter(({ weight }) => weight));
  });
}
