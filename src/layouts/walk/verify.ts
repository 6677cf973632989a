import { type Point, SIDES } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { sideFacing } from '../../core/sides.ts';
import { rangeText } from '../../core/words.ts';
import type { Direction } from '../../model/directions.ts';
import type { Level } from '../../model/level.ts';
import { allows, pieceOf, type Plan } from '../../model/plan.ts';
import type { Selection } from '../../schema/values.ts';
import { fault, type Faults, isInRange } from '../../verify/check.ts';
import { brokenPin, holdsPin } from '../../verify/pins.ts';
import { type Placed, type Scene, SLACK } from '../../verify/scene.ts';
import { placedBounds } from '../../verify/space.ts';
import { farSideOf, joinsOf, pinFrameOf, sideOf, walkSlotKey, walkSquaresOf } from './rules.ts';
import type { WalkRules } from './schema.ts';

/** A walk's level, read back as squares. Each check gives the key of the rule that is broken, and how. */
interface Walk {
  plan: Plan;
  rules: WalkRules;
  level: Level;
  /** By the index of the piece. Parts have none. */
  squares: Map<number, Point>;
  /** The pieces linked to each. */
  linked: number[][];
  /** The pieces of each branch, from the path outward. */
  branches: number[][];
}
type Breaches = Iterable<[key: string, message: string]>;

const nameOf = ({ level }: Walk, index: number) => `piece ${index} (\`${level.pieces[index].piece}\`)`;
const isAllowed = ({ plan, level }: Walk, rule: Selection, index: number) =>
  allows(plan, rule, pieceOf(plan, level.pieces[index]));

function sideBetween({ squares }: Walk, from: number, to: number): number {
  const [a, b] = [squares.get(from)!, squares.get(to)!];
  return sideFacing([b[0] - a[0], b[1] - a[1]]);
}

/** Undefined for a piece that does not fill one square. */
function squareOf(grid: Point, placed: Placed): Point | undefined {
  const { min, max } = placedBounds(placed);
  const square = grid.map((side, axis) => Math.round(min[axis] / side)) as Point;
  const isAt = (at: number, count: number, axis: number) => Math.abs(at - count * grid[axis]) <= SLACK;
  return square.every((count, axis) => isAt(min[axis], count, axis) && isAt(max[axis], count + 1, axis))
    ? square
    : undefined;
}

function* checkRun(walk: Walk, run: number[], avoid: Direction[] = []): Breaches {
  for (let step = 1; step < run.length; step++) {
    const [from, to] = [run[step - 1], run[step]];
    const side = sideBetween(walk, from, to);
    if (side < 0 || !walk.linked[from].includes(to)) yield ['pieces', `the walk breaks after ${nameOf(walk, from)}`];
    else if (avoid.map(sideOf).includes(side)) yield ['avoid', `${nameOf(walk, from)} is left in an avoided direction`];
  }
}

function* checkPath(walk: Walk): Breaches {
  const { rules, level, squares, linked } = walk;
  const { path } = level;
  if (rules.pieces && !isInRange(path.length, rules.pieces))
    yield ['pieces', `the walk has ${path.length} squares, not ${rangeText(rules.pieces)}`];
  yield* checkRun(walk, path, rules.avoid);
  for (const [step, index] of path.entries()) {
    const end = step === 0 ? 'start' : step === path.length - 1 ? 'goal' : undefined;
    if (end && linked[index].length !== 1) yield ['pieces', `the ${end} of the walk is no dead end`];
    if (!isAllowed(walk, end && rules[end] ? { use: rules[end] } : rules, index))
      yield [end ?? 'use', `${nameOf(walk, index)} does not belong there`];
  }
  const side = farSideOf(rules);
  if (side === undefined) return;
  const axis = side & 1;
  const crossed = (squares.get(path.at(-1)!)![axis] - squares.get(path[0])![axis]) * SIDES[side][axis] + 1;
  if (crossed !== Math.floor(rules.bounds![axis] / rules.grid[axis]))
    yield ['bounds', 'the walk does not cross its bounds'];
}

function* checkBranches(walk: Walk): Breaches {
  const { rules, level, linked } = walk;
  const ruleOf = (run: number[]) => rules.branches.find((_, i) => level.pieces[run[0]].rule === `branches.${i}`);
  for (const rule of rules.branches) {
    const count = walk.branches.filter((run) => ruleOf(run) === rule).length;
    if (!isInRange(count, rule.count)) yield ['branches', `there are ${count} branches, not ${rangeText(rule.count)}`];
  }
  for (const run of walk.branches) {
    const rule = ruleOf(run);
    const root = linked[run[0]].find((other) => level.pieces[other].role === 'path');
    if (!rule || root === undefined || !isInRange(run.length, rule.pieces)) {
      yield ['branches', `${nameOf(walk, run[0])} starts no branch that the recipe asks for`];
      continue;
    }
    yield* checkRun(walk, [root, ...run], rule.avoid);
    for (const index of run) {
      if (!isAllowed(walk, rule.end && index === run.at(-1) ? { use: rule.end } : rule, index))
        yield ['branches', `${nameOf(walk, index)} does not belong in its branch`];
    }
  }
}

