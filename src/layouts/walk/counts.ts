// Whether a walk of some size has room for its branches, and agrees with the pieces' `min` and `max`.
import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { counted, rangeText } from '../../core/words.ts';
import type { Located } from '../../model/origin.ts';
import { checkCounts, type Demand } from '../shared/demands.ts';
import { at } from '../shared/faults.ts';
import { requiredOf } from '../shared/supply.ts';
import {
  branchJoins,
  classOf,
  endJoins,
  explainMissing,
  innerJoins,
  missingClasses,
  startJoins,
  type WalkFailure,
} from './classes.ts';
import { canTouchItself, type WalkSpec } from './spec.ts';
import type { Joins, WalkPool } from './kit.ts';
import { sidesIn } from './tiles.ts';

/** For one rule of `branches`: how many branches there are, and how many squares they have before their ends. */
export interface BranchTotals {
  ends: Range;
  others: Range;
}

/** Whether the bounds, and the ways in which a square gets more joins, allow these. */
function canBeJoined(spec: WalkSpec, { joins, entry, onward }: Joins): boolean {
  const { bounds = [3, 3], branches } = spec;
  const sides = sidesIn(joins);
  const isAdded = (side: number) => canTouchItself(spec) || branches.some((run) => run.sides.includes(side));
  return (
    bounds.every((span, axis) => sides.filter((side) => side % 2 === axis).length < span) &&
    sides.every((side) => side === entry || side === onward || isAdded(side))
  );
}

/** Each sort of square, with the pieces that it could take. */
const sortsOf = memo((spec: WalkSpec) => {
  const { kit, rules, path, branches, startPool, fillPool } = spec;
  const sort = (name: string, rules: Located, pool: WalkPool, all: Joins[]) => ({
    pool: { pieces: [...new Set(all.flatMap((joins) => kit.lookUp(pool, joins).supply.pieces))] },
    choice: pool.pieces,
    culprit: { name, rules },
  });
  const inners = innerJoins(spec).filter((joins) => canBeJoined(spec, joins));
  const inner = (name: string, ...classes: string[]) =>
    sort(
      name,
      rules,
      path.pool,
      inners.filter(({ joins }) => classes.includes(classOf(joins))),
    );
  return {
    plain: inner('the squares that no branch leaves', 'corridor', 'corner'),
    tees: inner('the squares that one branch leaves', 'tee'),
    crossings: inner('the squares that two branches leave', 'crossing'),
    first: sort('the first square', rules, startPool, startJoins(spec)),
    inner: sort('the squares between the first and the last', rules, path.pool, inners),
    last: sort('the last square', rules, path.endPool, endJoins(path)),
    branches: branches.map((run) => ({
      ends: sort('the ends of branches', run.rule, run.endPool, endJoins(run)),
      others: sort('the squares of branches', run.rule, run.pool, branchJoins(run)),
    })),
    fill: fillPool && sort('the `fill`', rules, fillPool, [{ joins: 0, entry: -1, onward: -1 }]),
  };
});

const demand = (sort: Pick<Demand, 'pool' | 'culprit'>, [least, most]: Range): Demand => ({ ...sort, least, most });

/** `inner` stands for the squares between the first and the last. */
function whyMiscounted(spec: WalkSpec, inner: Demand[], branches: BranchTotals[]): Diagnostic | undefined {
  const { kit, rules, bounds } = spec;
  const sorts = sortsOf(spec);
  const demands = [
    demand(sorts.first, [1, 1]),
    ...inner,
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

const NO_WAY_OUT: WalkFailure = {
  text: '`bounds` and `avoid` leave too few sides to branch from',
  help: 'ask for fewer branches, or loosen those',
};

/** More ways to pair branches than this are left to the search. */
const PAIRINGS = 200;

/** Where only branches make forks, each makes a tee or shares a crossing with another. Some number of crossings must suit the pieces. */
function whyNoSuchForks(spec: WalkSpec, [shortest, longest]: Range, branches: BranchTotals[]): Diagnostic | undefined {
  const [fewest, most] = [0, 1].map((end) => sum(branches.map(({ ends }) => ends[end])));
  if (most > 2 * PAIRINGS || canTouchItself(spec)) return undefined;
  const sorts = sortsOf(spec);
  let fault: Diagnostic | undefined;
  for (let crossings = 0; 2 * crossings <= most; crossings++) {
    const others = longest - 2 - crossings;
    const tees: Range = [Math.max(0, fewest - 2 * crossings), Math.min(most - 2 * crossings, others)];
    const inner = [
      demand(sorts.crossings, [crossings, crossings]),
      demand(sorts.tees, tees),
      demand(sorts.plain, [Math.max(0, shortest - 2 - crossings - tees[1]), others - tees[0]]),
    ];
    if (inner.some(({ pool, least, most }) => least > (pool.pieces.length ? most : 0))) continue;
    fault = whyMiscounted(spec, inner, branches);
    if (!fault) return undefined;
  }
  if (fault) return fault;
  const missing = missingClasses(spec);
  const { text, help, notes } = missing.length ? explainMissing(spec, missing) : NO_WAY_OUT;
  const message = `${text}, so a walk of ${rangeText([shortest, longest])} squares cannot have ${rangeText([fewest, most])} ${most === 1 ? 'branch' : 'branches'}`;
  return impossible('missing-class', message, at(spec.rules, 'branches', help, notes));
}

/** Whether it matters how many squares there are of each class. */
export const isCounted = memo(
  (spec: WalkSpec) => spec.hasRarePieces || requiredOf(spec.plan).length > 0 || missingClasses(spec).length > 0,
);

/** Seeds roll the same few sizes again and again. */
const verdictsOf = memo((_: WalkSpec) => new Map<string, { fault?: Diagnostic }>());
const VERDICTS_KEPT = 1024;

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
  if (!isCounted(spec)) return undefined;
  const judge = () => {
    const inner = demand(sortsOf(spec).inner, [lengths[0] - 2, lengths[1] - 2]);
    return { fault: whyMiscounted(spec, [inner], branches) ?? whyNoSuchForks(spec, lengths, branches) };
  };
  return entryOf(verdictsOf(spec), JSON.stringify([lengths, branches]), judge, VERDICTS_KEPT).fault;
}
