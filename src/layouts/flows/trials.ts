// Tries each pattern by itself, in each of the ways that its link can lie. Where it fails so, it fails in any flow:
// a drop into a dead end, for one, or a lock that is met before its key.
import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { entryOf } from '../../core/memo.ts';
import type { Stepper } from '../../core/stepper.ts';
import { withOwnLayout } from '../../model/plan.ts';
import type { Edge, GraphPlan } from '../assemble/graph/network.ts';
import { doorsThatMeetNothing } from '../assemble/reasons/doors.ts';
import { ringsOfWrongParity } from '../assemble/reasons/rings.ts';
import type { GraphLink, GraphRules, Pattern } from '../assemble/schema.ts';
import { grownLayout, type GrownLink, locksOf, mayBecome, patternsOf } from './rules.ts';
import { isLasting, type PlanCheck } from './search.ts';

/** The ends of a link on whose sides the start and the goal lie; or `loop`, if there is another way between them. */
export type Lie = 'loop' | `${'in' | 'out'} ${'in' | 'out'}`;

const isIn = ({ rooms }: GraphRules, { from, to }: GraphLink) => Object.hasOwn(rooms, from) && Object.hasOwn(rooms, to);

function lieOf(graph: GraphRules, link: GraphLink): Lie {
  const { links, start, goal } = graph;
  const around = new Map<string, string[]>();
  for (const { from, to } of links.filter((each) => each !== link && isIn(graph, each))) {
    entryOf(around, from, () => []).push(to);
    entryOf(around, to, () => []).push(from);
  }
  const side = flood([link.from], (room) => around.get(room) ?? []);
  const endOf = (room: string) => (side.has(room) ? 'in' : 'out');
  return side.has(link.to) ? 'loop' : `${endOf(start!)} ${endOf(goal!)}`;
}

/** A graph of just the pattern, between two rooms that take any piece. */
function alone({ layout }: GraphPlan, id: string, pattern: Pattern, lie: Lie): GraphRules {
  const [start, goal] = lie === 'loop' ? ['in', 'in'] : lie.split(' ');
  const links = [{ from: 'in', to: 'out', grow: [id] }, ...(lie === 'loop' ? [{ from: 'out', to: 'in' }] : [])];
  const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, `${id}.${name}`]));
  const [rooms, locks] = [named(Object.keys(pattern.rooms ?? {})), named(locksOf(pattern))];
  return grownLayout({ ...layout, rooms: { in: {}, out: {} }, links, start, goal, locks: undefined, pins: undefined }, [
    { id, pattern: id, in: 'in', out: 'out', rooms, locks },
  ]);
}

/** By the index of a link that may grow, how it lies. */
export type Lies = (Lie | undefined)[];

function liesIn(graph: GraphRules, area?: string): Lies {
  const lies: Lies = [];
  for (const link of graph.links as GrownLink[])
    if (link.grow && link.slot.area === area && isIn(graph, link)) lies[link.slot.link!] = lieOf(graph, link);
  return lies;
}

export interface PatternTrial {
  /** For each way that its link can lie in which it works, how its own links then lie. */
  fits: Map<Lie, Lies>;
  /** Why it failed in another way. */
  fault?: Diagnostic;
}

export interface Trials {
  root: Lies;
  /** Of the patterns that some link may grow into. */
  patterns: Map<string, PatternTrial>;
  /** The mistakes in patterns, and the warnings that concern their rooms. */
  remarks: Diagnostic[];
}

/** Growth may mend a ring or a pair of doors that do not meet, but only by one of their own links. */
function lastingFault(graph: GraphPlan, all: Diagnostic[], own: Diagnostic[]): Diagnostic | undefined {
  const isSettled = ({ rules }: Edge) => !rules.grow && rules.$at !== undefined;
  const mayBeSettled = all.some(({ code }) => code === 'doors-do-not-meet' || code === 'ring-cannot-close');
  const settled = mayBeSettled
    ? [...doorsThatMeetNothing(graph, isSettled), ...ringsOfWrongParity(graph, isSettled)]
    : [];
  return own.find((each) => isFailure(each) && isLasting(each)) ?? (settled[0] || undefined);
}

export function* tryPatterns(plan: GraphPlan, check: PlanCheck): Stepper<Trials> {
  const trials: Trials = { root: liesIn(grownLayout(plan.layout, [])), patterns: new Map(), remarks: [] };
  const tried = new Set<string>();
  const queue: [GraphLink[], Lies][] = [[plan.layout.links, trials.root]];
  function* tryOne(id: string, pattern: Pattern, lie: Lie): Stepper<void> {
    const [trial, layout] = [
      entryOf(trials.patterns, id, (): PatternTrial => ({ fits: new Map() })),
      alone(plan, id, pattern, lie),
    ];
    // The stand-ins for `in` and `out` are written nowhere, and are not the pattern's fault.
    const graph = withOwnLayout(plan, layout);
    const all = yield* check(graph);
    const found = all.filter(({ file }) => file !== undefined);
    const isRemark = ({ kind, message }: Diagnostic) =>
      kind === 'invalid' || (kind === 'warning' && message.includes(`\`${id}.`));
    trials.remarks.push(...found.filter(isRemark));
    const fault = lastingFault(graph, all, found);
    if (fault) return void (trial.fault ??= fault);
    trial.fits.set(lie, liesIn(layout, id));
    queue.push([pattern.links, trial.fits.get(lie)!]);
  }
  for (const [links, lies] of queue) {
    for (const [index, lie] of lies.entries()) {
      if (!lie) continue;
      for (const [id, pattern] of patternsOf(plan.layout)) {
        if (pattern.max === 0 || !mayBecome(links[index], id) || tried.has(`${lie} ${id}`)) continue;
        tried.add(`${lie} ${id}`);
        yield* tryOne(id, pattern, lie);
      }
    }
  }
  return trials;
}
