// What a thing in a level is, and which rules put it there.
import {
  type Actor,
  type Diagnostic,
  homePlanOf,
  type Level,
  type Located,
  type Place,
  type Placement,
  placeOf,
  placePoint,
  type Plan,
  planFor,
  regionOf,
} from 'levelwright';
import { counted, own } from '../small.ts';
import type { Spot } from './camera.ts';
import { boundsIn, middleOf, pieceIn, type Scene } from './scene.ts';

export interface Thing {
  kind: keyof typeof DESCRIBE;
  /** Into the level's list of that kind; for a socket, into its piece's. */
  index: number;
  piece?: number;
}

export function siteAt({ sites = [] }: Level, [x, y]: Spot): Thing | undefined {
  const index = sites.findIndex(({ at, radius }) => Math.hypot(at[0] - x, at[1] - y) <= radius);
  return index < 0 ? undefined : { kind: 'site', index };
}

export type Cause = Place & { label: string };

export interface Description {
  name: string;
  at: Spot;
  facts: Record<string, unknown>;
  causes: Cause[];
  /** The piece that it is, or is in. */
  piece?: number;
  /** The way to the floor that it leads to. */
  leadsTo?: string[];
}

type Rule = Located & { spawn?: Record<string, Located> };

const cause = (label: string, rule: Located | undefined, key?: string): Cause[] =>
  rule?.$at ? [{ label, ...placeOf(rule, key) }] : [];

/** The rules that hold a placement, from the layout inward. */
function rulesOf(
  plan: Plan,
  { area, rule, role }: Pick<Placement, 'area' | 'rule' | 'role'>,
): [label: string, rule: Rule | undefined][] {
  const { areas, corridors, fill } = regionOf(plan);
  const named = areas?.find(({ key }) => key === area);
  const rules: ReturnType<typeof rulesOf> = [['Layout', plan.layout]];
  if (role === 'corridor' && corridors) rules[0] = ['Corridors', corridors];
  else if (role === 'fill' && fill) rules[0] = ['Fill', fill];
  else if (named) rules[0] = [`${named.kind[0].toUpperCase()}${named.kind.slice(1)} ${area}`, named.rule];
  for (const [, list, index] of rule?.matchAll(/(\w+)\.(\d+)/g) ?? []) {
    const holder = rules.at(-1)![1] as Record<string, Rule[] | undefined> | undefined;
    rules.push([list === 'loops' ? 'Loop' : 'Branch', holder?.[list]?.[Number(index)]]);
  }
  return rules;
}

/** The use of a pattern that made a room. */
export const growthOf = ({ grown }: Pick<Level, 'grown'>, area: string | undefined) =>
  grown?.find(({ rooms }) => Object.values(rooms).includes(area!));

/** A plan holds the graph as it has grown, so the patterns are looked up in the recipe. */
function grownBy({ bundle, level }: Scene, area: string | undefined): Cause[] {
  const use = growthOf(level, area);
  if (!use) return [];
  const { patterns } = regionOf(planFor(bundle, { ...level, grown: undefined }));
  return cause(`Pattern ${use.pattern}`, own(patterns, use.pattern));
}

/** The two pieces that a run of corridor joins. */
function endsOf({ pieces, links }: Level, index: number): number[] {
  return (['from', 'to'] as const).map((end) => {
    const passed = new Set([index]);
    for (const piece of passed) {
      const next = links.find(
        (link) => link[end === 'to' ? 'from' : 'to'] === piece && pieces[link[end]].role !== 'cap',
      );
      if (next && (pieces[piece].role === 'corridor' || pieces[piece].map)) passed.add(next[end]);
    }
    return [...passed].at(-1)!;
  });
}

const linkBetween = ({ plan, level }: Scene, ends: number[]) => {
  const areas = ends.map((piece) => level.pieces[piece].area);
  return regionOf(plan).links?.find(({ from, to }) => areas.includes(from) && areas.includes(to));
};

