// A recipe that some pieces of a kit would solve alone should be solved among the others too. So a search that is stuck
// leans to part of its kit: to the small pieces with many doors, which suit a crowded level, or to any few.
import { memo } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Piece } from '../../model/piece.ts';
import type { Purpose } from './node.ts';
import type { Pool } from './pool.ts';
import type { Problem } from './search.ts';

/** What the weight of a piece is multiplied by. It is never 0, so that a piece that is needed can still be had. */
export type Lean = (pool: Pool, choice: number, site: Purpose) => number;

/** Powers of a piece's ease. The first keeps the weights, and the last leaves little but the easiest pieces. */
const POWERS = [0, 1, 2, 2, 3, 3, 4, 6, 10];
/** More doors than one a side seldom help. */
const DOORS = 4;
/** Of the weight of a piece that is set aside. */
const ASIDE = 1e-4;

/** For each piece, its doors for its area, as a share of the best. */
const easesOf = memo(({ templates, kitIndexes }: Pool) => {
  const eases = kitIndexes.map((kitIndex) => {
    const { ports, area } = templates.find((template) => template.kitIndex === kitIndex)!;
    return (Math.min(ports.length, DOORS) + 1) / (area || 1);
  });
  const best = Math.max(...eases);
  return eases.map((ease) => ease / best);
});

const fixedDoorsOf = ({ shape }: Piece) => shape.doors.filter(({ optional }) => !optional).length;

/** Along a branch, each spare door that needs a cap is a hindrance. */
const toEasy =
  ({ caps }: Problem, power: number): Lean =>
  (pool, choice, { role }) => {
    const doors = caps.pieces.length && role === 'branch' ? Math.max(1, fixedDoorsOf(pool.pieces[choice]) - 1) : 1;
    let factor = 1;
    for (let times = 0; times < power; times++) factor *= easesOf(pool)[choice] / (doors * doors);
    return factor;
  };

function toSome({ kit }: Problem, random: Random): Lean {
  const share = random.between([0.2, 0.8]);
  const factors = kit.pieces.map(() => (random.chance(share) ? 1 : ASIDE));
  return ({ kitIndexes }, choice) => factors[kitIndexes[choice]];
}

/** The problem with ever more lean, so that the weights give way no further than they must, and then round again. */
export function* leanings(problem: Problem, random: Random): Generator<Problem, never> {
  for (;;) {
    for (const power of POWERS) yield { ...problem, lean: toEasy(problem, power) };
    for (let i = 0; i < POWERS.length; i++) yield { ...problem, lean: toSome(problem, random) };
  }
}
