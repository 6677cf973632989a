import type { Vec } from '../../../core/geometry.ts';
import { memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { vectorOf } from '../../../model/directions.ts';
import type { Piece } from '../../../model/piece.ts';
import { memoByUnheld, type Plan } from '../../../model/plan.ts';
import type { Culprit } from '../../shared/demands.ts';
import { choiceOf } from '../../shared/supply.ts';
import { opposite } from '../leads.ts';
import type { Flow, LoopDoor } from '../template.ts';
import type { Branch, Chain, Loop, RouteRules } from '../schema.ts';
import { type Style, carveStyleOf } from '../../carve/rules.ts';

export type RoutePlan = Plan<RouteRules>;

/** The rule of a section, branch or loop, and its place among the others. */
export interface ChainSpec extends Culprit {
  rules: Chain & Partial<Branch & Loop>;
  role: 'path' | 'branch' | 'loop';
  /** The id and index of its section. */
  area: string;
  section: number;
  rule: string | undefined;
  parent: ChainSpec | undefined;
  sides: ChainSpec[];
  /** For a loop, the index of the section in which it ends, unless that is the chain it leaves. */
  rejoin: number | undefined;
  flow: Flow;
  count: Range;
  size: Range;
  byLength: boolean;
  avoid: Vec[];
  /** The way that the door faces at which a loop comes back. */
  inlet: Vec | undefined;
  pieces: Piece[];
  /** For the last piece of a branch. */
  ends: Piece[];
  /** Of a loop that is one corridor. It counts as one piece, though it takes none. */
  carve: Style | undefined;
}

type Where = Pick<ChainSpec, 'role' | 'area' | 'section' | 'rule' | 'parent'>;

function specOf(plan: RoutePlan, rules: ChainSpec['rules'], where: Where): ChainSpec {
  const { role, area, section, rule, parent } = where;
  const named = plan.layout.sections.findIndex(({ id }) => id === rules.rejoin);
  const rejoin = rules.rejoin === undefined || (named === section && !parent!.parent) ? undefined : named;
  const carve = carveStyleOf(rules);
  const pieces = carve && !carve.laidFrom ? [] : choiceOf(plan, rules);
  const size = rules.length ?? rules.pieces ?? [1, 1];
  const spec: ChainSpec = {
    ...where,
    name: rule ? `the ${role} \`${rule}\` of \`${area}\`` : `the section \`${area}\``,
    rules,
    sides: [],
    rejoin,
    carve,
    // A loop is grown from whichever of its ends is placed later.
    flow: role === 'branch' ? 'return' : role === 'loop' && (rejoin ?? Infinity) > section ? 'against' : 'along',
    count: rules.count ?? [1, 1],
    size,
    byLength: rules.length !== undefined,
    avoid: (rules.avoid ?? []).map((direction) => vectorOf(direction, plan.view)),
    inlet: rules.leads === undefined ? undefined : opposite(vectorOf(rules.leads, plan.view)),
    pieces: rules.end && size[1] === 1 ? [] : pieces,
    ends: rules.end ? choiceOf(plan, { use: rules.end }) : pieces,
  };
  for (const [key, role] of [
    ['branches', 'branch'],
    ['loops', 'loop'],
  ] as const) {
    rules[key]?.forEach((side, index) => {
      const path = `${rule ? `${rule}.` : ''}${key}.${index}`;
      spec.sides.push(specOf(plan, side, { role, area, section, rule: path, parent: spec }));
    });
  }
  return spec;
}

/** What a side chain makes of the door that it is grown `from`, or `to`. */
export const loopDoorOf = ({ role, flow }: ChainSpec, end: 'from' | 'to'): LoopDoor | undefined =>
  role !== 'loop' ? undefined : (flow === 'along') === (end === 'from') ? 'out' : 'in';

const withSides = (spec: ChainSpec): ChainSpec[] => [spec, ...spec.sides.flatMap(withSides)];

export const sectionSpecsOf = memoByUnheld((plan: RoutePlan) =>
  plan.layout.sections.map((rules, section) =>
    specOf(plan, rules, { role: 'path', area: rules.id, section, rule: undefined, parent: undefined }),
  ),
);

export const specsOf = memo((plan: RoutePlan) => sectionSpecsOf(plan).flatMap(withSides));

/** The values still open for each range, as rolling narrows them. */
export class Ranges {
  readonly sizes = new Map<ChainSpec, Range>();
  readonly counts = new Map<ChainSpec, Range>();

  sizeOf(spec: ChainSpec): Range {
    return this.sizes.get(spec) ?? spec.size;
  }

  countOf(spec: ChainSpec): Range {
    return this.counts.get(spec) ?? spec.count;
  }

  /** How many chains of a rule the whole level has. */
  timesOf(spec: ChainSpec): Range {
    const [[low, high], [outerLow, outerHigh]] = [this.countOf(spec), spec.parent ? this.timesOf(spec.parent) : [1, 1]];
    return [low * outerLow, high * outerHigh];
  }

  /** How many doors of one chain its branches and loops take, with the loops in `rejoining`. */
  sideDoorsOf(spec: ChainSpec, rejoining: ChainSpec[]): Range {
    let [low, high] = [0, 0];
    const add = ([least, most]: Range, ends: number) => ([low, high] = [low + least * ends, high + most * ends]);
    for (const side of spec.sides) add(this.countOf(side), side.role === 'loop' && side.rejoin === undefined ? 2 : 1);
    for (const loop of rejoining) add(this.timesOf(loop), 1);
    return [low, high];
  }
}

/** The size that all chains of a rule have together, at least. */
export const fewestIn = (spec: ChainSpec) => (spec.carve ? 0 : spec.size[0] * new Ranges().timesOf(spec)[0]);