/** The abilities without which a piece is out of reach, and those without which it leads no further. */
function abilitiesAt({ gated = {}, links }: Level, index: number) {
  const beside = links.flatMap(({ from, to }) => (from === index ? to : to === index ? from : []));
  const needs = Object.keys(gated).filter((name) => gated[name].includes(index));
  const gates = Object.keys(gated).filter(
    (name) => !needs.includes(name) && beside.some((piece) => gated[name].includes(piece)),
  );
  return { needs, gates };
}

function placedBy(scene: Scene, index: number): Cause[] {
  const { plan, level } = scene;
  const { role, parent, area, inner } = level.pieces[index];
  if (inner && inner.role !== 'part') {
    const rules = rulesOf(homePlanOf(plan, { inner }), inner).flatMap(([label, rule]) => cause(label, rule));
    return [...rules.reverse(), ...placedBy(scene, parent!)];
  }
  if (parent !== undefined) return cause(`Parts of ${level.pieces[parent].piece}`, pieceIn(scene, parent), 'parts');
  if (role === 'cap') return cause('Cap for an unused door', plan.layout, 'unused');
  const link = role === 'corridor' ? linkBetween(scene, endsOf(level, index)) : undefined;
  const rules = rulesOf(plan, level.pieces[index]).flatMap(([label, rule]) => cause(label, rule));
  return [...cause('Link', link), ...rules.reverse(), ...grownBy(scene, area)];
}

const drawnIn = (scene: Scene, index: number | undefined) =>
  index === undefined ? [] : cause(`Piece ${scene.level.pieces[index].piece ?? index}`, pieceIn(scene, index));

function lockedBy(plan: Plan, lock: string): Cause[] {
  const { locks: written, links = [], areas = [] } = regionOf(plan);
  const locks = Array.isArray(written) ? undefined : (written as Record<string, Located> | undefined);
  const link = [...links, ...areas.map(({ rule }) => rule!)].find((each) => 'lock' in each && each.lock === lock);
  const rule = own(locks, lock) ?? link;
  return rule?.$at ? cause(`Lock ${lock}`, rule) : cause('Locks', plan.layout, 'locks');
}

function spawnedBy(scene: Scene, { id, actor, source, opens, gives, in: piece }: Actor): Cause[] {
  const { level } = scene;
  const home = level.pieces[piece ?? -1];
  const plan = homePlanOf(scene.plan, home ?? {});
  if (opens !== undefined) return lockedBy(plan, opens);
  if (gives !== undefined) return cause(`Ability ${gives}`, own(plan.abilities, gives));
  if (source === 'drawn') return drawnIn(scene, piece);
  if (source === 'creature')
    return cause(
      'Creatures',
      plan.creatures?.find((rule) => rule.actor === actor),
    );
  if (source === 'foliage')
    return cause(`Foliage of ${level.biome?.id}`, own(own(plan.biomes, level.biome?.id)?.foliage, actor));
  if (source === 'prop') {
    const rules = [...(piece === undefined ? [] : (pieceIn(scene, piece).props ?? [])), ...(plan.props ?? [])];
    return rules.filter((rule) => rule.actor.includes(actor)).flatMap((rule) => cause('Props', rule));
  }
  if (source === 'prefab') return cause('Prefabs', plan, 'prefabs');
  const objective = level.objectives?.find(({ targets }) => targets.some((target) => target.id === id));
  if (objective) return cause(`Objective ${objective.id}`, own(plan.objectives, objective.id));
  if (source === 'threat') {
    const holders = [plan.layout, ...rulesOf(plan, home.inner ?? home).map(([, rule]) => rule)];
    return cause(
      'Threat',
      holders.findLast((rule) => rule && 'threat' in rule),
      'threat',
    );
  }
  if (source && piece !== undefined) return cause('Garrison', pieceIn(scene, piece), 'garrison');
  const scopes: ReturnType<typeof rulesOf> = [
    ['the level', plan],
    ['the layout', plan.layout],
    ...(piece === undefined ? [] : rulesOf(plan, home.inner ?? home)),
  ];
  const spawning = new Map(scopes.filter(([, rule]) => own(rule?.spawn, actor)).map(([label, rule]) => [rule, label]));
  return [...spawning]
    .flatMap(([rule, label]) =>
      cause(`Spawn in ${label.replace(/^\w/, (first) => first.toLowerCase())}`, rule, 'spawn'),
    )
    .reverse();
}

