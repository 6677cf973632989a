import { nestPose, type Pose } from '../../../core/geometry.ts';
import { entryOf, own, scratchMemo } from '../../../core/memo.ts';
import { rangeText } from '../../../core/words.ts';
import { mergeData } from '../../../model/data.ts';
import type { Actor } from '../../../model/level.ts';
import { regionOf } from '../../../model/region.ts';
import { piecesByScope, scopeKeyOf, scopesOf, spawnId, WHOLE_LEVEL } from '../../../model/scopes.ts';
import { agrees, fault, type Faults, isInRange } from '../../../verify/check.ts';
import { apart, near, type Scene, SLACK, socketsOf, titleOf } from '../../../verify/scene.ts';
import { rulesOfProp } from '../../decor/verify.ts';
import { namedLocks } from '../../locks/rules.ts';
import type { Needs } from '../schema.ts';
import { mayBeCutOff } from './cut-off.ts';

/** The `spawn` that an actor answers to, and which chain or site of its scope it is in. */
function originOf({ level, all }: Scene, actor: Actor): [key: string | undefined, nth: number] {
  if (actor.id.startsWith(spawnId(actor.actor, WHOLE_LEVEL, ''))) return [WHOLE_LEVEL, -1];
  if (level.sites) {
    const holds = ({ at, radius, piece }: NonNullable<typeof level.sites>[number]) =>
      actor.in === undefined ? apart(at, actor.at) <= radius + SLACK : piece === all[actor.in].host.index;
    const nth = level.sites.findIndex(holds);
    return [level.sites[nth]?.site, nth];
  }
  const home = all[actor.in!]?.host;
  return [home && scopeKeyOf(home), home?.role === 'branch' || home?.role === 'loop' ? (home.chain ?? -1) : -1];
}

const NONE: Needs = {};

/** The actors that `spawn` and locks placed, with their needs. A game's hook may add others that the recipe does not declare. */
export const placedActors = scratchMemo((scene: Scene): Map<Actor, Needs> => {
  const { plan, level } = scene;
  const scopes = new Map(scopesOf(plan).map((scope) => [scope.key, scope]));
  const locks = namedLocks(regionOf(plan));
  const placed = new Map<Actor, Needs>();
  for (const actor of level.actors) {
    const declared = own(plan.actors, actor.actor);
    const { gives, opens, source } = actor;
    if (gives === undefined && (source || (!declared && opens === undefined))) continue;
    const rule =
      opens === undefined ? own(scopes.get(originOf(scene, actor)[0]!)?.spawn, actor.actor) : own(locks, opens)?.key;
    const more = gives === undefined && rule?.needs;
    placed.set(actor, more ? { ...declared?.needs, ...more } : (declared?.needs ?? NONE));
  }
  return placed;
});

/** All that was given a spot by its needs: those too that a mission or `threat` placed, and the props that have no point of their own. */
export const standingActors = scratchMemo((scene: Scene): Map<Actor, Needs> => {
  const { plan, level, all } = scene;
  const standing = new Map(placedActors(scene));
  const targets = new Set(level.objectives?.flatMap((objective) => objective.targets.map(({ id }) => id)));
  for (const actor of level.actors) {
    const isLoose =
      actor.source === 'prop' ? rulesOfProp(scene, actor).every(({ points }) => !points) : actor.source === 'mission';
    if (!isLoose && actor.source !== 'threat') continue;
    // A target takes a socket of its host where there is one, whatever it needs elsewhere.
    const socket =
      targets.has(actor.id) &&
      actor.in !== undefined &&
      socketsOf(all[actor.in].host).find(({ at }) => near(at, actor.at));
    standing.set(actor, { ...own(plan.actors, actor.actor)?.needs, ...(socket && { tags: socket.tags }) });
  }
  return standing;
});

const SOURCES: unknown[] = ['drawn', 'prop', 'foliage', 'creature', 'mission', 'threat', 'portal'];

function looksAsGiven({ plan, all }: Scene, actor: Actor): boolean {
  const { actor: name, source, turn, mirror, scale, data } = actor;
  const looksAs = (pose?: Pose, atSocket?: unknown) => {
    const given = mergeData(own(plan.actors, name)?.data, atSocket);
    const hasData = (rule: { actor: string; data?: unknown }) =>
      rule.actor === name && agrees(data, mergeData(given, rule.data), true);
    return (
      agrees(turn, pose?.turn ?? 0) &&
      mirror === (pose?.mirror || undefined) &&
      scale === undefined &&
      (source === 'creature' ? Boolean(plan.creatures?.some(hasData)) : agrees(data, given, true))
    );
  };
  const sockets = actor.in === undefined ? [] : socketsOf(all[actor.in].host);
  return looksAs() || sockets.some((socket) => near(socket.at, actor.at) && looksAs(socket.pose, socket.data));
}

