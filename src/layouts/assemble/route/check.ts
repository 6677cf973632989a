import { type Diagnostic, impossible, invalid } from '../../../core/diagnostics.ts';
import { TOLERANCE, type Vec } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import { counted, rangeText } from '../../../core/words.ts';
import type { Tables } from '../../../model/job.ts';
import type { Piece } from '../../../model/piece.ts';
import { memoByUnheld } from '../../../model/plan.ts';
import { at, firstFaults, type Refusals, namesOf, noPieces, noteAt } from '../../shared/faults.ts';
import { capDemand, checkBarred, checkDemands, checkPieces, checkSize } from '../check.ts';
import { checkGating } from '../gating.ts';
import { capsOf, tablesOfKit } from '../kit.ts';
import { mayOpenTo, noDoorThatLeads } from '../leads.ts';
import { checkRowPins, type RowLimits } from '../pins/check.ts';
import { pinRowOf } from '../pins/table.ts';
import { doorlessFaults } from '../reasons/doorless.ts';
import type { AssemblyPin } from '../schema.ts';
import { type Counter, counterOf, routeKitOf, usedBy } from './counter.ts';
import { checkHemmedIn } from './hemmed.ts';
import { checkIslands } from './islands.ts';
import { type ChainSpec, fewestIn, specsOf, Ranges, type RoutePlan, sectionSpecsOf } from './spec.ts';
import {
  countBack,
  chainDemands,
  type ChainRange,
  rangeOf,
  sectionRangesOf,
  outrunsGap,
  sideCanBe,
} from './feasible.ts';
import { carvingOf } from '../carving.ts';

const isFlat = ({ shape: { doors } }: Piece) =>
  doors.every(({ at, facing }) => Math.abs(facing[2]) + Math.abs(at[2] - doors[0].at[2]) <= TOLERANCE);

function* checkSpec(plan: RoutePlan, spec: ChainSpec): Refusals {
  const { rules, name, parent, size, pieces, ends } = spec;
  if (!parent && plan.layout.sections.findIndex(({ id }) => id === spec.area) < spec.section)
    yield invalid('repeated-id', `two sections are called \`${spec.area}\``, at(rules, 'id', 'rename one of them'));
  if (!spec.carve && (rules.pieces === undefined) === (rules.length === undefined)) {
    const message = `${name} has ${rules.pieces ? 'both `pieces` and' : 'neither `pieces` nor'} \`length\``;
    const help = 'give one: `pieces` counts pieces, and `length` base squares crossed';
    yield invalid('bad-size', message, at(rules, 'length', help));
  } else if (parent && !size[0]) {
    const help = 'start its size at 1; `count: 0..1` makes it optional';
    yield invalid('bad-size', `${name} may have no pieces`, at(rules, sizeKey(spec), help));
  }
  if (spec.rejoin === -1) {
    const help = 'give the loop the same `when` as that section';
    yield invalid('unknown-name', `${name} rejoins a section that is left out`, at(rules, 'rejoin', help));
  }
  if (spec.byLength && pieces.some(({ shape }) => !shape.cells)) {
    const message = `\`length\` counts base squares, and ${name} takes pieces made of boxes`;
    yield invalid('needs-cells', message, at(rules, 'length', 'use `pieces`'));
  }
  if (spec.avoid.some(([, , z]) => z) && [...pieces, ...ends].every(isFlat)) {
    const message = `${name} avoids \`up\` or \`down\`, which in top view mean height, and its pieces are flat`;
    yield invalid('flat-avoid', message, at(rules, 'avoid', 'write `north` or `south`, or set `view: side`'));
  }
  if (!spec.carve && new Ranges().timesOf(spec)[0] && size[0] && (!ends.length || (!pieces.length && size[0] > 1)))
    yield noPieces(`in ${name}`, rules);
}

function* checkForm(plan: RoutePlan): Refusals {
  const specs = specsOf(plan);
  for (const spec of specs) yield* checkSpec(plan, spec);
  yield checkSize(plan, sum(specs.map((spec) => spec.size[1] * new Ranges().timesOf(spec)[1])));
  yield* checkPieces(plan, usedBy(plan));
  yield* (
    carvingOf(plan)?.checkStyles(plan, [plan.layout.corridors, ...specs.map(({ rules }) => rules)], usedBy(plan)) ?? []
  );
  if (sectionSpecsOf(plan).every(({ size }) => !size[1])) {
    const help = 'keep at least one section with at least one piece';
    yield invalid('empty-layout', 'the route has no pieces', at(plan.layout, 'sections', help));
  }
}

/** A level of one piece needs no door. */
const needsDoors = (plan: RoutePlan) => sum(specsOf(plan).map(fewestIn)) > 1;

