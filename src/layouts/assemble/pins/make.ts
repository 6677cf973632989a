import { refuseInput } from '../../../core/diagnostics.ts';
import { flood } from '../../../core/flood.ts';
import { hashOf } from '../../../core/hash.ts';
import { sum } from '../../../core/maths.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import type { Hold } from '../../../model/job.ts';
import type { Layout, Level, Placement } from '../../../model/level.ts';
import { withGrownLinks } from '../../flows/pins.ts';
import type { GraphPlan } from '../graph/network.ts';
import { pinnedAs } from '../../../model/pinned.ts';
import type { AssemblyPlan, Kit } from '../kit.ts';
import { routeKitOf } from '../route/counter.ts';
import { specsOf, type RoutePlan } from '../route/spec.ts';
import { squaresOf } from '../route/squares.ts';
import { type SlotRow, slotKey, Slots } from '../rules.ts';
import type { AssemblyPin, Slot } from '../schema.ts';
import { countKey, pinTableOf } from './table.ts';
import { throughCorridors } from '../../carve/rules.ts';

type Join = Slots['joins'][number][number];

/** For each chosen piece, a name for the chosen pieces that it hangs together with. No other such set has that name. */
function groupsOf(
  { fingerprint }: Level,
  joinsOf: (piece: number) => Join[],
  chosen: Set<number>,
): Map<number, string> {
  const groups = new Map<number, string>();
  for (const first of chosen) {
    if (groups.has(first)) continue;
    const members = flood([first], (piece) => joinsOf(piece).map(({ other }) => other));
    const name = `g${hashOf([fingerprint, ...members]).slice(0, 6)}-${first}`;
    for (const piece of members) groups.set(piece, name);
  }
  return groups;
}

/**
 * Gives pinned chains the lowest numbers, so that they ask for no more chains than there are pinned. Those that the
 * level's own pins count keep theirs, since a pin of that number means that chain.
 */
function renumberer(plan: AssemblyPlan): (slot: Slot) => Slot {
  const { counts } = pinTableOf(plan);
  const numbers = new Map<string, Map<number, number>>();
  return (slot) => {
    const { area, rule, within = [], chain } = slot;
    if (rule === undefined) return slot;
    const renumbered = [...within, chain!].map((number, depth) => {
      const key = countKey({ area, rule: rule.split('.', 2 * depth + 2).join('.'), within: within.slice(0, depth) });
      const known = entryOf(
        numbers,
        key,
        () => new Map(Array.from({ length: counts.get(key) ?? 0 }, (_, taken) => [taken, taken])),
      );
      return entryOf(known, number, () => known.size);
    });
    return { ...slot, ...(within.length && { within: renumbered.slice(0, -1) }), chain: renumbered.at(-1) };
  };
}

/** Making room asks for those of one level many times. */
const slotsIn = memo((level: Level) => memo((plan: AssemblyPlan) => new Slots(plan, level)));
export const heldSlotsOf = (plan: AssemblyPlan, level: Level) => slotsIn(level)(plan);

export const templateAt = ({ templates }: Kit, { piece, turn, mirror }: Placement) =>
  templates.find(
    ({ piece: { id }, variant: { pose }, free }) =>
      id === piece && (free || pose.turn === turn) && pose.mirror === mirror,
  )!;

/** Where a piece of a route is entered (`to`) or left (`from`) by its own chain. */
export function chainDoorOf(level: Level, { joins }: Slots, piece: number, end: 'from' | 'to'): Join | undefined {
  const { rule, chain } = level.pieces[piece];
  // Its own chain goes on, or it meets one that does not hang from it.
  const isOwn = (other: number) => {
    const next = level.pieces[other];
    return (
      next.role !== 'cap' &&
      (rule === undefined ? next.role === 'path' : next.chain === chain || !next.rule?.startsWith(`${rule}.`))
    );
  };
  const link = level.links.find((each) => each[end] === piece && isOwn(each.from + each.to - piece));
  return link && joins[piece].find(({ other }) => other === link.from + link.to - piece);
}

