import { placePoint } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { fault, type Faults } from '../../verify/check.ts';
import { isStandingRoom } from '../../verify/footing.ts';
import { apart, near, type Scene } from '../../verify/scene.ts';
import { factionsOpen, garrisonScale, poolFor, type Spawner, threatOf } from './rules.ts';

const wrong = (message: string) => fault('wrong-forces', message);

/** It is where its piece has one, and its lanes are on that piece's ground. */
function isInPlace(scene: Scene, { id, spawner, at, in: host, part = host, lanes }: Spawner): boolean {
  const holder = scene.all[part];
  const rule = holder?.source.spawners?.find(
    (each, number) =>
      id === `${spawner}@${part}#${number}` && each.spawner === spawner && near(placePoint(holder, each.at), at),
  );
  if (!rule || holder.host.index !== host) return false;
  const names =
    Object.keys(rule.lanes ?? {})
      .sort(byText)
      .join() || 'mid';
  return (
    lanes.map(({ name }) => name).join() === names && lanes.every((lane) => isStandingRoom(scene, holder.host, lane.at))
  );
}

/** The faction, its spawners, and the guards of each garrison. */
function* checkForces(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const { faction, spawners = [], garrisons = [] } = level;
  if (faction === undefined ? plan.factions : !factionsOpen(plan).includes(faction))
    yield wrong(`the faction is \`${faction}\`, which the recipe and options do not give`);
  for (const spawner of spawners)
    if (!isInPlace(scene, spawner))
      yield wrong(`the spawner \`${spawner.id}\` or a lane of it is not where its piece has one`);
  const actors = new Map(level.actors.flatMap((actor) => (actor.source === 'mission' ? [[actor.id, actor]] : [])));
  const squads = own(plan.encounters, poolFor(plan, faction, 'guards') ?? '')?.map(({ squad }) =>
    own(plan.squads, squad),
  );
  for (const { in: host, actors: ids } of garrisons) {
    const home = all[host];
    const site = level.sites?.find(({ piece }) => piece === host);
    const guards = ids
      .flatMap((id) => actors.get(id) ?? [])
      .filter(({ actor }) => squads?.some((squad) => own(squad?.units, actor)));
    const isAtPost = guards.every(
      (guard) => guard.in === host && (!site || apart(guard.at, site.at) <= site.radius + 0.01),
    );
    if (!home || guards.length < ids.length || !isAtPost) {
      yield wrong(`the garrison of piece ${host} names actors that are missing, elsewhere or no guards`);
      continue;
    }
    const threat = sum(guards.map(({ actor }) => threatOf(plan, actor)));
    const most = Math.max(...[home, ...home.parts].map(({ source }) => source.garrison?.[1] ?? 0));
    if (threat > Math.round(most * garrisonScale(plan, faction)) + 1e-6)
      yield wrong(`the garrison of piece ${host} is too large`);
  }
  const targets = level.objectives?.flatMap((objective) => objective.targets.map(({ id }) => id)) ?? [];
  for (const id of [...garrisons.flatMap((garrison) => garrison.actors), ...targets]) actors.delete(id);
  for (const id of actors.keys()) yield wrong(`\`${id}\` belongs to no garrison or objective`);
}

export const forceVerifier = { contents: [checkForces] };
