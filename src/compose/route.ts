import FlatQueue from 'flatqueue';
import { distance, type Point, TOLERANCE, type Vec } from '../core/geometry.ts';
import { clamp, sum } from '../core/maths.ts';
import { giftsOf, withAbilities } from '../features/abilities/rules.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level, Link } from '../model/level.ts';
import { type Plan, planFor } from '../model/plan.ts';
import { GLYPHS } from '../model/shape.ts';
import { Inventory } from '../play/progress/inventory.ts';
import { keysOf } from '../play/progress/key-reach.ts';
import { landingOf, type Span } from '../play/movement/flight.ts';
import { LevelSurvey } from '../play/movement/level-survey.ts';
import { holds } from '../play/movement/runs.ts';
import type { Way } from '../play/movement/survey.ts';
import { isPlace, type Tread } from '../play/movement/treads.ts';
import { surveyReach } from '../play/reach.ts';
import { blockedCells, placedBlockers } from '../space/blockers.ts';
import { withSpace } from '../space/modules.ts';
import { cellsOf } from './barriers.ts';
import { codeOf } from './collision.ts';

export interface RouteStep {
  move: 'walk' | 'jump' | 'fall' | 'climb' | 'air-jump' | 'wall-jump' | 'dash' | 'crawl' | 'swim';
  /** From where the step before ended: the player's feet in side view, and their middle in top view. */
  points: Vec[];
  /** The lock whose key is picked up at the end of this step. */
  key?: string;
  /** The ability that is picked up at the end of this step. */
  gives?: string;
}

/** How one tread was come to. */
interface Arrival {
  tread: Tread;
  at: Vec;
  cost: number;
  steps: RouteStep[];
  before?: Arrival;
}

/** How far from walls and edges a flight keeps, where there is room. */
const CLEARANCE = 0.3;

/** Costs, in cells walked: of leaving the ground, of each further step in the air, and of each thing that leaves nothing to spare. */
const [TAKE_OFF, AIR_MOVE, CLOSE_CALL] = [3, 8, 20];

function inset([low, high]: number[], x: number, by: number): number {
  const margin = Math.min(by, (high - low) / 2);
  return clamp(x, low + margin, high - margin);
}

/** One flight that ends at `x`, found by going back through its spans. */
function traceFlight(ground: LevelSurvey, last: Span, x: number): Vec[] {
  const points = [ground.pointOn(last, x)];
  for (let span = last; span.from; span = span.from) {
    const roomy = inset([span.from.low, span.from.high], x, CLEARANCE);
    points.push(ground.pointOn(span.from, clamp(roomy, x - span.drift, x + span.drift)));
    [x] = points.at(-1)!;
  }
  return points.reverse();
}

/** A flight's points as steps: each jump or dash in the air begins one. */
function stepsOfFlight(from: Tread, last: Span, points: Vec[]): RouteStep[] {
  const spans: Span[] = [];
  for (let span: Span | undefined = last; span; span = span.from) spans.unshift(span);
  const steps: RouteStep[] = [{ move: from.kind === 'kick' ? 'wall-jump' : 'fall', points: [points[0]] }];
  for (let i = 1; i < points.length; i++) {
    const move = spans[i]?.by ?? (spans[i - 1]?.by === 'dash' && spans[i] && 'fall');
    if (move) steps.push({ move, points: [points[i - 1]] });
    const step = steps.at(-1)!;
    step.points.push(points[i]);
    if (step.move === 'fall' && points[i][1] < points[i - 1][1]) step.move = 'jump';
  }
  return steps;
}

const tightness = ([low, high]: number[]) => Math.max(0, 1 - (high - low) / (2 * CLEARANCE));

/** Whether a flight only just misses something on its way down. */
function grazes({ survey: { room, body } }: LevelSurvey, points: Vec[]): boolean {
  return points.slice(2, -1).some(([x, y], i) => {
    const runs = room.sinking[Math.round(y * body.perCell)];
    return y > points[i + 1][1] && !(holds(runs, x - CLEARANCE / 3) && holds(runs, x + CLEARANCE / 3));
  });
}