function lengthOf(plan: RoutePlan, level: Level, slots: Slots, row: SlotRow): number {
  const kit = routeKitOf(plan);
  return sum(
    row.pieces.map((index) => {
      const [entry, exit] = [chainDoorOf(level, slots, index, 'to'), chainDoorOf(level, slots, index, 'from')];
      const template = templateAt(kit, level.pieces[index]);
      return entry && exit
        ? squaresOf(kit, template).between(template.ports[entry.door], template.ports[exit.door])
        : 1;
    }),
  );
}

/** The keys that keep the size of a row, where its pinned pieces depend on that: on a loop, or if they include its last. */
function routeRowSize(
  plan: RoutePlan,
  level: Level,
  slots: Slots,
  row: SlotRow,
  chosen: Set<number>,
): Partial<AssemblyPin> {
  const of = row.pieces.length;
  const { byLength, role, sides } = specsOf(plan).find(
    ({ area, rule }) => area === row.slot.area && rule === row.slot.rule,
  )!;
  if (role !== 'loop' && !chosen.has(row.pieces[of - 1])) return {};
  const isWhole = row.pieces.every((piece) => chosen.has(piece));
  const within = row.slot.rule === undefined ? [] : [...(row.slot.within ?? []), row.slot.chain!];
  const counts = sides.map(
    ({ area, rule }) => slots.rows.filter(({ slot }) => countKey(slot) === countKey({ area, rule, within })).length,
  );
  return {
    of,
    ...(byLength && { length: lengthOf(plan, level, slots, row) }),
    ...(isWhole && sides.length > 0 && { sides: counts }),
  };
}

/** Where a route and a graph differ. They are apart so that a game of one does not ship the other. */
interface Rows<P> {
  sizeOf(plan: P, level: Level, slots: Slots, row: SlotRow, chosen: Set<number>): Partial<AssemblyPin>;
  isCarved(plan: P, placement: Placement): unknown;
}

const ROUTE_ROWS: Rows<RoutePlan> = {
  sizeOf: routeRowSize,
  isCarved: (plan, { map, area, rule }) =>
    map || (rule && specsOf(plan).some((spec) => spec.carve && spec.area === area && spec.rule === rule)),
};

const GRAPH_ROWS: Rows<GraphPlan> = {
  sizeOf: (_plan, _level, _slots, { slot, pieces }) => (slot.link === undefined ? {} : { of: pieces.length }),
  isCarved: (_, { map }) => map,
};

/** The group of all that a hold keeps in place. */
const WHOLE = 'whole';

/** By piece, pins that keep these pieces in their slots, and those that are joined and not loose as they are joined. */
function assemblyPins<P extends AssemblyPlan>(
  { sizeOf, isCarved }: Rows<P>,
  plan: P,
  whole: Level,
  asked: number[],
  { slots = new Slots(plan, whole), loose = new Set<number>() as ReadonlySet<number>, slides = true } = {},
): Map<number, AssemblyPin> {
  const [level, renumber] = [throughCorridors(whole), renumberer(plan)];
  // A corridor is kept by the pieces at its two ends. A carved loop is found anew.
  const endsOf = (index: number) => {
    const link = whole.pieces[index].role === 'corridor' && whole.links.findIndex(({ to }) => to === index);
    return link === false ? [] : [level.links[link].from, level.links[link].to];
  };
  const chosen = new Set(asked.flatMap((index) => (isCarved(plan, level.pieces[index]) ? endsOf(index) : index)));
  const indexes = [...chosen].sort((a, b) => a - b);
  const joinsOf = (piece: number) => slots.joins[piece].filter(({ other }) => chosen.has(other) && !loose.has(other));
  const [groups, sized] = [
    groupsOf(level, joinsOf, new Set(indexes.filter((index) => !loose.has(index)))),
    new Set<SlotRow>(),
  ];
  const pinOn = (index: number): AssemblyPin => {
    const [placement, row] = [level.pieces[index], slots.rowOf[index]];
    const joined = joinsOf(index);
    if (!slots.slots[index] || (!row && !joined.length)) {
      const message = `piece ${index} (\`${placement.piece}\`) has no place of its own in the recipe`;
      refuseInput('cannot-pin', message, 'pin a cap together with the piece that it closes');
    }
    const pin: AssemblyPin = { ...renumber(slots.slots[index]), ...(!loose.has(index) && pinnedAs(placement)) };
    if (row && !sized.has(row)) {
      Object.assign(pin, sizeOf(plan, level, slots, row, chosen));
      sized.add(row);
    }
    if (loose.has(index) || (slides && !joined.length)) return pin;
    const rooms = joined.flatMap(({ other, way }) =>
      way || level.pieces[other].role !== 'room' ? [] : level.pieces[other],
    );
    const ways = joined.flatMap(({ door, way }) => (way ? `${door}${way}` : []));
    if (ways.length) pin.corridors = ways;
    if (placement.role === 'room' && rooms.length) pin.joins = rooms.map(({ area }) => area!);
    const group = slides ? groups.get(index) : WHOLE;
    return { ...pin, group, at: [...placement.at], doors: joined.map(({ door }) => door) };
  };
  return new Map(indexes.map((index) => [index, pinOn(index)]));
}