function describeLink(scene: Scene, index: number): Description {
  const { plan, level } = scene;
  const { from, to, at, width, lock, oneWay, secret } = level.links[index];
  const rule = linkBetween(scene, [endsOf(level, from)[0], endsOf(level, to)[1]]);
  const facts = { from: level.pieces[from].piece, to: level.pieces[to].piece, width, lock, 'one way': oneWay, secret };
  const causes = [
    ...(lock === undefined ? [] : lockedBy(plan, lock)),
    ...(rule ? cause('Link', rule) : placedBy(scene, to)),
  ];
  return { name: lock ?? (secret ? 'Secret way' : 'Doorway'), at, facts, causes };
}

const landmark = (name: string, at: Spot, { plan }: Scene): Description => ({
  name,
  at,
  facts: {},
  causes: cause('Layout', plan.layout, name.toLowerCase()),
});

const DESCRIBE = {
  piece(scene: Scene, index: number): Description {
    const { plan, level } = scene;
    const { piece, map, turn, mirror, mood, data, inner, parent } = level.pieces[index];
    const { area, role } = inner ?? level.pieces[index];
    const nameOf = (other: number) => level.pieces[other].area ?? level.pieces[other].piece;
    const step = level.path.indexOf(index) + 1;
    const { tags } = pieceIn(scene, index);
    const { needs, gates } = abilitiesAt(level, index);
    const [use, held] = [growthOf(level, area), level.insides?.find((inside) => inside.in === index)];
    const isCarved = map !== undefined && (role === 'corridor' || role === 'loop');
    const facts = {
      area,
      role,
      inside: inner && nameOf(parent!),
      holds: held && `a level of ${counted(held.count, 'piece')}`,
      joins: (role === 'corridor' || isCarved) && !inner ? endsOf(level, index).map(nameOf).join(' and ') : undefined,
      floor: isCarved ? counted(map.join('').replace(/[# ]/g, '').length, 'cell') : undefined,
      pattern: use?.pattern,
      'grown between': use && `${use.in} and ${use.out}`,
      needs,
      'gate for': gates,
      'on the path': step ? `${step} of ${level.path.length}` : undefined,
      tags,
      turn: turn || undefined,
      mirrored: mirror || undefined,
      mood,
      data,
    };
    return {
      name: piece ?? (isCarved ? 'Carved corridor' : role),
      at: middleOf(boundsIn(scene)[index]),
      facts,
      causes: [
        ...placedBy(scene, index),
        ...gates.flatMap((name) => cause(`Ability ${name}`, own(plan.abilities, name))),
        ...drawnIn(scene, index),
      ],
      piece: index,
    };
  },
  actor(scene: Scene, index: number): Description {
    const actor = scene.level.actors[index];
    const { id, at, opens, gives, source, data } = actor;
    const causes = [...spawnedBy(scene, actor), ...cause('Actor', own(scene.plan.actors, actor.actor))];
    return {
      name: actor.actor,
      at,
      facts: {
        id,
        in: scene.level.pieces[actor.in ?? -1]?.piece,
        opens,
        gives,
        'which opens': gives && counted(scene.level.gated?.[gives]?.length ?? 0, 'piece'),
        source,
        data,
      },
      causes,
      piece: actor.in,
    };
  },
  door(scene: Scene, index: number): Description {
    const { at, type, width, link, piece } = scene.level.doors[index];
    const joined = link === undefined ? undefined : describeLink(scene, link);
    const causes = [...drawnIn(scene, piece), ...(joined?.causes ?? [])];
    return { name: joined?.name ?? 'Unused door', at, facts: { type, width, ...joined?.facts }, causes, piece };
  },
  link: describeLink,
  socket(scene: Scene, index: number, piece = 0): Description {
    const { at, tags, data } = pieceIn(scene, piece).shape.sockets[index];
    return {
      name: tags.join(', ') || 'Socket',
      at: placePoint(scene.level.pieces[piece], at),
      facts: { data },
      causes: drawnIn(scene, piece),
      piece,
    };
  },
  site({ plan, level }: Scene, index: number): Description {
    const { site, at, radius, flat, piece, mood, data } = level.sites![index];
    const rule = regionOf(plan).land?.sites.find(({ id }) => id === site);
    return {
      name: site,
      at,
      facts: { piece: level.pieces[piece ?? -1]?.piece, radius, flat, mood, data },
      causes: cause(`Site ${site}`, rule),
      piece,
    };
  },
  road({ plan, level }: Scene, index: number): Description {
    const { kind, width, points } = level.roads![index];
    const rules = regionOf(plan).land?.roads.filter((rule) => rule.kind === kind && rule.width === width) ?? [];
    return {
      name: kind,
      at: points[points.length >> 1],
      facts: { width },
      causes: rules.flatMap((rule) => cause('Roads', rule)),
    };
  },
  deposit({ plan, level }: Scene, index: number): Description {
    const { resource, at, amount, cells } = level.deposits![index];
    return {
      name: resource,
      at,
      facts: { amount, cells: cells.length },
      causes: cause('Resource', own(plan.resources, resource)),
    };
  },
  light(scene: Scene, index: number): Description {
    const { at, type, in: piece, color, intensity, range, data } = scene.level.lights![index];
    const ruled = scene.plan.lights?.length ? cause('Lights', scene.plan, 'lights') : [];
    return {
      name: `${type} light`,
      at,
      facts: { color, intensity, range, data },
      causes: [...drawnIn(scene, piece), ...ruled],
      piece,
    };
  },
  spawner(scene: Scene, index: number): Description {
    const { id, spawner, at, lanes, in: piece, part = piece } = scene.level.spawners![index];
    const rule = own(scene.plan.spawners, spawner);
    const facts = {
      id,
      encounters: rule?.encounters,
      'starts on': rule?.start,
      'stops on': rule?.stop,
      lanes: lanes.map(({ name }) => name),
    };
    return { name: spawner, at, facts, causes: [...cause('Spawner', rule), ...drawnIn(scene, part)], piece: part };
  },
  objective({ plan, level }: Scene, index: number): Description {
    const { id, title = id, slot, at, host, stages, targets, in: piece, data } = level.objectives![index];
    const facts = { id, slot, host, stages: stages.map(({ type }) => type), targets: targets.length, data };
    return {
      name: title,
      at,
      facts,
      causes: [...cause('Objective', own(plan.objectives, id)), ...cause('Mission', plan.mission, slot)],
      piece,
    };
  },
  portal({ plan, level }: Scene, index: number): Description {
    const { id, at, in: piece, carry, fetch, onward, level: behind } = level.portals![index];
    const names = (pickups: typeof carry) => pickups?.map(({ opens, gives }) => opens ?? gives);
    return {
      name: id,
      at,
      facts: { in: level.pieces[piece ?? -1]?.piece, 'is the goal': onward, carry: names(carry), fetch: names(fetch) },
      causes: cause(`Portal ${id}`, own(plan.portals, id)),
      piece,
      leadsTo: behind?.entrance?.way,
    };
  },
  start: (scene: Scene, index: number): Description => ({
    ...landmark('Start', scene.level.starts?.[index] ?? scene.level.start!, scene),
    leadsTo: scene.level.entrance?.way.slice(0, -1),
  }),
  goal: (scene: Scene): Description => ({
    ...landmark('Goal', scene.level.goal!, scene),
    leadsTo: scene.level.portals?.find(({ onward }) => onward)?.level?.entrance?.way,
  }),
};

export const describe = (scene: Scene, { kind, index, piece }: Thing): Description =>
  DESCRIBE[kind](scene, index, piece);

/** The pieces of a best try whose room, section or piece the diagnostics name; or else the last that was placed. */
export function conflictOf({ level }: Scene, faults: Diagnostic[]): number[] {
  const said = faults.flatMap(({ message, notes = [] }) => [message, ...notes.map((note) => note.message)]).join();
  const isNamed = (name?: string) => name !== undefined && said.includes(`\`${name}\``);
  const named = level.pieces.flatMap(({ area, piece }, index) => (isNamed(area) || isNamed(piece) ? index : []));
  return named.length || !level.pieces.length ? named : [level.pieces.length - 1];
}