function* checkJoins(walk: Walk): Breaches {
  const { rules, level, squares, linked, branches } = walk;
  const ends = new Set([level.path[0], level.path.at(-1), ...branches.map((run) => run.at(-1))]);
  const walked = [...level.path, ...branches.flat()];
  let wanted = walked.length - 1;
  if (rules.join === 'touching') {
    const inner = new Map(walked.filter((index) => !ends.has(index)).map((index) => [`${squares.get(index)}`, index]));
    wanted = branches.length + Math.min(2, level.path.length - 1);
    for (const index of inner.values()) {
      const [x, y] = squares.get(index)!;
      for (const other of [inner.get(`${x + 1},${y}`), inner.get(`${x},${y + 1}`)]) {
        if (other === undefined) continue;
        wanted++;
        if (!linked[index].includes(other))
          yield ['join', `${nameOf(walk, index)} is not joined to the square beside it`];
      }
    }
  }
  if (level.links.length !== wanted) yield ['join', `there are ${level.links.length} links, not ${wanted}`];
  const idle = level.doors.find(({ piece, link }) => link === undefined && level.pieces[piece].role !== 'fill');
  if (idle && rules.match === 'exact') yield ['match', `${nameOf(walk, idle.piece)} has a door that joins nothing`];
}

function* checkFill(walk: Walk): Breaches {
  const { rules, level, squares, branches } = walk;
  const walked = new Set([...level.path, ...branches.flat()]);
  for (const index of squares.keys()) {
    const { role } = level.pieces[index];
    if (walked.has(index) ? role === 'fill' : role !== 'fill' || !rules.fill || !isAllowed(walk, rules.fill, index))
      yield ['fill', `${nameOf(walk, index)} does not belong there`];
  }
  const span = rules.grid.map((side, axis) => Math.round(level.size[axis] / side));
  const most = rules.bounds?.map((cells, axis) => Math.floor(cells / rules.grid[axis])) ?? span;
  if (span[0] > most[0] || span[1] > most[1]) yield ['bounds', 'the level is larger than its bounds'];
  if (rules.fill && squares.size !== most[0] * most[1]) yield ['fill', 'some squares are not filled'];
}

function* breachesOf({ plan, level, laidOut }: Scene, rules: WalkRules): Breaches {
  const walk: Walk = { plan, rules, level, squares: new Map(), linked: level.pieces.map(() => []), branches: [] };
  const chains = new Map<number | undefined, number[]>();
  const taken = new Set<string>();
  for (const placed of laidOut) {
    const { index, role, chain } = placed;
    const square = squareOf(rules.grid, placed);
    if (!square || taken.has(`${square}`)) return yield ['grid', `${nameOf(walk, index)} has no square of its own`];
    taken.add(`${square}`);
    walk.squares.set(index, square);
    if (role === 'branch') entryOf(chains, chain, () => []).push(index);
  }
  const { path, links } = level;
  const named = [...path, ...links.flatMap(({ from, to }) => [from, to])];
  if (path.length < 2 || new Set(path).size < path.length || !named.every((index) => walk.squares.has(index)))
    return yield ['pieces', 'the path and the links are no walk over the squares'];
  for (const { from, to } of links) {
    walk.linked[from].push(to);
    walk.linked[to].push(from);
  }
  walk.branches = [...chains.values()];
  for (const check of [checkPath, checkBranches, checkJoins, checkFill]) yield* check(walk);
}

function* checkWalk(scene: Scene): Faults {
  const rules = scene.plan.layout;
  if (rules.kind !== 'walk') return;
  for (const [key, message] of breachesOf(scene, rules)) yield fault('broken-walk', message, rules, key);
}

function* checkPins({ plan, level }: Scene): Faults {
  const { layout } = plan;
  if (layout.kind !== 'walk' || !layout.pins) return;
  const squares = [...walkSquaresOf(plan as Plan<WalkRules>, level).values()];
  const [right, down] = pinFrameOf(layout, squares);
  const bySlot = new Map(squares.map((square) => [walkSlotKey(square.slot), square]));
  const byPlace = new Map(squares.map((square) => [`${square.at[0] + right},${square.at[1] + down}`, square]));
  for (const pin of layout.pins) {
    const { step, at, rule = 'the path' } = pin;
    const square = step === undefined ? byPlace.get(`${at}`) : bySlot.get(walkSlotKey(pin));
    const joins = square?.joined.reduce((all, other, side) => (other ? all | (1 << side) : all), 0);
    const isInPlace = square && (!at || byPlace.get(`${at}`) === square) && (joinsOf(pin) ?? joins) === joins;
    if (!isInPlace || !holdsPin(plan, pin, level.pieces[square.piece]))
      yield brokenPin(pin, step === undefined ? `[${at!.join(', ')}]` : `step ${step} of ${rule}`);
  }
}

export const walkVerifier = { layout: [checkWalk], contents: [checkPins] };
