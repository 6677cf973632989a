import { type Diagnostic, impossible, invalid, isFailure } from '../../../core/diagnostics.ts';
import { TOLERANCE } from '../../../core/geometry.ts';
import { sum } from '../../../core/maths.ts';
import { counted, rangeText } from '../../../core/words.ts';
import { placeOf } from '../../../model/origin.ts';
import type { Piece } from '../../../model/piece.ts';
import type { AssemblyPin } from '../../../model/rules/assemble.ts';
import { capDemand, checkDemands, checkPieces, checkSize, idsOf } from '../check.ts';
import { capsOf } from '../kit.ts';
import { checkPins, type Room } from '../pins/check.ts';
import { pinRowOf } from '../pins/table.ts';
import { counterOf, routeKitOf, usedBy } from './counter.ts';
import { type Course, coursesOf, Ranges, type RoutePlan, sectionsOf } from './course.ts';
import { countBack, demandsOf, type Leg, legOf, legsOf, outrunsGap, sideCanBe } from './feasible.ts';

const isFlat = ({ shape: { doors } }: Piece) =>
  doors.every(({ at, facing }) => Math.abs(facing[2]) + Math.abs(at[2] - doors[0].at[2]) <= TOLERANCE);

function* checkForm(plan: RoutePlan, course: Course): Generator<Diagnostic> {
  const { rules, name, parent, size, pieces, ends } = course;
  const fault = (code: string, message: string, key: string, help: string) =>
    invalid(code, message, { ...placeOf(rules, key), help });
  if (!parent && plan.layout.sections.findIndex(({ id }) => id === course.area) < course.section)
    yield fault('repeated-id', `two sections are called \`${course.area}\``, 'id', 'rename one of them');
  if ((rules.pieces === undefined) === (rules.length === undefined)) {
    const message = `${name} has ${rules.pieces ? 'both `pieces` and' : 'neither `pieces` nor'} \`length\``;
    yield fault('bad-size', message, 'length', 'give one: `pieces` counts pieces, and `length` base squares crossed');
  } else if (parent && !size[0])
    yield fault(
      'bad-size',
      `${name} may have no pieces`,
      sizeKey(course),
      'start its size at 1; `count: 0..1` makes it optional',
    );
  if (course.rejoin === -1)
    yield fault(
      'no-such-section',
      `${name} rejoins a section that is left out`,
      'rejoin',
      'give the loop the same `when` as that section',
    );
  if (course.byLength && pieces.some(({ shape }) => !shape.cells))
    yield fault(
      'needs-cells',
      `\`length\` counts base squares, and ${name} takes pieces made of boxes`,
      'length',
      'use `pieces`',
    );
  if (course.avoid.some(([, , z]) => z) && [...pieces, ...ends].every(isFlat)) {
    const message = `${name} avoids \`up\` or \`down\`, which in top view mean height, and its pieces are flat`;
    yield fault('flat-avoid', message, 'avoid', 'write `north` or `south`, or set `view: side`');
  }
  if (new Ranges().timesOf(course)[0] && size[0] && (!ends.length || (!pieces.length && size[0] > 1))) {
    const help = 'widen `use`, or narrow `except`';
    yield impossible('no-pieces', `no piece can go in ${name}`, { ...placeOf(rules, 'use'), help });
  }
}

const sizeKey = ({ byLength }: Course) => (byLength ? 'length' : 'pieces');
const sizeText = ({ byLength, size }: Course) =>
  byLength
    ? `a length of ${rangeText(size)}`
    : size[0] === size[1]
      ? counted(size[0], 'piece')
      : `${rangeText(size)} pieces`;
const takenBy = ({ pieces, ends }: Course) => idsOf([...new Set([...pieces, ...ends])]);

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
    return impossible('too-few-doors', message, { ...placeOf(rules, rules.branches ? 'branches' : 'loops'), help });
  }
  const can = (value: number) => value > 0 && holds({ counter, size: [value, value], sideDoors });
  const steps = Array.from({ length: 64 }, (_, step) => step + 1);
  const below = steps.map((step) => size[0] - step).find(can);
  const near = [below, steps.map((step) => size[1] + step).find(can)].filter((value) => value !== undefined);
  const cure = 'add pieces with other doors, or let pieces `turn`';
  const help = near.length ? `\`${sizeKey(course)}\` could be ${near.join(' or ')}; or ${cure}` : cure;
  const message = `${name} cannot have ${sizeText(course)}: ${takenBy(course)} make no such chain${within}`;
  return impossible('no-such-length', message, { ...placeOf(rules, sizeKey(course)), help });
}

function checkPath(plan: RoutePlan, legs: Leg[]): Diagnostic | undefined {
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
    counts.findLastIndex(({ opens }, at) => !opens.some((open, kind) => open && enters(at, kind))),
  );
  const [{ course }, next] = [legs[index].counter, legs[index + 1]?.counter.course ?? legs[index].counter.course];
  const message = `${course.name}, with ${sizeText(course)} of ${takenBy(course)}, ends at no door from which ${next.name}, with ${takenBy(next)}, can go on`;
  const help = 'give the two doors of one width and type that face each other, let pieces `turn`, or change a size';
  return impossible('sections-do-not-join', message, {
    ...placeOf(course.rules),
    notes: [{ ...placeOf(next.rules), message: `${next.name} starts here` }],
    help,
  });
}

function checkCounts(plan: RoutePlan): Diagnostic[] {
  const ranges = new Ranges();
  const legs = coursesOf(plan).map((course) => legOf(counterOf(plan, course), ranges));
  const faults = legs.flatMap((leg) => {
    const { course } = leg.counter;
    if (!ranges.timesOf(course)[0]) return [];
    const unbuilt = course.parent && explain(plan, leg, (changed) => sideCanBe(plan, changed));
    if (unbuilt || !course.pieces.length || !outrunsGap(leg.counter, leg.size[0])) return unbuilt ?? [];
    const message = `${course.name} cannot keep ${counted(course.rules.repeatGap!, 'piece')} between repeats with only ${takenBy(course)}`;
    return impossible('too-few-pieces', message, {
      ...placeOf(course.rules, 'repeatGap'),
      help: 'lower `repeatGap`, or add pieces',
    });
  });
  if (faults.length) return faults;
  const kit = routeKitOf(plan);
  const demands = legs.flatMap(({ counter, size }) => demandsOf(counter, size, ranges.timesOf(counter.course)));
  const fault =
    checkPath(plan, legsOf(plan, ranges)) ??
    checkDemands(plan, kit, [...demands, ...capDemand(plan, capsOf(plan, kit))]);
  return fault ? [fault] : [];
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

export function checkRoute(plan: RoutePlan): Diagnostic[] {
  const courses = coursesOf(plan);
  const most = sum(courses.map((course) => course.size[1] * new Ranges().timesOf(course)[1]));
  const faults = [
    ...courses.flatMap((course) => [...checkForm(plan, course)]),
    ...checkSize(plan, most),
    ...checkPieces(plan, usedBy(plan)),
  ];
  if (sectionsOf(plan).every(({ size }) => !size[1]))
    faults.push(
      invalid('empty-layout', 'the route has no pieces', {
        ...placeOf(plan.layout, 'sections'),
        help: 'keep at least one section with at least one piece',
      }),
    );
  if (faults.some(isFailure)) return faults;
  const counts = checkCounts(plan);
  return counts.length ? counts : checkPins(plan, capsOf(plan, routeKitOf(plan)), (pin) => roomOf(plan, pin));
}
