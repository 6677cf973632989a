// A graph whose links are all carved: tries, the budget, and what to say when none succeeds.
import type { Stepper } from '../../../core/stepper.ts';
import { counted } from '../../../core/words.ts';
import { type Job, LayoutError } from '../../../model/job.ts';
import type { Layout } from '../../../model/level.ts';
import type { Piece } from '../../../model/piece.ts';
import { networkOf } from '../../assemble/graph/network.ts';
import { sitesOf } from '../../assemble/graph/sites.ts';
import type { GraphRules } from '../../assemble/schema.ts';
import { at, stuck } from '../../shared/faults.ts';
import { replay } from '../../shared/result.ts';
import { draw, type CorridorCells } from '../corridor/draw.ts';
import { furnish } from '../corridor/furnish.ts';
import { Meter, type Work } from '../meter.ts';
import { type Corridor, CarvedPlan } from './floor.ts';
import { planarLayout } from './output.ts';
import { type PlanarProblem, problemOf } from './problem.ts';
import { tryCarving, type Failure } from './solve.ts';

/** A try takes about this many steps for each link, and the budget allows a few dozen tries, or hundreds of a small level. */
const STEPS_PER_LINK = 1500;
const stepsAllowed = (links: number) => 10_000_000 + 30 * STEPS_PER_LINK * links;

/** A sound kit rarely needs more tries than this. After them, weights give way. */
const FAIR_TRIES = 6;

/** What went wrong, the key at fault, and a cure. */
const CAUSES: Record<Failure['cause'], [what: string, key: string, help: string]> = {
  crossing: ['the links must cross', 'links', 'remove a link'],
  limit: ['the pieces could not keep their `min` and `max`', 'rooms', 'loosen those limits, or add pieces'],
  crowding: ['the rooms could not be drawn apart', 'links', 'remove some links'],
  bounds: ['the level was too large', 'bounds', 'widen `bounds`, or ask for fewer or smaller rooms'],
  doors: [
    'had no piece to suit its neighbours',
    '',
    'add pieces with other doors, let pieces `mirror`, or ease any `apart`',
  ],
  way: ['found no way', '', 'give its rooms pieces whose doors lie further apart'],
  style: [
    'was too long, too short or too bent',
    '',
    'widen its `length`, allow more `bends`, or add pieces with more doors',
  ],
  player: ['could not be made passable', '', 'use wider doors, or make the `player` smaller'],
};

function report({ plan, seed }: Job<GraphRules>, failures: Failure[], steps: number, best?: Layout): LayoutError {
  const sites = sitesOf(plan);
  const countOf = ({ cause }: Failure) => failures.filter((each) => each.cause === cause).length;
  const commonest = failures.reduce((most, each) => (countOf(each) > countOf(most) ? each : most));
  const [what, key, help] = CAUSES[commonest.cause];
  const site =
    'room' in commonest ? sites.rooms[commonest.room] : 'link' in commonest && sites.corridors[commonest.link];
  const cause = site ? `${site.culprit.name} ${what}` : what;
  const progress = `made ${counted(failures.length, 'try', 'tries')}, in most of which ${cause},`;
  return new LayoutError(stuck(seed, progress, steps, at(site ? site.culprit.rules : plan.layout, key, help)), best);
}

/** Gives every corridor its cells, or names one that the player cannot take. */
function* furnishAll(
  { plan }: Job<GraphRules>,
  floor: CarvedPlan,
  drawings: Map<Corridor, CorridorCells>,
): Work<Failure | undefined> {
  for (const corridor of floor.corridors.filter(({ boxes }) => boxes.length)) {
    const { index, path, width } = corridor;
    const drawing = furnish(plan, path, width, Boolean(networkOf(plan).edges[index].rules.oneWay));
    if (!drawing) return { cause: 'player', link: index };
    drawings.set(corridor, drawing);
    if (floor.meter.spend(plan.player ? 5000 : 20)) yield;
  }
}

function* solve(job: Job<GraphRules>, problem: PlanarProblem, meter: Meter): Work<Layout> {
  const failures: Failure[] = [];
  const bare = (floor: CarvedPlan) =>
    planarLayout(job.plan, floor, ({ path, width, boxes }) => (boxes.length ? draw(path, width) : undefined));
  // One of the two pieces at a corridor that failed may have a door that none can leave.
  const suspects = new Set<Piece>();
  let best: CarvedPlan | undefined;
  do {
    const [floor, drawings] = [new CarvedPlan(problem, meter), new Map<Corridor, CorridorCells>()];
    const onDug = job.watch && (() => void replay(job, bare(floor)));
    const random = job.stream('layout', 'carve', job.attempt, failures.length);
    if (failures.length >= FAIR_TRIES) for (const piece of suspects) if (random.chance(0.5)) floor.shunned.add(piece);
    const failure = (yield* tryCarving(floor, random, onDug)) ?? (yield* furnishAll(job, floor, drawings));
    yield;
    if (!failure)
      return replay(
        job,
        planarLayout(job.plan, floor, (corridor) => drawings.get(corridor)),
      );
    if (['bounds', 'style', 'player'].includes(failure.cause)) best = floor;
    if ('link' in failure) {
      const { from, to } = floor.corridors[failure.link];
      suspects.add(from.room.piece).add(to.room.piece);
    }
    failures.push(failure);
    meter.steps += STEPS_PER_LINK * 10;
  } while (meter.steps < stepsAllowed(problem.links.length) * job.budget);
  throw report(job, failures, meter.steps, best && bare(best));
}

/** Undefined if the graph is not of that kind, or if the game's hook refuses the level: then it is built piece by piece. */
export function* layOutPlanar(job: Job<GraphRules>): Stepper<Layout | undefined> {
  const problem = problemOf(job.plan);
  if (!problem) return undefined;
  const meter = new Meter();
  const work = solve(job, problem, meter);
  let step = work.next();
  for (; !step.done; step = work.next())
    yield { stage: 'layout', share: Math.min(1, meter.steps / (STEPS_PER_LINK * problem.links.length)) };
  const rooms = step.value.pieces.slice(0, problem.rooms.length);
  if (!job.accept || rooms.every((room, index) => job.accept!(room, rooms.slice(0, index)))) return step.value;
  job.watch?.({ type: 'restart' });
}
