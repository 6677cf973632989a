import { copyOf } from '../../core/copy.ts';
import { outOfBudget } from '../../core/diagnostics.ts';
import { distance, nearest, type Vec } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { byText } from '../../core/words.ts';
import type { Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import { allows, pieceOf, type Plan } from '../../model/plan.ts';
import { openPieces } from '../../model/region.ts';
import { hostOf } from '../../space/hosts.ts';
import { putDown, standingRoom, type Venue } from './ground.ts';
import { servingOf } from './hosts.ts';
import type { Objective, ObjectiveStage, Target } from './rules.ts';
import type { StageRule } from './schema.ts';
import { OWN_POINT, Tour } from './tour.ts';

/** What the objectives that have been placed so far have taken up. */
interface Placing {
  plan: Plan;
  level: Level;
  tour: Tour;
  venues: Venue[];
  /** The ids of their targets. */
  taken: Set<string>;
}

/** A venue, with the ground that can be stood on there. */
interface Stand extends Venue {
  spots: readonly Vec[];
}

const isAmong = (venues: Venue[], venue: Venue) =>
  Number(venues.some(({ piece, site }) => piece === venue.piece && site === venue.site));

/** The places that suit an objective, those of the start and the goal last. */
function venuesFor(plan: Plan, level: Level, { id, host }: Objective, random: Random): Venue[] {
  const { at, site: kind } = plan.objectives![id];
  const all: Venue[] =
    level.sites?.map((site) => ({ site, piece: site.piece })) ?? openPieces(plan, level).map((piece) => ({ piece }));
  const pointOf = ({ site, piece }: Venue) => site?.at ?? level.pieces[piece!].at;
  const around = (end: 'start' | 'goal'): Venue[] => {
    const point = level[end];
    if (level.path.length && !level.sites) return [{ piece: level.path.at(end === 'start' ? 0 : -1) }];
    return point ? all.toSorted((a, b) => distance(pointOf(a), point) - distance(pointOf(b), point)).slice(0, 1) : [];
  };
  if (at === 'start' || at === 'goal') return level[at] ? around(at) : [];
  const ends = [...around('start'), ...around('goal')];
  const suits = ({ piece, site }: Venue) =>
    kind ? site?.site === kind : host === undefined || level.pieces[piece!]?.piece === host;
  return random.shuffle(all.filter(suits)).sort((a, b) => isAmong(ends, a) - isAmong(ends, b));
}

/** The spawners, drawn objects and parts of a name that a piece holds. */
function objectsOf(plan: Plan, level: Level, piece: number | undefined, name: string): Omit<Target, 'role'>[] {
  if (piece === undefined) return [];
  const things = [
    ...(level.spawners ?? []).filter(({ spawner }) => spawner === name),
    ...level.actors.filter((actor) => actor.source === 'drawn' && (actor.name === name || actor.actor === name)),
  ];
  const parts = level.pieces.flatMap(({ role, piece: id, at }, part) => {
    if (
      role !== 'part' ||
      !id ||
      hostOf(level, part) !== piece ||
      !allows(plan, { use: [name] }, pieceOf(plan, level.pieces[part]))
    )
      return [];
    // A part that is a spawner is one thing to destroy, so it has one id.
    return { id: level.spawners?.find((each) => each.part === part)?.id ?? `${id}:${part}`, at, part };
  });
  const others = things.filter(
    (thing) => thing.in !== undefined && hostOf(level, thing.in) === piece && parts.every(({ id }) => id !== thing.id),
  );
  return [...parts, ...others.map(({ id, at }) => ({ id, at }))];
}

/** Undefined if the place has too few of some target. */
function targetsAt(placing: Placing, objective: Objective, stand: Stand, random: Random): Target[] | undefined {
  const { plan, level, tour, taken } = placing;
  const { id } = objective;
  const piece = stand.piece === undefined ? undefined : pieceOf(plan, level.pieces[stand.piece]);
  const rules = plan.objectives![id].targets;
  const targets: Target[] = [];
  for (const role of Object.keys(rules).sort(byText)) {
    const { count, actor = role } = rules[role];
    const { name, onFloor } = servingOf(plan, piece, id, role);
    const wanted = random.roll(count);
    const accept = (at: Vec) => tour.visit(objective, role, { ...stand, at });
    const found: Omit<Target, 'role'>[] = [];
    const free = objectsOf(plan, level, stand.piece, name).filter((object) => !taken.has(object.id));
    for (const object of random.shuffle(free)) if (found.length < wanted && accept(object.at)) found.push(object);
    for (const tag of onFloor ? [name, undefined] : [name]) {
      if (found.length === wanted) break;
      for (const placed of putDown(plan, level, random, stand, { actor, count: wanted - found.length, tag, accept })) {
        placed.id = `${actor}@${id}.${role}#${found.length}`;
        found.push({ id: placed.id, at: placed.at });
      }
    }
    if (found.length < count[0]) return undefined;
    for (const object of found) {
      taken.add(object.id);
      targets.push({ ...object, role, ...(rules[role].protected && { protected: true }) });
    }
  }
  return targets;
}

function rollStage({ $at, count, seconds, ...stage }: StageRule, targets: Target[], random: Random): ObjectiveStage {
  const most = targets.filter(({ role }) => role === stage.target).length || Infinity;
  return {
    ...stage,
    ...(count && { count: Math.min(most, random.roll(count)) }),
    ...(seconds && { seconds: random.roll(seconds) }),
  };
}

const middleOf = (points: readonly Vec[]) =>
  [0, 1, 2].map((axis) => sum(points.map((at) => at[axis])) / points.length) as Vec;

/** Puts the start and the goal on the tour, where an objective's stages lead to them. */
function visitEnds({ plan, level, tour }: Placing, objective: Objective): boolean {
  return (['start', 'goal'] as const).every((end) => {
    const [at, piece] = [level[end], level.path.at(end === 'start' ? 0 : -1)];
    return (
      !at || own(plan.objectives![objective.id].targets, end) || tour.visit(objective, end, { at, piece, spots: [] })
    );
  });
}

/** The first venue with ground on which the objective can be done in its turn. Those that others have go last. */
function standFor({ plan, level, tour, venues }: Placing, objective: Objective, random: Random): Stand | undefined {
  const { at: place, targets } = plan.objectives![objective.id];
  const end = place === 'start' || place === 'goal' ? level[place] : undefined;
  const names = end ? [OWN_POINT] : [OWN_POINT, ...Object.keys(targets)];
  const suited = venuesFor(plan, level, objective, random).sort((a, b) => isAmong(venues, a) - isAmong(venues, b));
  for (const venue of suited) {
    const spots = end ? [end] : standingRoom(plan, level, venue);
    if (spots.some((at) => tour.allows(objective, names, { at, piece: venue.piece, spots })))
      return { ...venue, spots };
  }
}

/** The objective's own point: the middle of its ground, as near as the tour and its targets allow. */
function pointFor({ tour }: Placing, objective: Objective, { piece, site, spots }: Stand, targets: Target[]) {
  const isAllowed = (at: Vec) => tour.allows(objective, [OWN_POINT], { at, piece, spots });
  const isOpen = (spot: Vec) => targets.every(({ at }) => distance(at, spot) > 0.5) && isAllowed(spot);
  const middle = site?.at ?? middleOf(spots);
  let at = nearest(spots, middle);
  if (at && !isOpen(at)) at = nearest(spots.filter(isOpen), middle) ?? nearest(spots.filter(isAllowed), middle);
  if (at) tour.visit(objective, OWN_POINT, { at, piece, spots });
  return at;
}

/** The objective in its place, or else what the layout lacks for it. */
function* place(placing: Placing, objective: Objective, random: Random): Stepper<Objective | string> {
  const stand = visitEnds(placing, objective) && standFor(placing, objective, random);
  const progress = { stage: 'objectives', share: placing.venues.length / placing.level.objectives!.length };
  yield progress;
  const targets = stand && targetsAt(placing, objective, stand, random);
  yield progress;
  if (stand && !targets) return 'room for the targets of';
  const at = stand && targets && pointFor(placing, objective, stand, targets);
  if (!at) return 'a place that can be walked to, in its turn, for';
  placing.venues.push(stand);
  const { title, data, stages: rules } = placing.plan.objectives![objective.id];
  const stages = rules.map((stage) => rollStage(stage, targets, random));
  const { id, slot, host } = objective;
  return { id, slot, title, host, in: stand.piece, at, targets, stages, data };
}

/** Gives each chosen objective a place, its targets and its stages. */
export const objectives: Stage = {
  name: 'objectives',
  phase: 'actors',
  after: ['spawners'],
  *run({ plan, stream }, level) {
    if (!level.objectives) return;
    const placing: Placing = { plan, level, tour: new Tour(plan, level), venues: [], taken: new Set() };
    const placed = new Map<string, Objective>();
    // Those that can be anywhere go last, and take what is left.
    const freedomOf = ({ id, host }: Objective) => Number(!host) + Number(plan.objectives![id].at === 'anywhere');
    for (const objective of level.objectives.toSorted((a, b) => freedomOf(a) - freedomOf(b))) {
      const { id } = objective;
      const found = yield* place(placing, objective, stream('objectives', 'place', id));
      if (typeof found === 'string')
        return outOfBudget('objective-does-not-fit', `no layout that was tried had ${found} \`${id}\``, {
          ...placeOf(plan.objectives![id]),
          help: 'ask for fewer targets, give it more or larger hosts, or leave a way back to it',
        });
      placed.set(id, found);
    }
    level.objectives = copyOf(level.objectives.map(({ id }) => placed.get(id)!));
  },
};
