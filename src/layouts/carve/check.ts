import { impossible, invalid } from '../../core/diagnostics.ts';
import { memo } from '../../core/memo.ts';
import { counted, listed } from '../../core/words.ts';
import { typesJoin } from '../../model/door-types.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { type Edge, type GraphPlan, networkOf, type Vertex } from '../assemble/graph/network.ts';
import { sitesOf, suitsLink } from '../assemble/graph/sites.ts';
import type { Pool } from '../assemble/pool.ts';
import { doorText } from '../assemble/reasons/doors.ts';
import { at, namesOf, noPieces, noteAt, type Refusals } from '../shared/faults.ts';
import { choiceOf } from '../shared/supply.ts';
import { problemOf } from './planar/problem.ts';
import { type CarvedRule, carveStyleOf, type Style } from './rules.ts';

const FOR_CHAINS = ['pieces', 'length', 'avoid', 'repeatGap', 'branches', 'loops'];

function* checkKeys(rules: CarvedRule, { laidFrom, length, winding }: Style): Refusals {
  const bad = (message: string, key: string, help: string) => invalid('bad-carve', message, at(rules, key, help));
  // The `pieces` of `corridors` is 1 where it is not written.
  const isDefault = (key: string) => key === 'pieces' && !rules.count && rules.pieces!.every((end) => end === 1);
  const extra = FOR_CHAINS.find((key) => key in rules && !isDefault(key));
  if (extra)
    yield bad(`a carved corridor cannot have \`${extra}\``, extra, 'remove it; its own keys go within `carve`');
  if (!laidFrom && 'except' in rules)
    yield bad('a corridor that is carved in cells takes no pieces to leave out', 'except', 'remove it, or add `use`');
  if (laidFrom && winding) yield bad('a corridor that is laid from pieces cannot wind', 'carve', 'remove `winding`');
  if (length[0] > length[1]) yield bad('a carved loop cannot have a length of 0', 'carve', 'raise `length`');
}

function* checkPieces(plan: Plan, { rules, laidFrom, width }: Style, pieces: Piece[]): Refusals {
  const modules = pieces.filter(({ shape }) => !shape.cells);
  if (!laidFrom && modules.length) {
    const message = `a corridor is carved in cells, and ${namesOf(modules)} are made of boxes`;
    const help = 'on a link or loop, name the straights, bends and stairs to lay it from with `use`';
    yield invalid('needs-cells', message, at(rules, 'carve', help));
  }
  if (laidFrom && !choiceOf(plan, laidFrom).length) yield noPieces('on a carved corridor', rules);
  const widths = new Set(pieces.flatMap(({ shape }) => shape.doors.map((door) => door.width)));
  if (width !== undefined && widths.size && !widths.has(width)) {
    const help = `remove \`width\`, or make it ${[...widths].join(' or ')}`;
    const message = `a corridor is as wide as its doors, and no door is ${width} wide`;
    yield impossible('doors-do-not-meet', message, at(rules, 'carve', help));
  }
}

/** Whether those of these rules that carve can do so among these pieces. */
export function* checkStyles(plan: Plan, all: (CarvedRule | undefined)[], pieces: Piece[]): Refusals {
  for (const rules of new Set(all)) {
    const style = carveStyleOf(rules);
    if (style) yield* [...checkKeys(rules!, style), ...checkPieces(plan, style, pieces)];
  }
}

/** One door of each kind. */
const portsOf = memo(({ templates }: Pool) => [
  ...new Map(templates.flatMap(({ ports }) => ports.map((port) => [port.kind, port] as const))).values(),
]);

/** A corridor can turn, so which way its doors face does not matter. */
function checkEnds(plan: GraphPlan, edge: Edge) {
  const { from, to, carve, rules } = edge;
  const portsAt = ({ index }: Vertex) => portsOf(sitesOf(plan).rooms[index].pool);
  const [near, far] = [from, to].map((room) =>
    portsAt(room).filter(
      (port) => suitsLink(plan, edge, port) && port.door.width === (carve!.width ?? port.door.width),
    ),
  );
  if (near.some(({ door: a }) => far.some(({ door: b }) => a.width === b.width && typesJoin(plan, a.type, b.type))))
    return;
  const notes = [from, to].map((room) => {
    const doors = new Set(portsAt(room).map(({ door }) => doorText(door)));
    return noteAt(room.rules, 'use', `the doors of \`${room.id}\` are ${[...doors].join('; ')}`);
  });
  const help = 'a carved corridor joins two doors of one width and type';
  return impossible('doors-do-not-meet', `no doors can join ${listed([from.id, to.id])}`, at(rules, '', help, notes));
}

/** A corridor needs a wall between it and the next, so doors that would do for pieces may lie too close together. */
function tooFewDoorways({ id, rules, edges }: Vertex, choice: Piece[]) {
  const why = 'lie too close together, face a courtyard, or are not on whole cells';
  const notes = [
    noteAt(rules, '', `\`${id}\` has ${counted(edges.length, 'link')}, and each corridor needs a wall beside it`),
    noteAt(rules, 'use', `the doors of ${namesOf(choice)} ${why}`),
  ];
  const help = `give \`${id}\` a piece with more doors or a longer wall, or fewer links`;
  return impossible('too-few-doors', `nothing can fill the room \`${id}\``, at(rules, '', help, notes));
}

export function* checkDoorways(plan: GraphPlan): Refusals {
  const { rooms, edges } = networkOf(plan);
  for (const edge of edges) yield edge.carve && checkEnds(plan, edge);
  for (const [index, { outlines, choice }] of problemOf(plan)?.rooms.entries() ?? [])
    if (!outlines.size) yield tooFewDoorways(rooms[index], choice);
}
