import { SIDES, type Vec } from '../../../core/geometry.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import { counted, rangeText } from '../../../core/words.ts';
import { vectorOf } from '../../../model/directions.ts';
import type { Located } from '../../../model/origin.ts';
import { allows, type Plan } from '../../../model/plan.ts';
import { GLYPHS } from '../../../model/shape.ts';
import { fault, type Faults, isInRange } from '../../../verify/check.ts';
import { type End, placedGlyphAt, type Placed, type Scene, SLACK, titleOf } from '../../../verify/scene.ts';
import { placedBounds } from '../../../verify/space.ts';
import type { Branch, Chain, GraphRules, Loop, RouteRules } from '../schema.ts';
import { carveStyleOf } from '../../carve/rules.ts';
import { styleFault, withoutCorridors } from '../../carve/verify.ts';
import type { Link } from '../../../model/level.ts';

/** A piece of a chain, with the doors that the chain comes in and goes on by. */
interface Step {
  placed: Placed;
  entry?: End;
  exit?: End;
}

interface Route extends Scene {
  rules: RouteRules;
  /** The pieces of each branch and loop, by its number. */
  chains: Map<number | undefined, Placed[]>;
  /** The pieces that some rule quotas for, and how many loops there are. */
  claimed: Set<Placed>;
  loops: number;
  /** The pieces of carved loops. */
  carved: Set<Placed>;
  /** The links that a side chain may mark. */
  sideLinks: Set<Link>;
}

const broken = (message: string, rule?: Located, key?: string) => fault('broken-route', message, rule, key);
const endTo = (from: Placed, to?: Placed) => from.ends.find((end) => end.to === to);

const lengthsOf = memo((_: Plan) => new Map<string, number>());

/** The fewest base squares of its footprint, side by side, from door to door. A module counts as one. */
function squaresCrossed({ plan, rules: { grid, overlap } }: Route, { placed, entry, exit }: Step): number {
  if (!entry || !exit || !placed.source.shape.cells) return 1;
  const { min, max } = placedBounds(placed);
  // A wall that is shared counts for the piece after it, so the footprint is that much smaller, right and below.
  const [from, to] = [entry, exit].map(({ door: { at, facing } }) =>
    grid.map((side, axis) =>
      Math.floor((at[axis] - facing[axis] / 2 - (overlap * (facing[axis] + 1)) / 2 - min[axis]) / side),
    ),
  );
  const covers = (x: number, y: number) =>
    [0, overlap].every((dx) => [0, overlap].every((dy) => placedGlyphAt(placed, x + dx, y + dy) !== GLYPHS.outside));
  const isFootprint = (column: number, row: number) => {
    for (let y = min[1] + row * grid[1]; y < Math.min(max[1], min[1] + (row + 1) * grid[1]); y++)
      for (let x = min[0] + column * grid[0]; x < min[0] + (column + 1) * grid[0]; x++) if (covers(x, y)) return true;
    return false;
  };
  return entryOf(lengthsOf(plan), `${placed.turn} ${placed.mirror} ${from} ${to} ${placed.piece}`, () => {
    const found = new Map([[`${from}`, [...from, 1]]]);
    for (const [x, y, length] of found.values()) {
      if (x === to[0] && y === to[1]) return length;
      for (const [nextX, nextY] of SIDES.map(([dx, dy]) => [x + dx, y + dy]))
        if (!found.has(`${nextX},${nextY}`) && isFootprint(nextX, nextY))
          found.set(`${nextX},${nextY}`, [nextX, nextY, length + 1]);
    }
    return Infinity;
  });
}

/** A door within 45 degrees of a direction leads that way, and stairs lead up or down. */
function heads([x, y, z]: Vec, { door }: End, entry?: End): boolean {
  const climb = entry ? door.at[2] - entry.door.at[2] : 0;
  return x * door.facing[0] + y * door.facing[1] + z * door.facing[2] > 0.7072 || z * climb > SLACK;
}

export const keepsLeads = ({ view }: Plan, { leads }: Pick<Loop, 'leads'>, end: End) =>
  leads === undefined || heads(vectorOf(leads, view), end);

