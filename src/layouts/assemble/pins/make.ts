import { refuseInput } from '../../../core/diagnostics.ts';
import { flood } from '../../../core/flood.ts';
import { hashOf } from '../../../core/hash.ts';
import { sum } from '../../../core/maths.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Level, Placement } from '../../../model/level.ts';
import { withGrownLinks } from '../../flows/pins.ts';
import type { GraphPlan } from '../graph/network.ts';
import { pinnedAs } from '../../../model/pinned.ts';
import type { AssemblyPlan } from '../kit.ts';
import { routeKitOf } from '../route/counter.ts';
import { specsOf, type RoutePlan } from '../route/spec.ts';
import { squaresOf } from '../route/squares.ts';
import { type SlotRow, Slots } from '../rules.ts';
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

function lengthOf(plan: RoutePlan, level: Level, { joins }: Slots, row: SlotRow): number {
  const kit = routeKitOf(plan);
  const along = (piece: number, end: 'from' | 'to') => {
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
    return link && joins[piece].find(({ other }) => other === link.from + link.to - piece)!.door;
  };
  return sum(
    row.pieces.map((index) => {
      const [{ piece, turn, mirror }, entry, exit] = [level.pieces[index], along(index, 'to'), along(index, 'from')];
      const template = kit.templates.find(
        ({ piece: { id }, variant: { pose } }) => id === piece && pose.turn === turn && pose.mirror === mirror,
      )!;
      return entry === undefined || exit === undefined
        ? 1
        : squaresOf(kit, template).between(template.ports[entry], template.ports[exit]);
    }),
  );
}

/** The keys that keep the size of a row, where its pinned pieces depend on that: on a loop, or if they include its last. */
function sizeOf(
  plan: AssemblyPlan,
  level: Level,
  slots: Slots,
  row: SlotRow,
  chosen: Set<number>,
): Partial<AssemblyPin> {
  const of = row.pieces.length;
  if (plan.layout.kind === 'graph') return row.slot.link === undefined ? {} : { of };
  const { byLength, role, sides } = specsOf(plan as RoutePlan).find(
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
    ...(byLength && { length: lengthOf(plan as RoutePlan, level, slots, row) }),
    ...(isWhole && sides.length > 0 && { sides: counts }),
  };
}

/** Pins that keep these pieces of a route or graph in their slots, and those that are joined as they are joined. */
function assemblyPins(plan: AssemblyPlan, whole: Level, asked: number[]): AssemblyPin[] {
  const [level, slots, renumber] = [throughCorridors(whole), new Slots(plan, whole), renumberer(plan)];
  const isCarved = ({ map, area, rule }: Placement) =>
    map || (rule && specsOf(plan as RoutePlan).some((spec) => spec.carve && spec.area === area && spec.rule === rule));
  // A corridor is kept by the pieces at its two ends. A carved loop is found anew.
  const endsOf = (index: number) => {
    const link = whole.pieces[index].role === 'corridor' && whole.links.findIndex(({ to }) => to === index);
    return link === false ? [] : [level.links[link].from, level.links[link].to];
  };
  const chosen = new Set(asked.flatMap((index) => (isCarved(level.pieces[index]) ? endsOf(index) : index)));
  const indexes = [...chosen].sort((a, b) => a - b);
  const joinsOf = (piece: number) => slots.joins[piece].filter(({ other }) => chosen.has(other));
  const [groups, sized] = [groupsOf(level, joinsOf, chosen), new Set<SlotRow>()];
  return indexes.map((index) => {
    const [placement, row] = [level.pieces[index], slots.rowOf[index]];
    const joined = joinsOf(index);
    if (!slots.slots[index] || (!row && !joined.length)) {
      const message = `piece ${index} (\`${placement.piece}\`) has no place of its own in the recipe`;
      refuseInput('cannot-pin', message, 'pin a cap together with the piece that it closes');
    }
    const pin: AssemblyPin = { ...renumber(slots.slots[index]), ...pinnedAs(placement) };
    if (row && !sized.has(row)) {
      Object.assign(pin, sizeOf(plan, level, slots, row, chosen));
      sized.add(row);
    }
    if (!joined.length) return pin;
    const rooms = joined.flatMap(({ other, way }) =>
      way || level.pieces[other].role !== 'room' ? [] : level.pieces[other],
    );
    const ways = joined.flatMap(({ door, way }) => (way ? `${door}${way}` : []));
    if (ways.length) pin.corridors = ways;
    if (placement.role === 'room' && rooms.length) pin.joins = rooms.map(({ area }) => area!);
    return { ...pin, group: groups.get(index), at: [...placement.at], doors: joined.map(({ door }) => door) };
  });
}

function graphPins(plan: GraphPlan, level: Level, indexes: number[]): AssemblyPin[] {
  const pins = assemblyPins(plan, level, indexes);
  return level.grown ? withGrownLinks(plan.layout, level.grown, pins) : pins;
}

export const assemblePinMakers = { route: assemblyPins, graph: graphPins };
