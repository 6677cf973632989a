// Whether a walk of some size has room for its branches, and agrees with the pieces' `min` and `max`.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { counted } from '../../core/words.ts';
import type { Located } from '../../model/origin.ts';
import { checkCounts, type Demand } from '../shared/demands.ts';
import { at } from '../shared/faults.ts';
import { requiredOf } from '../shared/supply.ts';
import { branchJoins, endJoins, innerJoins, startJoins } from './classes.ts';
import type { WalkSpec } from './spec.ts';
import type { Joins, WalkPool } from './kit.ts';

/** For one rule of `branches`: how many branches there are, and how many squares they have before their ends. */
export interface BranchTotals {
  ends: Range;
  others: Range;
}

/** Each sort of square, with the pieces that it could take. */
const sortsOf = memo((spec: WalkSpec) => {
  const { kit, rules, path, branches, startPool, fillPool } = spec;
  const sort = (name: string, rules: Located, pool: WalkPool, all: Joins[]) => ({
    pool: { pieces: [...new Set(all.flatMap((joins) => kit.lookUp(pool, joins).supply.pieces))] },
    culprit: { name, rules },
  });
  return {
    first: sort('the first square', rules, startPool, startJoins(spec)),
    inner: sort('the squares between the first and the last', rules, path.pool, innerJoins(spec)),
    last: sort('the last square', rules, path.endPool, endJoins(path)),
    branches: branches.map((run) => ({
      ends: sort('the ends of branches', run.rule, run.endPool, endJoins(run)),
      others: sort('the squares of branches', run.rule, run.pool, branchJoins(run)),
    })),
    fill: fillPool && sort('the `fill`', rules, fillPool, [{ joins: 0, entry: -1, onward: -1 }]),
  };
});

function whyMiscounted(spec: WalkSpec, [shortest, longest]: Range, branches: BranchTotals[]): Diagnostic | undefined {
  const { kit, rules, bounds } = spec;
  const sorts = sortsOf(spec);
  const demand = (sort: typeof sorts.first, [least, most]: Range): Demand => ({ ...sort, least, most });
  const demands = [
    demand(sorts.first, [1, 1]),
    demand(sorts.inner, [shortest - 2, longest - 2]),
    demand(sorts.last, [1, 1]),
    ...branches.flatMap(({ ends, others }, rule) => [
      demand(sorts.branches[rule].ends, ends),
      demand(sorts.branches[rule].others, others),
    ]),
  ];
  if (!sorts.fill) return checkCounts(kit.plan, demands);
  if (!bounds) return checkCounts(kit.plan, [...demands, demand(sorts.fill, [0, Infinity])]);

  const area = bounds[0] * bounds[1];
  const left = (end: 'least' | 'most') => Math.max(0, area - sum(demands.map((each) => each[end])));
  const all = [...demands, demand(sorts.fill, [left('most'), left('least')])];
  // However the walk and the fill share them, there are this many squares.
  const pieces = [...new Set(all.flatMap(({ pool }) => pool.pieces))];
  const whole = demand({ pool: { pieces }, culprit: { name: '`bounds`', rules } }, [area, area]);
  return checkCounts(kit.plan, all) ?? checkCounts(kit.plan, [whole]);
}

const totalsOf = ({ rules }: WalkSpec) =>
  rules.branches.map(({ count, pieces }): BranchTotals => ({
    ends: count,
    others: [count[0] * (pieces[0] - 1), count[1] * (pieces[1] - 1)],
  }));

/** Why no walk has a length within `lengths` and such branches; by default, any that its rules allow. */
export function whyNoSuchSize(spec: WalkSpec, lengths: Range, branches = totalsOf(spec)): Diagnostic | undefined {
  const fewest = sum(branches.map(({ ends }) => ends[0]));
  if (fewest > 2 * (lengths[1] - 2)) {
    const message = `a walk of ${lengths[1]} squares has no room for ${counted(fewest, 'branch', 'branches')}`;
    const help = 'raise `pieces`: the first and last square have none, and each other at most two';
    return impossible('too-short', message, at(spec.rules, 'pieces', help));
  }
  if (spec.hasRarePieces || requiredOf(spec.kit.plan).length) return whyMiscounted(spec, lengths, branches);
}
