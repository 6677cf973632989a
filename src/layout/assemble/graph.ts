import { impossible } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { listed } from '../../core/words.ts';
import type { LayoutKind } from '../../model/job.ts';
import { placeOf } from '../../model/origin.ts';
import type { GraphRules } from '../../model/rules/assemble.ts';
import { isSearchable } from './check.ts';
import { Builder } from './graph/build.ts';
import { checkGraph } from './graph/check.ts';
import { ITINERARIES, itineraryOf } from './graph/legs.ts';
import { type GraphPlan, networkOf } from './graph/network.ts';
import { readLayout } from './graph/read.ts';
import { sitesOf } from './graph/sites.ts';
import { pinsHelp } from './pins/check.ts';
import type { Problem, Search } from './search.ts';
import { type Puzzle, solve } from './solve.ts';

const problemOf = memo((plan: GraphPlan): Problem => {
  const network = networkOf(plan);
  const { kit, caps, demands } = sitesOf(plan);
  const size = Math.ceil(
    network.rooms.length + sum(network.edges.map(({ pieces: [least, most] }) => (least + most) / 2)),
  );
  // Round a loop, a player who cannot cross a piece in the direction that the search assumes may do so in the other.
  const isDirected =
    plan.player && network.edges.length >= network.rooms.length && kit.moulds.some(({ crossings }) => !crossings.free);
  const begin = (search: Search) => {
    const builder = new Builder(search, plan);
    return {
      first: () => builder.begin(itineraryOf(plan, search.quick ? search.random.below(ITINERARIES) : 0)),
      layout: () => readLayout(search.board, builder, network),
    };
  };
  return { plan, kit, caps, demands, size, provable: !isDirected && isSearchable(plan, kit), begin };
});

function puzzleOf(plan: GraphPlan): Puzzle {
  let isRefuted = sitesOf(plan).demands.some(({ pool, least }) => least && !pool.pieces.length);
  return {
    varies: false,
    roll: () => (isRefuted ? 'none' : problemOf(plan)),
    refute: () => void (isRefuted = true),
    refusal() {
      const { rooms, bounds } = plan.layout;
      const message = `${listed(Object.keys(rooms))} cannot be joined as the links ask${bounds ? ', within the bounds' : ''}: every way of placing their pieces was tried`;
      const help = `${pinsHelp(plan)}give the links \`corridors\` of several lengths, add pieces with other doors, or let pieces \`turn\``;
      return impossible('no-layout', message, { ...placeOf(plan.layout, plan.layout.pins ? 'pins' : 'links'), help });
    },
  };
}

export const graph: LayoutKind<GraphRules> = { check: checkGraph, layOut: (job) => solve(job, puzzleOf(job.plan)) };