function* checkSteps(
  route: Route,
  rule: Chain & Pick<Branch & Loop, 'end' | 'carve'>,
  steps: Step[],
  title: string,
): Faults {
  const { plan } = route;
  const avoided = (rule.avoid ?? []).map((direction) => vectorOf(direction, plan.view));
  const lastUse = new Map<string, number>();
  for (const [number, { placed, entry, exit }] of steps.entries()) {
    route.claimed.add(placed);
    const isEnd = rule.end && number === steps.length - 1;
    if (placed.map ? !rule.carve : !allows(plan, isEnd ? { use: rule.end } : rule, placed.source))
      yield broken(`${titleOf(placed)} does not belong in ${title}`, rule, isEnd ? 'end' : 'use');
    if (exit && avoided.some((way) => heads(way, exit, entry)))
      yield broken(`${title} leaves ${titleOf(placed)} in a direction that it avoids`, rule, 'avoid');
    if (number - (lastUse.get(placed.piece) ?? -Infinity) <= (rule.repeatGap ?? 0))
      yield broken(`${titleOf(placed)} repeats too soon in ${title}`, rule, 'repeatGap');
    lastUse.set(placed.piece, number);
  }
  if (rule.pieces && !isInRange(steps.length, rule.pieces))
    yield broken(`${title} has ${counted(steps.length, 'piece')}, not ${rangeText(rule.pieces)}`, rule, 'pieces');
  const length = rule.length && steps.reduce((total, step) => total + squaresCrossed(route, step), 0);
  if (rule.length && !isInRange(length!, rule.length))
    yield broken(`${title} has a length of ${length}, not ${rangeText(rule.length)}`, rule, 'length');
}

/** Follows a side chain from the link that leads into it. It stops short if the chain forks. */
function follow(root: Placed, into: End, isBack: (end: End) => boolean): Step[] {
  const steps: Step[] = [];
  const seen = new Set([root]);
  for (let end: End | undefined = into; end && end.to.chain === into.to.chain && !seen.has(end.to);) {
    const { link, to: placed }: End = end;
    const others: End[] = placed.ends.filter((other) => other.link !== link);
    end = others.find((other) => other.to.chain === placed.chain) ?? others.find(isBack);
    steps.push({ placed, entry: placed.ends.find((other) => other.link === link), exit: end });
    seen.add(placed);
  }
  return steps;
}

/** Its first link has the lock and the secret that it asks for, and its last the drop. No other has any. */
function* checkMarks(route: Route, rule: Branch & Loop, into: End, steps: Step[], title: string): Faults {
  const ends = [into, ...steps.flatMap(({ exit }) => exit ?? [])];
  for (const [number, { link, to }] of ends.entries()) {
    route.sideLinks.add(link);
    const { lock, secret } = number ? ({} as Branch) : rule;
    const oneWay = number === ends.length - 1 && rule.oneWay;
    if (link.lock !== lock) yield broken(`${title} has the wrong lock`, rule, 'lock');
    if (!link.secret !== !secret) yield broken(`${title} is not secret as it should be`, rule, 'secret');
    if (!link.oneWay !== !oneWay || (oneWay && link.to !== to.index))
      yield broken(`${title} does not lead one way as it should`, rule, 'oneWay');
  }
  // A carved corridor may bend, so it is the door at the far end that counts.
  const { link, to } = ends.at(-1)!;
  const { door } = to.ends.find((end) => end.link === link)!;
  const arrival = { link, to, door: { ...door, facing: door.facing.map((part) => -part) as Vec } };
  if (!keepsLeads(route.plan, rule, arrival)) yield broken(`${title} comes back in the wrong direction`, rule, 'leads');
}

