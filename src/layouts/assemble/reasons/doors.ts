// Whether the rooms of a graph have the doors that its links need.
import { impossible, type Note } from '../../../core/diagnostics.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import { counted } from '../../../core/words.ts';
import { sideNames } from '../../../model/directions.ts';
import type { Piece } from '../../../model/piece.ts';
import { piecesFor } from '../../../model/plan.ts';
import type { Door } from '../../../model/shape.ts';
import { at, type Refusals, namesOf, noteAt } from '../../shared/faults.ts';
import { type Edge, type GraphPlan, networkOf, type Vertex } from '../graph/network.ts';
import { choicesOf, sitesOf, suitsLink } from '../graph/sites.ts';
import type { Kit } from '../kit.ts';
import type { Port } from '../template.ts';
import type { Pool } from '../pool.ts';

export const doorText = ({ type, width }: Door) => `${width} wide${type === undefined ? '' : `, of type \`${type}\``}`;

const allDoors = ({ shape }: Piece) => shape.doors.length;
const fixedDoors = ({ shape }: Piece) => shape.doors.filter((door) => !door.optional).length;

const CUT_DOORS = '`{ anywhere: { width: N } }` among its `doors` cuts more';

/** Why none of a room's pieces will do: its code, the piece that comes nearest, what that has, and what it lacks. */
function shortfall(plan: GraphPlan, { edges }: Vertex, choice: Piece[]): [string, Piece, string, string] {
  const enough = choice.filter((piece) => allDoors(piece) >= edges.length);
  if (!enough.length) {
    const best = choice.reduce((a, b) => (allDoors(b) > allDoors(a) ? b : a));
    const cut = best.shape.cells && fixedDoors(best) === allDoors(best) ? `; ${CUT_DOORS}` : '';
    return ['too-few-doors', best, `${allDoors(best)}`, `more doors, or fewer links${cut}`];
  }
  const best = enough.reduce((a, b) => (fixedDoors(b) < fixedDoors(a) ? b : a));
  if (plan.layout.unused === 'forbid' && fixedDoors(best) > edges.length)
    return ['too-many-doors', best, `${fixedDoors(best)}`, 'just that many doors, since `unused` is `forbid`'];
  const has = 'doors that overlap, are walled off from each other, or are not of the type that a link names';
  return ['too-few-doors', best, has, 'other doors, or fewer links'];
}

export function* doorsAgainstLinks(plan: GraphPlan): Refusals {
  for (const room of networkOf(plan).rooms) {
    const { index, id, rules, edges } = room;
    if (sitesOf(plan).rooms[index].pool.pieces.length) continue;
    const choice = choicesOf(plan).forRooms[index];
    const [code, nearest, has, lacks] = shortfall(plan, room, choice);
    const weightless = piecesFor(plan, rules).filter((piece) => !choice.includes(piece));
    const why = weightless.length ? `, since a \`weight\` of 0 keeps out ${namesOf(weightless)}` : '';
    const notes = [
      noteAt(
        edges.at(-1)?.rules ?? rules,
        '',
        `\`${id}\` has ${counted(edges.length, 'link')}, so it needs ${counted(edges.length, 'door')}`,
      ),
      noteAt(rules, 'use', `it takes only ${namesOf(choice, 'or')}${why}`),
      noteAt(nearest, '', `the nearest, \`${nearest.id}\`, has ${has}`),
    ];
    yield impossible(
      code,
      `nothing can fill the room \`${id}\``,
      at(rules, '', `give \`${id}\` a piece with ${lacks}`, notes),
    );
  }
}

const portsIn = ({ templates }: Pool) => templates.flatMap(({ ports }) => ports);

function doorNote(plan: GraphPlan, taker: string, pieces: Piece[]): Note {
  const { kit } = sitesOf(plan);
  const sides = new Map<string, Set<string>>();
  for (const { door, heading } of portsIn(kit.poolOf(pieces)))
    entryOf(sides, doorText(door), () => new Set()).add(sideNames(plan.view)[heading / 90]);
  const doors = [...sides].map(([text, names]) =>
    kit.onCells && names.size < 4 ? `${text} (facing ${[...names].join(', ')})` : text,
  );
  const having = doors.length ? `whose doors are ${doors.join('; ')}` : 'with no doors';
  return noteAt(pieces[0], '', `${taker} takes ${namesOf(pieces, 'or')}, ${having}`);
}

/** Whether some kinds of door lead from one room, through its corridor, into the other. */
function canJoin(plan: GraphPlan, edge: Edge): boolean {
  const { kit, rooms, corridors } = sitesOf(plan);
  const [least, most] = edge.pieces;
  const matesOf = (ports: Port[]) =>
    new Set(ports.filter((port) => suitsLink(plan, edge, port)).flatMap(({ kind }) => kit.mates[kind]));
  const goals = portsIn(rooms[edge.to.index].pool);
  let open = matesOf(portsIn(rooms[edge.from.index].pool));
  const enters = ({ kind }: Port) => open.has(kind);
  // Past the least length, a kind that has not come up within as many pieces as there are kinds never will.
  for (let placed = 0; placed <= Math.min(most, least + kit.mates.length); placed++) {
    if (placed >= least && goals.some(enters)) return true;
    const exits = corridors[edge.index].pool.templates.flatMap(({ ports }) => {
      const entries = ports.filter(enters);
      return ports.filter((exit) => entries.some((entry) => entry !== exit));
    });
    open = matesOf(exits);
  }
  return false;
}

const joinableIn = memo((_: Kit) => new Map<string, boolean>());

export function* doorsThatMeetNothing(plan: GraphPlan, isSettled = (_: Edge) => true): Refusals {
  const [{ kit, rooms, corridors }, { forRooms, forEdges }] = [sitesOf(plan), choicesOf(plan)];
  const firstOfEachKind = new Map<string, Edge>();
  for (const edge of networkOf(plan).edges.filter((each) => !each.carve && isSettled(each))) {
    const pools = [rooms[edge.from.index], corridors[edge.index], rooms[edge.to.index]].map(({ pool }) => pool.id);
    entryOf(firstOfEachKind, `${pools} ${edge.pieces} ${edge.rules.door}`, () => edge);
  }
  for (const [kind, edge] of firstOfEachKind) {
    if (entryOf(joinableIn(kit), kind, () => canJoin(plan, edge))) continue;
    const { index, from, to, rules } = edge;
    const notes = [
      doorNote(plan, `\`${from.id}\``, forRooms[from.index]),
      ...(forEdges[index].length ? [doorNote(plan, 'the corridor', forEdges[index])] : []),
      doorNote(plan, `\`${to.id}\``, forRooms[to.index]),
    ];
    const help =
      'two doors join when they have one width and type, face each other, and keep their pieces on the `grid`';
    yield impossible(
      'doors-do-not-meet',
      `no doors can join \`${from.id}\` to \`${to.id}\``,
      at(rules, '', help, notes),
    );
  }
}
