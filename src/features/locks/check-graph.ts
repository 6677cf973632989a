import { type Diagnostic, impossible, invalid, type Note } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import {
  across,
  type Edge,
  explore,
  type GraphPlan,
  networkOf,
  trafficOf,
  type Vertex,
} from '../../layouts/assemble/graph/network.ts';
import { at, firstFaults, type Refusals, namesOf, noteAt } from '../../layouts/shared/faults.ts';
import { type Maze, mazeOf } from '../../play/progress/maze.ts';
import { listsBy, passagesOf, soonest, wayTo } from '../../play/progress/passages.ts';
import { IN_HAND, play } from '../../play/progress/play-through.ts';
import { fetcherOf, portalRulesOf } from '../portals/rules.ts';
import { type Chokepoint, chokepointsOf } from './chokepoints.ts';
import { hideKeys, type Hiding, outOfReach } from './hide.ts';
import type { KeyRule } from './schema.ts';
import { keyedDoors, keyRuleOf, levelRulesOf, writtenLocks } from './written.ts';

/** The ways between a graph's rooms, by the indexes of both. */
const roomPassages = (plan: GraphPlan) =>
  networkOf(plan).edges.flatMap(({ index, from, to, secret, rules: { lock, oneWay } }) =>
    passagesOf({ from: from.index, to: to.index, link: index, lock, secret }, oneWay),
  );

/** With every lock open, each room can be reached, and the goal from each. */
function* checkOneWay(plan: GraphPlan): Refusals {
  const network = networkOf(plan);
  const { rooms, edges, goal } = network;
  const { entries, onwards } = trafficOf(network);
  const outward = edges.find(({ from, to }) => !entries.has(from) && entries.has(to));
  if (outward) {
    const { from, to, rules } = outward;
    const unseen = namesOf(rooms.filter((room) => !entries.has(room)));
    const message = `the player cannot get to ${unseen}: the link from \`${from.id}\` to \`${to.id}\` only leads out`;
    const help = `turn that link round, remove its \`oneWay\`, or add a link into \`${from.id}\``;
    yield impossible('no-way-in', message, at(rules, 'oneWay', help));
  }
  const drop = edges.find(({ from, to }) => entries.has(from) && onwards.has(from) && !onwards.has(to));
  if (drop) {
    const { from, to, rules } = drop;
    const trap = namesOf(rooms.filter((room) => entries.has(room) && !onwards.has(room)));
    const message = `after the one-way link from \`${from.id}\`, the player is stuck in ${trap}, with no way to \`${goal!.id}\``;
    yield impossible('no-way-on', message, at(rules, 'oneWay', `add a link out of \`${to.id}\`, or remove \`oneWay\``));
  }
}

/** Of some keys that cannot all be hidden, those that still cannot when the others may lie anywhere. */
function atFault<Each extends Hiding>(maze: Maze, hidings: Each[], tied: Each[]): Each[] {
  const freed = new Set<string>();
  const everywhere = () => [IN_HAND, ...maze.exits.keys()];
  for (const { lock } of tied) {
    freed.add(lock);
    const eased = hidings.map((each) => (freed.has(each.lock) ? { ...each, zones: everywhere } : each));
    if (hideKeys(maze, eased) !== 'none') freed.delete(lock);
  }
  return tied.filter(({ lock }) => !freed.has(lock));
}

