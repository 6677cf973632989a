import type { Vec } from '../../../core/geometry.ts';
import { memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { vectorOf } from '../../../model/directions.ts';
import type { Piece } from '../../../model/piece.ts';
import type { Plan } from '../../../model/plan.ts';
import type { Culprit } from '../../shared/demands.ts';
import { choiceOf } from '../../shared/supply.ts';
import type { Flow } from '../mould.ts';
import type { Branch, Chain, Loop, RouteRules } from '../schema.ts';

export type RoutePlan = Plan<RouteRules>;

/** The rule of a section, branch or loop, and its place among the others. */
export interface Course extends Culprit {
  rules: Chain;
  role: 'path' | 'branch' | 'loop';
  /** The id and index of its section. */
  area: string;
  section: number;
  rule: string | undefined;
  parent: Course | undefined;
  sides: Course[];
  /** For a loop, the index of the section in which it ends, unless that is the chain it leaves. */
  rejoin: number | undefined;
  flow: Flow;
  count: Range;
  size: Range;
  byLength: boolean;
  avoid: Vec[];
  pieces: Piece[];
  /** For the last piece of a branch. */
  ends: Piece[];
}

type Where = Pick<Course, 'role' | 'area' | 'section' | 'rule' | 'parent'>;

function courseOf(plan: RoutePlan, rules: Chain & Partial<Branch & Loop>, where: Where): Course {
  const { role, area, section, rule, parent } = where;
  const named = plan.layout.sections.findIndex(({ id }) => id === rules.rejoin);
  const rejoin = rules.rejoin === undefined || (named === section && !parent!.parent) ? undefined : named;
  const pieces = choiceOf(plan, rules);
  const size = rules.length ?? rules.pieces ?? [1, 1];
  const course: Course = {
    ...where,
    name: rule ? `the ${role} \`${rule}\` of \`${area}\`` : `the section \`${area}\``,
    rules,
    sides: [],
    rejoin,
    // A loop is grown from whichever of its ends is placed later.
    flow: role === 'branch' ? 'return' : role === 'loop' && (rejoin ?? Infinity) > section ? 'against' : 'along',
    count: rules.count ?? [1, 1],
    size,
    byLength: rules.length !== undefined,
    avoid: (rules.avoid ?? []).map((direction) => vectorOf(direction, plan.view)),
    pieces: rules.end && size[1] === 1 ? [] : pieces,
    ends: rules.end ? choiceOf(plan, { use: rules.end }) : pieces,
  };
  for (const [key, role] of [
    ['branches', 'branch'],
    ['loops', 'loop'],
  ] as const) {
    rules[key]?.forEach((side, index) => {
      const path = `${rule ? `${rule}.` : ''}${key}.${index}`;
      course.sides.push(courseOf(plan, side, { role, area, section, rule: path, parent: course }));
    });
  }
  return course;
}

const withSides = (course: Course): Course[] => [course, ...course.sides.flatMap(withSides)];

export const sectionsOf = memo((plan: RoutePlan) =>
  plan.layout.sections.map((rules, section) =>
    courseOf(plan, rules, { role: 'path', area: rules.id, section, rule: undefined, parent: undefined }),
  ),
);

export const coursesOf = memo((plan: RoutePlan) => sectionsOf(plan).flatMap(withSides));

/** The values still open for each range, as rolling narrows them. */
export class Ranges {
  readonly sizes = new Map<Course, Range>();
  readonly counts = new Map<Course, Range>();

  sizeOf(course: Course): Range {
    return this.sizes.get(course) ?? course.size;
  }

  countOf(course: Course): Range {
    return this.counts.get(course) ?? course.count;
  }

  /** How many chains of a rule the whole level has. */
  timesOf(course: Course): Range {
    const [[low, high], [outerLow, outerHigh]] = [
      this.countOf(course),
      course.parent ? this.timesOf(course.parent) : [1, 1],
    ];
    return [low * outerLow, high * outerHigh];
  }

  /** How many doors of one chain its branches and loops take, with the loops in `rejoining`. */
  sideDoorsOf(course: Course, rejoining: Course[]): Range {
    let [low, high] = [0, 0];
    const add = ([least, most]: Range, ends: number) => ([low, high] = [low + least * ends, high + most * ends]);
    for (const side of course.sides) add(this.countOf(side), side.role === 'loop' && side.rejoin === undefined ? 2 : 1);
    for (const loop of rejoining) add(this.timesOf(loop), 1);
    return [low, high];
  }
}
