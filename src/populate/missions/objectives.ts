import { copyOf } from '../../core/copy.ts';
import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { distance, type Vec } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import { byText } from '../../core/words.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import { allows, pieceOf, type Plan } from '../../model/plan.ts';
import type { Objective, ObjectiveStage, StageRule, Target } from '../../model/rules/missions.ts';
import { piecesByScope, WHOLE_LEVEL } from '../../model/scopes.ts';
import { hostOf } from '../../space/spots/part-sockets.ts';
import { nearest, putDown, standingRoom, type Venue, venueOf } from './ground.ts';
import { servingOf } from './hosts.ts';
import { canFollow } from './order.ts';

/** How many of the places that suit an objective are tried in one layout. */
const VENUES_TRIED = 12;

function venuesFor(plan: Plan, level: Level, { id, host }: Objective, random: Random): Venue[] {
  const { at, site: kind } = plan.objectives![id];
  const all: Venue[] =
    level.sites?.map((site) => ({ site, piece: site.piece })) ??
    piecesByScope(plan, level)
      .get(WHOLE_LEVEL)![0]
      .map((piece) => venueOf(level, piece));
  const pointOf = ({ site, piece }: Venue) => site?.at ?? level.pieces[piece!].at;
  const around = (end: 'start' | 'goal'): Venue[] => {
    const point = level[end];
    if (level.path.length && !level.sites) return [{ piece: level.path.at(end === 'start' ? 0 : -1) }];
    return point ? all.toSorted((a, b) => distance(pointOf(a), point) - distance(pointOf(b), point)).slice(0, 1) : [];
  };
  if (at === 'start' || at === 'goal') return level[at] ? around(at) : [];
  const ends = [...around('start'), ...around('goal')];
  const isEnd = (venue: Venue) => Number(ends.some(({ piece, site }) => piece === venue.piece && site === venue.site));
  const suits = ({ piece, site }: Venue) =>
    kind ? site?.site === kind : host === undefined || level.pieces[piece!]?.piece === host;
  return random.shuffle(all.filter(suits)).sort((a, b) => isEnd(a) - isEnd(b));
}

/** The spawners, drawn objects and parts of a name that a piece holds. */
function objectsOf(plan: Plan, level: Level, piece: number | undefined, name: string): Omit<Target, 'role'>[] {
  if (piece === undefined) return [];
  const things = [
    ...(level.spawners ?? []).filter(({ spawner }) => spawner === name),
    ...level.actors.filter((actor) => actor.source === 'drawn' && (actor.name === name || actor.actor === name)),
  ];
  const parts = level.pieces.flatMap(({ role, piece: id, at }, part) => {
    if (role !== 'part' || hostOf(level, part) !== piece || !allows(plan, { use: [name] }, pieceOf(plan, id)))
      return [];
    // A part that is a spawner is one thing to destroy, so it has one id.
    return { id: level.spawners?.find((each) => each.part === part)?.id ?? `${id}:${part}`, at, part };
  });
  const others = things.filter((thing) => thing.in === piece && parts.every(({ id }) => id !== thing.id));
  return [...parts, ...others.map(({ id, at }) => ({ id, at }))];
}

/** Undefined if the place has too few of some target. */
function targetsAt(
  plan: Plan,
  level: Level,
  id: string,
  venue: Venue,
  random: Random,
  taken: Set<string>,
): Target[] | undefined {
  const piece = venue.piece === undefined ? undefined : pieceOf(plan, level.pieces[venue.piece].piece);
  const rules = plan.objectives![id].targets;
  const targets: Target[] = [];
  for (const role of Object.keys(rules).sort(byText)) {
    const { count, actor = role } = rules[role];
    const { name, onFloor } = servingOf(plan, piece, id, role);
    const wanted = random.roll(count);
    const free = objectsOf(plan, level, venue.piece, name).filter((object) => !taken.has(object.id));
    const found = random.shuffle(free).slice(0, wanted);
    for (const tag of onFloor ? [name, undefined] : [name]) {
      if (found.length === wanted) break;
      for (const placed of putDown(plan, level, random, venue, actor, wanted - found.length, tag))
        found.push({ id: (placed.id = `${actor}@${id}.${role}#${found.length}`), at: placed.at });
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

const middleOf = (points: Vec[]) => [0, 1, 2].map((axis) => sum(points.map((at) => at[axis])) / points.length) as Vec;

function placeObjectives({ plan, stream }: Job, level: Level): Diagnostic | undefined {
  const placed: Objective[] = [];
  const used: Venue[] = [];
  const taken = new Set<string>();
  const isUsed = (venue: Venue) => Number(used.some(({ piece, site }) => piece === venue.piece && site === venue.site));
  // Those that can be anywhere go last, and take what is left.
  const freedomOf = ({ id, host }: Objective) => Number(!host) + Number(plan.objectives![id].at === 'anywhere');
  const order = level.objectives!.toSorted((a, b) => freedomOf(a) - freedomOf(b));
  for (const chosen of order) {
    const { id } = chosen;
    const rule = plan.objectives![id];
    const { title, data } = rule;
    const random = stream('objectives', 'place', id);
    const end = rule.at === 'start' || rule.at === 'goal' ? level[rule.at] : undefined;
    let spots: Vec[] = [];
    const venue = venuesFor(plan, level, chosen, random)
      .sort((a, b) => isUsed(a) - isUsed(b))
      .filter(({ piece }) => canFollow(plan, level, placed, { ...chosen, in: piece }))
      .slice(0, VENUES_TRIED)
      .find((each) => end ?? (spots = standingRoom(plan, level, each)).length);
    const targets = venue && targetsAt(plan, level, id, venue, random, taken);
    if (!targets) {
      const lack = venue ? 'room for the targets of' : 'a place that can be walked to, in its turn, for';
      return outOfBudget('objective-does-not-fit', `no layout that was tried had ${lack} \`${id}\``, {
        ...placeOf(rule),
        help: 'ask for fewer targets, or give it more or larger hosts',
      });
    }
    // A target that blocks may have taken the best spot.
    const open = spots.filter((spot) => targets.every(({ at }) => distance(at, spot) > 0.5));
    const at = end ?? nearest(open.length ? open : spots, venue.site?.at ?? middleOf(spots))!;
    const stages = rule.stages.map((stage) => rollStage(stage, targets, random));
    used.push(venue);
    placed.push({
      ...chosen,
      ...(title !== undefined && { title }),
      ...(venue.piece !== undefined && { in: venue.piece }),
      at,
      targets,
      stages,
      ...(data !== undefined && { data }),
    });
  }
  level.objectives = copyOf(level.objectives!.map(({ id }) => placed.find((each) => each.id === id)!));
}

/** Gives each chosen objective a place, its targets and its stages. */
export const objectives: Stage = {
  name: 'objectives',
  run: (job, level) => level.objectives && placeObjectives(job, level),
};