function arrive(ground: LevelSurvey, before: Arrival, tread: Tread, way: Way): Arrival {
  let moves: RouteStep[];
  let cost = before.cost;
  if (way.move === 'fly') {
    const { span } = way;
    const landing = landingOf(tread, span);
    const points = traceFlight(ground, span, inset(landing, before.at[0], ground.survey.body.radius + CLEARANCE));
    // A jump that only just reaches a ledge arrives beside it, and must go on to be over it.
    const [x] = points.at(-1)!;
    const firm = ground.pointOn(tread, inset([tread.low, tread.high], x, CLEARANCE));
    if (tread.kind === 'ground' && firm[0] !== x) points.push(firm);
    moves = stepsOfFlight(before.tread, span, points);
    const isFlat = span.apex < before.tread.line && span.apex === span.line;
    const risks = [
      tightness(landing),
      tightness([before.tread.low, before.tread.high]),
      Number(isFlat),
      Number(grazes(ground, points)),
    ];
    cost += TAKE_OFF + CLOSE_CALL * sum(risks) + AIR_MOVE * (moves.length - 1);
  } else {
    const move = [before.tread.kind, tread.kind].includes('crawl') ? 'crawl' : way.move;
    moves = [{ move, points: [ground.pointOn(before.tread, way.x), ground.pointOn(tread, way.x)] }];
  }
  const steps = [stepAlong(before, moves[0].points[0]), ...moves];
  for (const { points } of steps) points.forEach((point, i) => (cost += distance(point, points[i - 1] ?? point)));
  return { tread, at: moves.at(-1)!.points.at(-1)!, cost, steps, before };
}

const stepAlong = ({ tread, at }: Arrival, to: Vec): RouteStep => ({
  move: tread.kind === 'ground' ? 'walk' : tread.kind === 'crawl' ? 'crawl' : 'climb',
  points: [at, to],
});

/** The easiest way from a point to each tread. */
function arrivalsFrom(ground: LevelSurvey, from: Vec): Map<Tread | undefined, Arrival> {
  const { survey } = ground;
  const best = new Map<Tread | undefined, Arrival>();
  const queue = new FlatQueue<Arrival>();
  const offer = (arrival: Arrival) => {
    if (best.has(arrival.tread) && best.get(arrival.tread)!.cost <= arrival.cost) return;
    best.set(arrival.tread, arrival);
    queue.push(arrival, arrival.cost);
  };
  const first = survey.treadAt(from);
  if (first) offer({ tread: first, at: ground.pointOn(first, from[0]), cost: 0, steps: [] });
  const heights = new Set([0, 1, 2, 3].map((thirds) => Math.ceil(((survey.body.legs?.rise ?? 0) * thirds) / 3)));
  for (let here; (here = queue.pop());) {
    const before = here;
    if (best.get(before.tread) !== before) continue;
    const visit = (tread: Tread, way: Way) => {
      if (isPlace(tread) && (best.get(tread)?.cost ?? Infinity) > before.cost)
        offer(arrive(ground, before, tread, way));
    };
    for (const most of heights) ground.eachWay(before.tread, visit, { most });
  }
  return best;
}

/** The steps up to an arrival and on along its tread, with walks and climbs that follow one another made one. */
function stepsTo(ground: LevelSurvey, last: Arrival, [x]: Vec): RouteStep[] {
  const backwards = [stepAlong(last, ground.pointOn(last.tread, x))];
  for (let arrival: Arrival | undefined = last; arrival; arrival = arrival.before)
    backwards.push(...arrival.steps.toReversed());
  const steps: RouteStep[] = [];
  for (const { move, points } of backwards.reverse()) {
    const moved = points.filter((point, i) => !i || distance(point, points[i - 1]) > 0);
    if (moved.length < 2 && !move.endsWith('-jump')) continue;
    if (steps.at(-1)?.move === move && ['walk', 'climb', 'crawl'].includes(move))
      steps.at(-1)!.points.push(...moved.slice(1));
    else steps.push({ move, points: moved });
  }
  return steps.length ? steps : [{ move: 'walk', points: [last.at, last.at] }];
}