/** Each actor has an id of its own that names it, and the turn and `data` that its kind and its socket give. */
export function* checkLooks(scene: Scene): Faults {
  const { level } = scene;
  const [ids, placed] = [new Set<string>(), placedActors(scene)];
  for (const actor of level.actors) {
    const { id, actor: name, source } = actor;
    if (ids.size === ids.add(id).size) yield fault('wrong-spawn', `two actors have the id \`${id}\``);
    const isNamed =
      /\d$/.test(id) && ((id.startsWith(name) && ':@!'.includes(id[name.length])) || id.startsWith(`foliage:${name}:`));
    const isOurs = placed.has(actor) || SOURCES.includes(source);
    if (isOurs ? !isNamed : (isNamed && source) || /@.+#\d+$/.test(id))
      yield fault('wrong-spawn', `the id \`${id}\` does not suit its actor or \`source\``);
    if (!placed.has(actor) && !['creature', 'mission', 'threat', 'portal'].includes(source!)) continue;
    if (!looksAsGiven(scene, actor))
      yield fault('wrong-spawn', `\`${id}\` has not the turn, scale or \`data\` that its kind and socket give`);
  }
}

/** Every `spawn` has its count in each of its sections, chains, rooms or sites, and nothing spawns elsewhere. */
export function* checkSpawnCounts(scene: Scene, placed: Map<Actor, Needs>): Faults {
  const { plan, level, all } = scene;
  const scopes = new Map(
    scopesOf(plan)
      .filter(({ spawn }) => spawn)
      .map((scope) => [scope.key, scope]),
  );
  const counts = new Map<string | undefined, Map<string, Map<number, number>>>();
  for (const actor of placed.keys()) {
    if (actor.opens !== undefined || actor.gives !== undefined) continue;
    const [key, nth] = originOf(scene, actor);
    if (!own(scopes.get(key!)?.spawn, actor.actor))
      yield fault('wrong-spawn', `nothing spawns \`${actor.actor}\` at [${actor.at}]`);
    const byNth = entryOf(
      entryOf(counts, key, () => new Map()),
      actor.actor,
      () => new Map<number, number>(),
    );
    byNth.set(nth, (byNth.get(nth) ?? 0) + 1);
  }
  const lists = scopes.size ? piecesByScope(plan, level) : undefined;
  for (const { key, kind, title, spawn } of scopes.values()) {
    const chains =
      kind === 'branch' || kind === 'loop' ? (lists!.get(key) ?? []).map(([first]) => all[first].chain ?? -1) : [-1];
    const sites = level.sites?.flatMap(({ site }, nth) => (site === key ? nth : [])) ?? [];
    for (const nth of kind === 'site' ? sites : chains) {
      for (const [actor, rule] of Object.entries(spawn!)) {
        const count = counts.get(key)?.get(actor)?.get(nth) ?? 0;
        const wanted = rule.count ?? (rule.density === undefined ? [1, 1] : [0, rule.density ? Infinity : 0]);
        if (!isInRange(count, wanted))
          yield fault('wrong-spawn', `${title} has ${count} of \`${actor}\`, not ${rangeText(wanted)}`, rule);
      }
    }
  }
}

/** What was drawn is there as placed, unless it is covered or cut off, and nothing else claims to have been drawn. */
export function* checkDrawn(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const drawn = new Map<number | undefined, Set<Actor>>();
  for (const actor of level.actors) if (actor.source === 'drawn') entryOf(drawn, actor.in, () => new Set()).add(actor);
  for (const placed of all) {
    const left = drawn.get(placed.host.index) ?? [];
    for (const object of placed.source.shape.objects) {
      const { at, turn, mirror } = nestPose(placed, { ...object, mirror: false });
      const expected = {
        ...object,
        at,
        turn,
        mirror: mirror || undefined,
        data: mergeData(own(plan.actors, object.actor)?.data, object.data),
      };
      let found = false;
      for (const actor of left) {
        const { id, in: host, source, ...looks } = actor;
        if (actor.actor !== object.actor || !agrees(looks, expected)) continue;
        found = (left as Set<Actor>).delete(actor);
        break;
      }
      if (!found && !mayBeCutOff(scene, placed.host, { at, turn }))
        yield fault('wrong-object', `the \`${object.actor}\` drawn in ${titleOf(placed)} is not at [${at}]`);
    }
  }
  for (const strays of drawn.values())
    for (const { actor, at } of strays) yield fault('wrong-object', `no piece has a \`${actor}\` drawn at [${at}]`);
}