function checkDoorless(plan: RoutePlan): Refusals {
  if (!needsDoors(plan)) return [];
  const certain = specsOf(plan).filter(fewestIn);
  const places = certain.flatMap(({ name, rules, pieces, ends, size, byLength }) => {
    const body = { name, rules, key: 'use', pieces };
    const end = { name: `the end of ${name}`, rules, key: 'end', pieces: ends };
    return ends === pieces ? [body] : size[0] > 1 && !byLength ? [body, end] : [end];
  });
  return doorlessFaults(plan, places, plan.layout.pins);
}

const sizeKey = ({ byLength }: ChainSpec) => (byLength ? 'length' : 'pieces');
const sizeText = ({ byLength, size }: ChainSpec) =>
  byLength
    ? `a length of ${rangeText(size)}`
    : size[0] === size[1]
      ? counted(size[0], 'piece')
      : `${rangeText(size)} pieces`;
const takenBy = ({ pieces, ends }: ChainSpec) => namesOf([...pieces, ...ends]);

/** What to do about a chain that cannot fork as often as its branches and loops ask. */
function forkCures({ player }: RoutePlan, { sides }: ChainSpec): string {
  const fewer = sides.some(({ rules }) => rules.gives)
    ? 'drop a branch and move its `gives` to the section'
    : 'lower a `count`';
  const crossed = player
    ? ', and that the `player` can cross both ways: `levelwright check --out DIR` draws where they cannot'
    : '';
  return `${fewer}, or add pieces with three doors or more that meet those of the others${crossed}`;
}

/** Why a chain cannot be built whatever lies around it; nothing if it can. */
function explain(
  plan: RoutePlan,
  { counter, size, sideDoors }: ChainRange,
  holds: (range: ChainRange) => boolean,
): Diagnostic | undefined {
  if (holds({ counter, size, sideDoors })) return undefined;
  const { spec } = counter;
  const { rules, name } = spec;
  const { unused } = plan.layout;
  const limits = [
    ...(spec.avoid.length ? ['`avoid`'] : []),
    ...(unused === 'wall' ? [] : ['`unused`']),
    ...(plan.player ? ['what the `player` can cross'] : []),
  ];
  const within = limits.length ? `, within ${limits.join(' and ')}` : '';
  const can = (value: number) => value > 0 && holds({ counter, size: [value, value], sideDoors });
  const steps = Array.from({ length: 64 }, (_, step) => step + 1);
  const below = steps.map((step) => size[0] - step).find(can);
  const near = [below, steps.map((step) => size[1] + step).find(can)].filter((value) => value !== undefined);
  const resize = near.length ? `\`${sizeKey(spec)}\` could be ${near.join(' or ')}; or ` : '';
  if (sideDoors[1] && holds({ counter, size, sideDoors: [0, sideDoors[1]] })) {
    const doors = sideDoors[1] > 1 ? 'doors' : 'door';
    const message = `${name} needs ${rangeText(sideDoors)} spare ${doors} for branches and loops, and ${sizeText(spec)} of ${takenBy(spec)} cannot give that${within}`;
    const help = resize + forkCures(plan, spec);
    return impossible('too-few-doors', message, at(rules, rules.branches ? 'branches' : 'loops', help));
  }
  const help = `${resize}add pieces with other doors, or let pieces \`turn\``;
  const message = `${name} cannot have ${sizeText(spec)}: ${takenBy(spec)} make no such chain${within}`;
  return impossible('no-such-length', message, at(rules, sizeKey(spec), help));
}

function checkPath(plan: RoutePlan): Diagnostic | undefined {
  const sections = sectionRangesOf(plan, new Ranges());
  const counts = countBack(sections);
  const { start, stop } = sections[0].counter;
  if (counts[0].opens[start]) return undefined;
  const isEmpty = (others: ChainRange[], end: 0 | 1) => others.every(({ size }) => !size[end]);
  const enters = (index: number, kind: number) =>
    kind === start ? isEmpty(sections.slice(0, index), 0) : !isEmpty(sections.slice(0, index), 1);
  for (const [index, range] of sections.entries()) {
    const later = sections.slice(index + 1);
    const follows = range.counter.marks((kind) => (kind === stop ? isEmpty(later, 0) : !isEmpty(later, 1)));
    const table = range.counter.tableBefore(follows);
    const fault = explain(plan, range, ({ size, sideDoors }) =>
      follows.some((_, kind) => enters(index, kind) && table.allowsSome(kind, size, sideDoors)),
    );
    if (fault) return fault;
  }
  const index = Math.max(
    0,
    counts.findLastIndex(({ opens }, section) => !opens.some((open, kind) => open && enters(section, kind))),
  );
  const [{ spec }, next] = [sections[index].counter, sections[index + 1]?.counter.spec ?? sections[index].counter.spec];
  const message = `${spec.name}, with ${sizeText(spec)} of ${takenBy(spec)}, ends at no door from which ${next.name}, with ${takenBy(next)}, can go on`;
  const help = 'give the two doors of one width and type that face each other, let pieces `turn`, or change a size';
  const notes = [noteAt(next.rules, '', `${next.name} starts here`)];
  return impossible('doors-do-not-meet', message, at(spec.rules, '', help, notes));
}

