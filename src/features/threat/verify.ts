import { sum } from '../../core/maths.ts';
import { fault, type Faults, groupBy } from '../../verify/check.ts';
import { type Scene, titleOf } from '../../verify/scene.ts';
import { gradedIn } from '../depth/rules.ts';
import { actorCostOf, budgetIn, rosterOf, ROUNDING, threatIn } from './rules.ts';

/** Each piece holds only what its rule can buy there, and no more than its budget pays for. */
function* checkSpending({ plan, level, all }: Scene): Faults {
  const bought = level.actors.filter(({ source }) => source === 'threat');
  for (const [piece, actors] of groupBy(bought, (actor) => actor.in)) {
    const rule = piece === undefined ? undefined : threatIn(plan, level, piece);
    const roster = rule ? rosterOf(plan, rule).filter(({ weight }) => gradedIn(level, piece!, weight)) : [];
    const stray = actors.find(({ actor }) => !roster.some((entry) => entry.actor === actor));
    const spent = sum(actors.map(({ actor }) => actorCostOf(plan, actor)));
    if (stray) yield fault('wrong-threat', `no \`threat\` buys \`${stray.actor}\` at [${stray.at}]`, rule);
    else if (spent > budgetIn(level, piece!, rule!)[1] + 2 * ROUNDING)
      yield fault(
        'wrong-threat',
        `${titleOf(all[piece!])} holds ${spent} points of threat, which is over its budget`,
        rule,
      );
  }
}

export const threatVerifier = { contents: [checkSpending] };
