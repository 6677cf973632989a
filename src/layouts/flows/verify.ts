import { own } from '../../core/memo.ts';
import { counted, rangeText } from '../../core/words.ts';
import type { Located } from '../../model/origin.ts';
import { stemOf } from '../../model/plan.ts';
import { agrees, fault, type Faults, isInRange } from '../../verify/check.ts';
import type { Scene } from '../../verify/scene.ts';
import type { GraphLink, GraphRules } from '../assemble/schema.ts';
import type { Replacement } from './rules.ts';

const broken = (message: string, rule?: Located, key?: string) => fault('broken-flow', message, rule, key);

type Graph = Pick<GraphRules, 'rooms' | 'links'> & { keysIn: Map<string, string[] | undefined> };

/** Makes one replacement in the graph, or says what is wrong with it. */
function replace(graph: Graph, { patterns }: GraphRules, step: Replacement): string | undefined {
  const pattern = own(patterns, step.pattern);
  const at = graph.links.findIndex(
    ({ from, to, grow = [] }) =>
      from === step.in && to === step.out && grow.some((id) => id === 'any' || id === step.pattern),
  );
  if (!pattern || at < 0) return 'replaces no link that may grow into it';
  const isOwn = (names: Record<string, string> = {}) =>
    Object.keys(names).every((name) => names[name] === `${step.id}.${name}`);
  const rooms = Object.entries(pattern.rooms ?? {});
  if (Object.keys(step.rooms).length !== rooms.length || !isOwn(step.rooms) || !isOwn(step.locks))
    return 'has not the rooms and locks of its pattern';
  const names = new Map([['in', step.in], ['out', step.out], ...Object.entries(step.rooms)]);
  for (const [id, room] of rooms) {
    if (!names.has(id) || own(graph.rooms, names.get(id)!)) return `has no \`${id}\` of its own`;
    graph.rooms[names.get(id)!] = room;
  }
  for (const [id, name] of Object.entries(step.locks ?? {})) {
    const rule = own(pattern.locks, id);
    if (graph.keysIn.has(name) || !(rule ?? pattern.links.some(({ lock }) => lock === id)))
      return `has no lock \`${id}\` of its own`;
    graph.keysIn.set(
      name,
      rule?.key?.in?.flatMap((room) => names.get(room) ?? []),
    );
  }
  const links = pattern.links.filter(({ from, to }) => names.has(from) && names.has(to));
  const needed = Object.keys(pattern.locks ?? {}).filter((id) => !pattern.links.some(({ lock }) => lock === id));
  const lost = [...needed, ...links.flatMap(({ lock }) => lock ?? [])].find((id) => !own(step.locks, id));
  if (lost) return `has no lock \`${lost}\` of its own`;
  const named = ({ from, to, lock, ...rest }: GraphLink) => ({
    ...rest,
    from: names.get(from)!,
    to: names.get(to)!,
    lock: lock && step.locks![lock],
  });
  graph.links.splice(at, 1, ...links.map(named));
}

/** Replays `grown` from the recipe. The other checks then hold the level to the plan, so that must be the same graph. */
function* checkFlow({ plan, level }: Scene): Faults {
  const { layout } = stemOf(plan);
  if (layout.kind !== 'graph' || !layout.patterns)
    return level.grown && (yield broken('the recipe has no patterns, and the level lists some'));
  if (!level.grown) return yield broken('the level does not say how it was `grown`', layout, 'patterns');
  const graph: Graph = { rooms: { ...layout.rooms }, links: [...layout.links], keysIn: new Map() };
  for (const { lock } of layout.links) if (lock) graph.keysIn.set(lock, undefined);
  for (const [index, step] of level.grown.entries()) {
    const wrong = replace(graph, layout, step);
    if (wrong)
      return yield broken(`replacement ${index} (\`${step.pattern}\`) ${wrong}`, own(layout.patterns, step.pattern));
  }
  for (const [id, pattern] of Object.entries(layout.patterns)) {
    const count = level.grown.filter((step) => step.pattern === id).length;
    if (!isInRange(count, [pattern.min, pattern.max ?? Infinity]))
      yield broken(
        `the pattern \`${id}\` is used ${counted(count, 'time')}`,
        pattern,
        count < pattern.min ? 'min' : 'max',
      );
  }
  const size = Object.keys(graph.rooms).length;
  if (!isInRange(size, layout.size!))
    yield broken(`the graph has ${counted(size, 'room')}, not ${rangeText(layout.size!)}`, layout, 'size');
  for (const { opens, in: piece } of level.actors) {
    if (graph.keysIn.get(opens!)?.includes(level.pieces[piece!]?.area ?? '') === false)
      yield fault('wrong-key', `the key of \`${opens}\` is not where its pattern puts it`);
  }
  for (const pin of layout.pins?.filter(({ rule }) => rule !== undefined) ?? []) {
    const step = level.grown.find(({ id }) => id === pin.area);
    if (!agrees([step?.pattern, step?.in, step?.out], [pin.rule, ...(pin.joins ?? [])]))
      yield fault('pin-broken', `the level has not the replacement \`${pin.area}\` that a pin keeps`, pin);
  }
  const { rooms, links } = plan.layout as GraphRules;
  const unslotted = links.map((link) => ({ ...link, slot: undefined }));
  if (!agrees([rooms, unslotted], [graph.rooms, graph.links]))
    yield broken('the level was checked against another graph than `grown` gives');
}

export const flowVerifier = { pieces: [checkFlow] };
