import { type Diagnostic, impossible, invalid } from '../../../core/diagnostics.ts';
import { TOLERANCE } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import { counted, rangeText } from '../../../core/words.ts';
import type { Piece } from '../../../model/piece.ts';
import { at, firstFaults, type Found, namesOf, noPieces, noteAt } from '../../shared/faults.ts';
import { capDemand, checkDemands, checkPieces, checkSize } from '../check.ts';
import { capsOf } from '../kit.ts';
import { checkPins, type Room } from '../pins/check.ts';
import { pinRowOf } from '../pins/table.ts';
import { doorlessFaults } from '../reasons/doorless.ts';
import type { AssemblyPin } from '../schema.ts';
import { counterOf, routeKitOf, usedBy } from './counter.ts';
import { type Course, coursesOf, Ranges, type RoutePlan, sectionsOf } from './course.ts';
import { countBack, demandsOf, type Leg, legOf, legsOf, outrunsGap, sideCanBe } from './feasible.ts';

const isFlat = ({ shape: { doors } }: Piece) =>
  doors.every(({ at, facing }) => Math.abs(facing[2]) + Math.abs(at[2] - doors[0].at[2]) <= TOLERANCE);

function* checkCourse(plan: RoutePlan, course: Course): Found {
  const { rules, name, parent, size, pieces, ends } = course;
  if (!parent && plan.layout.sections.findIndex(({ id }) => id === course.area) < course.section)
    yield invalid('repeated-id', `two sections are called \`${course.area}\``, at(rules, 'id', 'rename one of them'));
  if ((rules.pieces === undefined) === (rules.length === undefined)) {
    const message = `${name} has ${rules.pieces ? 'both `pieces` and' : 'neither `pieces` nor'} \`length\``;
    const help = 'give one: `pieces` counts pieces, and `length` base squares crossed';
    yield invalid('bad-size', message, at(rules, 'length', help));
  } else if (parent && !size[0]) {
    const help = 'start its size at 1; `count: 0..1` makes it optional';
    yield invalid('bad-size', `${name} may have no pieces`, at(rules, sizeKey(course), help));
  }
  if (course.rejoin === -1) {
    const help = 'give the loop the same `when` as that section';
    yield invalid('unknown-name', `${name} rejoins a section that is left out`, at(rules, 'rejoin', help));
  }
  if (course.byLength && pieces.some(({ shape }) => !shape.cells)) {
    const message = `\`length\` counts base squares, and ${name} takes pieces made of boxes`;
    yield invalid('needs-cells', message, at(rules, 'length', 'use `pieces`'));
  }
  if (course.avoid.some(([, , z]) => z) && [...pieces, ...ends].every(isFlat)) {
    const message = `${name} avoids \`up\` or \`down\`, which in top view mean height, and its pieces are flat`;
    yield invalid('flat-avoid', message, at(rules, 'avoid', 'write `north` or `south`, or set `view: side`'));
  }
  if (new Ranges().timesOf(course)[0] && size[0] && (!ends.length || (!pieces.length && size[0] > 1)))
    yield noPieces(`in ${name}`, rules);
}

function* checkForm(plan: RoutePlan): Found {
  const courses = coursesOf(plan);
  for (const course of courses) yield* checkCourse(plan, course);
  yield checkSize(plan, sum(courses.map((course) => course.size[1] * new Ranges().timesOf(course)[1])));
  yield* checkPieces(plan, usedBy(plan));
  if (sectionsOf(plan).every(({ size }) => !size[1])) {
    const help = 'keep at least one section with at least one piece';
    yield invalid('empty-layout', 'the route has no pieces', at(plan.layout, 'sections', help));
  }
}

function checkDoorless(plan: RoutePlan): Found {
  const fewestIn = (course: Course) => course.size[0] * new Ranges().timesOf(course)[0];
  const certain = coursesOf(plan).filter(fewestIn);
  if (sum(certain.map(fewestIn)) < 2) return [];
  const places = certain.flatMap(({ name, rules, pieces, ends, size, byLength }) => {
    const body = { name, rules, key: 'use', pieces };
    const end = { name: `the end of ${name}`, rules, key: 'end', pieces: ends };
    return ends === pieces ? [body] : size[0] > 1 && !byLength ? [body, end] : [end];
  });
  return doorlessFaults(plan, places, plan.layout.pins);
}

const sizeKey = ({ byLength }: Course) => (byLength ? 'length' : 'pieces');
const sizeText = ({ byLength, size }: Course) =>
  byLength
    ? `a length of ${rangeText(size)}`
    : size[0] === size[1]
      ? counted(size[0], 'piece')
      : `${rangeText(size)} pieces`;
const takenBy = ({ pieces, ends }: Course) => namesOf([...pieces, ...ends]);