function* checkSideChains(
  route: Route,
  parent: Chain,
  holders: Placed[],
  area: string,
  prefix: string,
  title: string,
): Faults {
  const held = new Set(holders);
  for (const [list, role] of [
    ['branches', 'branch'],
    ['loops', 'loop'],
  ] as const) {
    for (const [number, rule] of ((parent[list] ?? []) as (Branch & Loop)[]).entries()) {
      const key = `${prefix}${list}.${number}`;
      const side = `a ${role} of ${title}`;
      const isMine = (placed: Placed) => placed.role === role && placed.area === area && placed.rule === key;
      const rejoins = ({ to }: End) => (rule.rejoin ? to.role === 'path' && to.area === rule.rejoin : held.has(to));
      let count = 0;
      for (const root of holders) {
        for (const into of root.ends.filter(({ to }) => isMine(to))) {
          if (route.claimed.has(into.to)) continue;
          // Both ends of a loop may hang from its holders. It leaves by the link that leads into it.
          const members = route.chains.get(into.to.chain)!;
          const leaves = ({ link, to }: End) => held.has(to) && link.from === to.index;
          if (into.link.from !== root.index && members.some(({ ends }) => ends.some(leaves))) continue;
          const steps = follow(root, into, (end) => role === 'loop' && end.to !== root && rejoins(end));
          const pieces = steps.map(({ placed }) => placed);
          count++;
          if (role === 'loop') route.loops++;
          if (pieces.length !== members.length || !pieces.every(isMine))
            yield broken(`${side} forks or is broken, at ${titleOf(pieces.at(-1) ?? root)}`, rule);
          else if (role === 'loop' && !steps.at(-1)!.exit)
            yield broken(`${side} does not come back where it should`, rule, 'rejoin');
          const style = carveStyleOf(rule);
          const wrong = style && styleFault(style, pieces, into);
          if (wrong) yield broken(`${side} ${wrong}`, rule, 'carve');
          for (const placed of style ? pieces : []) route.carved.add(placed);
          yield* checkSteps(route, rule, steps, side);
          yield* checkMarks(route, rule, into, steps, side);
          yield* checkSideChains(route, rule, pieces, area, `${key}.`, side);
        }
      }
      if (!isInRange(count, rule.count))
        yield broken(`${title} has ${counted(count, role, list)}, not ${rangeText(rule.count)}`, rule, 'count');
    }
  }
}

/** A cap is one of the pieces for that, and closes one door. */
export function* checkCaps({ plan, laidOut }: Scene, rules: RouteRules | GraphRules): Faults {
  const use = typeof rules.unused === 'object' && rules.unused.cap;
  for (const placed of laidOut) {
    if (placed.role === 'cap' && !(use && allows(plan, { use }, placed.source) && placed.ends.length === 1))
      yield fault('wrong-cap', `${titleOf(placed)} is no cap`, rules, 'unused');
  }
}

/** Every join but those of caps and carved loops has the corridor that the route asks for. */
function* checkCorridors(
  { laidOut }: Scene,
  rules: RouteRules,
  corridors: Map<Link, Placed>,
  loose: Set<Placed>,
): Faults {
  for (const placed of laidOut) {
    for (const end of placed.ends.filter(({ link }) => link.from === placed.index)) {
      const style = [placed, end.to].some((each) => each.role === 'cap' || loose.has(each))
        ? undefined
        : carveStyleOf(rules.corridors);
      const between = corridors.has(end.link) ? [corridors.get(end.link)!] : [];
      const wrong = style ? styleFault(style, between, end) : between.length && 'has a corridor';
      if (wrong) yield broken(`the way on from ${titleOf(placed)} ${wrong}`, rules, 'corridors');
    }
  }
}

function* checkRoute(whole: Scene): Faults {
  const rules = whole.plan.layout;
  if (rules.kind !== 'route') return;
  const [scene, corridors] = rules.corridors?.carve ? withoutCorridors(whole) : [whole, new Map()];
  const { level, path, laidOut } = scene;
  const route: Route = {
    rules,
    chains: new Map(),
    claimed: new Set(),
    carved: new Set(),
    sideLinks: new Set(),
    loops: 0,
    ...scene,
  };
  for (const placed of laidOut)
    if (placed.role === 'branch' || placed.role === 'loop') entryOf(route.chains, placed.chain, () => []).push(placed);
  let step = 0;
  for (const section of rules.sections) {
    const steps: Step[] = [];
    for (; path[step]?.area === section.id && path[step].role === 'path'; step++)
      steps.push({
        placed: path[step],
        entry: endTo(path[step], path[step - 1]),
        exit: endTo(path[step], path[step + 1]),
      });
    const title = `the section \`${section.id}\``;
    yield* checkSteps(route, section, steps, title);
    yield* checkSideChains(
      route,
      section,
      steps.map(({ placed }) => placed),
      section.id,
      '',
      title,
    );
  }
  for (const placed of laidOut)
    if (!route.claimed.has(placed) && placed.role !== 'cap')
      yield broken(`no rule accounts for ${titleOf(placed)}`, rules);
  if (level.links.length !== laidOut.length - 1 + route.loops)
    yield broken(`there are ${counted(level.links.length, 'link')}, not ${laidOut.length - 1 + route.loops}`, rules);
  if (level.links.some((link) => (link.oneWay || link.secret) && !route.sideLinks.has(link)))
    yield broken('a link of no branch or loop is one-way or secret', rules);
  yield* checkCorridors(scene, rules, corridors, route.carved);
  yield* checkCaps(scene, rules);
}

export const routeVerifier = { layout: [checkRoute] };
