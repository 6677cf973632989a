// Where room or doors run short, a search does better with the small pieces of its kit that have many doors. So a recipe
// that those would solve alone is also solved among others.
import { memo } from '../../core/memo.ts';
import type { Pool } from './pool.ts';
import type { Problem } from './search.ts';

/** Powers of a piece's ease. The first keeps the weights, and the last leaves little but the easiest pieces. */
const LEANS = [0, 1, 2, 2, 3, 3, 4, 6, 10];
/** More doors than one a side seldom help. */
const DOORS = 4;

/** For each piece, its doors for its area, as a share of the best. */
const easesOf = memo(({ templates, kitIndexes }: Pool) => {
  const eases = kitIndexes.map((kitIndex) => {
    const { ports, area } = templates.find((template) => template.kitIndex === kitIndex)!;
    return Math.min(ports.length + 1, DOORS + 1) / (area || 1);
  });
  const best = Math.max(...eases);
  return eases.map((ease) => ease / best);
});

export function leaning(pool: Pool, weights: number[], lean: number): number[] {
  return easesOf(pool).map((ease, choice) => {
    let weight = weights[choice];
    for (let power = 0; power < lean; power++) weight *= ease;
    return weight;
  });
}

/** The problem with ever more lean, so that the weights give way no further than they must, and then round again. */
export function* leanings(problem: Problem): Generator<Problem, never> {
  for (;;) for (const lean of LEANS) yield { ...problem, lean };
}
