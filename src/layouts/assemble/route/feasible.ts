import type { Range } from '../../../core/random.ts';
import type { Piece } from '../../../model/piece.ts';
import { checkCounts, type Demand } from '../../shared/demands.ts';
import { depthModuleOf } from '../../shared/taste.ts';
import type { Pool } from '../pool.ts';
import { type Counter, counterOf } from './counter.ts';
import type { Strand } from './roll.ts';
import { type ChainSpec, type Ranges, type RoutePlan, sectionSpecsOf } from './spec.ts';
import type { Table } from './table.ts';

export interface ChainRange {
  counter: Counter;
  size: Range;
  sideDoors: Range;
}

export const rangeOf = (counter: Counter, ranges: Ranges): ChainRange => ({
  counter,
  size: ranges.sizeOf(counter.spec),
  sideDoors: ranges.sideDoorsOf(counter.spec, counter.rejoining),
});

export const sectionRangesOf = (plan: RoutePlan, ranges: Ranges) =>
  sectionSpecsOf(plan).map((spec) => rangeOf(counterOf(plan, spec), ranges));

/** Works back from the goal. Gives each section's table, and the kinds of door from which it and the rest can be built. */
export function countBack(sections: ChainRange[]): { table: Table; opens: number[] }[] {
  const { counter: first } = sections[0];
  let follows = first.marks((kind) => kind === first.stop);
  const counted = [...sections].reverse().map(({ counter, size, sideDoors }) => {
    const table = counter.tableBefore(follows);
    follows = counter.marks((kind) => table.allowsSome(kind, size, sideDoors));
    return { table, opens: follows };
  });
  return counted.reverse();
}

export const pathCanBe = (sections: ChainRange[]) => countBack(sections)[0].opens[sections[0].counter.start] === 1;

/** Whether a branch or loop can be built from some door of the chain that it leaves. */
export function sideCanBe(plan: RoutePlan, { counter, size, sideDoors }: ChainRange): boolean {
  const { parent, flow, rejoin } = counter.spec;
  const host = counterOf(plan, flow === 'against' && rejoin !== undefined ? sectionSpecsOf(plan)[rejoin] : parent!);
  return host.kinds.some((kind) => counter.table.allowsSome(kind, size, sideDoors));
}

/** The pieces that `times` chains of a rule take. */
export function chainDemands(counter: Counter, [low, high]: Range, [fewest, most]: Range): Demand<Pool>[] {
  const { spec: culprit, pool, endPool } = counter;
  if (culprit.carve) return culprit.pieces.length ? [{ pool, least: 0, most: Infinity, culprit }] : [];
  const least = Math.ceil(low / counter.longest);
  if (culprit.ends === culprit.pieces) return [{ pool, least: least * fewest, most: high * most, culprit }];
  return [
    { pool, least: (least - 1) * fewest, most: (high - 1) * most, culprit },
    { pool: endPool, least: fewest, most, culprit },
  ];
}

/** Whether more dead ends have a `min` than these chains have ends. The first section begins the level. */
export function lacksEnds(plan: RoutePlan, strands: Strand[], others: Demand[]): boolean {
  const isDeadEnd = ({ passable }: Counter, piece: Piece) => piece.min && !passable.has(piece);
  if (!strands.some(({ counter }) => counter.pool.pieces.some((piece) => isDeadEnd(counter, piece)))) return false;
  const first = strands.find(({ size }) => size > 0);
  const gauge = depthModuleOf(plan);
  // A level of one piece needs no door.
  const isAlone = first!.stops && first!.size === 1;
  const demands = strands.flatMap((strand): Demand[] => {
    const { counter, spec: culprit, size, stops } = strand;
    if (culprit.carve) return chainDemands(counter, [size, size], [1, 1]);
    const atEnd = ({ pieces }: Pool, depth: number) => {
      const hasWeight = (piece: Piece) => strand.role !== 'path' || strand.pins || gauge?.oddsAt(piece, depth) !== 0;
      return { pieces: pieces.filter((piece) => isAlone || (counter.terminal.has(piece) && hasWeight(piece))) };
    };
    const ends = [
      ...(stops && size ? [atEnd(counter.endPool, 1)] : []),
      ...(strand === first ? [atEnd(counter.pool, 0)] : []),
    ];
    const between = {
      pool: { pieces: [...counter.passable] },
      least: 0,
      most: Math.max(0, size - ends.length),
      culprit,
    };
    return [between, ...ends.map((pool) => ({ pool, least: 0, most: 1, culprit }))];
  });
  return Boolean(checkCounts(plan, [...demands, ...others]));
}

/** A chain with no more different pieces than its `repeatGap` ends when it has used each once. */
export function outrunsGap({ spec, pool, endPool, longest }: Counter, size: number): boolean {
  const different = pool === endPool ? pool.pieces.length : new Set([...pool.pieces, ...endPool.pieces]).size;
  return !spec.carve && different <= (spec.rules.repeatGap ?? 0) && size > different * longest;
}

export const isRanged = ({ size, count }: ChainSpec) => size[0] < size[1] || count[0] < count[1];