/** Why a chain cannot be built whatever lies around it; nothing if it can. */
function explain(
  plan: RoutePlan,
  { counter, size, sideDoors }: Leg,
  holds: (leg: Leg) => boolean,
): Diagnostic | undefined {
  if (holds({ counter, size, sideDoors })) return undefined;
  const { course } = counter;
  const { rules, name } = course;
  const { unused } = plan.layout;
  const limits = [
    ...(course.avoid.length ? ['`avoid`'] : []),
    ...(unused === 'wall' ? [] : ['`unused`']),
    ...(plan.player ? ['what the `player` can cross'] : []),
  ];
  const within = limits.length ? `, within ${limits.join(' and ')}` : '';
  if (sideDoors[1] && holds({ counter, size, sideDoors: [0, sideDoors[1]] })) {
    const message = `${name} needs ${rangeText(sideDoors)} spare doors for branches and loops, and ${sizeText(course)} of ${takenBy(course)} cannot give that${within}`;
    const help = 'make it longer, change a `count`, or add pieces with more doors that the side chains can join';
    return impossible('too-few-doors', message, at(rules, rules.branches ? 'branches' : 'loops', help));
  }
  const can = (value: number) => value > 0 && holds({ counter, size: [value, value], sideDoors });
  const steps = Array.from({ length: 64 }, (_, step) => step + 1);
  const below = steps.map((step) => size[0] - step).find(can);
  const near = [below, steps.map((step) => size[1] + step).find(can)].filter((value) => value !== undefined);
  const cure = 'add pieces with other doors, or let pieces `turn`';
  const help = near.length ? `\`${sizeKey(course)}\` could be ${near.join(' or ')}; or ${cure}` : cure;
  const message = `${name} cannot have ${sizeText(course)}: ${takenBy(course)} make no such chain${within}`;
  return impossible('no-such-length', message, at(rules, sizeKey(course), help));
}

function checkPath(plan: RoutePlan): Diagnostic | undefined {
  const legs = legsOf(plan, new Ranges());
  const counts = countBack(legs);
  const { start, stop } = legs[0].counter;
  if (counts[0].opens[start]) return undefined;
  const isEmpty = (others: Leg[], end: 0 | 1) => others.every(({ size }) => !size[end]);
  const enters = (index: number, kind: number) =>
    kind === start ? isEmpty(legs.slice(0, index), 0) : !isEmpty(legs.slice(0, index), 1);
  for (const [index, leg] of legs.entries()) {
    const later = legs.slice(index + 1);
    const follows = leg.counter.marks((kind) => (kind === stop ? isEmpty(later, 0) : !isEmpty(later, 1)));
    const table = leg.counter.tableBefore(follows);
    const fault = explain(plan, leg, ({ size, sideDoors }) =>
      follows.some((_, kind) => enters(index, kind) && table.allowsSome(kind, size, sideDoors)),
    );
    if (fault) return fault;
  }
  const index = Math.max(
    0,
    counts.findLastIndex(({ opens }, section) => !opens.some((open, kind) => open && enters(section, kind))),
  );
  const [{ course }, next] = [legs[index].counter, legs[index + 1]?.counter.course ?? legs[index].counter.course];
  const message = `${course.name}, with ${sizeText(course)} of ${takenBy(course)}, ends at no door from which ${next.name}, with ${takenBy(next)}, can go on`;
  const help = 'give the two doors of one width and type that face each other, let pieces `turn`, or change a size';
  const notes = [noteAt(next.rules, '', `${next.name} starts here`)];
  return impossible('doors-do-not-meet', message, at(course.rules, '', help, notes));
}

/** Each chain that every level has, on its own. */
function* checkChains(plan: RoutePlan): Found {
  const ranges = new Ranges();
  for (const course of coursesOf(plan).filter((each) => ranges.timesOf(each)[0])) {
    const leg = legOf(counterOf(plan, course), ranges);
    const unbuilt = course.parent && explain(plan, leg, (changed) => sideCanBe(plan, changed));
    if (unbuilt) yield unbuilt;
    else if (course.pieces.length && outrunsGap(leg.counter, leg.size[0])) {
      const message = `${course.name} cannot keep ${counted(course.rules.repeatGap!, 'piece')} between repeats with only ${takenBy(course)}`;
      yield impossible('too-few-pieces', message, at(course.rules, 'repeatGap', 'lower `repeatGap`, or add pieces'));
    }
  }
}

function* checkWhole(plan: RoutePlan): Found {
  const [kit, ranges] = [routeKitOf(plan), new Ranges()];
  const demands = coursesOf(plan).flatMap((course) =>
    demandsOf(counterOf(plan, course), course.size, ranges.timesOf(course)),
  );
  yield checkPath(plan) ?? checkDemands(plan, kit, [...demands, ...capDemand(plan, capsOf(plan, kit))]);
}

function roomOf(plan: RoutePlan, pin: AssemblyPin): Room | string {
  const course = coursesOf(plan).find(({ area, rule }) => area === pin.area && rule === pin.rule);
  if (!course || pin.link !== undefined || pin.joins) return 'the route has no such section or rule';
  const counts: number[] = [];
  for (let side = course; side.parent; side = side.parent) counts.unshift(side.count[1]);
  const trail = [...(pin.within ?? []), ...(course.parent || pin.chain !== undefined ? [pin.chain ?? 0] : [])];
  if (trail.length !== counts.length || trail.some((chain, depth) => chain >= counts[depth]))
    return 'there is no such chain';
  const { byLength, size, flow } = course;
  if (byLength && flow === 'against' && !pinRowOf(plan, pin)?.of) return 'the pins of a loop with a `length` need `of`';
  const { pool, endPool } = counterOf(plan, course);
  return {
    pools: [pool, endPool],
    pieces: byLength ? [1, size[1]] : size,
    length: byLength ? size : undefined,
    sides: course.sides.map(({ count }) => count),
  };
}

const checkRoutePins = (plan: RoutePlan) => checkPins(plan, capsOf(plan, routeKitOf(plan)), (pin) => roomOf(plan, pin));

export const checkRoute = (plan: RoutePlan) =>
  firstFaults(plan, [checkForm, checkDoorless, checkChains, checkWhole, checkRoutePins]);