function routeRound(plan: Plan, level: Level, blocked: Point[]): RouteStep[] | undefined {
  const reach = surveyReach(plan, level, blocked);
  if (!reach || !(reach.goal || level.gated)) return;
  const goal = level.goal ?? reach.ground.pointOn(reach.goal!);
  const held: string[] = [];
  const route: RouteStep[] = [];
  const [missing, inventory] = [[...keysOf(level), ...giftsOf(level)], new Inventory(level)];
  let shut = level.links.filter(({ lock }) => lock !== undefined && missing.some(({ opens }) => opens === lock));
  for (let at = level.start ?? reach.ground.pointOn(reach.start!); ;) {
    const ground =
      shut.length || held.length
        ? LevelSurvey.of(held.length ? withAbilities(plan, held) : plan, level, blocked, shut)
        : reach.ground;
    const arrivals = arrivalsFrom(ground, at);
    const arrivalAt = (point: Vec) => arrivals.get(ground.survey.treadAt(point));
    const isAtHand = ({ from, to, oneWay }: Link) =>
      (oneWay ? [from] : [from, to]).some((piece) => ground.treadsIn(piece).some((tread) => arrivals.has(tread)));
    const door = !arrivalAt(goal) && shut.find((link) => inventory.canOpen(link) && isAtHand(link));
    if (door) {
      inventory.open(door);
      shut = shut.filter((link) => link !== door);
      continue;
    }
    const key = arrivalAt(goal)
      ? undefined
      : missing.filter((each) => arrivalAt(each.at)).sort((a, b) => arrivalAt(a.at)!.cost - arrivalAt(b.at)!.cost)[0];
    const to = key?.at ?? goal;
    if (!arrivalAt(to)) return;
    route.push(...stepsTo(ground, arrivalAt(to)!, to));
    if (!key) return route;
    Object.assign(route.at(-1)!, key.gives === undefined ? { key: key.opens } : { gives: key.gives });
    if (key.gives !== undefined) held.push(key.gives);
    missing.splice(missing.indexOf(key), 1);
    inventory.pickUp(key);
    shut = shut.filter((link) => !inventory.isOpen(link));
    at = key.at;
  }
}

/** To the model, water is a ladder. This tells them apart. */
function withSwimming(plan: Plan, level: Level, route: RouteStep[]): RouteStep[] {
  if (!plan.pieces.some(({ shape }) => shape.cells?.some((row) => row.includes(GLYPHS.water)))) return route;
  const { cells, width } = cellsOf(plan, level);
  const isWet = (a: Vec, b: Vec) =>
    [-TOLERANCE, TOLERANCE].some(
      (off) => cells[Math.floor((a[1] + b[1]) / 2 + off) * width + Math.floor((a[0] + b[0]) / 2)] === codeOf('water'),
    );
  return route.flatMap((step) => {
    const { move, points } = step;
    if (move !== 'climb') return step;
    const parts: RouteStep[] = [];
    points.slice(1).forEach((to, i) => {
      const move = isWet(points[i], to) ? 'swim' : 'climb';
      if (parts.at(-1)?.move !== move) parts.push({ move, points: [points[i]] });
      parts.at(-1)!.points.push(to);
    });
    return [...parts.slice(0, -1), { ...step, ...parts.at(-1) }];
  });
}

/**
 * The way that the recipe's player takes from start to goal, round actors that block, and fetching keys and abilities as
 * they are needed. Undefined if there is none, or if the recipe has neither a `player` nor rock.
 */
export function findRoute(bundle: Bundle, level: Level): RouteStep[] | undefined {
  const plan = withSpace(planFor(bundle, level));
  const [all, placed] = [blockedCells(plan, level.actors), placedBlockers(plan, level.actors)];
  const route =
    routeRound(plan, level, all) ?? (placed.length < all.length ? routeRound(plan, level, placed) : undefined);
  return route && withSwimming(plan, level, route);
}