const hasInlet = ({ pool, endPool }: Counter, way: Vec) =>
  [...pool.templates, ...endPool.templates].some((template) => mayOpenTo(template, way));

/** Each chain that every level has, on its own. */
function* checkChains(plan: RoutePlan): Refusals {
  const ranges = new Ranges();
  for (const spec of specsOf(plan).filter((each) => ranges.timesOf(each)[0])) {
    const range = rangeOf(counterOf(plan, spec), ranges);
    const unbuilt = spec.parent && explain(plan, range, (changed) => sideCanBe(plan, changed));
    const host = spec.inlet && (spec.rejoin === undefined ? spec.parent! : sectionSpecsOf(plan)[spec.rejoin]);
    if (unbuilt) yield unbuilt;
    else if (host && !hasInlet(counterOf(plan, host), spec.inlet!))
      yield noDoorThatLeads(host.name, spec.rules, plan.view);
    else if (spec.pieces.length && outrunsGap(range.counter, range.size[0])) {
      const message = `${spec.name} cannot keep ${counted(spec.rules.repeatGap!, 'piece')} between repeats with only ${takenBy(spec)}`;
      yield impossible('too-few-pieces', message, at(spec.rules, 'repeatGap', 'lower `repeatGap`, or add pieces'));
    }
  }
}

function* checkWhole(plan: RoutePlan): Refusals {
  const [kit, ranges] = [routeKitOf(plan), new Ranges()];
  const demands = specsOf(plan).flatMap((spec) => chainDemands(counterOf(plan, spec), spec.size, ranges.timesOf(spec)));
  yield checkPath(plan) ?? checkDemands(plan, kit, [...demands, ...capDemand(plan, capsOf(plan, kit))]);
}

function limitsOf(plan: RoutePlan, pin: AssemblyPin): RowLimits | string {
  const spec = specsOf(plan).find(({ area, rule }) => area === pin.area && rule === pin.rule);
  if (!spec || spec.carve || pin.link !== undefined || pin.joins) return 'the route has no such section or rule';
  const counts: number[] = [];
  for (let side = spec; side.parent; side = side.parent) counts.unshift(side.count[1]);
  const trail = [...(pin.within ?? []), ...(spec.parent || pin.chain !== undefined ? [pin.chain ?? 0] : [])];
  if (trail.length !== counts.length || trail.some((chain, depth) => chain >= counts[depth]))
    return 'there is no such chain';
  const { byLength, size, flow } = spec;
  if (byLength && flow === 'against' && !pinRowOf(plan, pin)?.of) return 'the pins of a loop with a `length` need `of`';
  const { pool, endPool } = counterOf(plan, spec);
  return {
    pools: [pool, endPool],
    pieces: byLength ? [1, size[1]] : size,
    length: byLength ? size : undefined,
    sides: spec.sides.map(({ count }) => count),
  };
}

const checkRoutePins = (plan: RoutePlan) =>
  checkRowPins(plan, capsOf(plan, routeKitOf(plan)), (pin) => limitsOf(plan, pin));

const checkRouteBarred = (plan: RoutePlan) => (needsDoors(plan) ? checkBarred(plan, routeKitOf(plan)) : []);

const BEFORE_KIT = [checkForm, checkDoorless];

/** Making room checks a plan anew for each hold, which changes only its pins. */
const checkUnheld = memoByUnheld((plan: RoutePlan) =>
  firstFaults(plan, [
    ...BEFORE_KIT,
    checkGating,
    checkChains,
    checkWhole,
    checkRouteBarred,
    checkIslands,
    checkHemmedIn,
  ]),
);

export const checkRoute = (plan: RoutePlan) => firstFaults(plan, [checkUnheld, checkRoutePins]);

export function* tablesOfRoute(plan: RoutePlan): Tables {
  if (!(yield* tablesOfKit(plan, usedBy(plan), () => !firstFaults(plan, BEFORE_KIT).length))) return;
  // Side chains first, since the counter of a chain builds those of its branches.
  for (const spec of specsOf(plan).toReversed()) yield counterOf(plan, spec);
}