function* checkHiding(plan: GraphPlan): Refusals {
  const { rooms, edges, start, goal } = networkOf(plan);
  const rules = levelRulesOf(plan, writtenLocks(plan));
  const maze = mazeOf(rooms.length, roomPassages(plan), start!.index, [goal!.index], rules);
  const links = edges.map((edge) => edge.rules);
  const hidings = keyedDoors(plan, links).map((link) => {
    // A key from behind a portal is found where that stands.
    const portal = fetcherOf(plan, link.lock);
    const rule: KeyRule = portal ? { $at: portal.$at, in: [portal.in ?? goal!.id] } : keyRuleOf(plan, link.lock);
    const places = rooms.filter(({ id, rules }) => (portal || rules.keys !== false) && (rule.in?.includes(id) ?? true));
    const zones = new Set([
      ...(places.includes(start!) ? [IN_HAND] : []),
      ...places.map(({ index }) => maze.zoneOf[index]),
    ]);
    return { lock: link.lock, link, rule, places, zones: () => zones };
  });
  const inHand = hidings.map(({ lock }) => ({ lock, zone: IN_HAND }));
  if (rules.usedUp && play(maze, inHand, true).gaveUp) {
    const message = `the keys of ${listed(rules.usedUp)} can be spent in too many orders to play them all`;
    const help = 'put some of their doors behind others, or use keys that are not used up';
    return yield invalid('bad-lock', message, at(plan.layout, 'locks', help));
  }
  // A key that may lie anywhere can lie at the start.
  const barred = rooms.find(({ rules }) => rules.keys === false);
  const tied = hidings.filter(({ rule }) => rule.in || barred);
  // One that has no room at all is refused with its spot.
  if (!tied.length || tied.some(({ places }) => !places.length)) return;
  // More rooms can mend the second, so a graph that grows must tell them apart.
  const refuse = (rule: KeyRule, message: string, help: string, notes?: Note[]) =>
    rule.in
      ? impossible('no-place-for-key', message, at(rule, 'in', help, notes))
      : impossible('keys-barred', message, at(barred!.rules, 'keys', 'let more rooms hold keys', notes));
  const lost = outOfReach(maze, hidings);
  if (lost) {
    const { lock, link, rule, places } = lost;
    const message = `the key of \`${lock}\` has nowhere to lie: the player cannot get to ${namesOf(places, 'or')} without it, or without finding a secret door`;
    const help = `let it lie in \`${start!.id}\`, or in another room before its lock`;
    const notes = [noteAt(link, '', `it locks the way from \`${link.from}\` to \`${link.to}\``)];
    yield refuse(rule, message, help, notes);
  } else if (hideKeys(maze, hidings) === 'none') {
    const blamed = atFault(maze, hidings, tied);
    const [names, places] = [new Set(blamed.map(({ lock }) => lock)), blamed.flatMap(({ places }) => places)];
    const message = `with the keys of ${listed(names)} in ${namesOf(places)}, the player can leave one behind or spend it wrongly, and be stuck`;
    const help = 'let keys lie in more rooms: after the last one-way link, and before any door that uses them up';
    yield refuse(blamed[0].rule, message, help);
  }
}

/** How many of the level's links along a chokepoint have no place for a key before them, short of a secret door. */
function linksBeforeKeys(plan: GraphPlan, { step, link, from }: Chokepoint, firstStep: Int32Array): number {
  const { rooms, edges, start } = networkOf(plan);
  const hasKeysElsewhere = plan.arrival ?? portalRulesOf(plan).some(([, { fetch }]) => fetch);
  if (start!.rules.keys !== false || hasKeysElsewhere) return 0;
  const isOpen = (edge: Edge, room: Vertex) => !edge.secret && (!edge.rules.oneWay || edge.from === room);
  const inSight = explore(start!, (edge, room) => isOpen(edge, room) && firstStep[across(edge, room).index] <= step);
  const hasCorridor = (edge: Edge, room: Vertex) =>
    isOpen(edge, room) && (edge.carve ?? (edge.index !== link && edge.pieces[1]));
  const holdsKeys = (room: Vertex) => room.rules.keys !== false || room.edges.some((edge) => hasCorridor(edge, room));
  if ([...inSight.keys()].some(holdsKeys)) return 0;
  return inSight.has(rooms[from]) ? 1 : edges[link!].pieces[1] + 1;
}

/** The links of the way to the goal that cannot be bypassed: one into a room, and those of its corridor. */
function lockable(plan: GraphPlan) {
  const { rooms, edges, start, goal } = networkOf(plan);
  const exits = listsBy(rooms.length, roomPassages(plan), 'from');
  const way = wayTo(soonest(exits, [start!.index]), goal!.index);
  const [chokepoints, firstStep] = chokepointsOf(exits, [...way.map(({ from }) => from), goal!.index]);
  return chokepoints
    .filter(({ lock, secret }) => !lock && !secret)
    .flatMap((chokepoint) => {
      const links = edges[chokepoint.link!].pieces[1] + 1 - linksBeforeKeys(plan, chokepoint, firstStep);
      return [
        { into: rooms[chokepoint.to].id, most: Math.min(1, links) },
        { into: '', most: Math.max(0, links - 1) },
      ];
    });
}

/** `checkKeys` is what graphs share with routes. */
function check(plan: GraphPlan, checkKeys: (plan: GraphPlan, written: string[]) => Refusals): Diagnostic[] {
  const { rooms, edges, start, goal } = networkOf(plan);
  // A graph with no start or goal, or in several parts, is the layout's to refuse.
  if (!start || !goal || explore(start, () => true).size < rooms.length) return [];
  function* checkAllKeys(): Refusals {
    yield* checkKeys(
      plan,
      edges.flatMap(({ rules }) => rules.lock ?? []),
    );
    yield* checkHiding(plan);
  }
  return firstFaults(plan, [checkOneWay, checkAllKeys]);
}

export const graphLockChecks = { check, lockable };
