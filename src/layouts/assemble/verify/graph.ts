import { isSecret } from '../../../features/locks/rules.ts';
import { UNTYPED } from '../../../model/door-types.ts';
import type { Link } from '../../../model/level.ts';
import type { Located } from '../../../model/origin.ts';
import { allows } from '../../../model/plan.ts';
import { fault, type Faults, isInRange } from '../../../verify/check.ts';
import { type End, type Placed, type Scene, titleOf } from '../../../verify/scene.ts';
import type { GraphLink, GraphRules } from '../schema.ts';
import { checkCaps, keepsLeads } from './route.ts';
import { carveStyleOf } from '../../carve/rules.ts';
import { styleFault } from '../../carve/verify.ts';

const broken = (message: string, rule?: Located, key?: string) => fault('broken-graph', message, rule, key);

/** The links from a room through its corridor to the next room. It stops short where the corridor forks or ends. */
function hopsFrom(first: End, most: number): End[] {
  const hops = [first];
  for (let last = first; last.to.role === 'corridor' && hops.length <= most; hops.push(last)) {
    const onward = last.to.ends.filter(({ link, to }) => link !== last.link && to.role !== 'cap');
    if (onward.length !== 1) break;
    last = onward[0];
  }
  return hops;
}

/** What is wrong with a chain as the one that a link of the graph asks for. */
function mismatch({ plan }: Scene, rules: GraphRules, wanted: GraphLink, hops: End[]): string | undefined {
  const corridors = wanted.corridors ?? rules.corridors;
  const between = hops.slice(0, -1).map(({ to }) => to);
  const style = carveStyleOf(corridors);
  const fault = style && styleFault(style, between, hops[0]);
  if (fault) return fault;
  const isCounted = style || isInRange(between.length, corridors?.pieces ?? [0, 0]);
  if (!isCounted || !between.every(({ source, map }) => (map ? style : allows(plan, corridors!, source))))
    return 'has the wrong corridor';
  const locks = new Set(hops.flatMap(({ link }) => link.lock ?? []));
  // The layout's own `locks` may add to a link that names none.
  if (wanted.lock ? !locks.has(wanted.lock) : locks.size && !rules.locks) return 'has the wrong lock';
  const oneWay = hops.filter(({ link }) => link.oneWay);
  if (oneWay.length > 0 !== Boolean(wanted.oneWay) || oneWay.some(({ link, to }) => link.to !== to.index))
    return wanted.oneWay ? 'does not lead one way as it should' : 'is one-way';
  if (![hops[0], hops.at(-1)!].every((end) => keepsLeads(plan, wanted, end))) return 'leads in the wrong direction';
  const secret = isSecret(rules, wanted);
  if (hops.some(({ link }) => link.secret) !== secret) return secret ? 'is not secret' : 'is secret';
  const isTyped = ({ link, door, to }: End) =>
    [door, to.ends.find((end) => end.link === link)!.door].some(({ type = UNTYPED }) => type === wanted.door);
  // A carved corridor has no type, so the doors at its two ends count as one join.
  if (wanted.door && !(between[0]?.map ? hops.some(isTyped) : hops.every(isTyped)))
    return `has a door that is no \`${wanted.door}\``;
}

function* checkGraph(scene: Scene): Faults {
  const { plan, level, laidOut, path } = scene;
  const rules = plan.layout;
  if (rules.kind !== 'graph') return;
  const rooms = new Map(laidOut.filter(({ role }) => role === 'room').map((placed) => [placed.area, placed]));
  const claimed = new Set<Placed | Link>();
  for (const [id, room] of Object.entries(rules.rooms)) {
    const placed = rooms.get(id);
    if (!placed) return yield broken(`the room \`${id}\` is missing`, room);
    if (!allows(plan, room, placed.source))
      yield broken(`${titleOf(placed)} cannot be the room \`${id}\``, room, 'use');
    claimed.add(placed);
  }
  const links = rules.links.filter(
    ({ from, to }) => Object.hasOwn(rules.rooms, from) && Object.hasOwn(rules.rooms, to),
  );
  // Of two links between the same rooms, the one that asks for more chooses first, and takes its own corridor.
  const demands = ({ lock, door, corridors, leads }: GraphLink) =>
    [lock, door, corridors, leads !== undefined].filter(Boolean).length;
  for (const wanted of links.sort((a, b) => demands(b) - demands(a))) {
    const chains = rooms
      .get(wanted.from)!
      .ends.filter(({ link }) => !claimed.has(link))
      .map((end) => hopsFrom(end, laidOut.length))
      .filter((hops) => hops.at(-1)!.to === rooms.get(wanted.to));
    const fitting = chains.filter((each) => !mismatch(scene, rules, wanted, each));
    const marked = (chain: number | undefined) => fitting.find(([first]) => first.to.chain === chain);
    const hops = marked(rules.links.indexOf(wanted)) ?? marked(undefined) ?? fitting[0] ?? chains[0];
    const wrong = hops ? mismatch(scene, rules, wanted, hops) : 'is missing';
    if (wrong) yield broken(`the link from \`${wanted.from}\` to \`${wanted.to}\` ${wrong}`, wanted);
    for (const { link, to } of hops ?? []) claimed.add(link).add(to);
  }
  for (const placed of laidOut) {
    if (placed.role === 'cap') placed.ends.forEach(({ link }) => claimed.add(link));
    else if (!claimed.has(placed)) yield broken(`the graph does not ask for ${titleOf(placed)}`, rules);
  }
  for (const [index, link] of level.links.entries())
    if (!claimed.has(link)) yield broken(`the graph does not ask for link ${index}`, rules, 'links');
  const ids = Object.keys(rules.rooms);
  if (path[0] !== rooms.get(rules.start ?? ids[0]) || path.at(-1) !== rooms.get(rules.goal ?? ids.at(-1)))
    yield broken('the path does not run from the start to the goal', rules);
  yield* checkCaps(scene, rules);
}

export const graphVerifier = { layout: [checkGraph] };