function hold<P extends AssemblyPlan>(
  rows: Rows<P>,
  plan: P,
  level: Level,
  loose: ReadonlySet<number>,
  slides: boolean,
): Hold<P['layout']> {
  const slots = heldSlotsOf(plan, level);
  // A cap is pinned by a door of the piece that it closes, so it goes when that piece does.
  const hasSlot = (piece: number) =>
    slots.rowOf[piece] ? !level.pieces[piece].map : slots.slots[piece] && !loose.has(slots.joins[piece][0].other);
  const pieces = [...level.pieces.keys()].filter(hasSlot);
  const pins = assemblyPins(rows, plan, level, pieces, { slots, loose, slides });
  for (const [piece, pin] of pins) if (!loose.has(piece)) pin.onlyDoors = slots.joins[piece].map(({ door }) => door);
  return { pins, rules: plan.layout };
}

export const holdRoute = (plan: RoutePlan, level: Level, loose: ReadonlySet<number>, slides: boolean) =>
  hold(ROUTE_ROWS, plan, level, loose, slides);

/** A pinned graph is built in an order of its own. This puts back that of the pins; other pieces go last. */
function inOrderOf(pins: Map<number, Slot>, plan: GraphPlan, layout: Layout): Layout {
  const { pieces, links, doors, path } = layout;
  const ranks = new Map([...pins.values()].map((pin, rank) => [slotKey(pin), rank]));
  const { slots } = new Slots(plan, layout as Level);
  const rankOf = pieces.map((_, piece) => (slots[piece] && ranks.get(slotKey(slots[piece]))) ?? ranks.size);
  const order = [...pieces.keys()].sort((a, b) => rankOf[a] - rankOf[b]);
  const moved: number[] = [];
  order.forEach((piece, index) => (moved[piece] = index));
  return {
    ...layout,
    pieces: order.map((piece) => pieces[piece]),
    links: links.map((link) => ({ ...link, from: moved[link.from], to: moved[link.to] })),
    doors: doors.map((door) => ({ ...door, piece: moved[door.piece] })).sort((a, b) => a.piece - b.piece),
    path: path.map((piece) => moved[piece]),
  };
}

export function holdGraph(plan: GraphPlan, level: Level, loose: ReadonlySet<number>, slides: boolean) {
  const held = hold(GRAPH_ROWS, plan, level, loose, slides);
  const pins = new Map(held.pins);
  return { ...held, reorder: (layout: Layout) => inOrderOf(pins, plan, layout) };
}

const routePins = (plan: RoutePlan, level: Level, indexes: number[]) => [
  ...assemblyPins(ROUTE_ROWS, plan, level, indexes).values(),
];

function graphPins(plan: GraphPlan, level: Level, indexes: number[]): AssemblyPin[] {
  const pins = [...assemblyPins(GRAPH_ROWS, plan, level, indexes).values()];
  return level.grown ? withGrownLinks(plan.layout, level.grown, pins) : pins;
}

export const assemblePinMakers = { route: routePins, graph: graphPins };
