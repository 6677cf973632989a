import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { isGraph, networkOf } from '../../layouts/assemble/graph/network.ts';
import { at, namesOf, noteAt } from '../../layouts/shared/faults.ts';
import { choiceOf } from '../../layouts/shared/supply.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Scope } from '../../model/scopes.ts';
import { depthOnChain, gradeFits, linkDepthsOf, oddsAt, roomDepthsOf } from './gauge.ts';
import { gradedIn } from './rules.ts';

/** The areas that are sure to have a piece at a known depth: every room, and the two ends of a path. */
function knownDepths(plan: Plan): [Scope, number | undefined][] {
  const { areas = [] } = regionOf(plan);
  if (isGraph(plan)) {
    const { start, goal } = networkOf(plan);
    return start && goal ? areas.map((room) => [room, roomDepthsOf(plan).get(room.key)]) : [];
  }
  const parts = areas.filter(({ kind }) => kind === 'section' || kind === 'walk');
  const ends: [Scope, number][] = [
    [parts[0], 0],
    [parts.at(-1)!, 1],
  ];
  return ends.filter(
    ([part], end) => part?.least && (!end || parts.some((each) => each.least > Number(each === part))),
  );
}

function checkWeights(plan: Plan): Diagnostic[] {
  if (regionOf(plan).pins?.length) return [];
  const faults = knownDepths(plan).flatMap(([{ title, takes, rule }, depth]) => {
    const pieces = takes.flatMap((selection) => choiceOf(plan, selection));
    if (depth === undefined || !pieces.length || pieces.some((piece) => oddsAt(piece, depth))) return [];
    const message = `${title} needs a piece at a depth of ${Number(depth.toFixed(2))}, where ${namesOf(pieces)} can have no weight`;
    const notes = [noteAt(pieces[0], 'weight', `the weight of \`${pieces[0].id}\``)];
    return impossible('no-weight', message, at(rule, 'use', 'raise `byDepth` above 0 there, or widen `use`', notes));
  });
  return faults.slice(0, 1);
}

export const depth = { check: checkWeights, gradedIn, oddsAt, roomDepthsOf, linkDepthsOf, depthOnChain, gradeFits };
