import { sum } from '../../../core/maths.ts';
import type { Random } from '../../../core/random.ts';
import type { Job } from '../../../model/job.ts';
import { at, namesOf, noLayout } from '../../shared/faults.ts';
import { isSearchable } from '../check.ts';
import { leanings } from '../lean.ts';
import { pinsHelp } from '../pins/check.ts';
import type { GraphRules } from '../schema.ts';
import type { Problem, Search } from '../search.ts';
import { loosenessOf, solve } from '../solve.ts';
import { Builder } from './build.ts';
import { type Cells, cellsFor } from './cells.ts';
import { BUILD_ORDERS, buildOrderOf } from './legs.ts';
import { type Network, networkOf } from './network.ts';
import { readLayout } from './read.ts';
import { sitesOf } from './sites.ts';
import { assumesDirection } from './traffic.ts';

function problemOf(job: Job<GraphRules>, part: Network): Problem {
  const { plan } = job;
  const network = networkOf(plan);
  const { kit, caps, demands } = sitesOf(plan);
  const size = Math.ceil(part.rooms.length + sum(part.edges.map(({ pieces: [least, most] }) => (least + most) / 2)));
  const begin = (search: Search, cells?: Cells) => {
    const builder = new Builder(search, plan, cells);
    return {
      first: () => builder.begin(buildOrderOf(plan, part, search.quick ? search.random.below(BUILD_ORDERS) : 0)),
      layout: () => readLayout(search.board, builder, network),
    };
  };
  const looseness = loosenessOf(job);
  const isProvable = () => isSearchable(plan, kit) && !assumesDirection(plan);
  function* fallbacks(random: Random): ReturnType<Problem['fallbacks']> {
    const leaning = leanings(problem, random);
    for (const cells of cellsFor(plan, random)) {
      if (typeof cells === 'number') yield cells;
      else if (cells) yield { ...problem, isGuided: true, begin: (search: Search) => begin(search, cells) };
      else yield leaning.next().value;
    }
    return yield* leaning;
  }
  const problem: Problem = {
    plan,
    kit,
    caps,
    demands,
    size,
    looseness,
    isProvable,
    isPart: part !== network,
    begin,
    fallbacks,
  };
  return problem;
}

/** Given a part, it places only that, with the pieces and under the rules that the whole graph leaves it. `begin` stands in for building its links. */
export function layOutGraph(job: Job<GraphRules>, part = networkOf(job.plan), begin?: Problem['begin']) {
  const { plan } = job;
  let isRefuted = false;
  return solve(job, {
    varies: false,
    roll: () => (isRefuted ? 'none' : begin ? { ...problemOf(job, part), begin } : problemOf(job, part)),
    refute: () => void (isRefuted = true),
    refusal() {
      const { bounds, pins } = plan.layout;
      const what = `${namesOf(part.rooms)} cannot be joined as the links ask${bounds ? ', within the bounds' : ''}`;
      const help = `${pinsHelp(plan)}give the links \`corridors\` of several lengths, add pieces with other doors, or let pieces \`turn\``;
      return noLayout(what, at(plan.layout, pins ? 'pins' : 'links', help));
    },
  });
}
